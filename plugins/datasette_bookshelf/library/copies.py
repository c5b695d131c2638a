"""Find some words of a book in the other copies of its work, and take a printed page from one."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bookshelf_build.text import fold
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.index import OVERLAP_MARK, phrase
from bookshelf_build.text.markup import page_at

from .shelf import Row, Shelf

MOST_COPIES = 12
PROBE_WORDS = 8
LEAST_PROBE_WORDS = 4
MOST_PROBES = 3  # one after another, as copies differ in a word here and there
CONTEXT_CHARACTERS = 300  # enough for them all
CHARACTERS_PER_PASSAGE = 500  # few enough that a range is seldom longer in another copy
RARE_WORDS = 5
MOST_PLACES_READ = 4  # in each copy
MOST_READ_FOR_A_PAGE = 30  # passages


class InCopies(NamedTuple):
    book_ids: list[str]  # the best copy first
    page: str | None = None
    end_page: str | None = None
    page_from: str | None = None  # the id of the copy whose pages those are


class _Place(NamedTuple):
    """Consecutive passages of a copy."""

    text: str
    words: list[str]
    page: str | None  # at its start


def find_in_copies(
    shelf: Shelf, number: int, text: str, start: int, end: int, *, wants_page: bool
) -> InCopies:
    """`text[start:end]` is Markdown of the book with this number. The rest is its context."""
    following = fold.words(text[start : max(end, start + CONTEXT_CHARACTERS)])
    # Near the end of what is at hand, the words before make up a probe.
    before = fold.words(text[:start])[::-1][: max(0, PROBE_WORDS - len(following))][::-1]
    words = before + following
    probes = [words[at : at + PROBE_WORDS] for at in range(0, len(words), PROBE_WORDS)]
    probes = [probe for probe in probes[:MOST_PROBES] if len(probe) >= LEAST_PROBE_WORDS]
    if not probes:
        return InCopies([])
    copies = shelf.rows("other_copies", number=number, limit=MOST_COPIES)
    around = text[max(0, start - CONTEXT_CHARACTERS) : start + CONTEXT_CHARACTERS]
    likely = _by_rare_words(shelf, fold.words(around), [copy["number"] for copy in copies])
    after = 1 + (end - start) // CHARACTERS_PER_PASSAGE
    count = max(1, len(fold.words(text[start:end])))
    found = InCopies([])
    for copy in copies:
        places = _places_around(shelf, _likeliest(likely, copy["number"]), after)
        if not any(_starts(place.words, probe) for place in places for probe in probes):
            continue
        found.book_ids.append(copy["book_id"])
        if wants_page and copy["has_pages"] and not found.page_from:
            # Words that a copy has twice do not tell which page is meant, so all of it is asked.
            ids = _with_every_word(shelf, probes[0], copy["number"])
            places = _places_around(shelf, ids if len(ids) <= MOST_READ_FOR_A_PAGE else [], after)
            openings = [(place, at) for place in places for at in _starts(place.words, probes[0])]
            if len(openings) == 1 and (pages := _pages(*openings[0], words, len(before), count)):
                found = InCopies(found.book_ids, *pages, copy["book_id"])
    return found


def _by_rare_words(shelf: Shelf, words: list[str], books: list[int]) -> list[Row]:
    """The passages of these books that have some of the rarest words, those with the most first.

    A search for a phrase would cost as much in two books as in the whole library.
    """
    rows = shelf.rows("word_counts", words=sorted(set(words)))
    shared = sorted((row["passages"], row["word"]) for row in rows if row["passages"] > 1)
    rarest = [word for _, word in shared[:RARE_WORDS]]
    return shelf.rows("passages_with_most_words", words=rarest, books=books)


def _likeliest(likely: list[Row], number: int) -> list[int]:
    """A passage's end may part the rare words, so half as many as the best has are enough."""
    own = [row for row in likely if row["id"] // PASSAGES_PER_BOOK == number][:MOST_PLACES_READ]
    return [row["id"] for row in own if 2 * row["words"] >= own[0]["words"]]


def _with_every_word(shelf: Shelf, words: list[str], number: int) -> list[int]:
    """The passages of a book that have all these words, or are followed closely by the rest."""
    expressions = [f"{phrase([word])} OR {phrase([OVERLAP_MARK + word])}" for word in set(words)]
    first = number * PASSAGES_PER_BOOK
    last = first + PASSAGES_PER_BOOK - 1
    rows = shelf.rows(
        "passages_matching", expressions=expressions, first=first, last=last, limit=-1
    )
    return list(set.intersection(*(set(row["ids"]) for row in rows)))


def _places_around(shelf: Shelf, passage_ids: list[int], after: int) -> Iterator[_Place]:
    """Each passage with the one before it, and so many after it."""
    nearby: set[int] = set()
    for each in passage_ids:
        nearby.update(range(each - bool(each % PASSAGES_PER_BOOK), each + after + 1))
    for _, run in groupby(enumerate(sorted(nearby)), lambda item: item[1] - item[0]):
        consecutive = [each for _, each in run]
        passages = shelf.rows("passages_between", first=consecutive[0], last=consecutive[-1])
        text = "".join(passage["text"] for passage in passages)
        yield _Place(text, fold.words(text), passages[0]["page"])


def _pages(
    place: _Place, opening: int, words: list[str], skipped: int, count: int
) -> tuple[str, str | None] | None:
    """The pages of `count` of the words, after the `skipped` ones, if the copy has both ends.

    `opening` is where the words begin among those of the place.
    """
    first, ending = opening + skipped, words[: skipped + count][-LEAST_PROBE_WORDS:]
    lasts = [at + len(ending) - 1 for at in _starts(place.words, ending) if at >= opening]
    if not lasts:
        return None
    last = min(lasts, key=lambda at: abs(at - (first + count - 1)))
    spans = fold.spans(place.text, max(first, last) + 1)
    page, end_page = (page_at(place.text, spans[at][0], place.page) for at in (first, last))
    return (page, end_page) if page else None


def _starts(words: list[str], run: Sequence[str]) -> list[int]:
    return [
        at for at, word in enumerate(words) if word == run[0] and words[at : at + len(run)] == run
    ]
