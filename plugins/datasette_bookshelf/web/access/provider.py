"""What the MCP SDK's OAuth routes need of us: clients, codes and tokens."""

import secrets
import sqlite3
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from itsdangerous import BadData, URLSafeTimedSerializer
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    AuthorizeError,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    RegistrationError,
)
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import AnyUrl

from bookshelf_build.text.markup import one_line

from .grants import ACCESS_SECONDS, Grants, Tokens
from .policy import is_local
from .token import Token

CONSENT = "/-/consent"
CONSENT_SECONDS = 900
CODE_SECONDS = 120
MAX_REGISTRATION_BYTES = 8192
MAX_NAME_CHARACTERS = 60

# Any other scheme is taken to open an app on the owner's device, such as an editor.
_BROWSER_SCHEMES = {"javascript", "vbscript", "data", "blob", "file", "about", "ftp", "ws", "wss"}


class Client(OAuthClientInformationFull):
    def validate_scope(self, requested_scope: str | None) -> list[str] | None:
        """Clients ask for scopes of their own invention. Every grant reads, and no more."""
        return (requested_scope or "").split()

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        """An app on the owner's machine listens on whichever port is free (RFC 8252, 7.3)."""
        if redirect_uri and _is_loopback(redirect_uri):
            registered = map(_without_port, self.redirect_uris or [])
            if _without_port(redirect_uri) in registered:
                return redirect_uri
        return super().validate_redirect_uri(redirect_uri)


class Approvals:
    """Requests for consent, and the codes that answer them. Neither outlives the process."""

    def __init__(self) -> None:
        # A request travels in the consent page's address, so strangers' requests take no room.
        self._signer = URLSafeTimedSerializer(secrets.token_bytes(32))
        self.codes: dict[str, AuthorizationCode] = {}

    def seal(self, client_id: str, request: AuthorizationParams) -> str:
        return self._signer.dumps([client_id, request.model_dump(mode="json")])

    def unseal(self, sealed: str) -> tuple[str, AuthorizationParams] | None:
        try:
            client_id, request = self._signer.loads(sealed, max_age=CONSENT_SECONDS)
        except BadData:
            return None
        return client_id, AuthorizationParams(**request)

    def approve(self, client_id: str, request: AuthorizationParams) -> str:
        now = time.time()
        self.codes = {code: held for code, held in self.codes.items() if held.expires_at > now}
        code = secrets.token_urlsafe(32)
        self.codes[code] = AuthorizationCode(
            code=code,
            client_id=client_id,
            expires_at=now + CODE_SECONDS,
            scopes=request.scopes or [],
            **request.model_dump(exclude={"state", "scopes"}),
        )
        return code


@dataclass
class Provider(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    issuer: str  # the library's address, with no slash at its end
    token: Token
    grants: Grants
    approvals: Approvals

    async def get_client(self, client_id: str) -> Client | None:
        registration = self.grants.registration(client_id)
        return Client.model_validate_json(registration) if registration else None

    async def register_client(self, client_info: OAuthClientInformationFull) -> None:
        if not all(map(_is_safe_redirect, client_info.redirect_uris or [])):
            problem = "A redirect URI must use https, http on loopback, or an app's own scheme."
            raise RegistrationError("invalid_redirect_uri", problem)
        registration = client_info.model_dump_json(exclude_none=True)
        if len(registration.encode()) > MAX_REGISTRATION_BYTES:
            problem = f"The registration is past the limit of {MAX_REGISTRATION_BYTES:,} bytes."
            raise RegistrationError("invalid_client_metadata", problem)
        try:
            self.grants.register(client_info.client_id, registration)
        except (OSError, sqlite3.Error) as error:
            problem = "The server cannot keep grants: the library's folder must be writable."
            raise RegistrationError("invalid_client_metadata", problem) from error

    async def authorize(
        self, client: OAuthClientInformationFull, params: AuthorizationParams
    ) -> str:
        # Another server could name this one as its issuer, to be handed a token for the library.
        if params.resource and not f"{params.resource}/".startswith(f"{self.issuer}/"):
            raise AuthorizeError("invalid_target", f"The resource must be at {self.issuer}.")
        query = urlencode({"request": self.approvals.seal(client.client_id, params)})
        return f"{self.issuer}{CONSENT}?{query}"

    async def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> AuthorizationCode | None:
        return self.approvals.codes.pop(authorization_code, None)  # one try, right or wrong

    async def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: AuthorizationCode
    ) -> OAuthToken:
        tokens = self.grants.grant(
            client.client_id,
            name_of(client),
            place_of(authorization_code.redirect_uri),
            " ".join(authorization_code.scopes),
            self.token.fingerprint,
        )
        return _issued(tokens)

    async def load_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: str
    ) -> RefreshToken | None:
        grant = self.grants.with_refresh(refresh_token, self.token.fingerprint)
        if grant is None:
            return None
        return RefreshToken(
            token=refresh_token,
            client_id=grant["client_id"],
            scopes=grant["scope"].split(),
            subject=grant["id"],
        )

    async def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return _issued(self.grants.renew(str(refresh_token.subject), refresh_token.token))

    async def load_access_token(self, token: str) -> AccessToken | None:
        grant = self.grants.with_access(token, self.token.fingerprint)
        if grant is None:
            return None
        return AccessToken(
            token=token, client_id=grant["client_id"], scopes=[], subject=grant["id"]
        )

    async def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        self.grants.revoke(str(token.subject))


def name_of(client: OAuthClientInformationFull) -> str:
    """Whoever registered chose this, so it is one short line with nothing invisible in it."""
    name = "".join(filter(str.isprintable, one_line(client.client_name or "")))
    return name[:MAX_NAME_CHARACTERS] or "An unnamed app"


def place_of(address: AnyUrl) -> str:
    """The part of a redirect URI that says who receives the code."""
    return str(address.host) if address.scheme in ("http", "https") else f"{address.scheme}:"


def _is_safe_redirect(address: AnyUrl) -> bool:
    if address.fragment or address.username or address.password:
        return False
    if address.scheme == "http":
        return _is_loopback(address)
    return address.scheme not in _BROWSER_SCHEMES


def _is_loopback(address: AnyUrl) -> bool:
    return address.scheme == "http" and is_local((address.host or "").strip("[]"))


def _without_port(address: AnyUrl) -> tuple[str | None, ...]:
    parts = ("scheme", "username", "password", "host", "path", "query", "fragment")
    return tuple(getattr(address, part) for part in parts)


def _issued(tokens: Tokens) -> OAuthToken:
    return OAuthToken(
        access_token=tokens.access, refresh_token=tokens.refresh, expires_in=ACCESS_SECONDS
    )
