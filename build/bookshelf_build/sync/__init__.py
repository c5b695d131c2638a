"""Decide what a build must do to a library, and do it."""
