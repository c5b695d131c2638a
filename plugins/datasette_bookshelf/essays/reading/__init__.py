"""Turn a file or a pasted text into a `Manuscript`."""
