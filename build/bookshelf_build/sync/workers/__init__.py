"""Processes that convert books, and can be killed."""
