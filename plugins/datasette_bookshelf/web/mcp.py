"""MCP over streamable HTTP, as a route of Datasette."""

from functools import partial
from typing import Any

from datasette import Request, Response
from datasette.app import Datasette

from ..errors import OperationError
from .api import MAX_BODY_BYTES, error_response, json_response, run_operation
from .library import on_shelf


async def mcp_endpoint(datasette: Datasette, request: Request, send: Any) -> Response | None:
    """Stateless: each request gets a server of its own, which knows who is asking."""
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    from ..bridge.server import mcp_server
    from ..bridge.tool_sets import TOOL_SETS

    try:
        await on_shelf(datasette, request.actor, lambda shelf: None)
    except OperationError as error:
        return error_response(error)
    if request.method != "POST":
        advice = (
            "This is an MCP endpoint: give its address to an MCP client, which will POST to it."
        )
        return json_response({"ok": False, "error": advice, "status": 405}, 405, {"Allow": "POST"})
    run = partial(run_operation, datasette, request.actor)
    server = mcp_server(run, TOOL_SETS[request.url_vars["tool_set"] or ""])
    manager = StreamableHTTPSessionManager(
        server, json_response=True, stateless=True, max_request_body_size=MAX_BODY_BYTES
    )
    async with manager.run():
        await manager.handle_request(request.scope, request.receive, send)
    return None
