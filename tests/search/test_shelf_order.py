"""A search gives the same answer wherever its books stand on the shelf."""

import random

import pytest

from bookshelf_build.sync.pipeline import build
from datasette_bookshelf.operations.searching import find, gather
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.shelves import build_library, page
from support.stories import story

# Every book has the same sentences in passages of the same length, so nearly all scores tie.
PLANTED = ["The man lit the lantern.", "A man rowed the ferry home.", "Men were rowing."]
BOOKS = 18
QUERIES = ["man", "rowed ferry", '"the lantern"', "Who lit the lantern on the ferry?"]


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("order")
    files = [folder / f"{number}.html" for number in range(BOOKS)]
    for number, file in enumerate(files):
        file.write_text(story(f"Watch {number}", PLANTED), encoding="utf-8")
    built = [folder / f"{seed}.db" for seed in range(2)]
    for seed, library in enumerate(built):
        shuffled = random.Random(seed).sample(files, BOOKS)
        for start in range(0, BOOKS, 6):
            build(library, shuffled[start : start + 6], jobs=1)
    return built


def each(libraries, ask):
    for library in libraries:
        with open_shelf(library) as shelf:
            yield ask(shelf)


def test_the_two_shelves_differ(libraries):
    in_order = "select id from books order by number"
    first, second = each(libraries, lambda shelf: shelf.connection.execute(in_order).fetchall())
    assert first != second and sorted(first) == sorted(second)


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize("offset", [0, 10])
def test_hits_are_the_same(libraries, query, offset):
    first, second = each(libraries, lambda shelf: find(shelf, query, offset=offset, facets=True))
    assert first["hits"] and first == second


@pytest.mark.parametrize("query", QUERIES)
def test_gathered_passages_are_the_same(libraries, query):
    first, second = each(libraries, lambda shelf: gather(shelf, query, 600))
    assert first["passages"] and first == second


def test_a_book_with_a_thousand_better_hits_does_not_hide_another(tmp_path):
    many = "".join(f"<p>{n} {'Gulls, gulls everywhere. ' * 45}</p>" for n in range(1000))
    books = {"many": page("Many", many), "one": story("One", ["Some gulls came."])}
    with open_shelf(build_library(tmp_path, books)) as shelf:
        found = find(shelf, "gulls")
    assert found["total"] > 1000
    assert "One" in [hit["book_title"] for hit in found["hits"]]
