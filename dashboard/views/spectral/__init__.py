"""The tabs of the spectral clustering page."""
