"""A browser signs in with the token and gets a cookie, which works until it signs out."""

import re

from starlette.requests import Request, cookie_parser
from starlette.responses import RedirectResponse, Response

from .pages import page, read_form
from .policy import Visit
from .sessions import SESSION_SECONDS, Sessions
from .token import Token

SIGN_IN = "/-/sign-in"
SIGN_OUT = "/-/logout"  # Datasette's address for it
WRONG_TOKEN = "That is not this library's token."

# Browsers read //host and /\host as another site, and first drop any tab or line break.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def session_cookie(visit: Visit, sessions: Sessions) -> str | None:
    """The visitor's cookie, if it belongs to a session that has not ended."""
    cookie = cookie_parser(visit.headers.get("cookie", "")).get(_cookie_name(visit), "")
    return cookie if sessions.accepts_cookie(cookie) else None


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


async def sign_in_or_out(
    visit: Visit, request: Request, token: Token, sessions: Sessions
) -> Response:
    cookie = session_cookie(visit, sessions)
    if request.method != "POST":
        destination = _destination(visit, request.query_params.get("next", ""))
        if cookie:
            return page("signed_in", action=_address(visit), destination=destination)
        if visit.is_trusted or visit.route == SIGN_OUT:
            return RedirectResponse(destination, 303)
        return sign_in_page(visit, destination)
    form = await read_form(request)
    destination = _destination(visit, form.get("next", ""))
    is_leaving = visit.route == SIGN_OUT or "sign_out" in form
    if not is_leaving and not token.matches(form.get("token", "")):
        return sign_in_page(visit, destination, 401, problem=WRONG_TOKEN)
    if cookie:
        sessions.end(cookie)
    if is_leaving:
        return _with_cookie(visit, destination if visit.policy.public else _address(visit), "", 0)
    return _with_cookie(visit, destination, sessions.start(), SESSION_SECONDS)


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
