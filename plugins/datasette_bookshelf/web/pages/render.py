"""Turn a template into a response, under the content security policy."""

from collections.abc import Mapping

from datasette import Request, Response
from datasette.app import Datasette

from .site import Site

_POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}


def page_headers(changes: Mapping[str, str] | None = None) -> dict[str, str]:
    policy = {**_POLICY, **(changes or {})}
    return {
        "content-security-policy": "; ".join(f"{name} {value}" for name, value in policy.items()),
        "referrer-policy": "same-origin",
        "x-content-type-options": "nosniff",
    }


async def render_page(
    datasette: Datasette,
    request: Request,
    template: str,
    context: Mapping[str, object],
    status: int = 200,
) -> Response:
    """`template` is a name such as bookshelf/shelf.html. It can use `site`, and no inline code."""
    context = {"site": Site(datasette, request), **context}
    html = await datasette.render_template(template, context, request=request)
    return Response.html(html, status=status, headers=page_headers())
