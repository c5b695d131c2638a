"""The endpoint and the page of `ask`, on a real server."""

import json
import threading

import httpx
import lxml.html
import pytest
from playwright.sync_api import expect

from support.browser import chromium, serious_violations, tab
from support.model_server import model_server, refusal
from support.research import INVENTED, TRUE, research_library
from support.running import DATASETTE, listening, serving

KEY = "sk-test-71c0de94b3a2f658"
TOKEN = "the-owners-token-0123456789"
DRAFT = f'He was wary [1].\n\nWe read "{TRUE}", but not "{INVENTED}". <img src=x> [go](/elsewhere)'


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return research_library(tmp_path_factory.mktemp("asking"))


@pytest.fixture(scope="module")
def provider(library):
    with model_server() as server:
        server.write_config(library.with_name("bookshelf.toml"), use_model_planning=False)
        yield server


@pytest.fixture
def model(provider):
    provider.script(DRAFT, DRAFT)
    return provider


@pytest.fixture(scope="module")
def url(library, provider):
    with (
        library.with_name("log").open("w") as log,
        serving(library, env={"BOOKSHELF_API_KEY": KEY}, stdout=log, stderr=log) as site,
    ):
        yield f"{site}/-/books/ask"


def post(url, body=None, **options):
    return httpx.post(url, json=body or {"question": "lantern"}, timeout=60, **options)


def events(response):
    return [json.loads(line) for line in response.iter_lines()]


def test_it_streams_events(url, model):
    response = post(url, {"question": "lantern", "history": [], "settings": {"max_excerpts": 2}})
    assert response.headers["content-type"] == "application/x-ndjson"
    sent = events(response)
    kinds = [event["event"] for event in sent if event["event"] != "trace"]
    assert kinds == ["source", "source", "text", "text", "quote", "quote", "text", "done"]
    assert sent[-1]["quotes"] == {"confirmed": 1, "corrected": 0, "unconfirmed": 1}
    assert sent[-1]["answer"] == "".join(event["text"] for event in sent if "html" in event).strip()
    assert model.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_hanging_up_stops_the_model(url, model):
    model.script(["He was wary [1].\n\n", threading.Event(), "More."])
    with httpx.stream("POST", url, json={"question": "lantern"}, timeout=60) as response:
        next(line for line in response.iter_lines() if "He was wary" in line)
    assert model.abandoned.wait(30)


def test_a_get_only_shows_the_page(url, model):
    response = httpx.get(url, params={"question": "</textarea><b>lantern"}, timeout=60)
    (box,) = lxml.html.fromstring(response.text).iter("textarea")
    assert box.text == "</textarea><b>lantern"
    assert "script-src 'self'" in response.headers["content-security-policy"]
    assert not model.requests


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_no_other_site_can_start_it(url, model, headers):
    assert post(url, headers=headers).status_code == 403
    form = httpx.post(url, data={"question": "lantern"}, headers={"Accept": "text/html", **headers})
    assert form.status_code == 403
    assert not model.requests


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"question": " "}, "question"),
        ({"question": "word " * 500}, "2,000"),
        ({"question": "lantern", "model": "other"}, "model"),
        ({"question": "lantern", "history": [{"question": 1}]}, "history"),
        ({"question": "lantern", "settings": [1]}, "settings"),
        ({"question": "lantern", "settings": {"base_url": "http://example.invalid"}}, "base_url"),
        ({"question": "lantern", "settings": {"provider": "openai"}}, "provider"),
        ({"question": "lantern", "settings": {"max_search_rounds": 1000}}, "from 1 to 6"),
    ],
)
def test_a_bad_request_is_refused_by_name(url, model, body, named):
    response = post(url, body)
    assert response.status_code == 400
    assert named in response.json()["error"]
    assert not model.requests


def test_the_key_is_in_no_reply_page_log_or_file(url, model, library):
    model.script(refusal(400, f"Bad request for {KEY}"))
    failed = post(url)
    assert events(failed)[-1]["event"] == "error"
    assert KEY not in failed.text + httpx.get(url).text
    files = [path for path in library.parent.rglob("*") if path.is_file()]
    assert not [path for path in files if KEY.encode() in path.read_bytes()]


def test_a_public_library_answers_only_its_owner(library, model):
    with serving(library, "--public", env={"BOOKSHELF_TOKEN": TOKEN}) as site:
        url, visitor = f"{site}/-/books/ask", {"X-Forwarded-For": "192.0.2.1"}
        assert post(url, headers=visitor).status_code in (401, 403)
        assert "scripted" not in httpx.get(url, headers=visitor, timeout=60).text
        assert not model.requests
        owner = visitor | {"Authorization": f"Bearer {TOKEN}"}
        assert events(post(url, headers=owner))[-1]["event"] == "done"


def test_plain_datasette_has_no_ask(library, model):
    with listening(DATASETTE, library) as site:
        assert post(f"{site}/-/books/ask").status_code in (404, 405)
    assert not model.requests


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


def send(page, question):
    page.locator("#question").fill(question)
    page.locator("#send").click()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_conversation_in_the_browser(browser, url, model, javascript):
    with tab(browser, url.removesuffix("ask"), java_script_enabled=javascript) as page:
        page.goto(url)
        send(page, "A <b>lantern</b>?")
        expect(page.locator(".answer s")).to_have_text(INVENTED)
        expect(page.locator(".answer .tick")).to_have_text("✓ The North Light, The Tower, p. 12")
        expect(page.locator(".answer")).to_contain_text("<img src=x> [go](/elsewhere)")
        expect(page.locator(".turn :is(img, b)")).to_have_count(0)
        expect(page.locator(".trace ol")).to_be_hidden()
        page.get_by_text("Rounds and tool calls").click()
        expect(page.locator(".trace ol")).to_contain_text("verify_quote(")

        model.script("She counted the steps [1].")
        page.get_by_text("Settings").click()
        page.get_by_label("Excerpts given to the model").fill("1")
        send(page, "And the daughter?")
        expect(page.locator(".answer").last).to_contain_text("She counted the steps")
    (request,) = model.requests
    assert request.data["earlier_conversation"][0]["question"] == "A <b>lantern</b>?"
    assert len(request.data["excerpts"]) == 1


def test_the_page_streams_stops_and_shows_failures(browser, url, model):
    model.script([DRAFT + "\n\n", threading.Event()], refusal(429, "Slow down"))
    with tab(browser, url.removesuffix("ask")) as page:
        page.goto(url)
        send(page, "lantern")
        expect(page.locator(".answer .tick")).to_be_visible()
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_role("alert")).to_have_text("Stopped.")
        assert model.abandoned.wait(30)

        send(page, "ferryman")
        expect(page.get_by_role("alert").last).to_contain_text("rate limit")
        expect(page.locator(".sources").last).to_contain_text("River Crossings")
        page.get_by_text("Settings").click()
        assert not serious_violations(page)


def test_a_conversation_outlasts_back_and_reload(browser, url, model):
    with tab(browser, url.removesuffix("ask")) as page:
        page.goto(url)
        send(page, "lantern")
        expect(page.get_by_role("button", name="Stop")).to_be_hidden()
        page.locator(".answer .tick").click()
        page.wait_for_url("**/read/**")
        for leave in (page.go_back, page.reload):
            leave()
            expect(page.locator(".answer s")).to_have_text(INVENTED)
        send(page, "And the daughter?")
        expect(page.locator(".answer .tick")).to_have_count(2)
        page.get_by_role("link", name="New conversation").click()
        expect(page.locator(".turn")).to_have_count(0)
    assert model.requests[1].data["earlier_conversation"][0]["question"] == "lantern"


def test_a_failed_question_stays_in_the_box_for_a_retry(browser, url, model):
    model.script(refusal(500, "Busy"), DRAFT)
    with tab(browser, url.removesuffix("ask")) as page:
        page.goto(url)
        send(page, "lantern")
        expect(page.locator("#question")).to_have_value("lantern")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".answer .tick")).to_be_visible()
        expect(page.locator(".turn")).to_have_count(1)


def test_stop_stays_in_view_and_a_bad_setting_is_shown(browser, url, model):
    model.script(["He was wary [1].\n\n" + "And so on.\n\n" * 80, threading.Event()])
    with tab(browser, url.removesuffix("ask")) as page:
        page.goto(url)
        excerpts = page.get_by_label("Excerpts given to the model")
        excerpts.evaluate("field => field.value = 99")
        send(page, "lantern")
        expect(excerpts).to_be_focused()
        excerpts.fill("2")
        send(page, "lantern")
        expect(page.get_by_text("And so on.")).to_have_count(80)
        expect(page.get_by_role("button", name="Stop")).to_be_in_viewport()
