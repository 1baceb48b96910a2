"""The yardstick for the app's speed: it draws one chart of ``?points=`` points and computes nothing."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
st.title("Bare")
seed = st.slider("Slider", 0, 20) + 100 * st.toggle("Toggle") + 1000 * st.selectbox("List", range(5))
x, y = np.random.default_rng(seed).random((2, int(st.query_params["points"])))
st.plotly_chart(go.Figure(go.Scatter(x=x, y=y, mode="markers")))
