import pytest

from datasette_bookshelf.operations.concordance import concordance
from datasette_bookshelf.operations.searching import find, gather
from datasette_bookshelf.operations.sql_functions import open_shelf
from datasette_bookshelf.search import counting
from support.shelves import build_library, page
from support.stories import chapter, story

SIGNERS = {"Ebb": "Ann Lee", "Flood": "Tom Court", "Neap": "Ida Marsh"}


def anthology(credited):
    def piece(title, author):
        planted = [f"The gull left at the {title}.", "A gull cried.", "Rain.", "Sun.", "Wind."]
        return chapter(title, *planted).replace("</h1>", f"</h1><p>By {author}</p>")

    return page("Tides", "".join(piece(*each) for each in SIGNERS.items()), author=credited)


@pytest.fixture(scope="module", params=["Various", "Ann Lee &amp; Tom Court &amp; Ida Marsh"])
def shelf(request, tmp_path_factory):
    books = {
        "tides": anthology(request.param),
        "own": story("Harbour", ["One gull slept."], ["Two gulls."], author="Tom Court"),
    }
    with open_shelf(build_library(tmp_path_factory.mktemp("anthology"), books)) as shelf:
        yield shelf


@pytest.mark.parametrize("query", ["gull", "When did the gull leave?"])
def test_an_author_filter_takes_only_that_authors_pieces(shelf, query):
    found = find(shelf, query, author="Ann Lee")
    assert (
        [hit["chapter_title"] for hit in found["hits"]] == ["Ebb"] * found["total"] == ["Ebb"] * 2
    )
    gathered = gather(shelf, query, author="Court")["passages"]
    assert {each["chapter_title"] for each in gathered} == {"Flood", "Chapter 1", "Chapter 2"}


@pytest.mark.parametrize("most_read", [0, 100])
def test_the_concordance_counts_only_that_authors_pieces(shelf, monkeypatch, most_read):
    monkeypatch.setattr(counting, "MOST_PASSAGES_READ", most_read)
    assert concordance(shelf, "gull", author="Tom Court")["total"] == 3
    assert concordance(shelf, "neap", author="Tom Court")["total"] == 0
    assert concordance(shelf, "ebbs", author="Tom Court")["other_forms"] == []


def test_an_author_facet_counts_as_its_filter_does(shelf):
    counts = find(shelf, "gull", facets=True)["facets"]["author"]
    assert {"value": "Tom Court", "count": 4} in counts
    assert all(find(shelf, "gull", author=c["value"])["total"] == c["count"] for c in counts)
