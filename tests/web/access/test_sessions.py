import shutil
import time

import pytest

from datasette_bookshelf.web.access.sessions import SESSION_SECONDS, Sessions
from datasette_bookshelf.web.access.token import Token
from support.guarded import BOOKS, PUBLIC_URL, TOKEN, visiting
from support.running import free_port


def signed_in(site):
    """The header that someone would have who copied the cookie."""
    cookie = site.post("/-/sign-in", data={"token": TOKEN}).headers["set-cookie"]
    site.cookies.clear()
    return {"Cookie": cookie.partition(";")[0]}


def test_a_copied_cookie_ends_at_sign_out_and_stays_ended(sample_library, tmp_path):
    library, port = shutil.copy(sample_library, tmp_path), free_port()

    def statuses(site):
        return [site.get(BOOKS, headers=cookie).status_code for cookie in cookies]

    with visiting(library, "--public-url", PUBLIC_URL, port=port) as site:
        cookies = [signed_in(site) for _ in range(3)]
        assert "Sign out" in site.get("/-/logout", headers=cookies[0]).text
        assert statuses(site) == [200, 200, 200]
        site.post("/-/logout", headers=cookies[0])
        site.post("/-/sign-in", data={"sign_out": "1"}, headers=cookies[1])
        assert statuses(site) == [401, 401, 200]
        assert site.post("/-/books/ask", json={}, headers=cookies[0]).status_code == 401
    with visiting(library, "--public-url", PUBLIC_URL, port=port) as site:
        assert statuses(site) == [401, 401, 200]


@pytest.fixture
def token(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOKSHELF_TOKEN", "")
    return Token(tmp_path, print)


def test_a_session_ends_with_its_time_or_its_token(tmp_path, token, monkeypatch):
    sessions = Sessions(tmp_path, token)
    cookie = sessions.start()
    assert sessions.accepts_cookie(cookie)
    assert not sessions.accepts_cookie("9" + cookie)
    assert not Sessions(tmp_path, Token(tmp_path / "other", print)).accepts_cookie(cookie)
    later = time.time() + SESSION_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert not sessions.accepts_cookie(cookie)
    sessions.start()
    assert len(list((tmp_path / "sessions").iterdir())) == 1


def test_a_cookie_and_its_reading_key_cannot_stand_in_for_each_other(tmp_path, token):
    sessions = Sessions(tmp_path, token)
    cookie = sessions.start()
    key = sessions.reading_key(cookie)
    assert sessions.accepts_key(key)
    assert not sessions.accepts_cookie(key)
    assert not sessions.accepts_key(cookie)


def test_where_no_file_can_be_kept_a_session_lasts_one_run(tmp_path, token):
    (tmp_path / "file").touch()
    sessions, restarted = (Sessions(tmp_path / "file" / "private", token) for _ in range(2))
    cookie = sessions.start()
    assert (sessions.accepts_cookie(cookie), restarted.accepts_cookie(cookie)) == (True, False)
    sessions.end(cookie)
    assert not sessions.accepts_cookie(cookie)
