"""What the tabs of the SVD page show, for a picture or for a table."""
