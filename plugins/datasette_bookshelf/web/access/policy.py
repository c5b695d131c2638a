"""What `serve` was told about its audience, and what a request shows of where it came from."""

import re
import socket
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import Scope

# How the names of the headers begin that proxies and tunnels add.
_PROXY_HEADERS = (
    *(b"forwarded", b"via", b"x-forwarded", b"x-original-", b"x-real-ip", b"x-client-ip"),
    *(b"true-client-ip", b"cdn-loop", b"cf-", b"fly-", b"ngrok-", b"tailscale-", b"x-envoy-"),
)
_HOST = re.compile(r"(?:([a-z0-9_.-]+)|\[([0-9a-f:.]+)\])(?::[0-9]{1,5})?")
_PATH = re.compile(r"(?:/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/")
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Policy:
    host: str = "127.0.0.1"  # as it was given
    on_loopback: bool = True
    public_url: str | None = None  # a scheme and a host; the path is base_url
    public: bool = False
    base_url: str = "/"

    @property
    def trusts_this_machine(self) -> bool:
        """Once a proxy is expected, a local request may be anyone's: a proxy need not say so."""
        return self.on_loopback and not self.public_url and not self.public

    @cached_property
    def public_host(self) -> str | None:
        return self.public_url and urlsplit(self.public_url).netloc

    def answers_to(self, host: str) -> bool:
        """A stranger can point a name of their own at this machine, but not an address."""
        name = host_name(host)
        return is_local(name) or name in self._names or (not self.on_loopback and _is_address(name))

    def route(self, path: str) -> str:
        """The path as Datasette will route it, whether or not a proxy took off the base."""
        if f"{path}/" == self.base_url:
            return "/"  # to which it is redirected
        return "/" + path.removeprefix(self.base_url) if path.startswith(self.base_url) else path

    @cached_property
    def _names(self) -> set[str]:
        names = {self.host.lower(), host_name(self.public_host or "")}
        if not self.on_loopback:
            machine = socket.gethostname().lower()
            names |= {machine, machine.partition(".")[0] + ".local"}
        return names - {""}


class Arrival:
    """One request or WebSocket handshake, before it is let in."""

    def __init__(self, policy: Policy, scope: Scope) -> None:
        self.policy = policy
        self.scope = scope
        self.headers = Headers(scope=scope)
        self.host = self.headers.get("host", "").lower()
        self.origin = self.headers.get("origin")
        self.path: str = scope["raw_path"].decode("latin-1").partition("?")[0]
        self.route = policy.route(self.path)
        # A bare nginx adds no header, but it passes requests on in HTTP/1.0.
        self.forwarded = scope["http_version"] == "1.0" or any(
            name.startswith(_PROXY_HEADERS) for name, _ in scope["headers"]
        )

    @property
    def is_trusted(self) -> bool:
        return self.policy.trusts_this_machine and not self.forwarded

    @cached_property
    def site(self) -> str:
        """The scheme and host that the visitor used."""
        public_url, name = self.policy.public_url, host_name(self.host)
        is_public_name = name == host_name(self.policy.public_host or "") and not is_local(name)
        if public_url and (self.forwarded or is_public_name):
            return public_url
        return f"http://{self.host}"

    @property
    def is_from_own_page(self) -> bool:
        """Or from no page at all."""
        return self.origin in (None, self.site, self.policy.public_url)

    @property
    def is_from_another_site(self) -> bool:
        if self.origin is not None:
            scheme, _, host = self.origin.partition("://")
            is_local_page = scheme in _DEFAULT_PORTS and is_local(host_name(host))
            return not (self.is_from_own_page or is_local_page)
        # An image, a script or a frame is requested with no Origin. So is a link, which is welcome.
        is_elsewhere = self.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_page = self.headers.get("sec-fetch-dest") == "document"
        return is_elsewhere and not (is_page and self.scope.get("method") != "POST")

    @property
    def wants_page(self) -> bool:
        return self.scope["type"] == "http" and "text/html" in self.headers.get("accept", "")


def host_name(host: str) -> str:
    """A Host header without its port, or nothing if it is malformed."""
    found = _HOST.fullmatch(host)
    return (found[1] or found[2]) if found else ""


def is_local(name: str) -> bool:
    if name in ("127.0.0.1", "localhost"):
        return True
    return _is_address(name) and ip_address(name).is_loopback


def split_public_url(url: str) -> tuple[str, str]:
    """The origin, spelt as a browser sends it, and the base path."""
    parts = urlsplit(url.strip())
    host = parts.netloc.lower().encode("idna").decode()
    if parts.scheme not in _DEFAULT_PORTS or not host_name(host) or parts.query or parts.fragment:
        raise ValueError("it must be an address such as https://books.example.org")
    if parts.port == _DEFAULT_PORTS[parts.scheme]:
        host = host.rpartition(":")[0]
    if re.search(r"/mcp(/calibre|/chatgpt)?/?$", parts.path):
        raise ValueError("give the address of the site, without /mcp")
    return f"{parts.scheme}://{host}", base_path(parts.path)


def base_path(path: str) -> str:
    base = f"/{path.strip('/')}/".replace("//", "/")
    if not _PATH.fullmatch(base):
        raise ValueError("the path must be a plain one, such as /books/")
    return base


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
