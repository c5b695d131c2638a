"""What every stage of one piece of research shares: the way to the library, and to the asker."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from bookshelf_build.errors import BookshelfError

from ..operations.operation import AnyOperation, Run
from .question import Question
from .settings import Tuning

Event = dict[str, Any]


class ModelFailed(BookshelfError):
    code = "model-failed"


class ReplyTooLong(ModelFailed):
    code = "reply-too-long"


@dataclass(frozen=True)
class Inquiry:
    question: Question
    tuning: Tuning
    run: Run
    listener: Callable[[Event], Awaitable[None]]

    async def emit(self, event: str, /, **facts: object) -> None:
        await self.listener({"event": event, **facts})

    async def trace(self, message: str, **facts: object) -> None:
        await self.emit("trace", message=message, **facts)

    async def call(self, operation: AnyOperation, **arguments: object) -> Any:
        given = {name: value for name, value in arguments.items() if value is not None}
        listed = ", ".join(f"{name}={value!r:.120}" for name, value in given.items())
        await self.trace(f"{operation.name}({listed})", tool=operation.name, arguments=given)
        return await self.run(operation, given)
