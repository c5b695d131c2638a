import shutil
import socket

import pytest

from support.guarded import (
    BOOKS,
    PAGE,
    PUBLIC_URL,
    TOKEN,
    bearer,
    handshake_status,
    visiting,
)

BOOK = "odo-quill-the-long-tide"
ROUTES = [
    ("GET", "/"),
    ("GET", BOOKS),
    ("POST", BOOKS),
    ("GET", f"/-/books/read/{BOOK}/1"),
    ("GET", f"/-/books/cover/{BOOK}"),
    ("GET", "/-/books/static/site.css"),
    ("GET", "/library.json?sql=select+1"),
    ("GET", "/library/passages.csv"),
    ("GET", "/library.db"),
    ("GET", "/-/databases.json"),
    ("POST", "/-/books/ask"),
    ("POST", "/mcp"),
    ("POST", "/mcp/chatgpt"),
    ("POST", "/mcp/calibre"),
    ("OPTIONS", "/mcp"),
    ("GET", "/token/../library"),
    ("GET", "/-/sign-in/x"),
]
OPEN_ROUTES = [("GET", "/-/sign-in"), ("POST", "/register"), ("GET", "/-/consent")]
PROCESS_PAGES = ["databases", "threads", "versions", "plugins", "settings"]


@pytest.fixture(scope="module")
def local(sample_library):
    with visiting(sample_library) as site:
        yield site


@pytest.fixture(scope="module")
def public(sample_library, tmp_path_factory):
    library = shutil.copy(sample_library, tmp_path_factory.mktemp("secret-folder"))
    with visiting(library, "--public", "--base-url", "shelf") as site:
        yield site


def statuses(site, headers, routes=ROUTES):
    return {site.request(method, path, headers=headers).status_code for method, path in routes}


def actor(site, headers=None):
    return site.get("/-/actor.json", headers=headers).json().get("actor")


@pytest.mark.parametrize(
    "headers",
    [
        {},
        PAGE,
        bearer("wrong"),
        bearer(TOKEN[:-1]),
        {"Authorization": "Bearer"},
        {"Authorization": "Bearer é".encode()},
        {"Authorization": f"Basic {TOKEN}"},
        {"Host": "books.example"},
    ],
)
def test_every_route_needs_the_token_behind_a_tunnel(tunnelled, headers):
    assert statuses(tunnelled, headers) == {401}


def test_the_token_opens_every_route(tunnelled):
    assert actor(tunnelled, bearer()) == {"id": "owner"}
    assert 401 not in statuses(tunnelled, bearer())
    assert handshake_status(tunnelled, headers=bearer()) == 101
    assert handshake_status(tunnelled) == handshake_status(tunnelled, "/", bearer("no")) == 401


@pytest.mark.parametrize("server", ["local", "tunnelled"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "elsewhere.example@localhost"},
        {"Host": "192.0.2.1"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1.elsewhere.example"},
        {"Origin": "http://books.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_no_route_answers_a_foreign_host_or_page(request, server, headers):
    site = request.getfixturevalue(server)
    assert statuses(site, headers | bearer(), ROUTES + OPEN_ROUTES) == {403}
    assert "--public-url" in site.get(BOOKS, headers=headers).json()["error"]
    if "Origin" in headers:
        assert handshake_status(site, headers=headers | bearer()) == 403


def raw_status(site, *lines):
    with socket.create_connection(("127.0.0.1", site.base_url.port)) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        return int(connection.makefile().readline().split()[1])


def test_the_websocket_refuses_a_foreign_host(local):
    handshake = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
    handshake.append("Sec-WebSocket-Key: " + "A" * 22 + "==")
    assert raw_status(local, "GET / HTTP/1.1", "Host: localhost", *handshake) == 101
    assert raw_status(local, "GET / HTTP/1.1", "Host: elsewhere.example", *handshake) == 403


def test_the_local_user_is_the_owner_and_another_local_page_is_not(local):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    own_page = {"Origin": str(local.base_url).rstrip("/")}
    for headers in ({}, {"Host": "localhost"}, {"Host": "[::1]:8001"}, link, own_page):
        assert actor(local, headers) == {"id": "owner"}
    neighbour = {"Origin": "http://localhost:3000"}
    assert local.get(BOOKS, headers=neighbour).status_code == 200
    assert local.post("/-/books/ask", json={}, headers=neighbour).status_code == 403


@pytest.mark.parametrize(
    "header", ["X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "Via", "CF-Ray", "X-Real-IP"]
)
def test_a_forwarded_request_needs_the_token_even_with_a_local_host(local, header):
    forwarded = {header: "127.0.0.1"}
    assert statuses(local, forwarded) == {401}
    assert handshake_status(local, headers=forwarded) == 401
    assert "--public-url" in local.get(BOOKS, headers=forwarded).json()["error"]
    assert actor(local, forwarded | bearer()) == {"id": "owner"}


def test_a_proxy_that_adds_no_header_is_known_by_its_protocol(local):
    assert raw_status(local, f"GET {BOOKS} HTTP/1.0", "Host: 127.0.0.1") == 401


def test_oauth_says_which_option_it_needs(local):
    refusal = local.get("/.well-known/oauth-authorization-server")
    assert refusal.status_code == 404
    assert "--public-url" in refusal.text


@pytest.mark.parametrize("via", [{"Host": "books.example"}, {"X-Forwarded-Host": "other.example"}])
def test_links_have_the_public_address(tunnelled, via):
    table = tunnelled.get("/library/books.json?_size=1", headers=via | bearer()).json()
    assert table["next_url"].startswith(f"{PUBLIC_URL}/library/")


def test_public_opens_reading_but_not_ask(public):
    assert public.get(f"/shelf{BOOKS}").json()["total"] > 0
    assert handshake_status(public, "/shelf/") == 101
    for path in ("/shelf/-/books/ask", "/-/books/ask"):
        assert public.post(path, json={"question": "Why?"}).status_code == 401
    assert public.post("/shelf/-/books/ask", json={}, headers=bearer()).status_code == 400
    assert public.get(f"/shelf{BOOKS}", headers=bearer("expired")).status_code == 401


def test_public_shows_nothing_of_the_machine(public):
    for name in PROCESS_PAGES:
        for base in ("/shelf", ""):
            assert public.get(f"{base}/-/{name}.json").status_code == 401
    assert "secret-folder" in public.get("/shelf/-/databases.json", headers=bearer()).text
    for path in (
        *("", ".json", "library", "library.json", "_internal/databases.json", "-/metadata.json"),
        *("-/books/connect", "-/books/quality", "-/%64atabases.json", "/-/databases.json"),
        "library.json?sql=select+*+from+pragma_database_list",
    ):
        assert "secret-folder" not in public.get(f"/shelf/{path}", follow_redirects=True).text


def test_a_strangers_form_is_bounded(public):
    start = ["POST /shelf/library HTTP/1.1", "Host: localhost", "Cookie: a=b"]
    start.append("Content-Type: application/x-www-form-urlencoded")
    assert raw_status(public, *start, f"Content-Length: {2**30}") == 413
    assert raw_status(public, *start, "Transfer-Encoding: chunked") == 400


def test_the_base_url_needs_no_final_slash(public):
    assert public.get("/shelf?q=fog").headers["location"] == "/shelf/?q=fog"


@pytest.mark.parametrize("path", ["/mcp", "/mcp/chatgpt"])
def test_a_remote_client_gets_urls_that_its_user_can_open(tunnelled, path):
    tool = {"name": "find" if path == "/mcp" else "search", "arguments": {"query": "trawler"}}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": tool}
    result = tunnelled.post(path, json=call, headers=bearer()).json()["result"]
    assert f'"url":"{PUBLIC_URL}/-/books/read/' in result["content"][0]["text"]


@pytest.mark.parametrize("path", ["/", BOOKS, "/library/passages.csv", "/library.csv?sql=select+1"])
def test_no_shared_cache_may_keep_what_needed_the_token(tunnelled, path):
    (rules,) = tunnelled.get(path, headers=bearer()).headers.get_list("cache-control")
    assert rules.startswith("private")
