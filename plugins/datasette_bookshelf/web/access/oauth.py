"""OAuth's routes: the MCP SDK's own, and the page where the owner consents."""

import json
from functools import lru_cache, partial
from urllib.parse import parse_qs, urlsplit

from mcp.server.auth.handlers.authorize import AuthorizationHandler
from mcp.server.auth.provider import construct_redirect_uri
from mcp.server.auth.routes import AUTHORIZATION_PATH, cors_middleware, create_auth_routes
from mcp.server.auth.settings import ClientRegistrationOptions, RevocationOptions
from mcp.server.transport_security import RequestBodyLimitMiddleware
from pydantic import AnyHttpUrl
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from .grants import Grants
from .pages import page, read_form
from .policy import Arrival, Policy
from .provider import CONSENT, Approvals, Provider, name_of, place_of
from .sign_in import WRONG_TOKEN
from .token import Token

MAX_REQUEST_BYTES = 2**16

_SERVER_METADATA = "/.well-known/oauth-authorization-server"
_RESOURCE_METADATA = "/.well-known/oauth-protected-resource"
_START_AGAIN = "Go back to the app, and connect it again."


class OAuth:
    def __init__(self, policy: Policy, token: Token, grants: Grants) -> None:
        self._policy = policy
        self._provider_at = partial(Provider, token=token, grants=grants, approvals=Approvals())
        # A client insists on an issuer at the address that it used, which may be the local one.
        self._app_at = lru_cache(maxsize=8)(self._app)

    async def __call__(self, arrival: Arrival, scope: Scope, receive: Receive, send: Send) -> None:
        # Discovery puts an issuer's own path after the well-known one.
        path = _SERVER_METADATA if arrival.route.startswith(_SERVER_METADATA) else arrival.route
        app = self._app_at(arrival.site + self._policy.base_url.rstrip("/"))
        await app({**scope, "path": path}, receive, send)

    def _app(self, issuer: str) -> ASGIApp:
        provider = self._provider_at(issuer)
        describe = cors_middleware(partial(self._describe_resource, issuer), ["GET", "OPTIONS"])
        routes = [
            Route(AUTHORIZATION_PATH, partial(_authorize, provider), methods=["GET", "POST"]),
            Route(CONSENT, partial(_consent, provider), methods=["GET", "POST"]),
            Route(_RESOURCE_METADATA + "{resource:path}", describe, methods=["GET", "OPTIONS"]),
            *create_auth_routes(
                provider,
                AnyHttpUrl(issuer),
                client_registration_options=ClientRegistrationOptions(enabled=True),
                revocation_options=RevocationOptions(enabled=True),
            ),
        ]
        return RequestBodyLimitMiddleware(Starlette(routes=routes), MAX_REQUEST_BYTES)

    def _describe_resource(self, issuer: str, request: Request) -> Response:
        return JSONResponse(
            {
                "resource": issuer + self._policy.route(request.path_params["resource"]),
                "resource_name": "Bookshelf",
                "authorization_servers": [str(AnyHttpUrl(issuer))],
                "bearer_methods_supported": ["header"],
            }
        )


async def _authorize(provider: Provider, request: Request) -> Response:
    """The SDK redirects its errors to the client. Anyone can register one, so we show them."""
    response = await AuthorizationHandler(provider).handle(request)
    location = response.headers.get("location", "")
    if location.startswith(f"{provider.issuer}{CONSENT}?"):
        return response
    if location:
        problem = parse_qs(urlsplit(location).query)["error_description"][-1]
    else:
        problem = json.loads(bytes(response.body))["error_description"]
    return _cannot_connect(f"The app's request was refused: {problem[:200]}")


async def _consent(provider: Provider, request: Request) -> Response:
    """Being signed in is not enough: a link and one careless click would give the library away."""
    form = await read_form(request) if request.method == "POST" else {}
    sealed = form.get("request") or request.query_params.get("request", "")
    asked = provider.approvals.unseal(sealed)
    client = asked and await provider.get_client(asked[0])
    if not asked or not client:
        return _cannot_connect("This request has expired.")
    client_id, wanted = asked

    def answer(**outcome: str) -> Response:
        address = construct_redirect_uri(str(wanted.redirect_uri), state=wanted.state, **outcome)
        return RedirectResponse(address, 303, {"Cache-Control": "no-store"})

    if "deny" in form:
        return answer(error="access_denied")
    if provider.token.matches(form.get("token", "")):
        return answer(code=provider.approvals.approve(client_id, wanted))
    return page(
        "consent",
        401 if form else 200,
        problem=WRONG_TOKEN if form else "",
        sealed=sealed,
        client=name_of(client),
        place=place_of(wanted.redirect_uri),
    )


def _cannot_connect(reason: str) -> Response:
    return page("refused", 400, heading="Cannot connect", reason=reason, advice=_START_AGAIN)
