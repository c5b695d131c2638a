import pytest

from support.browser import chromium, serious_violations
from support.guarded import BOOKS, PAGE, PUBLIC_URL, TOKEN, App, handshake_status


def sign_in(site, token=TOKEN, headers=None, **form):
    return site.post("/-/sign-in", data={"token": token, **form}, headers=headers)


def test_the_token_buys_a_cookie_that_does_not_hold_it(tunnelled):
    assert sign_in(tunnelled, "wrong").status_code == sign_in(tunnelled, "").status_code == 401
    assert not tunnelled.cookies
    cookie = sign_in(tunnelled).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert TOKEN not in cookie
    assert tunnelled.get("/-/actor.json").json()["actor"] == {"id": "owner"}
    sign_in(tunnelled, "", sign_out="1")
    assert tunnelled.get(BOOKS).status_code == 401


def test_the_cookie_is_secure_at_the_public_address(tunnelled):
    tunnel = {"X-Forwarded-Proto": "https", "Origin": PUBLIC_URL}
    assert "Secure" in sign_in(tunnelled, headers=tunnel).headers["set-cookie"]


def test_a_page_on_another_port_cannot_use_the_cookie(tunnelled):
    cookie = {"Cookie": sign_in(tunnelled).headers["set-cookie"].partition(";")[0]}
    neighbour = cookie | {"Origin": "http://127.0.0.1:3000"}
    assert handshake_status(tunnelled, headers=cookie) == 101
    assert handshake_status(tunnelled, headers=neighbour) == 401
    assert tunnelled.get(BOOKS, headers=neighbour).status_code == 401


@pytest.mark.parametrize(
    "away", ["//a.example", "/\\a.example", "https://a.example", "/\t/a.example", "/\r\nX: y"]
)
def test_signing_in_leads_only_to_this_site(tunnelled, away):
    assert sign_in(tunnelled, next=away).headers["location"] == "/"


def test_the_page_cannot_be_framed_and_escapes_the_address(tunnelled):
    page = tunnelled.get("/-/sign-in", params={"next": '/"><b>'}, headers=PAGE)
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert "<b>" not in page.text


@pytest.fixture
def tab():
    with chromium() as browser:
        yield browser.new_page()


def test_a_browser_signs_in_and_consents(tunnelled, tab):
    site = str(tunnelled.base_url).rstrip("/")
    tab.goto(f"{site}/-/books/find?query=lighthouse")
    assert tab.evaluate("getComputedStyle(document.querySelector('main')).display") == "grid"
    assert not serious_violations(tab)
    tab.get_by_label("token").fill(TOKEN)
    tab.get_by_role("button", name="Sign in").click()
    tab.wait_for_url("**/find?query=lighthouse")
    assert "Gannet Rock" in tab.inner_text("main")

    app = App(tunnelled, callback=f"{site}/-/sign-in")
    tab.goto(app.authorize().headers["location"])
    assert not serious_violations(tab)
    tab.get_by_label("token").fill(TOKEN)
    tab.get_by_role("button", name="Allow").click()
    tab.wait_for_url("**/sign-in?*code=*")
    assert app.reads(app.exchange(tab.url.partition("code=")[2]).json())
