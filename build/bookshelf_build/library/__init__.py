"""The library file, and the private records kept beside it."""
