"""Search for a quotation by ever more clues, until no better place can have been missed."""

from collections.abc import Sequence
from typing import NamedTuple

from bookshelf_build.text.index import phrase

from ..search.vocabulary import word_counts
from . import clues
from .candidates import Tally, book_of, by_turns
from .chance import Chance
from .clues import Clue
from .finding import Finding
from .quotation import Quotation
from .respellings import corrections, respellings
from .search import MAX_PASSAGES_READ, SHORTLIST, SPARE_PLACES_JUDGED, Search

QUICK_CLUES = 3
CHEAP_COST = 50_000  # such a clue is asked for, needed or not
SPARE_RARE_WORDS = 5  # beyond the tolerance, so that a passage must have several
TOO_COMMON_SHARE = 0.1  # of the passages, for a word to be a clue by itself
MAX_PASSAGES_LISTED = 100_000  # for a clue, and for all the rare words together
MAX_COST = 200_000_000  # of the clues of one list


class Located(NamedTuple):
    findings: list[Finding]  # the source first
    is_cut_short: bool  # nothing is confirmed, and a better place may have been missed


def locate(chance: Chance, readings: list[Quotation], limit: int) -> Located:
    """The best places in the books of `chance.index`."""
    edited, *literal = readings
    search = Search(chance, limit, edited.is_short)
    steps = [_word_for_word, _respelled, _by_rare_words, _corrected]
    if search.index.is_one_book:
        # FTS5 lists a word in one book at once, but looks for a phrase to the end of the shelf.
        steps = [_by_rare_words, _word_for_word, _respelled, _corrected]
    for step in [_by_quick_clues, *steps, _by_every_part]:
        for quotation in [*literal, edited]:
            step(search, quotation)
    is_finished = search.is_confirmed or all(map(search.is_finished, readings))
    return Located(search.best(), not is_finished)


def _by_quick_clues(search: Search, quotation: Quotation) -> None:
    """Most quotations have a few rare words, and at most one wrong one."""
    number = 1 if search.is_short else QUICK_CLUES
    waiting = clues.in_parts(quotation.piece_words, search.counts, number)
    if search.index.is_one_book:
        waiting = [clue for clue in waiting if clue.cost <= CHEAP_COST]
    tally = _tally(search, quotation, waiting)
    while waiting:
        count = max(1, sum(clue.cost <= CHEAP_COST for clue in waiting))
        tally.add(waiting[:count])
        search.follow(quotation, tally)
        waiting = [] if search.is_finished(quotation) else waiting[count:]


def _word_for_word(search: Search, quotation: Quotation) -> None:
    """For where the end of a passage may have spoiled the only clue, or all were too common."""
    if search.has_source or search.unknown_words(quotation):
        return
    if search.fewest_differences_left(quotation) > 1:  # more than a passage's end can explain
        return
    found = clues.whole_pieces(quotation.piece_words, search.counts)
    _follow(search, quotation, found, is_last_resort=True)


def _by_rare_words(search: Search, quotation: Quotation) -> None:
    """This also finds what has too many asides or typos for any phrase to be whole."""
    if search.is_answered(quotation):
        return
    number = search.tolerance(quotation) + SPARE_RARE_WORDS
    rarest = clues.rarest_words(quotation.words, search.counts)[:number]
    if not search.index.is_one_book:
        too_common = max(SHORTLIST, search.chance.passages() * TOO_COMMON_SHARE)
        rarest = clues.cheapest((c for c in rarest if c.cost <= too_common), MAX_PASSAGES_LISTED)
    _follow(search, quotation, rarest)


def _by_every_part(search: Search, quotation: Quotation) -> None:
    """Of more parts than there are differences, one must be whole."""
    tolerance = search.tolerance(quotation)
    if not tolerance or search.is_finished(quotation):
        return
    if quotation.is_short and len(quotation.pieces) == 1:
        found = [clues.all_but_one_word(quotation.words, search.counts, search.chance.are_common)]
    else:
        number = tolerance - search.unknown_words(quotation) + 1
        found = clues.in_parts(quotation.piece_words, search.counts, number)
    if sum(clue.cost for clue in found) <= MAX_COST:
        _follow(search, quotation, found, is_last_resort=True)


def _respelled(search: Search, quotation: Quotation) -> None:
    """In a short quotation, one word in another spelling can spoil every clue."""
    if not search.is_short or search.has_source:
        return
    spellings = respellings(search.index.shelf, quotation, search.counts)
    expressions = [" AND ".join(map(phrase, each.piece_words)) for each in spellings]
    found = search.index.matching(expressions, SHORTLIST)
    for spelling, passage_ids in zip(spellings, found, strict=True):
        search.judge_passages(spelling, by_turns(passage_ids, book_of)[:SPARE_PLACES_JUDGED])


def _corrected(search: Search, quotation: Quotation) -> None:
    """Typos may have spoiled the only words that are rare enough to be clues."""
    if search.is_answered(quotation):
        return
    for corrected in corrections(search.index.shelf, quotation, search.counts):
        search.counts |= word_counts(search.index.shelf, corrected.words)
        _word_for_word(search, corrected)


def _follow(
    search: Search, quotation: Quotation, found: Sequence[Clue], is_last_resort: bool = False
) -> None:
    tally = _tally(search, quotation, found)
    tally.add(found)
    search.follow(quotation, tally, is_last_resort)


def _tally(search: Search, quotation: Quotation, found: Sequence[Clue]) -> Tally:
    """Only another clue can narrow down more passages than will be read."""
    most = MAX_PASSAGES_LISTED if len(found) > 1 else MAX_PASSAGES_READ
    return Tally(search.index, quotation, most)
