"""The tabs of the Statistics page, which has two topics: the chi-square test and correlation."""
