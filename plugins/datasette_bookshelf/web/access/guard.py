"""ASGI middleware that decides who each request is from, and whether it gets in."""

import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...library.errors import BadArgument, Denied, NotFound, OperationError
from ..api import check_body_size, error_body
from ..library import Actor
from ..served import OWNER, is_owner
from .grants import Grants
from .pages import page
from .policy import Arrival, Policy, host_name
from .sessions import Sessions
from .sign_in import SIGN_IN, SIGN_OUT, session_cookie, sign_in_or_out, sign_in_page
from .standing import STANDING, Standing
from .token import Token

if TYPE_CHECKING:
    from .oauth import OAuth

_OAUTH = re.compile(r"/(authorize|token|register|revoke|-/consent)$|/\.well-known/")
# `ask` spends the owner's credit. Datasette's pages under /-/ show paths, threads and versions.
_OWNERS_ONLY = re.compile(r"/-/(books/ask\b|(?!(books|static|static-plugins|metadata)\b))")


class NeedsToken(OperationError):
    status = 401
    code = "needs-token"


class Guard:
    def __init__(self, app: ASGIApp, policy: Policy, token: Token, folder: Path) -> None:
        self.app = app
        self.policy = policy
        self.token = token
        self.grants = Grants(folder)
        self.sessions = Sessions(folder, token)
        if not policy.trusts_this_machine:
            self.grants.keep_only(token.fingerprint)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        arrival = Arrival(self.policy, scope)
        try:
            _check_source(arrival)
            if scope["type"] == "http" and _is_open_to_all(arrival.route):
                return await self._serve_open_route(arrival, receive, send)
            actor = self._admit(arrival)
        except OperationError as refusal:
            return await _refusal(arrival, refusal)(scope, receive, send)
        except ClientDisconnect:
            return None
        inner = {**scope, "actor": actor, STANDING: self._standing(arrival)}
        # A WebSocket outlasts its handshake, and so may outlast its grant or its session.
        inner["readmit"] = lambda: self._admit(arrival)
        send = _kept_private(send) if actor else send
        return await self.app(_with_public_address(arrival, inner), receive, send)

    def _admit(self, arrival: Arrival) -> Actor:
        actor = self._identify(arrival)
        if is_owner(actor):
            return actor
        if _OWNERS_ONLY.match(arrival.route):
            if actor:
                raise Denied("This is for the library's owner alone. It needs the token itself.")
            raise NeedsToken("This is for the library's owner, even with --public.")
        if not actor and not self.policy.public:
            raise NeedsToken(_why_private(arrival))
        _check_length(arrival)
        return actor

    def _identify(self, arrival: Arrival) -> Actor:
        """A page on another local port may read, but does not get to act as the owner."""
        if arrival.is_trusted:
            return OWNER if arrival.is_from_own_page else {"id": "local page"}
        scheme, _, bearer = arrival.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return OWNER if self._cookie(arrival) else None
        if self.token.matches(bearer):
            return OWNER
        if self.sessions.accepts_key(bearer.strip()):
            return {"id": "reading key"}
        if grant := self.grants.with_access(bearer.strip(), self.token.fingerprint):
            return {"id": f"grant {grant['id']}"}
        raise NeedsToken("The token is wrong, or has expired or been revoked.")

    def _cookie(self, arrival: Arrival) -> str | None:
        return session_cookie(arrival, self.sessions) if arrival.is_from_own_page else None

    def _standing(self, arrival: Arrival) -> Standing:
        if arrival.is_trusted:
            return Standing()
        cookie = self._cookie(arrival)
        return Standing(
            can_sign_in=True,
            reading_key=cookie and self.sessions.reading_key(cookie),
            clients_need_token=not self.policy.public,
            clients_can_use_oauth=_offers_oauth(arrival, self.policy.public_url),
        )

    async def _serve_open_route(self, arrival: Arrival, receive: Receive, send: Send) -> None:
        if arrival.route in (SIGN_IN, SIGN_OUT):
            request = Request(arrival.scope, receive)
            response = await sign_in_or_out(arrival, request, self.token, self.sessions)
            await response(arrival.scope, receive, send)
        elif _offers_oauth(arrival):
            await self._oauth(arrival, arrival.scope, receive, send)
        else:
            raise NotFound("For OAuth, start `bookshelf serve` with --public-url https://HOST.")

    @cached_property
    def _oauth(self) -> "OAuth":
        from .oauth import OAuth  # the MCP SDK is slow to load

        return OAuth(self.policy, self.token, self.grants)


def _is_open_to_all(route: str) -> bool:
    return route in (SIGN_IN, SIGN_OUT) or bool(_OAUTH.match(route))


def _check_source(arrival: Arrival) -> None:
    if not arrival.policy.answers_to(arrival.host):
        raise Denied(
            "This library does not answer to that Host. To reach it through a tunnel or a proxy, "
            "or by another name, start `bookshelf serve` with --public-url and that address."
        )
    if arrival.is_from_another_site:
        raise Denied(
            "This library does not answer pages from another Origin. If that is its own address, "
            "start `bookshelf serve` with --public-url and that address."
        )


def _check_length(arrival: Arrival) -> None:
    """Datasette's CSRF check would read a stranger's form into memory, however long it was."""
    check_body_size(int(arrival.headers.get("content-length", 0)))
    if "transfer-encoding" in arrival.headers and "form" in arrival.headers.get("content-type", ""):
        raise BadArgument("A form must state its Content-Length.")


def _why_private(arrival: Arrival) -> str:
    if arrival.policy.trusts_this_machine:
        return (
            "A proxy forwarded this request, so it needs the token. For a tunnel, start "
            "`bookshelf serve` with --public-url and its address."
        )
    return "This library is private. Its owner can open it to anyone with --public."


def _offers_oauth(arrival: Arrival, site: str | None = None) -> bool:
    """Only where we know the address that clients use, and a token sent to it travels safely."""
    if arrival.policy.trusts_this_machine or (arrival.forwarded and not arrival.policy.public_url):
        return False
    scheme, _, host = (site or arrival.site).partition("://")
    return scheme == "https" or host_name(host) in ("localhost", "127.0.0.1", "::1")


def _with_public_address(arrival: Arrival, scope: Scope) -> Scope:
    """Datasette builds absolute links from the scheme and Host, which a proxy may have changed."""
    if arrival.site != arrival.policy.public_url or scope["type"] != "http":
        return scope
    scheme, _, host = arrival.site.partition("://")
    others = [header for header in scope["headers"] if header[0] != b"host"]
    return {**scope, "scheme": scheme, "headers": [(b"host", host.encode()), *others]}


def _kept_private(send: Send) -> Send:
    """Datasette lets any cache keep its pages. A tunnel's would give them to the next visitor."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            sent = message.get("headers", [])
            headers = MutableHeaders(raw=[(name.lower(), value) for name, value in sent])
            rules = headers.get("cache-control", "private")
            is_private = "private" in rules or "no-store" in rules
            headers["cache-control"] = rules if is_private else f"private, {rules}"
            message = {**message, "headers": headers.raw}
        await send(message)

    return sending


def _refusal(arrival: Arrival, refusal: OperationError) -> Response:
    message, status = str(refusal), refusal.status
    if isinstance(refusal, NeedsToken):
        response = _ask_for_token(arrival, message)
        response.headers["WWW-Authenticate"] = _challenge(arrival)
        return response
    if arrival.wants_page:
        return page("refused", status, heading="No entry", reason=message)
    return _error(refusal)


def _ask_for_token(arrival: Arrival, reason: str) -> Response:
    base = arrival.policy.base_url
    if not arrival.wants_page:
        how = f"Send the token as `Authorization: Bearer TOKEN`, or sign in at {base}{SIGN_IN[1:]}."
        return _error(NeedsToken(reason, hint=how))
    query = arrival.scope["query_string"].decode("latin-1")
    destination = base + arrival.route[1:] + (query and f"?{query}")
    return sign_in_page(arrival, destination, 401, reason=reason)


def _challenge(arrival: Arrival) -> str:
    if not _offers_oauth(arrival):
        return 'Bearer realm="Bookshelf"'
    metadata = f"{arrival.site}{arrival.policy.base_url}.well-known/oauth-protected-resource"
    return f'Bearer realm="Bookshelf", resource_metadata="{metadata}{quote(arrival.route[:200])}"'


def _error(error: OperationError) -> Response:
    return JSONResponse(error_body(error), error.status, {"Cache-Control": "no-store"})
