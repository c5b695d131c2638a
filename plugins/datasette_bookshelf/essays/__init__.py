"""Check a manuscript: find its quotations, read their citations, and judge both."""
