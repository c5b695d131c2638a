import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urlencode

import httpx
import pytest
from datasette.app import Datasette

from datasette_bookshelf.library.data import library_metadata
from datasette_bookshelf.operations.table import OPERATIONS
from support.calls import every_call
from support.running import DATASETTE, listening


def get(datasette, path):
    return asyncio.run(datasette.client.get(path))


@pytest.fixture
def other(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.execute("create table books (id)")
    return tmp_path / "other.db"


def test_every_operation_by_get_and_post(shelf, sample_site):
    for name, arguments in every_call(shelf).items():
        expected = json.loads(json.dumps(OPERATIONS[name].run(shelf, arguments)))
        address = f"{sample_site}/-/books/{name}.json"
        assert httpx.get(address, params=arguments).json() == expected
        assert httpx.post(address, json=arguments).json() == expected


@pytest.mark.parametrize(
    ("path", "status", "named"),
    [
        ("find.json", 400, "query"),
        ("find.json?query=a&colour=red", 400, "colour"),
        ("find.json?query=a&limit=0", 400, "limit"),
        ("find.json?query=" + "a" * 2001, 400, "2,000"),
        ("list_books.json?status=fine", 400, "status"),
        ("book_info.json?book_id=nothing-like-it", 404, "nothing-like-it"),
        ("grep.json", 404, "find"),
    ],
)
def test_errors_name_their_cause(sample_site, path, status, named):
    reply = httpx.get(f"{sample_site}/-/books/{path}")
    assert reply.status_code == status and named in reply.json()["error"]


@pytest.mark.parametrize("body", [b"{", b"[1]", b'{"quote": 1.5}', b"\xff"])
def test_a_bad_body_is_a_400(sample_site, body):
    assert httpx.post(f"{sample_site}/-/books/verify_quote.json", content=body).status_code == 400


def test_plain_datasette_serves_a_library_of_any_name(sample_library, other, tmp_path):
    shutil.copy(sample_library, tmp_path / "mine.db")
    with listening(DATASETTE, other, tmp_path / "mine.db") as site:
        assert httpx.get(f"{site}/-/books/find.json?query=trawler").json()["total"] == 1
        assert len(httpx.get(f"{site}/mine/search_passages.json?query=trawler").json()["rows"]) == 1
        facets = httpx.get(f"{site}/mine/books.json").json()["facet_results"]
        assert set(facets) == {"authors", "tags", "language", "format", "status"}
        assert httpx.get(f"{site}/other.json").json()["queries"] == []
        assert httpx.get(f"{site}/other.json?sql=select+fold('a')").status_code == 400


def test_without_a_library_nothing_is_added(other):
    datasette = Datasette([str(other)])
    assert [get(datasette, path).status_code for path in ("/-/books/a/b/c", "/mcp")] == [
        404,
        404,
    ]


@pytest.mark.parametrize(
    ("rule", "closed", "open_"),
    [
        ({"allow": False}, "list_books.json", None),
        ({"allow_sql": False}, "query.json?sql=select+1", "list_books.json"),
        ({"tables": {"passages": {"allow": False}}}, "find.json?query=fog", "list_books.json"),
        ({"tables": {"cautions": {"allow": False}}}, "find.json?query=fog", "list_books.json"),
    ],
)
def test_datasettes_permissions_hold(sample_library, rule, closed, open_):
    datasette = Datasette([str(sample_library)], metadata={"databases": {"library": rule}})
    assert get(datasette, f"/-/books/{closed}").status_code == 403
    assert get(datasette, f"/-/books/{open_}" if open_ else "/mcp").status_code == (
        200 if open_ else 403
    )


def test_locators_respect_base_url(sample_library):
    datasette = Datasette([str(sample_library)], settings={"base_url": "/shelf/"})
    (hit,) = get(datasette, "/-/books/find.json?query=trawler").json()["hits"]
    assert hit["url"].startswith("/shelf/-/books/read/")


def test_verifying_in_sql_keeps_to_datasettes_time_limit(sample_library):
    datasette = Datasette([str(sample_library)], settings={"sql_time_limit_ms": 100})
    sql = "with c(n) as (select 1 union all select n+1 from c) select max(verify_quote(n)) from c"
    reply = get(datasette, "/library.json?" + urlencode({"sql": sql}))
    assert reply.status_code == 400 and "took too long" in reply.json()["error"]


def test_every_named_query_opens_with_an_empty_form(sample_site):
    for name in library_metadata()["queries"]:
        assert httpx.get(f"{sample_site}/library/{name}.json").json()["ok"], name


def test_every_table_is_described(shelf):
    listed = "select name from pragma_table_list where type != 'shadow' and name not like 'sqlite%'"
    described = {
        name for name, table in library_metadata()["tables"].items() if table["description"]
    }
    assert described == {name for (name,) in shelf.connection.execute(listed)}
