import shutil
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from bookshelf_build.text.format import open_library, removed_key
from datasette_bookshelf.library.errors import NotFound
from datasette_bookshelf.library.facets import facet_values
from datasette_bookshelf.library.lookup import books_by
from datasette_bookshelf.operations.catalogue import book_info, list_books
from datasette_bookshelf.operations.sql_functions import open_shelf, prepare
from support.running import serving
from support.shelves import build_library, invented_prose, page

AUTHORS = {"Dune": "Ann Lee", "Dune Messiah": "Ann B. Lee", "Tales": "Bo Ray", "Dunes": "Ann Lee"}
MANY_TAGS = [f"Topic {n}" for n in range(35)]
TAGS = {"Dune": ["Fiction"], "Dune Messiah": ["fiction"], "Tales": MANY_TAGS}
AS_FROM_CALIBRE = """
update books set work = (select substr(sha256, 1, 12) from books where title = 'Dune')
where title in ('Dune', 'Dunes');
update books set added = '2020-01-01T00:00:00+00:00', other_formats = '["pdf"]',
  contributors = '[{"name": "Cy Day", "role": "translator"}]' where title = 'Dune';
update books set added = '2023-01-01T00:00:00+00:00' where title = 'Tales';
update books set added = '2021-01-01T00:00:00+00:00' where title = 'Dune Messiah';
insert into custom_values values ('bo-ray-tales', 'Room', 'Attic <b>');
insert into sections (book_id, start, stop, depth, title, kind, author)
values ('bo-ray-tales', 0, 9, 1, 'A Story', 'text', 'Oscar Wilde');
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    for title, author in AUTHORS.items():
        front = f"---\ntitle: {title}\nauthor: {author}\ntags: {TAGS.get(title, [])}\n---\n\n"
        (folder / f"{title}.md").write_text(front + invented_prose(title, 5))
    other = {"other": page("Other", f"<p>{invented_prose(0, 5)}</p>", "Di Fox")}
    path = build_library(folder, other, *sorted(folder.glob("*.md")))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(AS_FROM_CALIBRE)
        connection.execute("insert into removed_books values (?)", [removed_key("bo-ray")])
    return path


@pytest.fixture
def shelf(library):
    with open_shelf(library) as opened:
        yield opened


def titles(result):
    return [book["title"] for book in result["books"]]


@pytest.mark.parametrize("copies", [True, False])
def test_each_facets_count_is_what_its_filter_lists(shelf, copies):
    facets = list_books(shelf, facets=True, copies=copies)["facets"]
    assert (facets["tag"][0]["value"].lower(), facets["tag"][0]["count"]) == ("fiction", 2)
    assert facets["author"][0] == {"value": "Ann Lee", "count": 3 if copies else 2}
    assert {"value": "pdf", "count": 1} in facets["format"]
    for facet, counts in facets.items():
        for each in counts:
            listed = list_books(shelf, copies=copies, **{facet: each["value"]})
            assert listed["total"] == each["count"]


def test_the_counts_are_remembered_until_the_library_changes(library, tmp_path):
    changed = shutil.copy(library, tmp_path / "changed.db")
    with closing(open_library(changed)) as reading:
        shelf = prepare(reading)
        first = facet_values(shelf, "language")
        steps, shelf.steps = shelf.steps, []
        assert facet_values(shelf, "language") is first and shelf.steps == steps
        with closing(sqlite3.connect(changed)) as connection, connection:
            connection.execute("update books set language = 'fr'")
        assert list_books(shelf, facets=True)["facets"]["language"] == [{"value": "fr", "count": 5}]


def test_a_facet_says_how_many_values_it_has(shelf):
    result = list_books(shelf, facets=True)
    assert (len(result["facets"]["tag"]), result["facet_totals"]["tag"]) == (30, 36)


def test_recently_added_follows_calibres_dates(shelf):
    assert titles(list_books(shelf, sort="added"))[:3] == ["Tales", "Dune Messiah", "Dune"]


def test_custom_columns_are_counted_and_filtered(shelf):
    counted = list_books(shelf, facets=True)["custom_facets"]
    assert counted == {"Room": [{"value": "Attic <b>", "count": 1}]}
    assert titles(list_books(shelf, custom="room=attic <b>")) == ["Tales"]
    assert book_info(shelf, "Tales")["book"]["custom"] == {"Room": ["Attic <b>"]}


def test_copies_are_grouped_under_the_best(shelf):
    grouped = list_books(shelf, query="dune", copies=False, sort="title")
    assert [(book["title"], book["grouped_copies"]) for book in grouped["books"]] == [
        ("Dune", 1),
        ("Dune Messiah", 0),
    ]
    assert not grouped["counts_include_copies"]
    assert list_books(shelf, query="dune")["total"] == 3
    assert [copy["id"] for copy in book_info(shelf, "Dunes")["copies"]] == ["ann-lee-dune"]


def test_the_author_of_a_story_is_found(shelf):
    assert books_by(shelf, "O. Wilde") == ["bo-ray-tales"]


def test_a_removed_id_never_means_another_book(shelf):
    assert shelf.book("bo-ra")["title"] == "Tales"
    with pytest.raises(NotFound) as raised:
        shelf.book("bo-ray")
    assert raised.value.code == "book-removed"


def test_the_pages(library):
    with serving(library) as address:

        def text(path):
            with urlopen(f"{address}/-/books/{path}") as response:
                return response.read().decode()

        shelf_page = text("list_books")
        for words in ("4 books", "2 copies", "The 30 commonest of 36", "Attic &lt;b&gt;"):
            assert words in shelf_page
        assert "5 books" in text("list_books?copies=true")
        book_page = text("book/ann-lee-dune?style=apa")
        for words in (
            "Lee, A. (n.d.). <i>Dune</i> (C. Day, Trans.).",
            "Other copies",
            "TY  - BOOK",
        ):
            assert words in book_page
        with pytest.raises(HTTPError) as raised:
            text("list_books?tag=fictoin")
        assert "?tag=fiction" in raised.value.read().decode().lower()
