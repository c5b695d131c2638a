"""Read what a manuscript claims about the source of each quotation. No library is needed."""
