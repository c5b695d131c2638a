import sqlite3
from contextlib import closing

import pytest

from bookshelf_build.sync.pipeline import build
from datasette_bookshelf.operations import sql_functions
from datasette_bookshelf.operations.concordance import concordance
from datasette_bookshelf.operations.searching import find, gather
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.running import bookshelf
from support.shelves import build_library, page
from support.stories import chapter, filler, story

PLANTED = ["The lantern swung.", "Come to-morrow with the colour.", "Too solid a wall.", "Rain."]
TEXT = "".join(chapter(f"Chapter {n}", *PLANTED) for n in (1, 2, 3))


def with_pages(text):
    first, *paragraphs = text.split("<p>")
    turn = '<p><span role="doc-pagebreak" aria-label="{}"></span>{}'
    return first + "".join(turn.format(*each) for each in enumerate(paragraphs, 1))


def write_books(folder):
    annotated = chapter("Preface", "The editor admires the lantern.") + TEXT
    annotated = annotated.replace("to-morrow with the colour", "tomorrow with the color")
    books = {
        "plain": page("Night Watch", TEXT),
        "paged": page("The Night Watch", with_pages(TEXT)),
        "annotated": page("Night Watch, Annotated", annotated.replace("solid", "sullied", 1)),
        "volume": page("Night Watch, Part One", chapter("Chapter 1", *PLANTED), author="Other"),
        "other": story("Day Watch", ["Gulls."] * 4),
    }
    for name, html in books.items():
        (folder / f"{name}.html").write_text(html, encoding="utf-8")
    return [folder / f"{name}.html" for name in books]


def grouping(library):
    with closing(sqlite3.connect(library)) as connection:
        return connection.execute(
            "select title, books.work, place, (select count(*) from repeated_passages"
            " where id / 1000000 = number) from books left join copies using (number) order by 1"
        ).fetchall()


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    build(folder / "library.db", write_books(folder), jobs=1)
    return folder / "library.db"


@pytest.fixture
def shelf(library):
    with open_shelf(library) as shelf:
        yield shelf


def test_files_of_one_text_are_one_work_in_any_order(library, tmp_path):
    works = {title: work for title, work, _, _ in grouping(library)}
    assert works["Night Watch"] == works["The Night Watch"] == works["Night Watch, Annotated"]
    assert len(set(works.values())) == 3
    files = write_books(tmp_path)
    for batch in (files[2:], files[1:2], files[:1]):
        build(tmp_path / "other.db", batch, jobs=1)
    assert grouping(tmp_path / "other.db") == grouping(library)


def test_removing_the_best_copy_regroups_the_rest(tmp_path):
    library = tmp_path / "library.db"
    build(library, write_books(tmp_path)[:2], jobs=1)
    best, other = sorted(grouping(library), key=lambda row: row[2])
    assert bookshelf(library, "rm", best[0]).returncode == 0
    ((title, work, place, repeats),) = grouping(library)
    assert (title, place, repeats) == (other[0], None, 0) and work not in (None, best[1])


@pytest.mark.parametrize("query", ["swung", "tomorrow", "color", "Why had the rain come?"])
def test_a_passage_is_shown_once(shelf, query):
    found = find(shelf, query, author="Tolliver", limit=100)
    assert len({hit["book_id"] for hit in found["hits"]}) == 1
    assert found["copies_left_out"] == 2 * found["total"] > 0
    assert all(len(hit["copies"]) == 2 for hit in found["hits"])
    gathered = gather(shelf, query, 9000, author="Tolliver")["passages"]
    assert len({each["book_id"] for each in gathered}) == 1


def test_the_limit_on_a_users_values_does_not_stop_a_search(library, monkeypatch):
    monkeypatch.setattr(sql_functions, "MAX_VALUE_BYTES", 10)
    with open_shelf(library) as shelf:
        assert find(shelf, "swung")["copies_left_out"] == 6


def test_what_one_copy_alone_has_is_still_found(shelf):
    snippets = " ".join(hit["snippet"] for hit in find(shelf, "lantern", author="Tolliver")["hits"])
    assert (snippets.count("editor admires"), snippets.count("swung")) == (1, 3)
    assert "sullied" in str(find(shelf, "sullied OR swung", limit=100)["hits"])
    assert find(shelf, "admires")["hits"][0]["copies"] == []


def test_a_facet_counts_as_its_filter_does(shelf):
    counts = find(shelf, "lantern", facets=True)["facets"]["author"]
    assert counts == [{"value": "Maren Tolliver", "count": 4}, {"value": "Other", "count": 1}]


def test_the_page_is_taken_from_a_copy_that_has_one_and_says_which(shelf):
    paged, plain = "maren-tolliver-the-night-watch", "maren-tolliver-night-watch"
    for book, source in ((plain, paged), (paged, None)):
        hits = find(shelf, "solid", book)["hits"]
        assert {(hit["page"], hit["page_from"]) for hit in hits} == {
            (page, source) for page in ("3", "7", "11")
        }


def test_words_that_the_copy_has_twice_take_no_page_from_it(tmp_path):
    refrain = "So the boats came home in the evening with all of their nets."
    rare = "Quinces, medlars, damsons, walnuts and sloes."
    filled = "".join(chapter(f"Chapter {n}", *PLANTED) for n in range(2, 9))

    def text(first, last):
        return chapter("Chapter 1", first) + filled + chapter("Chapter 9", last)

    # In the other edition, the rare words that stand beside it lead to the wrong place.
    plain, paged = text(refrain, f"{rare} {refrain}"), text(f"{rare} {refrain}", refrain)
    books = {"plain": page("Night Watch", plain), "paged": page("The Watch", with_pages(paged))}
    with open_shelf(build_library(tmp_path, books)) as shelf:
        hits = find(shelf, '"so the boats came home"', "Night Watch")["hits"]
    assert [(hit["page"], len(hit["copies"])) for hit in hits] == [(None, 1)] * 2


def test_the_concordance_counts_with_and_without_copies(shelf):
    result = concordance(shelf, "swung")
    assert (result["total"], result["total_without_copies"]) == (10, 4)


def test_a_page_is_found_in_the_copy_that_prints_it(tmp_path):
    books = {"plain": page("Night Watch", TEXT), "paged": page("Night Watch", with_pages(TEXT))}
    with open_shelf(build_library(tmp_path, books)) as shelf:
        for query, book in (("Night Watch p. 3", None), ("p. 3", "Night Watch")):
            (hit,) = find(shelf, query, book)["hits"]
            (passage,) = gather(shelf, query, 400, book)["passages"]
            assert (hit["page"], hit["page_from"], passage["page"]) == ("3", None, "3")
            assert "Too solid" in passage["text"]


def test_a_page_that_two_copies_print_says_whose_it_is(tmp_path):
    editions = {"old": TEXT, "new": chapter("Preface", "Read on.") + TEXT}
    books = {name: page("Night Watch", with_pages(text)) for name, text in editions.items()}
    with open_shelf(build_library(tmp_path, books)) as shelf:
        found = find(shelf, "Night Watch p. 3")
        (hit,) = found["hits"]
        assert f"from {hit['book_id']}, and may be another place in maren" in found["note"]


def test_a_passage_that_opens_with_a_heading_has_the_page_of_its_text(shelf):
    pages = gather(shelf, "swung", 9000, "maren-tolliver-the-night-watch")["passages"]
    (first,) = (each for each in pages if each["text"].startswith("# Chapter 1"))
    assert (first["page"], first["end_page"], first["page_from"]) == ("1", None, None)


def test_a_reference_is_found_when_two_files_have_the_title(tmp_path):
    scenes = "".join(f"<h2>SCENE {n}</h2><p>REEVE.<br>Scene {n}. {filler(n)}</p>" for n in (1, 2))
    books = {name: page("Toll", f"<h1>ACT I</h1>{scenes}<p>{name}</p>") for name in ("a", "b")}
    with open_shelf(build_library(tmp_path, books)) as shelf:
        assert [hit["reference"] for hit in find(shelf, "Toll 1.2")["hits"]] == ["1.2"]
        assert "Scene 2" in gather(shelf, "Toll 1.2", 200)["passages"][0]["text"]
