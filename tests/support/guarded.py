"""Servers that need the token, and the steps of OAuth as a client takes them."""

import asyncio
import hashlib
import json
import secrets
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx
from mcp import Client
from mcp.client.oauth import BrowserAuth
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support.running import serving

TOKEN = "a-token-for-the-tests-0123"
PUBLIC_URL = "https://books.example"
CALLBACK = "https://chat.example/callback"
PAGE = {"Accept": "text/html"}
BOOKS = "/-/books/list_books.json"


def bearer(token=TOKEN):
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def visiting(library, *arguments, token=TOKEN, **options):
    """An HTTP client of a new server."""
    with (
        serving(library, *arguments, env={"BOOKSHELF_TOKEN": token}, **options) as address,
        httpx.Client(base_url=address, timeout=60, trust_env=False) as site,
    ):
        yield site


def open_socket(site, path="/", headers=None):
    address = f"ws://127.0.0.1:{site.base_url.port}{path}"
    return connect(address, additional_headers=headers, proxy=None, open_timeout=60)


def handshake_status(site, path="/", headers=None):
    try:
        with open_socket(site, path, headers):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def query_of(response):
    return dict(parse_qsl(urlsplit(response.headers["location"]).query))


def titles_through_the_sdk(address):
    async def consent(url):
        async with httpx.AsyncClient(follow_redirects=True, trust_env=False, timeout=60) as browser:
            page = await browser.get(url)
            await browser.post(page.url, data={"token": TOKEN})

    async def connect():
        async with asyncio.timeout(120), asyncio.TaskGroup() as owner:

            async def open_url(url):
                owner.create_task(consent(url))

            async with Client(address, auth=BrowserAuth("SDK", open_url=open_url)) as client:
                return await client.call_tool("list_books", {})

    return [book["title"] for book in json.loads(asyncio.run(connect()).content[0].text)["books"]]


class App:
    """An OAuth client, whose user is the library's owner."""

    def __init__(self, site, name="Chat", callback=CALLBACK):
        self.site = site
        self.verifier = secrets.token_urlsafe(40)
        registered = site.post("/register", json={"client_name": name, "redirect_uris": [callback]})
        self.identity = {key: registered.json()[key] for key in ("client_id", "client_secret")}

    def authorize(self, **changes):
        digest = hashlib.sha256(self.verifier.encode()).digest()
        request = {
            "client_id": self.identity["client_id"],
            "response_type": "code",
            "code_challenge": urlsafe_b64encode(digest).decode().rstrip("="),
            "state": "kept",
        }
        return self.site.get("/authorize", params=request | changes)

    def consent(self, **form):
        return self.site.post("/-/consent", data=query_of(self.authorize()) | form)

    def exchange(self, code, **changes):
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": self.verifier}
        return self.site.post("/token", data=self.identity | form | changes)

    def connect(self, token=TOKEN):
        return self.exchange(query_of(self.consent(token=token))["code"]).json()

    def refresh(self, tokens):
        form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
        return self.site.post("/token", data=self.identity | form)

    def reads(self, tokens):
        return self.site.get(BOOKS, headers=bearer(tokens["access_token"])).status_code == 200
