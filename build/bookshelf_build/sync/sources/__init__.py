"""Finding the books that a build is given."""
