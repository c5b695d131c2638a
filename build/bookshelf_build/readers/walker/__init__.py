"""Goes once the PDF reader and the tidy stage give plain blocks."""
