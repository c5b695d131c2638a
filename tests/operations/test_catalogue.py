import pytest

from datasette_bookshelf.library.errors import BadArgument, NotFound
from datasette_bookshelf.operations.catalogue import book_info, list_books


def titles(result):
    return [book["title"] for book in result["books"]]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"query": "lighth"}, ["The Keeper of Gannet Rock"]),
        ({"author": "tolliver, maren"}, ["Harbour Trials", "Harbour Trials Revised"]),
        ({"tag": "essays"}, ["A Short Guide to Quoting"]),
        ({"language": "fr", "format": "fb2"}, ["Le Jardin des marées"]),
        ({"query": "marees"}, ["Le Jardin des marées"]),
        ({"series": "Saltmarsh Tales"}, ["The Keeper of Gannet Rock", "Le Jardin des marées"]),
        ({"status": "no_text"}, []),
    ],
)
def test_filters(shelf, arguments, expected):
    assert titles(list_books(shelf, **arguments)) == expected


def test_paging_covers_the_shelf_once(shelf):
    everything = list_books(shelf, sort="length")
    pages = [list_books(shelf, sort="length", limit=4, offset=offset) for offset in (0, 4, 8, 99)]
    assert [title for page in pages for title in titles(page)] == titles(everything)
    assert [page["next_offset"] for page in pages] == [4, 8, None, None]
    assert {page["total"] for page in pages} == {len(everything["books"])}


def test_facets_count_the_books_that_are_left(shelf):
    facets = list_books(shelf, author="Bookshelf Examples", facets=True)["facets"]
    assert facets["language"] == [{"value": "en", "count": 3}, {"value": "fr", "count": 1}]


@pytest.mark.parametrize("name", ["odo-q", "the long tide", "The Long", "long tide"])
def test_a_book_is_known_by_a_prefix_or_its_title(shelf, name):
    assert book_info(shelf, name)["book"]["id"] == "odo-quill-the-long-tide"


def test_an_unclear_name_gets_candidates(shelf):
    with pytest.raises(BadArgument, match="harbour-trials-revised"):
        book_info(shelf, "maren")
    with pytest.raises(NotFound, match="Did you mean odo-quill-the-long-tide"):
        book_info(shelf, "the lnog tide")
