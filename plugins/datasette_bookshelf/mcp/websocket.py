"""The tools over a WebSocket, in the small protocol that Calibre's clients speak."""

import json
import logging
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from bookshelf_build.errors import BookshelfError

from ..library.errors import BadArgument, NotFound, status_of
from ..operations.operation import Run
from .calling import as_text, call_tool
from .tool_sets import WEBSOCKET_TOOLS


async def converse(socket: WebSocket, run: Run) -> None:
    """Answer each request in turn. A bad one gets an error, and the connection stays open."""
    with suppress(WebSocketDisconnect):
        await socket.accept()
        while (message := await socket.receive())["type"] == "websocket.receive":
            reply = await _reply(run, message.get("text") or message.get("bytes") or "")
            await socket.send_text(json.dumps(reply))


async def _reply(run: Run, message: str | bytes) -> dict[str, Any]:
    request: dict[str, Any] = {}
    try:
        request = _parse(message)
        return {"id": request.get("id"), "result": await _result(run, request)}
    except BookshelfError as error:
        code, problem = status_of(error), str(error)
    except Exception:
        logging.getLogger(__name__).exception("A WebSocket request failed")
        code, problem = 500, "The request failed. The server's log says why."
    return {"id": request.get("id"), "error": {"code": code, "message": problem}}


def _parse(message: str | bytes) -> dict[str, Any]:
    try:
        return _object(json.loads(message), "A request")
    except (ValueError, RecursionError) as error:
        raise BadArgument(f"A request must be JSON, as {{id, method, params}}: {error}") from error


async def _result(run: Run, request: dict[str, Any]) -> dict[str, Any]:
    if request.get("method") == "list_tools":
        tools = [
            {"name": name, "description": tool.description, "input_schema": tool.input_schema}
            for name, tool in WEBSOCKET_TOOLS.items()
        ]
        return {"tools": tools}
    if request.get("method") == "call_tool":
        params = _object(request.get("params"), "params")
        arguments = _object(params.get("arguments") or {}, "arguments")
        result = await call_tool(run, WEBSOCKET_TOOLS, str(params.get("name", "")), arguments)
        return {"content": [{"type": "text", "text": as_text(result)}]}
    raise NotFound("method must be list_tools or call_tool.")


def _object(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadArgument(f"{name} must be a JSON object.")
    return value
