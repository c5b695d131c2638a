"""Read an article's DOI, journal, volume and year from the edges of its first pages."""

import re

from ...document import Metadata
from ...language import words_of_any_language
from .model import Page, letters_of, rows_of

_EDGE_ROWS = 4
_CITED_PAGES = 2
_LONGEST_ARTICLE = 80  # pages
_DOI = re.compile(r"(?i)(?:doi[:.]? ?|doi\.org/)(10\.\d{4,9}/[^\s,;]*[^\s,;.)])")
_JOURNAL = r"(?P<journal>[A-ZÀ-Þ][^\d()|©:]{2,80}?)"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_VOLUME = r"(?P<volume>\d{1,4})"
_ISSUE = r"(?: ?\((?P<issue>\d{1,3})\))?"
_PAGES = r"(?:[,:]? ?(?:pp?\. ?)?(?P<page>e?\d+(?: ?[-–] ?\d+)?))"
_VOLUME_WORD = "|".join(words_of_any_language("volume_words"))
_ISSUE_WORD = "|".join(words_of_any_language("issue_words"))
_CITATIONS = [
    re.compile(pattern)
    for pattern in (
        rf"{_JOURNAL},? \(?{_YEAR}\)?[,;]? ?{_VOLUME}{_ISSUE}[,:]{_PAGES}",  # Tides (2014) 14:1
        rf"{_JOURNAL},? {_VOLUME}{_ISSUE},? \({_YEAR}\){_PAGES}",  # Tides 14 (2014) 1–9
        rf"{_JOURNAL},? {_VOLUME}{_ISSUE}[,:]{_PAGES},? \(?{_YEAR}",  # Tides 14(2), 1–9, 2014
        # Tides, Vol. 14, No. 2
        rf"{_JOURNAL}[,./|] ?(?:{_YEAR}, )?(?i:{_VOLUME_WORD})\.? ?{_VOLUME}"
        rf"(?:,? (?i:{_ISSUE_WORD})\.? ?(?P<issue>\d+))?",
    )
]
_ANY_YEAR = re.compile(rf"\b{_YEAR}\b")
_AUTHORS_FIRST = re.compile(r".*\bet al\.?,? (?:/ )?|.* / ")


def read_article_details(metadata: Metadata, pages: list[Page]) -> None:
    opening = pages[:_CITED_PAGES]
    if not pages or len(pages) > _LONGEST_ARTICLE:
        return
    # Some journals give it on a line of the last page. A page with several lists references.
    own_lines = (_DOI.fullmatch(line.text) for line in pages[-1].lines)
    dois = set(_DOI.findall(opening[0].text)) or {found[1] for found in own_lines if found}
    if len(dois) == 1:
        metadata.identifiers.setdefault("doi", dois.pop())
    for page in opening:
        rows = [" ".join(line.text for line in row) for row in rows_of(page.lines)]
        # The last rows may be footnotes, which cite other articles.
        for row in rows[:_EDGE_ROWS] + [each for each in rows[-1:] if not each.endswith(".")]:
            text = _AUTHORS_FIRST.sub("", row.lstrip("0123456789 "))
            if found := next(filter(None, (each.match(text) for each in _CITATIONS)), None):
                _add_citation(metadata, found)
                return


def is_journal_name(text: str, journal: str | None) -> bool:
    """Whether large type on an article's first page names the journal or the kind of article."""
    if journal and letters_of(text) == letters_of(journal):
        return True
    return text.lower().startswith(words_of_any_language("article_banners"))


def _add_citation(metadata: Metadata, found: re.Match[str]) -> None:
    parts = {"container-title": found["journal"].strip(" ,/|"), **found.groupdict()}
    for name in ("container-title", "volume", "issue", "page"):
        if parts.get(name):
            metadata.bibliographic.setdefault(name, parts[name])
    year = found if found["year"] else _ANY_YEAR.search(found.string)
    if year and not metadata.published:
        metadata.published = year["year"]
