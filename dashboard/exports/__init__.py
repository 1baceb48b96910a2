"""Results to files that a user takes away, without Streamlit."""
