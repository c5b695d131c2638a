import csv
import io
import re

import pytest
from datasette.app import Datasette
from hypothesis import given
from hypothesis import strategies as st

from datasette_bookshelf.web import table_queries
from datasette_bookshelf.web.pages.csv_export import as_text_cells
from support.building import sql
from support.site import FERRY, client_of, parsed, texts


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    path = tmp_path_factory.mktemp("other") / "other.db"
    sql(path, "create table sums as select '=1+1' as cell")
    return path


@pytest.fixture(scope="module")
def plain(library, other):
    return client_of(Datasette([library, other]))


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("path", ["/other", "/other/sums", "/other/sums/1", "/other/sums.csv"])
def test_other_databases_are_untouched(plain, other, path):
    beside, alone = plain.get(path), client_of(Datasette([other])).get(path)
    untimed = [re.sub(r"[\d.]+ms", "", response.text) for response in (beside, alone)]
    assert untimed[0] == untimed[1]
    assert set(beside.headers) == set(alone.headers)


def test_plain_datasette_has_the_pages_but_keeps_its_index(plain):
    assert not parsed(plain.get("/")).find_class("masthead")
    assert parsed(plain.get("/-/books")).find_class("shelf")
    assert plain.get("/-/books/ask").status_code == 404


@pytest.mark.parametrize("path", ["", "/books", f"/books/{FERRY}", "?sql=select+1", "/book_titles"])
def test_the_librarys_own_pages_share_the_frame(plain, path):
    response = plain.get(f"/library{path}")
    assert texts(parsed(response), "//nav/a[@aria-current]") == ["Data"]
    scripts = re.search("script-src [^;]*", response.headers["content-security-policy"])
    assert "unsafe" not in scripts[0]


def test_a_missing_table_gets_the_frame_unless_json_was_asked_for(plain):
    assert parsed(plain.get("/library/absent"), 404).find_class("masthead")
    assert plain.get("/library/absent.json").json()["status"] == 404


def test_an_unknown_address_is_not_called_a_database(client):
    assert texts(parsed(client.get("/absent"), 404), "//*[@class='lede']") == [
        "There is no page at this address."
    ]


def test_a_publisher_can_name_the_site_and_replace_a_template(library, tmp_path):
    (tmp_path / "bookshelf").mkdir()
    (tmp_path / "bookshelf" / "shelf.html").write_text("{{ site.name }} has {{ result.total }}")
    datasette = Datasette([library], metadata={"title": "Ours"}, template_dir=str(tmp_path))
    assert client_of(datasette).get("/-/books?author=Quill").text == "Ours has 1"


def test_the_books_table_has_facets_over_its_arrays(library):
    client = client_of(Datasette([library], settings={"facet_time_limit_ms": 60_000}))
    facets = client.get("/library/books.json").json()["facet_results"]
    (author,) = (each for each in facets["authors"]["results"] if each["value"] == "Odo Quill")
    assert [row[0] for row in client.get(author["toggle_url"]).json()["rows"]] == [FERRY]
    assert "Fiction" in [each["value"] for each in facets["tags"]["results"]]


@pytest.mark.parametrize("path", ["", "/connect", f"/cover/{FERRY}", f"/markdown/{FERRY}"])
def test_pages_obey_datasettes_permissions(library, path):
    metadata = {"databases": {"library": {"allow": {"id": "root"}}}}
    for actor, status in ((None, 403), ({"id": "root"}, 200)):
        client = client_of(Datasette([library], metadata=metadata), actor)
        assert client.get(f"/-/books{path}").status_code == status


@pytest.mark.parametrize(
    "path", ["/books.csv?_stream=on", "/books.csv?_dl=1", ".csv?sql=select+title+from+books"]
)
def test_csv_has_no_formulas(plain, path):
    cells = [cell for row in rows_of(plain.get(f"/library{path}").text) for cell in row]
    assert "'=Lost Atlas" in cells
    assert "The Ferry Book" in cells


@given(st.lists(st.text(alphabet='=+-@a,"\r\n\t é'), min_size=2), st.integers() | st.just(-0.5))
def test_only_formulas_change_in_csv(cells, number):
    written = io.StringIO()
    csv.writer(written).writerow([*cells, number])
    (row,) = rows_of(as_text_cells(written.getvalue().encode()).decode())
    runs = [cell.lstrip().startswith(tuple("=+-@")) or cell[:1] in ("\t", "\r") for cell in cells]
    assert row == [*("'" * run + cell for run, cell in zip(runs, cells, strict=True)), str(number)]


def test_the_tables_come_before_the_named_queries(plain):
    page = parsed(plain.get("/library"))
    assert texts(page, "//main//h2") == ["Tables", "Views", "Queries"]
    assert "/library/list_books" in page.xpath("//main//li/a/@href")


def test_only_small_tables_are_counted(plain, monkeypatch):
    monkeypatch.setattr(table_queries, "MOST_ROWS_COUNTED", 1)
    counts = {each["name"]: each["count"] for each in plain.get("/library.json").json()["tables"]}
    assert (counts["covers"], counts["books"]) == (1, None)
