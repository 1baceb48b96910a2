"""The Streamlit pieces that every page is built from."""
