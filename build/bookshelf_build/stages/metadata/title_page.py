"""What a book's title page and copyright page say of it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ...document import Metadata
from ...language import language
from ...language.labels import label_of, unit_of
from ...language.names import is_organisation, looks_like_name
from ...language.numerals import word_value
from ...language.roman import PATTERN as ROMAN_NUMERAL
from ...text.fold import words
from ...text.isbn import isbn13
from ...text.markup import one_line
from .credits import credit_at
from .gutenberg import labelled_fields
from .opening import Opening
from .people import capitalised, names_on_line
from .vocabulary import any_word, caseless

TITLE_PAGE_LINES = 12
LONGEST_TITLE = 120
FRONT_MATTER_LINES = 80

_NUMBERED_HEADING = (
    rf"{ROMAN_NUMERAL}(?:\.|\. .*)?|\d+[.)] .*|[\W\d]*|\d+[a-z]|第.{{1,6}}[章回卷部].*"
)
_JOURNAL_HEADER = re.compile(r"https?://|\bdoi:|\bet al\.", re.IGNORECASE)
_TITLE_BY_AUTHOR = re.compile(r"(.+?),? (?:by|By|BY) (.+)")
_NAME_THEN_CAPITALS = re.compile(r"(.+[a-zа-я]) ([^a-zа-я]{5,})")
# Russian text libraries head a file with "Name. Title", above a rule.
_NAME_THEN_TITLE = re.compile(r"((?:[А-ЯЁ](?:[а-яё-]+ |\. ?)){1,2}[А-ЯЁ][а-яё-]+)\. (.+)")
# An ISBN deep in a line of prose is another book's, unless that line is the copyright notice.
_ISBN = re.compile(
    r"(?:^.{0,25}?|(?:©|Copyright).*?)ISBN(?:[- ]?1[03])?[^\d\n]{0,20}"
    r"(\d(?:[-‐– ]?\d){8}(?:(?:[-‐– ]?\d){4}|[-‐– ]?[\dXx]))",
    re.MULTILINE,
)


def read_title_page(opening: Opening) -> Metadata:
    """The title and authors that the first lines show, and the ISBN."""
    lines = title_lines(opening)
    found = labelled_fields(lines)
    if not found.title:
        found = _by_byline(lines) or _by_layout(lines, opening)
    if found.title:
        found.title = _in_mixed_case(_without_title_marks(found.title), opening)
    found.authors = [capitalised(name) if name.isupper() else name for name in found.authors]
    found.authors = found.authors or _copyright_holders(opening.lines[:FRONT_MATTER_LINES])
    numbers = (number for text in opening.texts if "ISBN" in text for number in _ISBN.findall(text))
    found.isbn = next(filter(None, map(isbn13, numbers)), None)
    return found


def read_credits(opening: Opening, book: Metadata) -> Metadata:
    """The contributors, edition and year that stand near the book's title or its author's name.

    Further from those, such lines belong to a series, an advertisement or one story.
    """
    found = Metadata()
    lines = opening.lines[:FRONT_MATTER_LINES]
    for position in _title_page_positions(lines, book):
        if credit := credit_at(lines, position):
            found.contributors += credit.people
        if notice := _copyright_notice(lines[position]):
            found.published = found.published or notice[1]
        # An edition that has a later one near it is only a part of the book's history.
        if (edition := _edition(lines[position])) > 1 and edition == max(map(_edition, lines)):
            found.bibliographic["edition"] = str(edition)
    found.contributors = list(dict.fromkeys(found.contributors))
    return found


def title_lines(opening: Opening) -> list[str]:
    """The short lines that come before any prose, chapter or table of contents, less credits."""
    first = (line for line in opening.lines[:TITLE_PAGE_LINES] if not _JOURNAL_HEADER.search(line))
    lines = list(takewhile(_could_be_on_title_page, first))
    kept, position = [], 0
    while position < len(lines):
        if position and (credit := credit_at(lines, position)):
            position += credit.line_count
        else:
            kept.append(lines[position])
            position += 1
    return kept


def _title_page_positions(lines: list[str], book: Metadata) -> Iterator[int]:
    """The lines from each mention of the title or an author, up to the next prose or heading."""
    main_title = re.split("[:;,]", book.title or "")[0]
    marks = [" ".join(words(name)) for name in (main_title, *book.authors)]
    remaining = 0
    for position, line in enumerate(lines):
        if len(line) > 2 * LONGEST_TITLE or _is_heading(line):
            remaining = 0
        elif _holds_any(line, marks) and not (position and credit_at(lines, position)):
            remaining = TITLE_PAGE_LINES
        if remaining:
            remaining -= 1
            yield position


def _holds_any(line: str, phrases: list[str]) -> bool:
    folded = f" {' '.join(words(line))} "
    return any(f" {phrase} " in folded for phrase in phrases if phrase)


def _copyright_holders(lines: list[str]) -> list[str]:
    """The people who hold the copyright and also head a line before it, as an author does."""
    for position, line in enumerate(lines):
        if notice := _copyright_notice(line):
            holders = re.split(r"(?<=\w\w)\. ", line[notice.end() :].removeprefix("by "))[0]
            return [
                name
                for name in names_on_line(holders)
                if looks_like_name(name) and not is_organisation(name)
                if any(above.casefold().startswith(name.casefold()) for above in lines[:position])
            ]
    return []


def _copyright_notice(line: str) -> re.Match[str] | None:
    notice = rf"(?:(?:{any_word('copyright_words')}|©|\(c\)),? ?)+(\d{{4}})\b(?![-–]|, ?\d),? ?"
    return caseless(notice).match(line)


def _edition(line: str) -> int:
    """The number of the edition that a line names, or 0."""
    ordinal = r"(?:(\d\d?)(?:\.|\w{1,3})|([^\W\d]+(?:-[^\W\d]+)?))"
    found = caseless(rf"{ordinal} {any_word('edition_words')}(?:$|[,.(]| \()").match(line)
    if not found:
        return 0
    return int(found[1]) if found[1] else word_value(found[2]) or 0


def _could_be_on_title_page(line: str) -> bool:
    is_numbered = caseless(_NUMBERED_HEADING).fullmatch(line)
    return len(line) <= LONGEST_TITLE and not is_numbered and not _is_heading(line)


def _is_heading(line: str) -> bool:
    """A number before its word is more often a title's, as in "Twelfth Night"."""
    is_numbered = unit_of(line.partition(" ")[0]) and label_of(line)
    return bool(is_numbered or caseless(rf"{any_word('opening_headings')}\.?").fullmatch(line))


def _by_byline(lines: list[str]) -> Metadata | None:
    """A title with "by" and a name under it, or on the same line."""
    byline = caseless(rf"{any_word('byline_words')}(?:\s+|(?<=[:：])|$)(.*)")
    for position, line in enumerate(lines):
        if position and (found := byline.fullmatch(line)):
            named = found[1] or "".join(lines[position + 1 : position + 2])
            if authors := names_on_line(named):
                return Metadata(title=lines[0], authors=authors)
    both = _TITLE_BY_AUTHOR.fullmatch(lines[0]) if lines else None
    if both and looks_like_name(both[2]):
        return Metadata(title=both[1], authors=names_on_line(both[2]))
    return None


def _by_layout(lines: list[str], opening: Opening) -> Metadata:
    """A title that stands alone at the top, perhaps with a name above or below it."""
    first, second = [*lines, "", ""][:2]
    is_ruled_off = any(block.kind == "rule" or "---" in block.text for block in opening.blocks[:2])
    if is_ruled_off and (both := _NAME_THEN_TITLE.fullmatch(first)):
        return Metadata(title=both[2], authors=[both[1]])
    # Two short lines with prose straight after them are as likely a heading and a subheading.
    if second and all(len(line) <= LONGEST_TITLE for line in opening.lines[2:3]):
        if looks_like_name(first) and second.isupper() and not first.isupper():
            return Metadata(title=second, authors=names_on_line(first))
        if looks_like_name(second) and not looks_like_name(first):
            return Metadata(title=first, authors=names_on_line(second))
    if (both := _NAME_THEN_CAPITALS.fullmatch(first)) and looks_like_name(both[1]):
        return Metadata(title=both[2], authors=[both[1]])
    is_sentence = first.endswith(tuple(".,:;!?。")) and not first.isupper()
    return Metadata(title=None if is_sentence or _is_first_chapter(first, opening) else first)


def _is_first_chapter(line: str, opening: Opening) -> bool:
    """Whether a line is the first heading, and later ones have the same rank."""
    headings = [block for block in opening.blocks if block.kind == "heading"]
    is_first = any(one_line(heading.text) == line for heading in headings[:1])
    return is_first and any(later.level == headings[0].level for later in headings[1:])


def _without_title_marks(title: str) -> str:
    return re.sub(r"^《([^《》]+)》$", r"\1", title).rstrip(":;")


def _in_mixed_case(title: str, opening: Opening) -> str:
    """English capitalises most words of a title. Elsewhere the book shows which are names."""
    if not title.isupper() or " " not in title:
        return title
    title = title.rstrip(".,")
    if title.replace("’", "").isascii():
        small = language("en").words("articles") + language("en").words("title_joining_words")
        inner_word = r"(?<=[^:.] )\w+(?= )"
        return re.sub(
            inner_word,
            lambda word: word[0].lower() if word[0].lower() in small else word[0],
            capitalised(title),
        )
    text = " ".join(block.text for block in opening.blocks)
    first, *rest = title.lower().split()
    rest = [word if f" {word}" in text else word.capitalize() for word in rest]
    return " ".join([first.capitalize(), *rest])
