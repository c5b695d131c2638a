"""Structure: do the chapters and paragraphs look like a book's?"""

import re
from itertools import accumulate

from ...book import Chapter
from ...document import Document
from ...legacy import Block
from .finding import Fault, Finding

SHORT_WORK_TOKENS = 20_000  # a story or an essay needs no chapters
EMPTY_CHAPTER_CHARACTERS = 20  # besides its heading
LONGEST_PARAGRAPH_TOKENS = 5000
LEAST_DIVISIONS = 2
LONGEST_TITLE = 80

_CURE = "Build from an edition with a table of contents, or mark the headings in the source."
UNDIVIDED = Fault(
    "undivided-text",
    0.8,
    1.2,
    "{amount:.0%} of this long book has no chapter divisions, so citations cannot name the "
    "chapter. " + _CURE,
)
MISSED_CHAPTERS = Fault(
    "missed-chapters",
    0.2,
    1.0,
    "Lines such as “{example}” look like chapter headings but begin no chapter. " + _CURE,
)
EMPTY_CHAPTERS = Fault(
    "empty-chapters",
    0.4,
    1.0,
    "{amount:.0%} of the chapters have a heading and next to no text. " + _CURE,
)
LITTLE_BODY = Fault(
    "little-body",
    0.8,
    1.2,
    "{amount:.0%} of the text is labelled as front matter, back matter or notes. " + _CURE,
)
BROKEN_PARAGRAPHS = Fault(
    "broken-paragraphs",
    0.3,
    1.0,
    "{amount:.0%} of the paragraphs stop in mid-sentence. Quotations can still be checked; "
    "another format of the book may read better.",
    hard=False,
)

_CHAPTER_WORD = "Chapter|Chapitre|Kapitel|Cap[ií]tulo|Capitolo|Hoofdstuk|Rozdział|Глава"
_CHAPTER_LINE = (
    rf"(?:{_CHAPTER_WORD}|{_CHAPTER_WORD.upper()}) (?:\d+|[IVXLC]+)\b"
    r"|第[\d一二三四五六七八九十百]+[章回]"
)
# A heading has prose after it, where a line of a contents list has another such line.
_BREAK = re.compile(
    rf"\n\n(?:(?P<heading>(?:{_CHAPTER_LINE}).{{0,60}})(?=\n\n(?!{_CHAPTER_LINE}).{{150}})"
    r"|(?<=[a-zа-я,]\n\n)[a-zа-я])"
)


def structure(document: Document, chapters: list[Chapter], prose: str) -> Finding:
    tokens = sum(chapter.tokens for chapter in chapters)
    body = [chapter.tokens for chapter in chapters if chapter.kind == "body"]
    headingless = any(notice.code == "no-chapters" for notice in document.notices)
    is_one_run = tokens > LONGEST_PARAGRAPH_TOKENS * len(document.blocks)
    lost = headingless and (is_one_run or _shows_divisions(document))
    undivided = tokens if lost else max(chapter.tokens for chapter in chapters)
    is_long = tokens > SHORT_WORK_TOKENS
    breaks = _BREAK.findall(prose)
    missed = [heading for heading in breaks if heading]
    empty = sum(map(_is_empty, chapters))

    finding = Finding(metrics={"body_chapters": len(body)})
    finding.weigh(UNDIVIDED, undivided / tokens if is_long else 0)
    finding.weigh(
        MISSED_CHAPTERS,
        len(missed) / (len(missed) + len(body)) if len(missed) > 1 else 0,
        missed[0] if missed else "",
    )
    finding.weigh(EMPTY_CHAPTERS, empty / len(body) if empty > 3 else 0)
    finding.weigh(LITTLE_BODY, 1 - sum(body) / tokens if is_long else 0)
    broken = len(breaks) - len(missed)
    finding.weigh(BROKEN_PARAGRAPHS, min(1, broken / max(len(document.blocks), 20)))
    return finding


def _shows_divisions(document: Document) -> bool:
    """Whether the source has what look like titles, beyond those of its first and last pages."""
    ends = list(accumulate(len(block.text) for block in document.blocks))
    is_english = document.metadata.language == "en"
    titles = {
        block.text
        for block, end in zip(document.blocks, ends, strict=True)
        if 0.1 < end / ends[-1] < 0.95 and _looks_like_title(block, is_english)
    }
    labels = set(re.findall(_CHAPTER_LINE, document.crude_text))
    return max(len(titles), len(labels)) >= LEAST_DIVISIONS


def _looks_like_title(block: Block, is_english: bool) -> bool:
    text = block.text.strip("*")
    if block.kind == "heading" or block.entries:
        return True
    if block.kind != "paragraph" or len(text) > LONGEST_TITLE or not text[:1].isalnum():
        return False
    if is_english and any(word.islower() and len(word) > 4 for word in text.split()):
        return False
    return text[-1].isalnum() or text.isupper() or text.istitle()


def _is_empty(chapter: Chapter) -> bool:
    heading = len(chapter.text.partition("\n")[0]) if chapter.text.startswith("#") else 0
    rest = len(chapter.text) - heading
    return chapter.kind == "body" and rest < EMPTY_CHAPTER_CHARACTERS
