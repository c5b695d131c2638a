import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import MARKER
from datasette_bookshelf.operations.quoting import verify_quote
from datasette_bookshelf.operations.reading import get_chapters
from datasette_bookshelf.operations.sql_functions import open_shelf

BOOK = "odo-quill-the-long-tide"


@pytest.fixture(scope="module")
def printed(sample_library):
    """Each word of the book as a reader sees it, with its place in the stored text."""
    with open_shelf(sample_library) as shelf:
        text = get_chapters(shelf, BOOK, from_chapter=0, budget=10**6)["text"]
    visible = MARKER.sub(lambda marker: " " * len(marker[0]), text)
    return [(word[0], word.start()) for word in re.finditer(r"\w\S*", visible)]


def run_of(data, printed, least):
    length = data.draw(st.integers(least, 20) | st.integers(least, 600))
    first = data.draw(st.randoms(use_true_random=True)).randrange(len(printed) - length)
    return [word for word, _ in printed[first : first + length]], printed[first][1]


def around(printed, start, length):
    """The few words on either side of a run."""
    first = [position for _, position in printed].index(start)
    sides = printed[max(0, first - 5) : first] + printed[first + length : first + length + 3]
    return [word for word, _ in sides]


def spaced(pieces):
    return f" {' '.join(words(' '.join(pieces)))} "


@given(st.data())
def test_any_run_of_whole_words_is_found_at_its_own_place(shelf, printed, data):
    run, start = run_of(data, printed, 2)
    result = verify_quote(shelf, " ".join(run), BOOK, limit=50)
    assert {mark["kind"] for mark in result["matches"][0]["marks"]} <= {"beside negation"}
    own = [match for match in result["matches"] if match["start"] == start]
    # A place beside a negation is left out when the book has the words in a better one too.
    is_negated = re.search(r"not|never|can't", " ".join(around(printed, start, len(run))).lower())
    assert (own and own[0]["verdict"] == "exact") or (is_negated and result["matches"])


@given(st.data(), st.sampled_from(["add", "drop", "replace"]))
def test_a_changed_word_is_never_confirmed(shelf, printed, data, change):
    run, _ = run_of(data, printed, 3)
    at = data.draw(st.integers(0, len(run) - 1))
    new = [] if change == "drop" else [data.draw(st.sampled_from(printed))[0]]
    changed = [*run[:at], *new, *run[at + (change != "add") :]]
    result = verify_quote(shelf, " ".join(changed), BOOK)
    without_headings = re.sub(r" chapter \d", "", whole := spaced(word for word, _ in printed))
    quoted = spaced(changed)
    if quoted not in whole and re.sub(r" chapter \d", "", quoted) not in without_headings:
        assert result["verdict"] == "distorted" or (len(run) < 9 and not result["matches"])


@given(st.text() | st.text("ab []….'\\*1-"))
def test_any_text_gets_a_verdict(shelf, text):
    result = verify_quote(shelf, f"salt tide {text} the net")
    assert result["verdict"] in ("exact", "close", "edited", "distorted", "not_found")
