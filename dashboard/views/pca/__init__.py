"""The tabs of the PCA page."""
