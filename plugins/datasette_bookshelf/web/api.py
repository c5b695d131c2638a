"""Each operation as a JSON endpoint."""

import json
from collections.abc import Mapping
from typing import Any

from datasette import Request, Response
from datasette.app import Datasette

from bookshelf_build.errors import BookshelfError

from ..library.errors import BadArgument, NotFound, OperationError, TooLarge, status_of
from ..library.shelf import Shelf
from ..operations.operation import AnyOperation
from ..operations.sql import query
from ..operations.table import OPERATIONS
from .library import Actor, on_shelf

# An essay of 2 MB, with every character escaped.
MAX_BODY_BYTES = 13 * 2**20


class WrongMethod(OperationError):
    status = 405
    code = "wrong-method"


async def run_operation(
    datasette: Datasette,
    actor: Actor,
    operation: AnyOperation,
    arguments: Mapping[str, object],
    site: str = "",
) -> Any:
    """With the scheme and host of a `site`, the result's urls are absolute."""

    def work(shelf: Shelf) -> Any:
        shelf.base_url = site + shelf.base_url
        return operation.run(shelf, arguments)

    return await on_shelf(datasette, actor, work, own_sql=operation is query)


async def operation_json(datasette: Datasette, request: Request) -> Response:
    if request.method not in ("GET", "HEAD", "POST"):
        return wrong_method("Use GET, or POST with a JSON body.")
    try:
        operation = OPERATIONS.get(request.url_vars["name"])
        if operation is None:
            raise NotFound(f"There is no such operation. Try one of {', '.join(OPERATIONS)}.")
        arguments = query_arguments(request)
        if request.method == "POST":
            arguments |= await json_body(request)
        return json_response(await run_operation(datasette, request.actor, operation, arguments))
    except BookshelfError as error:
        return error_response(error)


def query_arguments(request: Request) -> dict[str, object]:
    """A name that is given more than once has a list."""
    args = request.args
    return {
        name: args[name] if len(args.getlist(name)) == 1 else args.getlist(name) for name in args
    }


async def read_body(request: Request) -> bytes:
    body = bytearray()
    more = True
    while more:
        message = await request.receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)
        check_body_size(len(body))
    return bytes(body)


def check_body_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise TooLarge(f"The request is past the limit of {MAX_BODY_BYTES // 2**20} MB.")


async def json_body(request: Request) -> dict[str, object]:
    try:
        body = json.loads(await read_body(request) or b"{}")
    except (ValueError, RecursionError) as error:
        raise BadArgument(f"The request's body is not JSON: {error}") from error
    if not isinstance(body, dict):
        raise BadArgument("The request's body must be a JSON object of arguments.")
    return body


def error_body(error: BookshelfError) -> dict[str, object]:
    return {"ok": False, "error": str(error), "status": status_of(error)} | error.as_json()


def error_response(error: BookshelfError) -> Response:
    return json_response(error_body(error), status_of(error))


def wrong_method(advice: str, allowed: str = "GET, HEAD, POST") -> Response:
    return json_response(error_body(WrongMethod(advice)), WrongMethod.status, {"Allow": allowed})


def json_response(
    body: object, status: int = 200, headers: dict[str, str] | None = None
) -> Response:
    return Response(
        json.dumps(body, ensure_ascii=False).encode(errors="replace"),
        status=status,
        headers={"X-Content-Type-Options": "nosniff", **(headers or {})},
        content_type="application/json; charset=utf-8",
    )
