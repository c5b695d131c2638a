"""MCP over streamable HTTP, as a route of Datasette."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from datasette import Request, Response
from datasette.app import Datasette

from ..errors import OperationError
from ..operations.operation import AnyOperation
from .api import MAX_BODY_BYTES, error_response, json_response, run_operation
from .library import on_shelf

if TYPE_CHECKING:
    from mcp.server.lowlevel import Server


async def mcp_endpoint(datasette: Datasette, request: Request, send: Any) -> Response | None:
    """Stateless: each request gets a server of its own, which knows who is asking."""
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    try:
        await on_shelf(datasette, request.actor, lambda shelf: None)
    except OperationError as error:
        return error_response(error)
    if request.method != "POST":
        advice = (
            "This is an MCP endpoint: give its address to an MCP client, which will POST to it."
        )
        return json_response({"ok": False, "error": advice, "status": 405}, 405, {"Allow": "POST"})
    server = _server(datasette, request, request.url_vars["tool_set"] or "")
    manager = StreamableHTTPSessionManager(
        server, json_response=True, stateless=True, max_request_body_size=MAX_BODY_BYTES
    )
    async with manager.run():
        await manager.handle_request(request.scope, request.receive, send)
    return None


def _server(datasette: Datasette, request: Request, tool_set: str) -> "Server[Any]":
    from ..bridge.server import mcp_server
    from ..bridge.tool_sets import TOOL_SETS

    if tool_set != "chatgpt":
        return mcp_server(partial(run_operation, datasette, request.actor), TOOL_SETS[tool_set])
    server = mcp_server(partial(_run_with_full_urls, datasette, request), TOOL_SETS[tool_set])
    _add_structured_content(server)
    return server


async def _run_with_full_urls(
    datasette: Datasette, request: Request, operation: AnyOperation, arguments: Mapping[str, object]
) -> Any:
    """ChatGPT shows each url to its user, as the link of a citation."""
    base_url = datasette.setting("base_url")
    public_url = getattr(datasette, "public_url", None)  # plain Datasette has none
    site = public_url + base_url if public_url else datasette.absolute_url(request, base_url)
    return await on_shelf(
        datasette,
        request.actor,
        lambda shelf: operation.run(replace(shelf, base_url=site), arguments),
    )


def _add_structured_content(server: "Server[Any]") -> None:
    """OpenAI's format has each result twice. Other clients would pay for both."""
    as_text = server.get_request_handler("tools/call")
    assert as_text

    async def call(context: Any, request: Any) -> Any:
        result: Any = await as_text.handler(context, request)
        if not result.is_error:
            result.structured_content = json.loads(result.content[0].text)
        return result

    server.add_request_handler("tools/call", as_text.params_type, call)
