import json
import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from datasette_bookshelf.web.access import grants as store
from support.guarded import (
    CALLBACK,
    PAGE,
    PUBLIC_URL,
    TOKEN,
    App,
    bearer,
    open_socket,
    query_of,
    titles_through_the_sdk,
    visiting,
)
from support.running import bookshelf


def test_the_sdks_client_completes_the_flow_and_calls_a_tool(tunnelled):
    assert "The Long Tide" in titles_through_the_sdk(str(tunnelled.base_url.join("/mcp")))


def test_discovery_names_the_public_address(tunnelled):
    tunnel = {"X-Forwarded-For": "192.0.2.1"}
    challenge = tunnelled.post("/mcp/chatgpt", headers=tunnel).headers["www-authenticate"]
    path = "/.well-known/oauth-protected-resource/mcp/chatgpt"
    assert f'resource_metadata="{PUBLIC_URL}{path}"' in challenge
    resource = tunnelled.get(path, headers=tunnel).json()
    server = tunnelled.get("/.well-known/oauth-authorization-server", headers=tunnel).json()
    assert resource["resource"] == f"{PUBLIC_URL}/mcp/chatgpt"
    assert resource["authorization_servers"] == [server["issuer"]]
    assert server["token_endpoint"] == f"{PUBLIC_URL}/token"


def test_consent_needs_the_token_even_when_signed_in(tunnelled):
    tunnelled.post("/-/sign-in", data={"token": TOKEN})
    app = App(tunnelled, name="<b>Chat\u202e")
    page = tunnelled.get(app.authorize(scope="made-up").headers["location"], headers=PAGE).text
    assert "<bdi>&lt;b&gt;Chat</bdi>" in page
    assert "chat.example" in page
    assert app.consent().status_code == app.consent(token="wrong").status_code == 401
    assert app.consent(token=TOKEN, request="forged").status_code == 400
    assert query_of(app.consent(deny="1")) == {"error": "access_denied", "state": "kept"}


@pytest.mark.parametrize(
    "change",
    [
        {"response_type": "token"},
        {"code_challenge_method": "plain"},
        {"client_id": "unknown"},
        {"redirect_uri": "https://elsewhere.example/"},
        {"redirect_uri": "https://chat.example:8443/callback"},
        {"resource": "https://elsewhere.example/mcp"},
    ],
)
def test_a_bad_request_redirects_nowhere(tunnelled, change):
    refusal = App(tunnelled).authorize(**change)
    assert refusal.status_code == 400
    assert "location" not in refusal.headers


@pytest.mark.parametrize(
    ("registration", "status"),
    [
        ({"redirect_uris": ["editor://callback", "http://[::1]:5000/"]}, 201),
        ({"redirect_uris": ["javascript:alert(1)"]}, 400),
        ({"redirect_uris": ["http://chat.example/"]}, 400),
        ({"redirect_uris": ["https://chat.example@elsewhere.example/"]}, 400),
        ({"redirect_uris": [CALLBACK], "client_name": "x" * 9000}, 400),
        ({"redirect_uris": [CALLBACK], "client_name": "x" * 70_000}, 413),
    ],
)
def test_registration_is_checked(tunnelled, registration, status):
    assert tunnelled.post("/register", json=registration).status_code == status


@pytest.mark.parametrize("path", ["/register", "/authorize", "/token", "/revoke", "/-/consent"])
def test_a_malformed_body_is_the_clients_error(tunnelled, path):
    for kind in ("multipart/form-data", "application/x-www-form-urlencoded", "application/json"):
        body = b"client_id=%00%ff&request=\xff.%ed%a0%80"
        answer = tunnelled.post(path, content=body, headers={"Content-Type": kind})
        assert answer.status_code in (400, 401)


def test_a_code_works_once_and_only_with_its_verifier(tunnelled):
    app = App(tunnelled)
    first, second = (query_of(app.consent(token=TOKEN))["code"] for _ in range(2))
    assert app.exchange(first, code_verifier="wrong").status_code == 400
    assert [app.exchange(second).status_code for _ in range(2)] == [200, 400]


def test_a_grant_reads_but_is_not_the_owner(tunnelled):
    app = App(tunnelled)
    tokens = app.connect()
    granted = bearer(tokens["access_token"])
    assert app.reads(tokens)
    assert not app.reads({"access_token": tokens["refresh_token"]})
    assert tunnelled.post("/-/books/ask", json={}, headers=granted).status_code == 403
    assert tunnelled.get("/-/databases.json", headers=granted).status_code == 403
    assert app.consent(token=tokens["access_token"]).status_code == 401
    assert tunnelled.post("/-/sign-in", data={"token": tokens["access_token"]}).status_code == 401


def test_a_repeated_refresh_works_and_the_client_can_revoke(tunnelled):
    app = App(tunnelled)
    old = app.connect()
    assert App(tunnelled).refresh(old).status_code == 400
    with ThreadPoolExecutor() as terminals:
        one, other = (answer.json() for answer in terminals.map(app.refresh, [old, old]))
    newest = [app.refresh(tokens).json() for tokens in (one, other)]
    assert all(map(app.reads, [old, one, other, *newest]))
    tunnelled.post("/revoke", data=app.identity | {"token": newest[0]["refresh_token"]})
    assert not any(map(app.reads, [old, one, other, *newest]))


@pytest.mark.parametrize("host", ["127.0.0.1", "[::1]", "localhost"])
def test_a_loopback_redirect_may_have_any_port(tunnelled, host):
    app = App(tunnelled, callback=f"http://{host}:5000/back")
    moved = f"http://{host}:6001/back"
    request = query_of(app.authorize(redirect_uri=moved))
    allowed = tunnelled.post("/-/consent", data=request | {"token": TOKEN})
    assert allowed.headers["location"].startswith(f"{moved}?")
    assert app.reads(app.exchange(query_of(allowed)["code"], redirect_uri=moved).json())
    for other in (f"{moved}/else", f"{moved}?a", f"http://me@{host}:6001/back"):
        assert app.authorize(redirect_uri=other).status_code == 400


def test_the_file_is_private_and_holds_no_token(tunnelled, tunnelled_library):
    tokens = App(tunnelled).connect()
    file = Path(f"{tunnelled_library}.private", "grants.sqlite")
    for secret in (TOKEN, tokens["access_token"], tokens["refresh_token"]):
        assert secret.encode() not in file.read_bytes()
    assert os.name != "posix" or not file.stat().st_mode & 0o077


def test_the_command_revokes_a_grant_on_a_running_server(tunnelled, tunnelled_library):
    app, other = App(tunnelled, name="Unwanted"), App(tunnelled)
    tokens, others = app.connect(), other.connect()
    listed = json.loads(bookshelf(tunnelled_library, "grants", "--json").stdout)
    (grant,) = (each for each in listed if each["client"] == "Unwanted")
    assert grant["returns_to"] == "chat.example"
    with open_socket(tunnelled, headers=bearer(tokens["access_token"])) as socket:
        assert bookshelf(tunnelled_library, "grants", "--revoke", grant["id"]).returncode == 0
        socket.send(json.dumps({"method": "call_tool", "params": {"name": "list_books"}}))
        assert json.loads(socket.recv())["error"]["code"] == 401
    assert (app.reads(tokens), app.refresh(tokens).status_code) == (False, 400)
    assert other.reads(others)
    assert bookshelf(tunnelled_library, "grants", "--revoke", grant["id"]).returncode == 1
    assert bookshelf(tunnelled_library, "grants", "--revoke-all", "--json").stdout == "[]\n"
    assert not other.reads(others)


def test_grants_survive_a_restart_but_not_a_new_token(sample_library, tmp_path):
    library = shutil.copy(sample_library, tmp_path)
    with visiting(library, "--public-url", PUBLIC_URL) as site:
        app = App(site)
        tokens = app.connect()
    with visiting(library, "--public-url", f"{PUBLIC_URL}/shelf") as app.site:
        assert app.reads(tokens)
        assert titles_through_the_sdk(str(app.site.base_url.join("/shelf/mcp")))
    with visiting(library, "--public-url", PUBLIC_URL, token=TOKEN[::-1]) as app.site:
        assert (app.reads(tokens), app.refresh(tokens).status_code) == (False, 400)
    assert store.Grants(Path(f"{library}.private")).listed() == []


@pytest.fixture
def grants(tmp_path):
    grants = store.Grants(tmp_path)
    grants.register("kept", "{}")
    return grants


def pass_time(monkeypatch, seconds):
    later = time.time() + seconds + 1
    monkeypatch.setattr(time, "time", lambda: later)


def test_tokens_expire(grants, monkeypatch):
    tokens = grants.grant("kept", "Chat", "chat.example", "", "print")
    pass_time(monkeypatch, store.ACCESS_SECONDS)
    assert not grants.with_access(tokens.access, "print")
    assert grants.with_refresh(tokens.refresh, "print")
    pass_time(monkeypatch, store.REFRESH_SECONDS)
    assert not grants.with_refresh(tokens.refresh, "print")


def test_a_spent_refresh_token_that_comes_back_later_ends_the_grant(grants, monkeypatch):
    old = grants.grant("kept", "Chat", "chat.example", "", "print")
    new = grants.renew(grants.listed()[0]["id"], old.refresh)
    pass_time(monkeypatch, store.RETRY_SECONDS)
    assert grants.with_access(new.access, "print")
    assert not grants.with_refresh(old.refresh, "print")
    assert not grants.with_access(new.access, "print")


def test_the_grants_of_version_0_1_go_on_working(tmp_path):
    hashes = [sha256(token).hexdigest() for token in (b"access", b"refresh")]
    with closing(sqlite3.connect(tmp_path / "grants.sqlite")) as old, old:
        old.execute(
            """create table grants (id text primary key, client_id, client_name, returns_to, scope,
            fingerprint, granted, renewed, access_hash unique, refresh_hash unique, spent_hash)"""
        )
        old.execute(
            "insert into grants values ('1', 'c', 'Chat', '', '', 'print', 0, ?, ?, ?, null)",
            (int(time.time()), *hashes),
        )
    for _ in range(2):
        grants = store.Grants(tmp_path)
        assert grants.with_access("access", "print")
        assert grants.with_refresh("refresh", "print")
    assert grants.with_access(grants.grant("d", "New", "", "", "print").access, "print")


def test_strangers_registrations_are_bounded_and_displace_no_grant(grants, monkeypatch):
    monkeypatch.setattr(store, "MAX_WAITING_CLIENTS", 2)
    grants.grant("kept", "Chat", "chat.example", "", "print")
    for name in "abcd":
        grants.register(name, "{}")
    assert [name for name in ["kept", *"abcd"] if grants.registration(name)] == ["kept", "c", "d"]
