"""Random tables. Internal: the command line is the public way to use them."""
