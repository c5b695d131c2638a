"""Why an operation did not answer. Each kind has an HTTP status and a default code."""

from bookshelf_build.errors import BookshelfError


class OperationError(BookshelfError):
    status = 400


class BadArgument(OperationError):
    code = "bad-argument"


class Denied(OperationError):
    status = 403
    code = "denied"


class NotFound(OperationError):
    status = 404
    code = "not-found"


class TooLarge(OperationError):
    status = 413
    code = "too-large"


class TooSlow(OperationError):
    code = "too-slow"


def status_of(error: BookshelfError) -> int:
    return error.status if isinstance(error, OperationError) else 500
