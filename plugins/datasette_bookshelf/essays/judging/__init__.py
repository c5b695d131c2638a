"""Compare what is claimed with the place where the library has the words."""
