"""The pages shown to someone who is not yet let in. They load nothing, not even from this site."""

import hashlib
from base64 import b64encode
from functools import cache
from urllib.parse import parse_qsl

from jinja2 import Environment, FileSystemLoader
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ...library.data import TEMPLATES
from ...library.errors import TooLarge

# Room for the address to go on to, which can hold a whole quotation.
MAX_FORM_BYTES = 2**19


def page(name: str, status: int = 200, **context: object) -> Response:
    style = _static("site.css") + _static("access.css")
    digest = b64encode(hashlib.sha256(style.encode()).digest()).decode()
    headers = {
        # No form-action: browsers would apply it to the redirect that follows consent.
        "Content-Security-Policy": f"default-src 'none'; style-src 'sha256-{digest}'; "
        "img-src data:; base-uri 'none'; frame-ancestors 'none'",
        "X-Frame-Options": "DENY",
        "X-Content-Type-Options": "nosniff",
        # With no-referrer, a browser would post these pages' forms with Origin: null.
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    }
    html = (
        _templates()
        .get_template(f"{name}.html")
        .render(context, style=style, icon=_static("icon.svg"))
    )
    return HTMLResponse(html, status, headers)


async def read_form(request: Request) -> dict[str, str]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_FORM_BYTES:
            raise TooLarge(f"The form is past the limit of {MAX_FORM_BYTES // 1024} KiB.")
    return dict(parse_qsl(body.decode(errors="replace")))


@cache
def _static(name: str) -> str:
    return (TEMPLATES / "bookshelf/static" / name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    return Environment(loader=FileSystemLoader(TEMPLATES / "bookshelf/access"), autoescape=True)
