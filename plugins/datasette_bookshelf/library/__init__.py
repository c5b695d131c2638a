"""A library opened for reading: the connection, named queries, books and ranges of passages."""
