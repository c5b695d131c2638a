"""Read the title and the authors from the first pages, if the file states none that it prints."""

import re
from dataclasses import replace
from itertools import groupby, takewhile

from ...document import Document
from ...language import words_of_any_language
from ...language.labels import label_of
from ...language.names import family_name, is_organisation, looks_like_name
from ...language.titles import role_of_title
from .articles import is_journal_name, read_article_details
from .columns import join_rows
from .line_joining import LineJoiner
from .model import LARGE_TYPE, RAISED_DIGITS, BodyType, Line, Page, letters_of

_TITLE_PAGES = 3  # of those that have text
_OPENING_PAGES = 8
_LEAST_PRINTED = 0.6  # the share of a stated title's words that the opening pages must have
_SHORTEST_TITLE, _LONGEST_TITLE = 4, 300  # characters
_MOST_LIKE_HEADINGS = 1  # other pages with type of that size, if the title's page is a full one
_FULL_PAGE_LINES = 12
_BYLINE_REACH = 8  # lines from the title
_SIZE_TOLERANCE = 0.05
_NEXT_LINE = 2.2  # ems
_WORD = re.compile(r"[^\W\d_]{2,}")
_ENDS_IN_ACRONYM = re.compile(r"^\w*[a-z] [A-Z]{2}$")  # a firm, such as "Harbour AI"
_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}$|[\\_]|^Microsoft \w+ - ")
_AFFILIATION_MARKS = re.compile(rf"[{RAISED_DIGITS}\d*∗†‡§¶⋆✉ᵃ-ᶿ]+|\([^)]*\)|\^\w")


def read_title_page(document: Document, pages: list[Page], body: BodyType) -> None:
    metadata = document.metadata
    opening = [page for page in pages if page.lines][:_OPENING_PAGES]
    printed = letters_of(" ".join(page.text for page in opening))
    read_article_details(metadata, [page for page in pages if page.lines])
    titles = [
        (page, title)
        for page in opening[:_TITLE_PAGES]
        if (title := _title_lines(page, pages, body, metadata.bibliographic.get("container-title")))
    ]
    if not titles:
        return
    page, lines = titles[0]
    if not _is_borne_out(metadata.title, printed, pages):
        metadata.title = _joined(lines, page)
        metadata.guessed.append("title")
        document.explanations["title"] = (
            f"The file states no title that it prints, so the largest type on sheet "
            f"{page.sheet + 1} was taken."
        )
    if not any(_is_printed(name, printed) for name in metadata.authors):
        bylines = (_authors(page, lines, metadata.title or "") for page, lines in titles)
        if authors := max(bylines, key=len):
            metadata.authors = authors
            metadata.guessed.append("authors")


def _is_printed(name: str, opening: str) -> bool:
    """A computer may belong to "Dave and Debbie", of whom only one wrote the book."""
    family = letters_of(family_name(name))
    is_pair = any(word in words_of_any_language("name_conjunctions") for word in name.split())
    whole = all(letters_of(word) in opening for word in name.split())
    return bool(family) and family in opening and (whole or not is_pair)


def _is_borne_out(title: str | None, opening: str, pages: list[Page]) -> bool:
    """A title that is not on the first pages may be on a cover that is a picture."""
    words = [word.casefold() for word in _WORD.findall(title or "")]
    if not title or not words or _FILE_NAME.search(title):
        return False
    if sum(word in opening for word in words) >= _LEAST_PRINTED * len(words):
        return len(words) > 1 or letters_of(title) in opening
    return len(words) > 1 and not pages[0].lines


def _title_lines(page: Page, pages: list[Page], body: BodyType, journal: str | None) -> list[Line]:
    """The largest type that is not the name of a journal, or the heading of a chapter."""
    lines = sorted(join_rows(map(replace, page.lines)), key=lambda line: line.y)
    is_full = len(lines) > _FULL_PAGE_LINES
    large = [line for line in lines if line.size > LARGE_TYPE * body.size]
    for group in sorted(_groups(large), key=lambda group: (-round(group[0].size), group[0].y)):
        text, size = " ".join(line.text for line in group), group[0].size
        if not _SHORTEST_TITLE <= sum(map(str.isalpha, text)) <= _LONGEST_TITLE:
            continue
        if is_journal_name(text, journal):
            continue
        alike = sum(any(line.size == size for line in other.lines) for other in pages) - 1
        is_heading = (
            role_of_title(text) or label_of(text) or (is_full and alike > _MOST_LIKE_HEADINGS)
        )
        return [] if is_heading else group
    return []


def _groups(lines: list[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in lines:
        for group in groups:
            above = group[-1]
            is_alike = abs(above.size - line.size) < _SIZE_TOLERANCE * line.size
            if is_alike and line.y - above.y < _NEXT_LINE * line.size:
                group.append(line)
                break
        else:
            groups.append([line])
    return groups


def _joined(lines: list[Line], page: Page) -> str:
    joiner, title = LineJoiner([page.text]), lines[0].text
    for line in lines[1:]:
        title = "".join(joiner.join(title, line.text)) + line.text
    return title.rstrip(f"{RAISED_DIGITS}*∗†‡: ")


def _authors(page: Page, title: list[Line], title_text: str) -> list[str]:
    """The names nearest below the title, or else above it, with the others in their type."""
    in_order = sorted(page.lines, key=lambda line: (round(line.y / 2), line.left))
    below = [line for line in in_order if line.y > title[-1].y + line.size / 2]
    above = [line for line in in_order if line.y < title[0].y - title[0].size / 2][::-1]
    for lines in (below, above):
        lines = [line for line in lines if letters_of(line.text) not in letters_of(title_text)]
        for index, first in enumerate(lines[:_BYLINE_REACH]):
            if _names(first.text):
                look = (first.size, first.bold)
                alike = [line for line in lines[index:] if (line.size, line.bold) == look]
                return _names_in_byline(sorted(alike[:_BYLINE_REACH], key=in_order.index))
    return []


def _names_in_byline(lines: list[Line]) -> list[str]:
    names: list[str] = []
    for _, row in groupby(lines, lambda line: round(line.y)):
        found = list(takewhile(bool, (_names(line.text) for line in row)))
        if not found:
            break
        names += [name for each in found for name in each]
    return list(dict.fromkeys(names))


def _names(text: str) -> list[str]:
    """The names in a line that holds nothing else."""
    if _AFFILIATION_MARKS.match(text):
        return []
    bylines = "|".join(map(re.escape, words_of_any_language("byline_words")))
    conjunctions = "|".join(words_of_any_language("name_conjunctions"))
    text = re.sub(rf"(?i)^(?:{bylines}) ", "", _AFFILIATION_MARKS.sub(",", text))
    parts = re.split(rf"[,;&·•|]|(?:^| )(?i:{conjunctions})(?: |$)", text)
    names = [part.strip() for part in parts if len(part.strip()) > 1]
    if any(_ENDS_IN_ACRONYM.search(name) for name in names):
        return []
    is_people = all(
        looks_like_name(name) and ":" not in name and not is_organisation(name) for name in names
    )
    return [name.title() if name.isupper() else name for name in names] if is_people else []
