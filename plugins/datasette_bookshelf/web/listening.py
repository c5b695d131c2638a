"""Put a served library on a port: Datasette and the WebSocket, behind the guard."""

import errno
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

import uvicorn
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket
from uvicorn.server import HANDLED_SIGNALS

from bookshelf_build.errors import BookshelfError

from ..mcp.websocket import converse
from ..operations.operation import AnyOperation
from .api import MAX_BODY_BYTES, run_operation
from .served import ServedDatasette

# A quotation of 20,000 characters, each as four escaped bytes, with room for the headers.
MAX_HEAD_BYTES = 2**19
SECONDS_TO_FINISH = 3
# Set by a program that starts the server, so that the server ends even if that program crashes.
STOP_WITH_INPUT = "BOOKSHELF_STOP_WITH_INPUT"


def bind(host: str, port: int) -> socket.socket:
    """Claim the port without listening yet, so that a taken one is known before a long build."""
    with _explaining_socket_errors(host, port):
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
        family, kind, protocol, _, address = min(found, key=lambda each: each[0])  # IPv4 first
        listener = socket.socket(family, kind, protocol)
        if os.name == "posix":  # on Windows, this would share a port that is in use
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        return listener


def interrupt_on_signals() -> None:
    """Treat SIGTERM as Ctrl+C, so that there is time to tidy up. uvicorn passes both on."""
    for number in HANDLED_SIGNALS:
        signal.signal(number, signal.default_int_handler)


def application(datasette: ServedDatasette) -> ASGIApp:
    site = datasette.app()
    base_url = datasette.setting("base_url")

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and f"{scope['path']}/" == base_url:
            query = scope["query_string"].decode("latin-1")
            await RedirectResponse(base_url + (query and f"?{query}"))(scope, receive, send)
        elif scope["type"] != "websocket":
            await site(_under(base_url, scope), receive, send)
        elif scope["path"] in ("/", base_url, base_url.rstrip("/")):
            await converse(WebSocket(scope, receive, send), partial(_run_as, datasette, scope))
        else:
            await PlainTextResponse(f"The WebSocket is at {base_url}", 404)(scope, receive, send)

    return app


def run(app: ASGIApp, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Serve until interrupted, and then return."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="on",
        http="h11",  # httptools cannot take a long address
        h11_max_incomplete_event_size=MAX_HEAD_BYTES,
        ws_max_size=MAX_BODY_BYTES,
        proxy_headers=False,  # --public-url gives the address, and no header is believed
        server_header=False,
        timeout_graceful_shutdown=SECONDS_TO_FINISH,
    )
    config.load()
    with suppress(KeyboardInterrupt):
        with _explaining_socket_errors(*listener.getsockname()[:2]):
            listener.listen(config.backlog)
        on_ready()
        server = uvicorn.Server(config)
        if os.environ.get(STOP_WITH_INPUT):
            threading.Thread(target=_stop_when_input_closes, args=(server,), daemon=True).start()
        server.run([listener])


def _stop_when_input_closes(server: uvicorn.Server) -> None:
    with suppress(OSError):
        while os.read(sys.stdin.fileno(), 1024):
            pass
    server.should_exit = True


def _under(base_url: str, scope: Scope) -> Scope:
    """Put back the base, if a proxy took it off: Datasette makes some links from the path."""
    if scope["type"] != "http" or scope["raw_path"].startswith(base_url.encode()):
        return scope
    base = base_url.rstrip("/")
    return {**scope, "path": base + scope["path"], "raw_path": base.encode() + scope["raw_path"]}


async def _run_as(
    datasette: ServedDatasette,
    scope: Scope,
    operation: AnyOperation,
    arguments: Mapping[str, object],
) -> object:
    return await run_operation(datasette, scope["readmit"](), operation, arguments)


@contextmanager
def _explaining_socket_errors(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BookshelfError(
                f"Port {port} is in use.", code="port-in-use", hint="Choose another with --port."
            ) from error
        cause = getattr(error, "strerror", error)
        raise BookshelfError(
            f"Cannot listen on --host {host!r} --port {port}: {cause}.", code="cannot-listen"
        ) from error
