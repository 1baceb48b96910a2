"""Fast numerical kernels. The modules above this folder hold the mathematics as it is taught."""
