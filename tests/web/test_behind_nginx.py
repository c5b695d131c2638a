"""A private library under a path, behind real nginx with the manual's own settings."""

import json
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import pytest

from support.guarded import TOKEN, bearer, handshake_status, titles_through_the_sdk
from support.model_server import model_server
from support.running import ROOT, free_port, listening

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

# So that a silence need not last minutes, the keep-alives and nginx's patience are both shortened.
PATIENCE_SECONDS = 4
BOOKSHELF_WITH_QUICK_KEEP_ALIVES = """
from datasette_bookshelf.cli.main import bookshelf
import datasette.app, datasette_bookshelf.web.asking as asking
asking.KEEP_ALIVE_SECONDS /= 100
bookshelf()
"""
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, upstream, port, impatient_port):
    manual = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
    block = re.search(r"(?s)```nginx\n(.*?)```", manual)[1]
    block = block.replace("http://127.0.0.1:8001", upstream)
    impatient = re.sub(r"(?<=proxy_read_timeout )\w+", f"{PATIENCE_SECONDS}s", block)
    assert impatient != block
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{name}_temp_path {name};" for name in TEMPORARY)}
            server {{ listen 127.0.0.1:{port}; {block} }}
            server {{ listen 127.0.0.1:{impatient_port}; {impatient} }}
        }}""")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "nginx.pid").exists():  # written once it listens
                assert process.poll() is None
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def model():
    with model_server() as server:
        yield server


@pytest.fixture(scope="module")
def ports():
    return free_port(), free_port()


@pytest.fixture(scope="module")
def site(sample_library, tmp_path_factory, model, ports):
    folder = tmp_path_factory.mktemp("nginx")
    model.write_config(folder / "bookshelf.toml", use_model_planning=False)
    address = f"http://127.0.0.1:{ports[0]}"
    command = [sys.executable, "-c", BOOKSHELF_WITH_QUICK_KEEP_ALIVES]
    command += ["--library", shutil.copy(sample_library, folder), "serve"]
    with (
        listening(
            *command, "--public-url", f"{address}/books/", env={"BOOKSHELF_TOKEN": TOKEN}
        ) as upstream,
        nginx(folder, upstream, *ports),
        httpx.Client(base_url=address, timeout=60, trust_env=False) as client,
    ):
        yield client


def test_oauth_is_discovered_at_the_root_of_the_host(site):
    root = str(site.base_url).rstrip("/")
    resource = site.get("/.well-known/oauth-protected-resource/books/mcp").json()
    server = site.get("/.well-known/oauth-authorization-server/books").json()
    assert resource["resource"] == f"{root}/books/mcp"
    assert resource["authorization_servers"] == [server["issuer"]] == [f"{root}/books"]
    assert "The Long Tide" in titles_through_the_sdk(resource["resource"])


def test_pages_long_requests_and_the_websocket_get_through(site):
    assert site.get("/books/library/books").status_code == 401
    following = site.get("/books/library/books.json?_size=1", headers=bearer()).json()["next_url"]
    assert site.get(following, headers=bearer()).json()["rows"]
    quote = {"quote": "море " * 2000}
    assert site.get("/books/-/books/verify_quote.json", params=quote, headers=bearer()).is_success
    essay = {"text": "word " * 300_000}
    assert site.post("/books/-/books/check_quotes.json", json=essay, headers=bearer()).is_success
    assert handshake_status(site, "/books/", bearer()) == 101


def test_an_answer_outlasts_a_silent_model(site, model, ports):
    def ask(port):
        address = f"http://127.0.0.1:{port}/books/-/books/ask"
        return site.stream("POST", address, json={"question": "lighthouse"}, headers=bearer())

    # A first question loads what the server needs, which can take longer than nginx would wait.
    model.script("It was lit [1].")
    with ask(ports[0]) as response:
        response.read()
    resume, received, deadline = threading.Event(), "", None
    model.script([resume, "It was lit [1]."])
    with ask(ports[1]) as response:
        for text in response.iter_text():
            received += text
            if model.requests:
                deadline = deadline or time.monotonic() + PATIENCE_SECONDS + 1
                if time.monotonic() > deadline:
                    resume.set()
    assert resume.is_set()
    assert json.loads(received.strip().splitlines()[-1])["event"] == "done"
