"""The tabs of the LDA page."""
