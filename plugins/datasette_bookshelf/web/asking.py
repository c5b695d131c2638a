"""`/-/books/ask`: the page, and the endpoint that streams an answer."""

from collections.abc import Callable
from typing import Any

from datasette import Request, Response

from ..errors import Denied, NotFound
from .api import error_response
from .served import ServedDatasette, is_owner


async def ask(datasette: ServedDatasette, request: Request) -> Response:
    if request.method == "POST" and not is_owner(request.actor):
        return error_response(Denied("Only the library's owner can ask. Sign in with the token."))
    return error_response(NotFound("This version of Bookshelf cannot answer questions yet."))


ASK_ROUTES: list[tuple[str, Callable[..., Any]]] = [(r"^/-/books/ask$", ask)]
