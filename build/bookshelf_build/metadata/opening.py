"""What a book's first pages say of it: Gutenberg's header, the title page, the copyright page."""

import re
import string
from itertools import takewhile

from ..document import Block, Metadata
from ..text.fold import words
from ..text.isbn import isbn13
from ..text.markup import one_line, plain

OPENING_BLOCKS = 80
BLOCK_CHARACTERS = 1500
TITLE_PAGE_LINES = 12
LONGEST_TITLE = 120

_FIELDS = (
    "Title|Authors?|Language|Translator|Editor|Illustrator|Contributor|Annotator|Commentator"
    "|Release [Dd]ate|Posting [Dd]ate|Last [Uu]pdated|Credits|Edition|Character set encoding"
    "|Original publication|Author of introduction, etc."
)
_HEADER_FIELD = re.compile(rf"\b({_FIELDS}) ?: *(.+?)(?=\s+(?:{_FIELDS}) ?:|\s*\Z)", re.DOTALL)
_HEADER_END = re.compile(r"START OF (?:THE|THIS) PROJECT GUTENBERG")
_BY = r"(?:written )?by|par|von|por|di|door|автор:?|author:|作者[:：]?"
_BYLINE = re.compile(rf"(?:{_BY})(?:\s+|(?<=[:：])|$)(.*)", re.IGNORECASE)
_TITLE_BY = re.compile(r"(.+?),? (?:by|By|BY) (.+)")
_NOT_A_TITLE = re.compile(
    r"(?:chapter|part|book|section|chapitre|kapitel|cap[ií]tulo|capitolo|глава|часть)\s+\S+.*"
    r"|(?:table of )?contents|preface|foreword|introduction|prologue|abstract|содержание|оглавление"
    r"|предисловие|пролог|inhalt|table des matières|índice|目[录錄次]|第.{1,6}[章回卷部].*"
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
_ISBN = re.compile(r"ISBN(?:[- ]?1[03])?[^\d\n]{0,20}(\d(?:[-‐–\s]?\d){8,12}(?:[-‐–\s]?[Xx])?)")
_SMALL_WORD = re.compile(r"(?<=[^:.] )(?:A|An|And|At|By|For|In|Of|On|Or|The|To|With)(?= )")


class Opening:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.texts = [plain(block.text[:BLOCK_CHARACTERS]) for block in blocks[:OPENING_BLOCKS]]
        ends = (n + 1 for n, text in enumerate(self.texts) if _HEADER_END.search(text))
        self.header_blocks = next(ends, 0)

    def mentions(self, name: str) -> bool:
        return set(words(name)) <= set(words(" ".join(self.texts)))

    def begins_with(self, title: str) -> bool:
        return any(words(line) == words(title) for line in self._title_lines()[:1])

    def gutenberg_header(self) -> Metadata:
        stated: dict[str, str] = {}
        for text in self.texts[: self.header_blocks]:
            for name, value in _HEADER_FIELD.findall(text):
                stated.setdefault(name.removesuffix("s"), value)
        return Metadata(
            title=stated.get("Title"),
            authors=stated.get("Author", "").splitlines(),
            language=stated.get("Language"),
        )

    def title_page(self) -> Metadata:
        found = _by_byline(self._title_lines()) or self._by_layout()
        found.title = found.title and _without_shouting(found.title)
        found.authors = [_without_shouting(name) for name in found.authors]
        numbers = _ISBN.findall("\n".join(self.texts))
        found.isbn = next(filter(None, map(isbn13, numbers)), None)
        return found

    def _title_lines(self) -> list[str]:
        """The short lines that come before any prose, chapter or table of contents."""
        texts = (text for text in self.texts[self.header_blocks :] if not _CREDIT.match(text))
        lines = (one_line(line) for text in texts for line in text.splitlines() if line.strip())
        return list(takewhile(_could_be_title, lines))[:TITLE_PAGE_LINES]

    def _by_layout(self) -> Metadata:
        """A title that stands alone at the top, perhaps with a name above or below it."""
        lines = self._title_lines()
        if not lines or self._is_one_of_several_headings(lines[0]):
            return Metadata()
        first, second = [*lines, ""][:2]
        if looks_like_name(second) and not looks_like_name(first):
            return Metadata(title=first, authors=[second])
        if second and looks_like_name(first) and not first.isascii():
            return Metadata(title=second, authors=[first])
        is_sentence = first[-1] in ".,:;!?。" and not first.isupper()
        return Metadata(title=None if is_sentence else first)

    def _is_one_of_several_headings(self, line: str) -> bool:
        for block, text in zip(self.blocks, self.texts, strict=False):
            if one_line(text) == line and block.kind == "heading":
                peers = (b for b in self.blocks if b.kind == "heading" and b.level == block.level)
                return any(peer is not block for peer in peers)
        return False


def looks_like_name(text: str, least_words: int = 2) -> bool:
    parts = [part for part in text.split() if part not in _NAME_PARTICLES]
    capitalised = all(part[0].isalpha() and not part[0].islower() for part in parts)
    return least_words <= len(parts) <= 6 and capitalised and not _NO_NAME.search(text)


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


def _without_shouting(text: str) -> str:
    if not text.isupper() or " " not in text:
        return text
    capitalised = re.sub(r"(?<=[.-])\w", lambda letter: letter[0].upper(), string.capwords(text))
    return _SMALL_WORD.sub(lambda word: word[0].lower(), capitalised).rstrip(".,")
