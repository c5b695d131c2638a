"""Why an operation did not answer. Every face shows the message as it is."""

from bookshelf_build.errors import BookshelfError


class OperationError(BookshelfError):
    status = 400


class BadArgument(OperationError):
    pass


class Denied(OperationError):
    status = 403


class NotFound(OperationError):
    status = 404


class TooLarge(OperationError):
    status = 413


class TooSlow(OperationError):
    pass
