"""The search finds the best place wherever its book stands, or says that it was cut short."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from datasette_bookshelf.operations.sql_functions import open_shelf
from datasette_bookshelf.quotes import align, clues, locate, search, spelling, verification
from datasette_bookshelf.quotes.candidates import Index
from datasette_bookshelf.quotes.chance import Chance
from datasette_bookshelf.quotes.judge import judge
from datasette_bookshelf.quotes.quotation import readings
from datasette_bookshelf.quotes.verification import Scope
from datasette_bookshelf.search.vocabulary import word_counts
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


@pytest.mark.parametrize(
    "quote",
    [
        "the pliot saw taht the coluor of the",
        "pliot saw ... the colour of",
        "the pilotsaw ... of the water",
        "the color ... had turned",
    ],
)
def test_other_spellings_are_found_though_the_rest_is_common(shelf, as_if_large, quote):
    result = verify(shelf, quote, Scope(["maren-tolliver-true"], "“True”"))
    assert result["verdict"] == "close"


def test_the_source_leads_however_many_epigraphs_stand_before_it(tmp_path):
    line = "The tide remembers every keel that ever crossed it."
    books = {
        str(n): markdown_book(
            f"Novel {n}", f"# Epigraph\n\n{line}\n\n# One\n\n{invented_prose(n, 300)}"
        )
        for n in range(4)
    }
    books["9"] = markdown_book("Salt", f"# One\n\n{line}", author="Ada Wren")
    with open_shelf(library_of(tmp_path, books)) as shelf:
        assert shelf.book("ada-wren-salt")["number"] == len(books)
        matches = verify(shelf, line)["matches"]
    assert [bool(match["cautions"]) for match in matches] == [False, True, True]
    assert matches[0]["book_title"] == "Salt"


def test_the_claimed_book_is_never_named_as_elsewhere(shelf, monkeypatch):
    def cut_short_in_a_book(chance, readings, limit):
        if chance.index.book_ids:
            return locate.Located([], is_cut_short=True)
        return locate.locate(chance, readings, limit)

    monkeypatch.setattr(verification, "locate", cut_short_in_a_book)
    result = verify(shelf, TRUE, Scope(["maren-tolliver-true"], "“True”"))
    assert (result["verdict"], result["found_elsewhere"], result["cautions"]) == ("exact", [], [])


def test_every_placing_of_a_cut_counts_against_the_limit(tmp_path, monkeypatch):
    text = "\n\n".join(["Rain and not snow, " * 80] * 20)
    judged = []
    monkeypatch.setattr(search, "MAX_WORDS_JUDGED", 20 * search.WORDS_JUDGED_PER_CUT)
    monkeypatch.setattr(search, "judge", lambda *args: judged.append(args) or judge(*args))
    with open_shelf(library_of(tmp_path, {"1": markdown_book("Weather", text)})) as shelf:
        result = verify(shelf, "rain ... snow")
    assert (result["verdict"], result["cautions"]) == ("edited", ["search-cut-short"])
    assert len(judged) <= 2 * align.MAX_PLACES  # one passage, and one more as a last resort


def test_a_joined_word_is_one_difference_to_the_search(shelf):
    quote = TRUE.replace("pilot saw", "pilotsaw")
    chance = Chance(Index(shelf), word_counts(shelf, quote.split()))
    [finding] = locate.locate(chance, readings(quote), limit=1).findings
    assert (finding.judgement.verdict, finding.judgement.distance) == ("close", 1)
