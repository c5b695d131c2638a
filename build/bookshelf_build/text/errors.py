"""The one kind of error that users are meant to see."""


class BookshelfError(Exception):
    """Its message is one plain line that names the cause and, where it can, the cure."""
