"""Datasette's tables, SQL pages and CSV, on a library with more rows than one page holds."""

import csv
import io
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from datasette import hookimpl
from datasette.app import Datasette
from datasette.plugins import pm

from support.building import column
from support.running import serving
from support.site import FERRY, client_of, parsed, texts

COUNTING = "with c(n) as (select 1 union all select n + 1 from c limit {}) select n, 'a,b' from c"
SLOW = "instr(printf('%.*c', 9000000, 'a'), printf('%.*c', 4000000, 'a') || 'b')"


@pytest.fixture(scope="module")
def crowded(library, tmp_path_factory):
    """Many books of one score, which are stored in another order than that of their ids."""
    path = shutil.copy(library, tmp_path_factory.mktemp("crowded"))
    with closing(sqlite3.connect(path)) as connection, connection:
        row = connection.execute("select * from quality where book_id = ?", [FERRY]).fetchone()
        rows = [(f"copy-{n * 7919 % 1150}", *row[1:]) for n in range(1150)]
        connection.executemany(f"insert into quality values ({', '.join('?' * len(row))})", rows)
    return path


@pytest.fixture(scope="module")
def site(crowded):
    return client_of(Datasette([crowded], settings={"sql_time_limit_ms": 60_000}))


@pytest.fixture(scope="module")
def hurried(library):
    return client_of(Datasette([library], settings={"sql_time_limit_ms": 200}))


def rows_of(response):
    assert response.status_code == 200, response.text
    return list(csv.reader(io.StringIO(response.text, newline="")))[1:]


@pytest.mark.parametrize("order", ["", "&_sort_desc=score", "&_sort=encoding&_labels=on"])
def test_every_row_comes_once_where_values_tie(site, crowded, order):
    ids = column(crowded, "select book_id from quality order by 1")
    streamed = rows_of(site.get(f"/library/quality.csv?_stream=on{order}"))
    assert sorted(row[0] for row in streamed) == ids
    paged, url = [], f"/library/quality.json?_shape=objects&_size=400&_nosuggest=1{order}"
    while url:
        page = site.get(url.replace("_labels=on", "_labels=off")).json()
        paged += [row["book_id"] for row in page["rows"]]
        url = page["next_url"]
    assert sorted(paged) == ids


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("/quality.csv?_size=max", 1000),
        ("/quality.csv", 100),
        (f".csv?sql={COUNTING.format(1001).replace('+', '%2B')}&_size=max", 1000),
    ],
)
def test_a_csv_that_stops_early_says_so(site, path, count):
    response = site.get(f"/library{path}")
    *rows, notice = rows_of(response)
    assert (len(rows), len(notice)) == (count, len(rows[0]))
    assert f"stops at {count:,} rows" in notice[0]
    assert response.headers["x-truncated"] == "true"


def test_a_csv_with_all_that_was_asked_for_has_only_its_rows(site):
    whole = site.get("/library.csv", params={"sql": COUNTING.format(1000)})
    assert len(rows_of(whole)) == 1000
    assert "x-truncated" not in whole.headers
    assert len(rows_of(site.get("/library/quality.csv?_size=10"))) == 10


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("select nothing_such from books", "no such column"),
        ("selec '</textarea><b>'", "must be a SELECT"),
        ("select json('{')", "malformed JSON"),
        (f"select {SLOW}", "time limit"),
    ],
)
def test_a_sql_error_keeps_the_frame_and_the_query_and_fails_as_csv(hurried, sql, cause):
    page = parsed(hurried.get("/library", params={"sql": sql}), 400)
    assert page.find_class("masthead")
    assert texts(page, "//textarea[@name='sql']") == [sql]
    assert cause in page.text_content()
    export = hurried.get("/library.csv", params={"sql": sql, "_dl": "1"})
    assert (export.status_code, cause in export.text) == (400, True)
    assert "content-disposition" not in export.headers
    assert hurried.get("/library.json", params={"sql": sql}).status_code == 400


def test_a_slow_call_is_stopped_in_a_tables_filter(hurried):
    page = parsed(hurried.get("/library/books", params={"_where": SLOW}), 400)
    assert page.xpath("//input[@name='_where']/@value") == [SLOW]


def test_several_huge_values_are_refused(site):
    sql = "select zeroblob(15000000), zeroblob(15000001), zeroblob(15000002)"
    assert "32 MiB" in site.get("/library.json", params={"sql": sql}).json()["error"]


def test_sql_keeps_the_functions_of_datasette_and_of_other_plugins(library):
    class Plugin:
        __name__ = "doubling"

        @hookimpl
        def prepare_connection(self, conn):
            conn.create_function("doubled", 1, lambda number: number * 2)

    pm.register(Plugin(), name="doubling")
    try:
        client = client_of(Datasette([library]))
        for call, value in (("doubled(4)", 8), ("escape_fts('a b')", '"a" "b"')):
            assert client.get(f"/library.json?sql=select+{call}").json()["rows"] == [[value]]
    finally:
        pm.unregister(name="doubling")


def test_every_link_of_a_table_stays_under_the_base_url(crowded):
    paths = [
        "/shelf/library/books?_size=2&_facet=format&_facet_size=1&_where=1",
        "/library/books?_size=2",  # as from a proxy that takes the base off
        "/shelf/library?sql=select+x'00'",
    ]
    with serving(crowded, "--base-url", "/shelf/") as address, httpx.Client(timeout=60) as browser:
        links = set()
        for path in paths:
            page = parsed(browser.get(address + path))
            found = page.xpath("//main//a/@href | //main//form/@action")
            links |= {urljoin(address + path, link) for link in found if link[0] != "#"}
        links = {link for link in links if link.startswith(address)}
        targets = {urlsplit(link).path: link for link in sorted(links)}
        assert all(path.startswith("/shelf/") and path.count("/shelf") == 1 for path in targets)
        assert all(any(part in link for link in links) for part in ("_sort", "_next", ".csv"))
        for link in targets.values():
            assert browser.get(link).status_code == 200, link
        moved = browser.get(f"{address}/shelf/library/books?_sort=id&_sort_by_desc=on")
        assert moved.headers["location"] == "/shelf/library/books?_sort_desc=id"
