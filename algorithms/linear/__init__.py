"""What rank and eigenvalues are computed with: exact arithmetic where it can be had, rounded otherwise."""
