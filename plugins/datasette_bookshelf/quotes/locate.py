"""Search for a quotation by ever more clues, until no better place can have been missed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bookshelf_build.text.index import phrase

from . import clues
from .candidates import Tally, book_of, by_turns
from .chance import Chance
from .clues import Clue
from .finding import Finding
from .quotation import Quotation
from .respellings import respellings
from .search import MAX_PASSAGES_READ, SHORTLIST, SPARE_PLACES_JUDGED, Search

QUICK_CLUES = 3
CHEAP_COST = 100_000  # such a clue is asked for, needed or not
SPARE_RARE_WORDS = 5  # beyond the tolerance, so that a passage must have several
MAX_PASSAGES_LISTED = 100_000  # for a clue, and for all the rare words together
MAX_COST = 200_000_000  # of the clues of one list


class Located(NamedTuple):
    findings: list[Finding]  # the source first
    is_cut_short: bool  # nothing is confirmed, and a better place may have been missed


def locate(chance: Chance, readings: list[Quotation], limit: int) -> Located:
    """The best places in the books of `chance.index`."""
    edited, *literal = readings
    search = Search(chance, limit, edited.is_short)
    for step in _steps(search):
        for quotation in [*literal, edited]:
            step(search, quotation)
    is_finished = search.is_confirmed or all(map(search.is_finished, readings))
    return Located(search.best(), not is_finished)


def _steps(search: Search) -> Sequence[Callable[[Search, Quotation], None]]:
    steps = [_by_quick_clues, _word_for_word, _by_rare_words, _by_every_part]
    if search.is_short:
        steps = [_by_one_clue, _word_for_word, _respelled, _by_rare_words, _by_every_part]
    if search.index.is_one_book:
        # FTS5 lists a word in one book at once, but looks for a phrase to the end of the shelf.
        return [_by_rare_words, *(step for step in steps[1:] if step is not _by_rare_words)]
    return steps


def _by_one_clue(search: Search, quotation: Quotation) -> None:
    if len(quotation.pieces) == 1 and not search.unknown_words(quotation):
        _follow(search, quotation, clues.in_parts(quotation.piece_words, search.counts, 1))


def _by_quick_clues(search: Search, quotation: Quotation) -> None:
    """Most quotations have a few rare words, and at most one wrong one."""
    waiting = clues.in_parts(quotation.piece_words, search.counts, QUICK_CLUES)
    tally = Tally(search.index, quotation, MAX_PASSAGES_LISTED)
    while waiting:
        count = max(1, sum(clue.cost <= CHEAP_COST for clue in waiting))
        tally.add(waiting[:count])
        search.follow(quotation, tally)
        waiting = [] if search.is_finished(quotation) else waiting[count:]


def _word_for_word(search: Search, quotation: Quotation) -> None:
    """For where the end of a passage may have spoiled the only clue, or all were too common."""
    if search.has_source or search.unknown_words(quotation) or search.unjudged(quotation) > 1:
        return
    found = clues.whole_pieces(quotation.piece_words, search.counts)
    _follow(search, quotation, found, is_last_resort=True)


def _by_rare_words(search: Search, quotation: Quotation) -> None:
    """This also finds what has too many asides or typos for any phrase to be whole."""
    is_settled = search.findings and search.is_finished(quotation)
    if search.has_source if search.is_short else is_settled:
        return
    number = search.tolerance(quotation) + SPARE_RARE_WORDS
    rarest = clues.rarest_words(quotation.words, search.counts)[:number]
    if not search.index.is_one_book:
        rarest = clues.cheapest(rarest, MAX_PASSAGES_LISTED)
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
    if search.has_source or len(quotation.pieces) > 1:
        return
    spellings = respellings(search.index.shelf, quotation.pieces[0], search.counts)
    found = search.index.matching([phrase(spelling) for spelling in spellings], SHORTLIST)
    for spelling, passage_ids in zip(spellings, found, strict=True):
        search.try_spelling(
            quotation, spelling, by_turns(passage_ids, book_of)[:SPARE_PLACES_JUDGED]
        )


def _follow(
    search: Search, quotation: Quotation, found: Sequence[Clue], is_last_resort: bool = False
) -> None:
    # Only another clue can narrow down more passages than will be read.
    most = MAX_PASSAGES_LISTED if len(found) > 1 else MAX_PASSAGES_READ
    tally = Tally(search.index, quotation, most)
    tally.add(found)
    search.follow(quotation, tally, is_last_resort)
