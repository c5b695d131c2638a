import http.client
import json
import os
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from urllib.parse import quote

import httpx
import pytest

from bookshelf_build.sync.pipeline import build
from support.building import Calibre, books_with, sql, start, story, wait_until, write_story
from support.guarded import BOOKS, PUBLIC_URL, TOKEN, bearer, handshake_status, visiting
from support.running import bookshelf, free_port, serving

ENDLESS = "with recursive c(n) as (select 1 union all select n + 1 from c) select {} from c"


def total(site):
    return site.get(BOOKS).raise_for_status().json()["total"]


def files_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.is_file())


def test_it_builds_its_paths_and_calibres_library_then_says_where_it_is(tmp_path):
    Calibre(tmp_path / "Calibre").add(1, "Mill", {"html": story("Mill")})
    book = write_story(tmp_path / "ferry.html")
    environment = os.environ | {
        "CALIBRE_LIBRARY_PATH": str(tmp_path / "Calibre"),
        "MCP_HTTP_PORT": "0",
        "BOOKSHELF_TOKEN": "",
    }
    arguments = ("serve", book, "--public-url", PUBLIC_URL)
    with start(tmp_path / "library.db", *arguments, env=environment) as server:
        try:
            said = "".join(takewhile(lambda line: "Ctrl+C" not in line, server.stderr))
            address = said.partition(" at ")[2].split()[0]
            token = said.partition("Token: ")[2].split()[0]
            assert httpx.get(address + BOOKS[1:], headers=bearer(token)).json()["total"] == 2
            assert httpx.get(address + "missing", headers=bearer(token)).status_code == 404
        finally:
            server.terminate()
        assert server.communicate() == ("", "")
    assert f"{PUBLIC_URL}/mcp" in said


@pytest.mark.skipif(os.name != "posix", reason="the browser is a command line")
def test_with_no_library_it_opens_an_empty_one_and_sees_books_as_they_are_built(tmp_path):
    library, opened = tmp_path / "library.db", tmp_path / "opened"
    browser = f"{sys.executable} -c \"open('{opened}', 'w').write('%s')\""
    books = [write_story(tmp_path / "books" / f"book {n}.html") for n in range(12)]
    with (
        serving(library, "--open", env={"BROWSER": browser}) as address,
        httpx.Client(base_url=address, timeout=60) as site,
    ):
        assert wait_until(lambda: opened.exists() and opened.read_text()) == f"{address}/"
        seen = [total(site)]
        assert "bookshelf build" in site.get("/").text
        with start(library, "build", *books) as build:
            while build.poll() is None:
                seen.append(total(site))
                site.get("/-/books/find.json?query=harbour").raise_for_status()
        assert (build.returncode, seen[0], total(site)) == (0, 0, 12)
        assert seen == sorted(seen)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM to catch")
def test_it_watches_and_leaves_one_plain_file_when_terminated(tmp_path):
    library = tmp_path / "shelf" / "library.db"
    write_story(tmp_path / "books" / "first.html")
    with ThreadPoolExecutor() as pool, visiting(library, tmp_path / "books", "--watch") as site:
        assert total(site) == 1
        assert sql(library, "pragma journal_mode") == [("wal",)]  # so a build never waits for it
        write_story(tmp_path / "books" / "second.html", mark="zeppelin")
        wait_until(lambda: total(site) == 2)
        assert "library.db-wal" in files_in(library.parent)
        runaway = site.base_url.join("/library.json?sql=" + quote(ENDLESS.format("max(n)")))
        pool.submit(httpx.get, runaway)
    assert files_in(library.parent) == ["library.db"]
    assert sql(library, "pragma journal_mode") == [("delete",)]
    assert books_with(library, "zeppelin")


@pytest.mark.parametrize(
    ("name", "route"),
    [("my #1 100%25" + "?" * (os.name == "posix"), "my+~231+100~2525"), ("mcp", "library")],
)
def test_any_file_name_is_served(sample_library, tmp_path, name, route):
    library = shutil.copy(sample_library, tmp_path / f"{name}.db")
    with visiting(library) as site:
        (database,) = site.get("/.json").json().values()
        assert database["path"].startswith(f"/{route}")
        counted = site.get(f"{database['path']}.json?sql=select+count(*)+from+books").json()
        assert counted["rows"] == [[total(site)]]
        assert handshake_status(site) == 101
    assert files_in(tmp_path) == [f"{name}.db"]


def test_the_longest_quotation_fits_in_an_address(sample_site):
    connection = http.client.HTTPConnection(sample_site.removeprefix("http://"))
    connection.request("GET", "/-/books/verify_quote.json?quote=" + quote("𠮷" * 20_000))
    assert json.load(connection.getresponse())["verdict"] == "not_found"
    connection.close()


def test_sql_cannot_fill_the_memory(sample_site):
    bulky = {"sql": ENDLESS.format("zeroblob(12000000)")}
    assert "32 MiB" in httpx.get(f"{sample_site}/library.json", params=bulky).json()["error"]


def refusal(library, *arguments, token=TOKEN):
    environment = os.environ | {"BOOKSHELF_TOKEN": token}
    done = bookshelf(library, "serve", *arguments, env=environment, timeout=120)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    return done.stderr


def test_a_taken_port_or_a_weak_token_is_refused_before_anything_is_built(tmp_path):
    library = tmp_path / "library.db"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(library, "--port", taken.getsockname()[1])
    assert "$BOOKSHELF_TOKEN" in refusal(library, "--port", free_port(), token="short")
    assert not library.exists()


def test_a_foreign_or_newer_file_is_refused_and_left_alone(sample_library, tmp_path):
    foreign, newer = tmp_path / "foreign.db", shutil.copy(sample_library, tmp_path / "newer.db")
    sql(foreign, "pragma journal_mode = wal")
    sql(newer, "pragma user_version = 999")
    assert "not a Bookshelf library" in refusal(foreign, "--port", 0)
    assert "Upgrade" in refusal(newer, "--port", 0)
    assert sql(foreign, "pragma journal_mode") == [("wal",)]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--watch"], "--watch"),
        (["--public-url", "books.example"], "--public-url"),
        (["--public-url", f"{PUBLIC_URL}/a", "--base-url", "/b/"], "--base-url"),
    ],
)
def test_wrong_usage_names_the_option(tmp_path, arguments, named):
    done = bookshelf(tmp_path / "library.db", "serve", "--port", 0, *arguments, timeout=120)
    assert done.returncode == 2
    assert named in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("was_built", [False, True])
def test_calibres_variable_alone_publishes_no_new_books(tmp_path, was_built):
    calibre, library = Calibre(tmp_path / "Calibre"), tmp_path / "library.db"
    calibre.add(1, "Mill", {"html": story("Mill")})
    build(library, [calibre.root if was_built else write_story(tmp_path / "ferry.html")], jobs=1)
    calibre.add(2, "Diary", {"html": story("Diary")})
    with serving(library, "--public", env={"CALIBRE_LIBRARY_PATH": str(calibre.root)}) as address:
        titles = [book["title"] for book in httpx.get(address + BOOKS).json()["books"]]
    assert ("Diary" in titles) == was_built
