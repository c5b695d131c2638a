"""The search finds the best place wherever its book stands, or says that it was cut short."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from datasette_bookshelf.operations.sql_functions import open_shelf
from datasette_bookshelf.quotes import clues, locate, search, spelling
from datasette_bookshelf.quotes.verification import Scope
from support.quoting import library_of, markdown_book, verify
from support.shelves import invented_prose

SENTENCE = "the pilot saw that the {} of the {} had turned before the {} ferry left the quay"
TRUE = SENTENCE.format("colour", "water", "last")
EDITIONS = 12
COMMON = "it was not to be so in the end of it"


@pytest.fixture(scope="module", params=["first", "last"])
def library(request, tmp_path_factory):
    """One true edition at either end of the shelf, and many that differ in a word or two."""
    others = [("shade", "water", "last"), ("shade", "river", "last"), ("color", "river", "late")]
    lines = {f"5-{n:02}": SENTENCE.format(*others[n % 3]) for n in range(EDITIONS)}
    true_name = "0" if request.param == "first" else "9"
    lines[true_name] = f"{TRUE}. And {COMMON}"
    books = {
        name: markdown_book(
            "True" if name == true_name else f"Edition {name}",
            f"{invented_prose(name, 60)}\n\nThen {line}.\n\n{chatter(name)}",
        )
        for name, line in lines.items()
    }
    return library_of(tmp_path_factory.mktemp("editions"), books)


def chatter(seed):
    """Paragraphs that have each third of COMMON, and never two of them in a row."""
    choose = random.Random(seed)
    thirds = ["It was not to", "To be so in the", "The end of it"]
    return "\n\n".join(f"{choose.choice(thirds)} {invented_prose(n, 4)}" for n in range(12))


@pytest.fixture
def shelf(library):
    with open_shelf(library) as shelf:
        yield shelf


@pytest.fixture
def as_if_large(monkeypatch):
    """No clue is cheap, no word is rare, and nothing is read on the off chance."""
    monkeypatch.setattr(locate, "CHEAP_COST", 0)
    monkeypatch.setattr(clues, "rarest_words", lambda *_: [])
    monkeypatch.setattr(clues, "FEW_PASSAGES", 1)
    monkeypatch.setattr(search, "SHORTLIST", 2)
    monkeypatch.setattr(search, "SPARE_PASSAGES_READ", 0)
    monkeypatch.setattr(search, "SPARE_PLACES_JUDGED", 0)


@pytest.mark.parametrize(
    ("quote", "verdict"),
    [
        (TRUE, "exact"),
        (TRUE.replace("colour", "color"), "close"),
        (TRUE.replace("pilot", "spaceship"), "distorted"),
        (TRUE.replace("pilot", "ferry").replace("quay", "water"), "distorted"),
        (TRUE.replace("that the ", ""), "distorted"),
        (TRUE.replace("had turned", "..."), "exact"),
        ("the colour of the water", "exact"),
        (COMMON, "exact"),
        (COMMON.replace("so", "it"), "distorted"),
    ],
)
def test_the_nearest_edition_leads_wherever_it_stands(shelf, as_if_large, quote, verdict):
    result = verify(shelf, quote)
    assert (result["verdict"], result["matches"][0]["book_title"]) == (verdict, "True")
    assert "search-cut-short" not in result["cautions"]


def test_any_quotation_above_the_threshold_is_found(shelf, as_if_large):
    text, choose = invented_prose("5-11", 60).split(), random.Random(1)
    for _ in range(30):
        length = choose.randint(12, 30)
        first = choose.randrange(len(text) - length)
        quote = text[first : first + length]
        for index in choose.sample(range(1, length - 1), choose.randint(0, length // 5)):
            quote[index] = choose.choice(["spaceship", "pilot"])
        result = verify(shelf, " ".join(quote))
        assert [match["book_title"] for match in result["matches"]] == ["Edition 5-11"], quote


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (locate, "MAX_PASSAGES_LISTED", 3),
        (locate, "MAX_COST", 0),
        (search, "MAX_PASSAGES_READ", 2),
        (search, "MAX_WORDS_JUDGED", 0),
    ],
)
def test_a_search_that_is_cut_short_says_so(shelf, as_if_large, monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    result = verify(shelf, "it was not to be it in the was of it")
    if result["verdict"] == "not_found":
        assert result["cautions"] == ["search-cut-short"]
        assert result["message"].startswith("These words could be neither confirmed nor ruled out")
    else:
        assert result["matches"][0]["book_title"] == "True"


def test_the_very_words_are_found_though_every_clue_is_too_common(shelf, as_if_large, monkeypatch):
    monkeypatch.setattr(locate, "MAX_PASSAGES_LISTED", 3)
    assert verify(shelf, COMMON)["verdict"] == "exact"


def test_a_search_that_was_cut_short_can_be_finished_in_one_book(shelf, as_if_large, monkeypatch):
    monkeypatch.setattr(locate, "MAX_PASSAGES_LISTED", 12)
    assert verify(shelf, "it was not to so be of in the end it")["cautions"] == ["search-cut-short"]
    in_book = verify(shelf, COMMON.replace("so", "it"), Scope(["maren-tolliver-true"], "“True”"))
    assert (in_book["verdict"], in_book["cautions"]) == ("distorted", [])


def test_typos_do_not_count_against_the_threshold(shelf):
    quote = "the pliot saw taht the coluor of the wtaer had tunred befroe the"
    result = verify(shelf, quote)
    assert (result["verdict"], result["matches"][0]["book_title"]) == ("close", "True")


def test_only_the_editions_that_are_shown_or_could_lead_are_judged(shelf):
    assert len(verify(shelf, TRUE)["matches"]) == 3
    assert sum(step.name == "passages_between" for step in shelf.steps) == 3


def test_a_word_that_the_library_has_needs_no_word_list(monkeypatch):
    monkeypatch.setattr(spelling, "_word_list", None)
    speller = spelling.Speller(spelling.Grammar("en"), lambda word: True)
    assert not speller.same_word("justifed", "justified")


@given(
    st.lists(st.lists(st.integers(0, 10**6), min_size=1, max_size=12), min_size=1, max_size=3),
    st.integers(1, 12),
)
def test_there_are_as_many_clues_as_asked_for_and_they_share_no_word(counts_by_piece, number):
    pieces = [[f"w{n}x{at}" for at in range(len(each))] for n, each in enumerate(counts_by_piece)]
    counts = {
        word: count
        for piece, each in zip(pieces, counts_by_piece, strict=True)
        for word, count in zip(piece, each, strict=True)
        if count
    }
    found = clues.in_parts(pieces, counts, number)
    asked = [word.strip('"') for clue in found for word in clue.expression.split() if word != "AND"]
    assert len(found) == min(number, len(counts))
    assert len(set(asked)) == len(asked)
    assert set(asked) <= set(counts)
