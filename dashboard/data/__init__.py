"""The table that a visitor is working on."""
