"""Results to Plotly figures, without Streamlit."""
