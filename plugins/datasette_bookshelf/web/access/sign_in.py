"""A browser signs in with the token and gets a cookie, which works until it signs out."""

import re

from starlette.requests import Request, cookie_parser
from starlette.responses import RedirectResponse, Response

from .pages import page, read_form
from .policy import Arrival
from .sessions import SESSION_SECONDS, Sessions
from .token import Token

SIGN_IN = "/-/sign-in"
SIGN_OUT = "/-/logout"  # Datasette's address for it
WRONG_TOKEN = "That is not this library's token."

# Browsers read //host and /\host as another site, and first drop any tab or line break.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def session_cookie(arrival: Arrival, sessions: Sessions) -> str | None:
    """The visitor's cookie, if it belongs to a session that has not ended."""
    cookie = cookie_parser(arrival.headers.get("cookie", "")).get(_cookie_name(arrival), "")
    return cookie if sessions.accepts_cookie(cookie) else None


def sign_in_page(
    arrival: Arrival, destination: str, status: int = 200, problem: str = "", reason: str = ""
) -> Response:
    return page(
        "sign_in",
        status,
        action=_address(arrival),
        destination=destination,
        problem=problem,
        reason=reason,
    )


async def sign_in_or_out(
    arrival: Arrival, request: Request, token: Token, sessions: Sessions
) -> Response:
    cookie = session_cookie(arrival, sessions)
    if request.method != "POST":
        destination = _destination(arrival, request.query_params.get("next", ""))
        if cookie:
            return page("signed_in", action=_address(arrival), destination=destination)
        if arrival.is_trusted or arrival.route == SIGN_OUT:
            return RedirectResponse(destination, 303)
        return sign_in_page(arrival, destination)
    form = await read_form(request)
    destination = _destination(arrival, form.get("next", ""))
    is_leaving = arrival.route == SIGN_OUT or "sign_out" in form
    if not is_leaving and not token.matches(form.get("token", "")):
        return sign_in_page(arrival, destination, 401, problem=WRONG_TOKEN)
    if cookie:
        sessions.end(cookie)
    if is_leaving:
        return _with_cookie(
            arrival, destination if arrival.policy.public else _address(arrival), "", 0
        )
    return _with_cookie(arrival, destination, sessions.start(), SESSION_SECONDS)


def _with_cookie(arrival: Arrival, destination: str, session: str, seconds: int) -> Response:
    response = RedirectResponse(destination, 303, {"Cache-Control": "no-store"})
    response.set_cookie(
        _cookie_name(arrival),
        session,
        max_age=seconds,
        path=arrival.policy.base_url,
        secure=(arrival.origin or arrival.site).startswith("https:"),
        httponly=True,
        samesite="lax",  # so that a citation in a chat opens the reader
    )
    return response


def _cookie_name(arrival: Arrival) -> str:
    """A cookie goes to every port of its host, where another library may be served."""
    return f"bookshelf_{arrival.scope['server'][1]}"


def _address(arrival: Arrival) -> str:
    return arrival.policy.base_url + SIGN_IN[1:]


def _destination(arrival: Arrival, wanted: str) -> str:
    return wanted if _OWN_PATH.fullmatch(wanted) else arrival.policy.base_url
