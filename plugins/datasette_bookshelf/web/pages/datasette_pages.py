"""Give Datasette's own pages of a library the site's look and policy, and its CSV safe cells."""

import re
import secrets
from base64 import b64encode
from collections.abc import Awaitable, Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import datasette as datasette_package
from datasette import Request
from datasette.app import Datasette
from datasette.utils import tilde_decode
from jinja2 import BaseLoader, ChoiceLoader, DictLoader, FileSystemLoader, PrefixLoader, Template

from ...library.data import TEMPLATES
from ..library import metadata_of
from .render import page_headers
from .site import Site

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Any, Send], Awaitable[None]]

# In the scope of a request that gets the site's look: the nonce for other plugins' scripts.
NONCE = "bookshelf_nonce"

_BASE = '{% extends "bookshelf/datasette.html" if bookshelf_nonce else "undressed:base.html" %}'
_FIELD = re.compile(rb'"(?:[^"]+|"")*+"|[^,\r\n]+')
_FORMULA = re.compile(rb"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(rb"-\d+(?:\.\d+)?(?:e[-+]\d+)?")


def with_our_templates(loader: BaseLoader) -> BaseLoader:
    """All of Datasette's pages extend base.html, so that is where the library's turn aside."""
    undressed = PrefixLoader({"undressed": loader}, delimiter=":")
    switch = DictLoader({"base.html": _BASE})
    return ChoiceLoader([switch, loader, undressed, FileSystemLoader(TEMPLATES)])


def dressing(datasette: Datasette, app: App) -> App:
    async def dressed(scope: Message, receive: Any, send: Send) -> None:
        if scope["type"] == "http" and _is_ours(site := Site(datasette, Request(scope, receive))):
            scope = scope | {NONCE: secrets.token_urlsafe()}
            send = _with_policy(send, scope[NONCE])
            if site.raw_path.endswith(".csv"):
                send = _without_formulas(send)
        await app(scope, receive, send)

    return dressed


def as_text_cells(rows: bytes) -> bytes:
    """Put an apostrophe before each cell that a spreadsheet would run as a formula."""

    def cell(found: re.Match[bytes]) -> bytes:
        field = found[0]
        opening = 1 if field.startswith(b'"') else 0
        if _FORMULA.match(field, opening) and not _NUMBER.fullmatch(field):
            return field[:opening] + b"'" + field[opening:]
        return field

    return _FIELD.sub(cell, rows)


def _is_ours(site: Site) -> bool:
    if site.served:
        # Static files stay free to be sniffed: Windows can give a script the wrong type.
        return not re.match(r"/-/(?:books/)?static", site.raw_path)
    route = tilde_decode(re.split("[/.]", site.raw_path)[1])
    databases = site.datasette.databases.values()
    return any(database.route == route and metadata_of(database) for database in databases)


def _with_policy(send: Send, nonce: str) -> Send:
    """Datasette writes styles and a few scripts into its pages, so they get a wider policy."""
    wanted = page_headers(
        {
            "script-src": f"'self' 'nonce-{nonce}' {_datasette_scripts()}",
            "style-src": "'self' 'unsafe-inline'",
            "img-src": "'self' data:",
        }
    )

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = list(message.get("headers", []))
            given = {name.decode().lower() for name, _ in headers}
            headers += [(k.encode(), v.encode()) for k, v in wanted.items() if k not in given]
            message = message | {"headers": headers}
        await send(message)

    return sending


def _without_formulas(send: Send) -> Send:
    """Datasette has no hook for its CSV, but it sends each row in one piece."""
    is_csv = False

    async def sending(message: Message) -> None:
        nonlocal is_csv
        if message["type"] == "http.response.start":
            is_csv = message["status"] == 200
        elif is_csv:
            message = message | {"body": as_text_cells(message.get("body", b""))}
        await send(message)

    return sending


@cache
def _datasette_scripts() -> str:
    """The hashes of the scripts that are written out in Datasette's templates."""
    templates = Path(datasette_package.__file__).with_name("templates").glob("*.html")
    scripts = {
        Template(script, keep_trailing_newline=True).render(datasette_allow_facet=allowed)
        for template in templates
        for script in re.findall(r"(?s)<script>(.*?)</script>", template.read_text("utf-8"))
        if "{%" not in script
        for allowed in ("true", "false")
    }
    digests = sorted(b64encode(sha256(script.encode()).digest()).decode() for script in scripts)
    return " ".join(f"'sha256-{digest}'" for digest in digests)
