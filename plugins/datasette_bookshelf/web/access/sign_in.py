"""A browser trades the token for a cookie."""

import re

from starlette.requests import Request, cookie_parser
from starlette.responses import RedirectResponse, Response

from .pages import page, read_form
from .policy import Visit
from .token import SESSION_SECONDS, Token

SIGN_IN = "/-/sign-in"
WRONG_TOKEN = "That is not this library's token."

# Browsers read //host and /\host as another site, and first drop any tab or line break.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def is_signed_in(visit: Visit, token: Token) -> bool:
    session = cookie_parser(visit.headers.get("cookie", "")).get(_cookie_name(visit))
    return session is not None and token.opened(session)


def sign_in_page(
    visit: Visit, destination: str, status: int = 200, problem: str = "", reason: str = ""
) -> Response:
    return page(
        "sign_in",
        status,
        action=_address(visit),
        destination=destination,
        problem=problem,
        reason=reason,
    )


async def sign_in(visit: Visit, request: Request, token: Token) -> Response:
    if request.method != "POST":
        destination = _destination(visit, request.query_params.get("next", ""))
        if visit.is_trusted:
            return RedirectResponse(destination, 303)
        if is_signed_in(visit, token):
            return page("signed_in", action=_address(visit), destination=destination)
        return sign_in_page(visit, destination)
    form = await read_form(request)
    destination = _destination(visit, form.get("next", ""))
    if "sign_out" in form:
        return _with_cookie(visit, _address(visit), "", 0)
    if not token.matches(form.get("token", "")):
        return sign_in_page(visit, destination, 401, problem=WRONG_TOKEN)
    return _with_cookie(visit, destination, token.new_session(), SESSION_SECONDS)


def _with_cookie(visit: Visit, destination: str, session: str, seconds: int) -> Response:
    response = RedirectResponse(destination, 303, {"Cache-Control": "no-store"})
    response.set_cookie(
        _cookie_name(visit),
        session,
        max_age=seconds,
        path=visit.policy.base_url,
        secure=(visit.origin or visit.site).startswith("https:"),
        httponly=True,
        samesite="lax",  # so that a citation in a chat opens the reader
    )
    return response


def _cookie_name(visit: Visit) -> str:
    """A cookie goes to every port of its host, where another library may be served."""
    return f"bookshelf_{visit.scope['server'][1]}"


def _address(visit: Visit) -> str:
    return visit.policy.base_url + SIGN_IN[1:]


def _destination(visit: Visit, wanted: str) -> str:
    return wanted if _OWN_PATH.fullmatch(wanted) else visit.policy.base_url
