"""Give Datasette's own pages of a library the site's frame and content security policy."""

import re
import secrets
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

import datasette as datasette_package
from datasette import Request
from datasette.app import Datasette
from datasette.utils import tilde_decode
from jinja2 import BaseLoader, ChoiceLoader, DictLoader, FileSystemLoader, PrefixLoader, Template
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...library.data import TEMPLATES
from ..library import metadata_of
from ..table_queries import PageQuery, page_query
from .csv_export import CsvSender
from .render import page_headers
from .site import Site

# In the scope of a request that gets the site's look: the nonce for other plugins' scripts.
NONCE = "bookshelf_nonce"

_BASE = '{% extends "bookshelf/datasette.html" if bookshelf_nonce else "original:base.html" %}'
_DATABASE = (
    '{% extends "bookshelf/database.html" if bookshelf_nonce else "original:database.html" %}'
)


def with_our_templates(loader: BaseLoader) -> BaseLoader:
    """Datasette's pages all extend base.html, so replace it with one that picks the frame."""
    original = PrefixLoader({"original": loader}, delimiter=":")
    switch = DictLoader({"base.html": _BASE, "database.html": _DATABASE})
    return ChoiceLoader([switch, loader, original, FileSystemLoader(TEMPLATES)])


def wrap_library_pages(datasette: Datasette, app: ASGIApp) -> ASGIApp:
    """ASGI middleware that leaves the requests for other databases as they are."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if scope["type"] != "http" or not _is_ours(Site(datasette, request)):
            return await app(scope, receive, send)
        nonce, query = secrets.token_urlsafe(), PageQuery()
        send = _with_policy(send, nonce)
        if request.path.endswith(".csv"):
            send = CsvSender(send, request, query, datasette.max_returned_rows)
        before = page_query.set(query)
        try:
            await app({**scope, NONCE: nonce}, receive, send)
        finally:
            page_query.reset(before)

    return wrapped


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
            # Under Datasette's no-referrer, the Sign out form would be sent with Origin: null.
            headers = [h for h in message.get("headers", []) if h[0].lower() != b"referrer-policy"]
            given = {name.decode().lower() for name, _ in headers}
            headers += [(k.encode(), v.encode()) for k, v in wanted.items() if k not in given]
            message = {**message, "headers": headers}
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
