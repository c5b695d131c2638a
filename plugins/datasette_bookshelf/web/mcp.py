"""MCP over streamable HTTP, as a route of Datasette."""

from functools import partial
from typing import TYPE_CHECKING, Any

from datasette import Request, Response
from datasette.app import Datasette

from ..library.errors import OperationError
from .api import MAX_BODY_BYTES, error_response, run_operation, wrong_method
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
        return wrong_method(advice, "POST")
    server = _server(datasette, request)
    manager = StreamableHTTPSessionManager(
        server, json_response=True, stateless=True, max_request_body_size=MAX_BODY_BYTES
    )
    async with manager.run():
        await manager.handle_request(request.scope, request.receive, send)
    return None


def _server(datasette: Datasette, request: Request) -> "Server[Any]":
    from ..mcp.server import mcp_server
    from ..mcp.tool_sets import TOOL_SETS

    tool_set = TOOL_SETS[request.url_vars["tool_set"] or ""]
    # A remote client's user can open only an absolute url. Plain Datasette has no public_url.
    site = getattr(datasette, "public_url", None) or ""
    if not site and tool_set.needs_absolute_urls:
        site = datasette.absolute_url(request, "/").removesuffix("/")
    return mcp_server(partial(run_operation, datasette, request.actor, site=site), tool_set)
