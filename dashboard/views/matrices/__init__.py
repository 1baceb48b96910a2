"""The tabs of the Matrices page."""
