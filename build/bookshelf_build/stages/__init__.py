"""What every format goes through once it is read: a Document in, a Book out."""
