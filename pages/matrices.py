"""Placeholder."""

from dashboard.ui.frame import open_page

with open_page("matrices"):
    pass
