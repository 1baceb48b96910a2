"""What each tab of each page shows."""
