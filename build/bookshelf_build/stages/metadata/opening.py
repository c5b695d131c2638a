"""What a book's first pages say of it: Gutenberg's header, the title page, the copyright page."""

import re
import string
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, takewhile

from ...document import Metadata
from ...legacy import Block
from ...text.fold import words
from ...text.isbn import isbn13
from ...text.markup import one_line, plain

OPENING_BLOCKS = 150
BLOCK_CHARACTERS = 1500
TITLE_PAGE_LINES = 12
LONGEST_TITLE = 120

_FIELDS = (
    "Title|Authors?|Language|Translator|Editor|Illustrator|Contributor|Annotator|Commentator"
    "|Release [Dd]ate|Posting [Dd]ate|Last [Uu]pdated|Credits|Edition|Character set encoding"
    "|Original publication|Author of introduction, etc."
)
_HEADER_FIELD = re.compile(rf"\b({_FIELDS}) ?: *(.+?)(?=\s+(?:{_FIELDS}) ?:|\s*\Z)", re.DOTALL)
_HEADER_END = re.compile(r"START OF (?:THE|THIS) PROJECT GUTENBERG|END\W+THE SMALL PRINT")
_OLD_HEADER_LINE = re.compile(
    r"Project Gutenberg(?:'s)? Etext,? (?:of )?([^*\n]+?)(?:,? by ([^*\n#]+?))?[ *]*$", re.M
)
_BY = r"(?:written )?by|par|von|por|di|door|автор:?|author:|作者[:：]?"
_BYLINE = re.compile(rf"(?:{_BY})(?:\s+|(?<=[:：])|$)(.*)", re.IGNORECASE)
_TITLE_BY = re.compile(r"(.+?),? (?:by|By|BY) (.+)")
_NOT_A_TITLE = re.compile(
    r"(?:chapter|part|book|section|chapitre|kapitel|cap[ií]tulo|capitolo|глава|часть)\s+\S+.*"
    r"|(?:table of )?contents|preface|foreword|introduction|prologue|abstract|содержание|оглавление"
    r"|dedication|предисловие|пролог|посвящение"
    r"|inhalt|table des matières|índice|目[录錄次]|第.{1,6}[章回卷部].*"
    r"|[ivxlc]+\.?|[ivxlc]+\. .*|\d+[.)] .*|[\W\d]*",
    re.IGNORECASE,
)
_CREDIT = re.compile(r"(?:produced|e-?text prepared|transcribed) by|\[?illustration|cover$", re.I)
_NAME_PARTICLES = frozenset(
    ["de", "del", "der", "den", "di", "da", "du", "la", "le", "van", "von", "y", "and", "&"]
)
_NO_NAME = re.compile(
    r"\b(?:the|a(?!\.)|an|of|in|to|volume|vol|part|book|edition|draft)\b|\d", re.I
)
_NAME_THEN_CAPITALS = re.compile(r"(.+[a-zа-я]) ([^a-zа-я]{5,})")
# How lib.ru heads a text, above a rule.
_NAME_THEN_TITLE = re.compile(r"((?:[А-ЯЁ](?:[а-яё-]+ |\. ?)){1,2}[А-ЯЁ][а-яё-]+)\. (.+)")
# An ISBN deep in a line of prose is another book's, unless that line is the copyright notice.
_ISBN = re.compile(
    r"(?:^.{0,25}?|(?:©|Copyright).*?)ISBN(?:[- ]?1[03])?[^\d\n]{0,20}"
    r"(\d(?:[-‐– ]?\d){8}(?:(?:[-‐– ]?\d){4}|[-‐– ]?[\dXx]))",
    re.MULTILINE,
)
_SMALL_WORD = re.compile(r"(?<=[^:.] )(?:A|An|And|At|By|For|In|Of|On|Or|The|To|With)(?= )")


class Opening:
    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._texts = [block.text[:BLOCK_CHARACTERS] for block in blocks[:OPENING_BLOCKS]]
        ends = (n + 1 for n, text in enumerate(self._texts) if _HEADER_END.search(text))
        self._header_length = next(ends, 0)

    def mentions(self, name: str) -> bool:
        return set(words(name)) <= set(words(" ".join(self._texts)))

    def begins_with(self, title: str) -> bool:
        return any(words(line) == words(title) for line in self._title_lines[:1])

    def gutenberg_header(self) -> Metadata:
        header = [plain(text) for text in self._texts[: self._header_length]]
        found = _labelled(header)
        if not found.title and header and (line := _OLD_HEADER_LINE.search(header[0])):
            found.title, found.authors = line[1], found.authors or [line[2] or ""]
        return found

    def title_page(self) -> Metadata:
        found = _labelled(self._title_lines)
        if not found.title:
            found = _by_byline(self._title_lines) or self._by_layout()
        found.title = found.title and self._without_shouting(_unwrapped(found.title))
        found.authors = [_capitalised(name) if name.isupper() else name for name in found.authors]
        numbers = (n for text in self._texts if "ISBN" in text for n in _ISBN.findall(plain(text)))
        found.isbn = next(filter(None, map(isbn13, numbers)), None)
        return found

    @cached_property
    def _lines(self) -> list[str]:
        texts = map(plain, self._texts[self._header_length :])
        lines = (line for text in texts if not _CREDIT.match(text) for line in text.splitlines())
        return list(islice(filter(None, map(one_line, lines)), TITLE_PAGE_LINES))

    @cached_property
    def _title_lines(self) -> list[str]:
        """The short lines that come before any prose, chapter or table of contents."""
        return list(takewhile(_could_be_title, self._lines))

    def _by_layout(self) -> Metadata:
        """A title that stands alone at the top, perhaps with a name above or below it."""
        first, second = [*self._title_lines, "", ""][:2]
        is_ruled_off = any("---" in text for text in self._texts[:2])
        if is_ruled_off and (both := _NAME_THEN_TITLE.fullmatch(first)):
            return Metadata(title=both[2], authors=[both[1]])
        # Two short lines with prose straight after them are as likely a heading and a subheading.
        if second and all(len(line) <= LONGEST_TITLE for line in self._lines[2:3]):
            if looks_like_name(first) and second.isupper() and not first.isupper():
                return Metadata(title=second, authors=[first])
            if looks_like_name(second) and not looks_like_name(first):
                return Metadata(title=first, authors=[second])
        if (both := _NAME_THEN_CAPITALS.fullmatch(first)) and looks_like_name(both[1]):
            return Metadata(title=both[2], authors=[both[1]])
        is_sentence = first.endswith(tuple(".,:;!?。")) and not first.isupper()
        return Metadata(title=None if is_sentence or self._starts_a_series(first) else first)

    def _starts_a_series(self, line: str) -> bool:
        """Whether a line is the first heading, and later ones have the same rank."""
        headings = [block for block in self._blocks if block.kind == "heading"]
        is_first = any(one_line(plain(heading.text)) == line for heading in headings[:1])
        return is_first and any(later.level == headings[0].level for later in headings[1:])

    def _without_shouting(self, title: str) -> str:
        """English capitalises most words of a title. Elsewhere the book shows which are names."""
        if not title.isupper() or " " not in title:
            return title
        if title.replace("’", "").isascii():
            return _SMALL_WORD.sub(lambda word: word[0].lower(), _capitalised(title)).rstrip(".,")
        text = " ".join(block.text for block in self._blocks)
        first, *rest = title.lower().rstrip(".,").split()
        rest = [word if f" {word}" in text else word.capitalize() for word in rest]
        return " ".join([first.capitalize(), *rest])


def _labelled(texts: Iterable[str]) -> Metadata:
    stated: dict[str, str] = {}
    for text in texts:
        for name, value in _HEADER_FIELD.findall(text):
            stated.setdefault(name.removesuffix("s"), value)
    return Metadata(
        title=stated.get("Title"),
        authors=stated.get("Author", "").splitlines(),
        language=stated.get("Language"),
    )


def looks_like_name(text: str, least_words: int = 2) -> bool:
    parts = [part for part in text.split() if part not in _NAME_PARTICLES]
    capitalised = all(part[0].isalpha() and not part[0].islower() for part in parts)
    return least_words <= len(parts) <= 6 and capitalised and not _NO_NAME.search(text)


def _unwrapped(title: str) -> str:
    return re.sub(r"^《([^《》]+)》$", r"\1", title).rstrip(":;")


def _could_be_title(line: str) -> bool:
    return len(line) <= LONGEST_TITLE and not _NOT_A_TITLE.fullmatch(line)


def _by_byline(lines: list[str]) -> Metadata | None:
    for n, line in enumerate(lines):
        if n and (byline := _BYLINE.fullmatch(line)):
            name = byline[1] or "".join(lines[n + 1 : n + 2])
            if looks_like_name(name, least_words=1):
                return Metadata(title=lines[0], authors=[name.rstrip(".,")])
    both = _TITLE_BY.fullmatch(lines[0]) if lines else None
    if both and looks_like_name(both[2]):
        return Metadata(title=both[1], authors=[both[2].rstrip(".,")])
    return None


def _capitalised(text: str) -> str:
    return re.sub(r"(?<=[.-])\w", lambda letter: letter[0].upper(), string.capwords(text))
