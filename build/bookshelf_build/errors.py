"""The one kind of error that users are meant to see."""


class BookshelfError(Exception):
    """A failure as data: a stable `code`, a `message` with the cause, and a `hint` at the cure.

    A face may show a hint of its own for a code. `details` holds what that would need.
    """

    code = "error"

    def __init__(
        self, message: str, *, code: str | None = None, hint: str | None = None, **details: object
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.hint = hint
        self.details = details

    def __str__(self) -> str:
        return f"{self.message} {self.hint}" if self.hint else self.message

    def as_json(self) -> dict[str, object]:
        described = {"code": self.code, "message": self.message, "hint": self.hint}
        return {"error": str(self), **described, **self.details}
