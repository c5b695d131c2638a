"""Signing in and out in a browser, and the Connect page's lines as they are copied."""

import json
import os
import shlex
import shutil
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from support.browser import chromium, serious_violations, tab
from support.guarded import BOOKS, TOKEN, bearer, visiting
from support.running import free_port, serving
from support.site import parsed

pytestmark = pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")


def run_as_copied(line, **variables):
    environment = {"PATH": os.environ["PATH"], **variables}
    return json.loads(subprocess.run(line, shell=True, env=environment, capture_output=True).stdout)


def lines_of(response):
    page = parsed(response)
    return [page.get_element_by_id(name).text_content() for name in ("curl", "add-http")]


def call_tool_as_claude_would(line):
    words = shlex.split(line)
    address = words[words.index("bookshelf") + 1]
    headers = dict([words[-1].split(": ")]) if "--header" in words else {}
    headers["Accept"] = "application/json, text/event-stream"
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_books"}}
    return httpx.post(address, json=call, headers=headers, timeout=60)


def test_on_this_machine_nothing_needs_a_token(sample_site):
    response = httpx.get(f"{sample_site}/-/books/connect", timeout=60)
    curl, add = lines_of(response)
    assert "hits" in run_as_copied(curl)
    assert "The Long Tide" in call_tool_as_claude_would(add).text
    assert not parsed(response).find_class("session")


def test_a_visitor_of_a_public_library_needs_no_token_and_may_sign_in(sample_library, tmp_path):
    library = shutil.copy(sample_library, tmp_path)
    with serving(library, "--public", "--base-url", "/shelf/") as address:
        response = httpx.get(f"{address}/shelf/-/books/connect", timeout=60)
        curl, add = lines_of(response)
        assert "hits" in run_as_copied(curl)
        assert "The Long Tide" in call_tool_as_claude_would(add).text
        for path in ("", "library/books", "library?sql=oops", "no/such/page/here"):
            page = httpx.get(f"{address}/shelf/{path}", timeout=60)
            (link,) = parsed(page, page.status_code).xpath("//a[text()='Sign in']/@href")
            assert httpx.URL(link).params["next"] == f"/shelf/{path}"


def test_without_oauth_claude_is_given_a_key_that_only_reads(sample_library, tmp_path):
    """A request that a proxy forwarded needs the token, and is offered no OAuth."""
    with visiting(shutil.copy(sample_library, tmp_path)) as site:
        site.headers["X-Forwarded-For"] = "192.0.2.1"
        site.post("/-/sign-in", data={"token": TOKEN})
        response = site.get("/-/books/connect")
        assert TOKEN not in response.text
        key = dict([shlex.split(lines_of(response)[1])[-1].split(": ")])
        assert site.get(BOOKS, headers=key).status_code == 200
        assert site.post("/-/books/ask", json={}, headers=key).status_code == 403


def test_a_browser_signs_in_copies_a_line_and_signs_out(sample_library, tmp_path):
    library, port = shutil.copy(sample_library, tmp_path), free_port()
    options = {"port": port, "env": {"BOOKSHELF_TOKEN": TOKEN}}
    with (
        serving(library, "--public-url", f"http://127.0.0.1:{port}", **options) as address,
        chromium() as browser,
        tab(browser, address, viewport={"width": 375, "height": 700}) as page,
    ):
        curl, add = lines_of(httpx.get(f"{address}/-/books/connect", headers=bearer(), timeout=60))
        assert "hits" in run_as_copied(curl, BOOKSHELF_TOKEN=TOKEN)
        assert "resource_metadata" in call_tool_as_claude_would(add).headers["www-authenticate"]

        page.goto("/-/books/connect")
        page.get_by_label("token").fill(TOKEN)
        page.keyboard.press("Enter")
        curl = page.locator("#curl").text_content()
        assert "hits" in run_as_copied(curl)
        assert not serious_violations(page)

        page.goto("/library?sql=selec+1")
        assert not serious_violations(page)
        page.get_by_label("SQL").fill("select 6 * 7")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".rows-and-columns td")).to_have_text("42")
        label = "cell => getComputedStyle(cell, '::before').marginLeft"  # or it is cut off
        assert page.locator(".rows-and-columns td").evaluate(label) == "0px"
        page.get_by_role("button", name="Sign out").press("Enter")
        expect(page.get_by_role("heading")).to_have_text("Sign in")
        assert run_as_copied(curl)["status"] == 401
