"""Whether a citation is of the library's own edition, so that a page can be called wrong."""

import re
from collections import Counter
from collections.abc import Iterable

from bookshelf_build.text.fold import words

from ..citing.citation import Citation
from ..vocabulary import listed
from .finding import Finding
from .source import Source

# If this many pages differ and none agrees, the writer has another printing, whatever its year.
DIFFERENCES_THAT_SHOW_ANOTHER_EDITION = 3
# Two editions may agree on a page by chance.
MOST_SLIPS_FOR_EACH_RIGHT_PAGE = 2


class Editions:
    """The best evidence is the manuscript's other citations of the same book."""

    def __init__(self) -> None:
        self._tally: Counter[tuple[str, str | None, bool, str]] = Counter()

    def count(self, citation: Citation, source: Source, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if finding.varies_by_edition:
                self._tally[(*_edition(citation, source, finding), finding.verdict)] += 1

    def weighed(self, citation: Citation, source: Source, finding: Finding) -> Finding:
        if not (finding.varies_by_edition and finding.verdict == "wrong"):
            return finding
        agree, differ = (
            self._tally[(*_edition(citation, source, finding), v)] for v in ("right", "wrong")
        )
        is_same = _is_same_imprint(citation, source)
        if agree and differ <= agree * MOST_SLIPS_FOR_EACH_RIGHT_PAGE:
            return finding
        if is_same and differ < DIFFERENCES_THAT_SHOW_ANOTHER_EDITION:
            return finding
        if is_same is False or differ >= DIFFERENCES_THAT_SHOW_ANOTHER_EDITION:
            why = "The citation seems to be of another edition."
        else:
            why = "Nothing shows that the citation is of this edition."
        sentence = f"{finding.sentence.removesuffix('.')} in this library’s copy. {why}"
        return Finding("unchecked", finding.topic, sentence, finding.cited)


def _edition(citation: Citation, source: Source, finding: Finding) -> tuple[str, str | None, bool]:
    return source.book["id"], citation.year, finding.topic == "page"


def _is_same_imprint(citation: Citation, source: Source) -> bool | None:
    """None if the citation or the book says too little."""
    book = source.book
    publisher = set(words(book["publisher"] or "")) - listed(
        "organisation_words", "title_small_words"
    )
    if citation.year and (book["published"] or "").startswith(citation.year):
        return True
    if citation.year and not book["published"]:
        front = source.holdings.front_matter(book["id"])
        return bool(re.search(rf"\b{citation.year}\b", front)) or None
    if citation.year:
        return False
    return True if publisher and publisher <= set(words(citation.imprint)) else None
