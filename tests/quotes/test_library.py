"""What depends on the whole library: asides, sources, chance, memories, cautions and reach."""

import sqlite3
from contextlib import closing

import pytest

from datasette_bookshelf.operations.sql_functions import open_shelf
from datasette_bookshelf.quotes import search
from datasette_bookshelf.quotes.verification import Scope, led_by
from support.quoting import library_of, markdown_book, verify
from support.shelves import invented_prose

LINE = "the tide remembers every keel that crossed it"
FILLER = invented_prose("filler", 400)
BOOKS = {
    "1-essay": markdown_book(
        "Essays",
        f"# One\n\nAs Wren has it, {LINE}. We let them eat fish at the inn.",
        author="Odo Quill",
    ),
    "2-review": markdown_book(
        "Reviews", f"# One\n\nPeople say “{LINE}”. We sat at the inn.", author="Ida Pell"
    ),
    "3-poems": markdown_book(
        "Salt",
        f"# One\n\nFor {LINE}. They met at the inn.\n\n"
        "Though this be folly, yet there is a pattern in it.\n\n"
        "The Ferry waits; the pilot sleeps,  \nAnd morning finds the harbour bare.\n\n"
        f"{FILLER}",
        author="Ada Wren",
    ),
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("quoted"), BOOKS)


@pytest.fixture
def shelf(library):
    with open_shelf(library) as shelf:
        yield shelf


@pytest.mark.parametrize("limit", [1, 3])
def test_the_source_leads_and_not_a_book_that_quotes_it(shelf, limit):
    matches = verify(shelf, LINE, limit=limit)["matches"]
    assert [match["book_title"] for match in matches] == ["Salt", "Reviews", "Essays"][:limit]


def test_a_result_can_be_restated_for_another_match(shelf):
    result = verify(shelf, LINE)
    restated = led_by(result, result["matches"][1])
    assert [match["book_title"] for match in restated["matches"]] == ["Reviews", "Salt", "Essays"]
    assert "“Reviews” by Ida Pell" in restated["message"]


def test_a_few_common_words_prove_nothing(shelf):
    result = verify(shelf, "at the inn")
    assert (result["verdict"], result["cautions"]) == ("exact", ["common-words"])
    assert "proves nothing" in result["message"]
    assert verify(shelf, "the harbour bare")["cautions"] == []


def test_a_match_that_chance_would_give_is_not_found(shelf):
    assert verify(shelf, "Let them eat cake")["verdict"] == "not_found"
    assert verify(shelf, "Morning finds the harbour empty")["verdict"] == "distorted"


def test_a_half_remembered_line_gets_its_nearest_passage(shelf):
    result = verify(shelf, "There are patterns in his folly")
    assert (result["verdict"], result["matches"]) == ("not_found", [])
    assert result["nearest"][0]["passage"] == "Though this be folly, yet there is a pattern in it."
    assert "confirm nothing" in result["message"]
    assert verify(shelf, "Spaceships orbit the seventh moon")["nearest"] == []


@pytest.mark.parametrize(
    ("quote", "changes"),
    [
        ("The Ferry waits; the pilot sleeps, / And morning finds", []),
        ("[t]he Ferry waits; the pilot sleeps,\nAnd morning finds.", []),
        ("The ferry waits; the pilot", [("ferry", "Ferry")]),
        ("The Ferry waits, the pilot", [("waits, the", "waits; the")]),
        ("the pilot sleeps, And morning", [("sleeps, And", "sleeps, / And")]),
        ("The Ferry waits; / the pilot", [("waits; / the", "waits; the")]),
        ("morning finds the harbour bare?", [("bare?", "bare.")]),
    ],
)
def test_small_differences_leave_the_verdict_alone(shelf, quote, changes):
    result = verify(shelf, quote)
    assert result["verdict"] == "exact"
    assert [tuple(change.values()) for change in result["small_differences"]] == changes


def test_an_edited_quotation_is_shown_in_its_whole_sentences(shelf):
    result = verify(shelf, "at the inn ... a pattern")
    assert result["verdict"] == "edited"
    assert "joins parts of different sentences" in result["message"]
    assert result["matches"][0]["passage"] == (
        "They met at the inn.\n\nThough this be folly, yet there is a pattern in it."
    )


def test_the_search_for_a_very_common_word_is_bounded(shelf, monkeypatch):
    monkeypatch.setattr(search, "MAX_FINDINGS", 5)
    assert verify(shelf, "[1] [2] the")["verdict"] == "edited"
    assert sum(step.name == "passages_between" for step in shelf.steps) < 10


def changed(library, tmp_path, *statements):
    copy = tmp_path / "changed.db"
    with closing(sqlite3.connect(library)) as original, closing(sqlite3.connect(copy)) as new:
        original.backup(new)
        new.executescript(";".join(statements))
    return open_shelf(copy)


def test_each_caution_is_also_in_the_message(library, tmp_path):
    statements = [
        "update books set status = 'review'",
        *(
            f"insert into cautions (id, book_id, start, stop, code) select number * 10000000000"
            f" + {ordinal}, id, 0, characters, '{code}' from books"
            for ordinal, code in enumerate(["not-the-author", "ocr-text", "doubtful-page"])
        ),
    ]
    with changed(library, tmp_path, *statements) as shelf:
        result = verify(shelf, "morning finds the harbour bare")
    assert set(result["cautions"]) == {
        "not-the-author",
        "ocr-text",
        "doubtful-page",
        "book-in-review",
    }
    for words in ("not by the book’s author", "OCR", "read wrongly", "marked for review"):
        assert words in result["message"]
    assert "by Ada Wren" not in result["message"]


def test_a_book_with_no_text_is_not_said_to_be_searched(library, tmp_path):
    record = "update books set status = 'no_text', characters = 0 where title = 'Reviews'"
    with changed(library, tmp_path, record) as shelf:
        claimed = verify(shelf, "Spaceships orbit", Scope(["ida-pell-reviews"], "“Reviews”"))
        anywhere = verify(shelf, "Spaceships orbit")
    assert claimed["cautions"] == ["no-text"]
    assert claimed["message"].startswith("This cannot be checked")
    assert anywhere["message"].endswith("One book has no text, and was not searched.")


def test_context_keeps_whole_words_and_common_words_are_no_memory(tmp_path):
    filler = "\n\n".join(
        f"Fish {n} lay on the quay, and you may need it. " * 25 for n in range(150)
    )
    text = f"Gulls cried. {'So it was. ' * 3}Then the co-partners left.\n\n{filler}"
    with open_shelf(library_of(tmp_path, {"quay": markdown_book("Quay", text)})) as shelf:
        assert verify(shelf, "Gulls cried")["matches"][0]["after"].endswith("co-partners")
        assert verify(shelf, "All you need is fish")["nearest"] == []
