"""Whether a citation is of the library's own edition, so that a page can be called wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bookshelf_build.text.fold import words

from ..citing.citation import Citation
from ..vocabulary import listed
from .finding import Finding
from .lookup import Outcome
from .source import Source

# If this many pages differ and none agrees, the writer has another printing, whatever its year.
DIFFERENCES_THAT_SHOW_ANOTHER_EDITION = 3
# Two editions may agree on a page by chance.
MOST_SLIPS_FOR_EACH_RIGHT_PAGE = 2


class _Numbering(NamedTuple):
    """The pages, or else the lines, of one edition."""

    book_id: str
    year: str | None
    is_of_pages: bool


class Editions:
    """The best evidence is the manuscript's other citations of the same book."""

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        placed = [(each, each.source) for each in outcomes if each.source]
        self._years: dict[str, set[str]] = defaultdict(set)
        for outcome, source in placed:
            self._years[source.book["id"]].update(filter(None, [outcome.citation.year]))
        self._tally = Counter(
            (self._numbering(outcome.citation, source, finding), finding.verdict)
            for outcome, source in placed
            for finding in outcome.findings
            if finding.varies_by_edition
        )

    def _numbering(self, citation: Citation, source: Source, finding: Finding) -> _Numbering:
        """A bare "(p. 4)" is of the year that the book is cited with, if it has only one."""
        years = self._years[source.book["id"]]
        year = next(iter(years)) if len(years) == 1 else citation.year
        return _Numbering(source.book["id"], year, finding.topic == "page")

    def weighed(self, citation: Citation, source: Source, finding: Finding) -> Finding:
        if not (finding.varies_by_edition and finding.verdict == "wrong"):
            return finding
        numbering = self._numbering(citation, source, finding)
        agree, differ = self._tally[numbering, "right"], self._tally[numbering, "wrong"]
        is_same = _is_same_imprint(numbering.year, citation.imprint, source)
        if differ <= agree * MOST_SLIPS_FOR_EACH_RIGHT_PAGE:
            return finding
        if is_same and (agree or differ < DIFFERENCES_THAT_SHOW_ANOTHER_EDITION):
            return finding
        if is_same is False or differ >= DIFFERENCES_THAT_SHOW_ANOTHER_EDITION:
            why = "The citation seems to be of another edition."
        else:
            why = "Nothing shows that the citation is of this edition."
        sentence = f"{finding.sentence.removesuffix('.')} in this library’s copy. {why}"
        return Finding("unchecked", finding.topic, sentence, finding.cited)


def _is_same_imprint(year: str | None, imprint: str, source: Source) -> bool | None:
    """None if the citation or the book says too little."""
    book = source.book
    if year and book["published"]:
        return bool(book["published"].startswith(year))
    if year:
        return bool(re.search(rf"\b{year}\b", source.holdings.front_matter(book["id"]))) or None
    common = listed("organisation_words", "title_small_words")
    publisher = set(words(book["publisher"] or "")) - common
    return True if publisher and publisher <= set(words(imprint)) else None
