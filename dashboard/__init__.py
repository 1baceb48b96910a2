"""Everything between the pages and the mathematics."""
