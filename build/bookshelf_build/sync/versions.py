"""Tell a new version of a book from another book that was saved under the same name."""

import re

from ..text.fold import words
from ..text.markup import MARKER

# Shares are of the letters in a text's distinct clauses.
SHARED_UNDER_ONE_TITLE = 0.5  # of the shorter text
LEAST_KEPT = 0.2  # of the earlier text: less is a sample or a broken download
SHARED_UNDER_TWO_TITLES = 0.9  # of each text

_CLAUSE_END = re.compile(r"[\n.,;:!?。，、；：！？،؛؟।]+")
_NO_LETTER = re.compile(r"[\W_]+")


def is_version(earlier_title: str, earlier_text: str, title: str, text: str) -> bool:
    """False in doubt, as keeping both books loses nothing."""
    earlier, later = _clauses(earlier_text), _clauses(text)
    shared = _letters(earlier & later)
    kept, inherited = shared / (_letters(earlier) or 1), shared / (_letters(later) or 1)
    if words(earlier_title) != words(title):
        return min(kept, inherited) >= SHARED_UNDER_TWO_TITLES
    return max(kept, inherited) >= SHARED_UNDER_ONE_TITLE and kept >= LEAST_KEPT


def _clauses(markdown: str) -> set[str]:
    clauses = _CLAUSE_END.split(MARKER.sub("", markdown).casefold())
    return {_NO_LETTER.sub("", clause) for clause in clauses}


def _letters(clauses: set[str]) -> int:
    return sum(map(len, clauses))
