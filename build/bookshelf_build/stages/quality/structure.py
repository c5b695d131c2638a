"""Structure: do the chapters and paragraphs look like a book's?"""

from itertools import accumulate, pairwise

from ...book import Chapter
from ...document import Block, Document
from ...language.labels import label_of
from .finding import Fault, Finding

SHORT_WORK_BYTES = 85_000  # a story or an essay needs no chapters
LONGEST_PARAGRAPH_BYTES = 20_000
EMPTY_CHAPTER_CHARACTERS = 20  # besides its heading
CHANCE_EMPTY_CHAPTERS = 3
LEAST_DIVISIONS = 2
LEAST_BLOCKS_TO_JUDGE = 20
LONGEST_TITLE = 80
SHORTEST_PROSE = 150  # what follows a heading, where a contents list has another short line
LONGEST_SMALL_WORD = 4  # English titles give longer words a capital
INNER_PAGES = (0.1, 0.95)  # the part of a book that is clear of its title page and colophon

UNDIVIDED = Fault(
    "undivided-text",
    0.8,
    1.2,
    "{amount:.0%} of this long book has no chapter divisions, so citations cannot name the "
    "chapter.",
    "chapters",
)
MISSED_CHAPTERS = Fault(
    "missed-chapters",
    0.2,
    1.0,
    "Lines such as “{example}” look like chapter headings but begin no chapter.",
    "chapters",
)
EMPTY_CHAPTERS = Fault(
    "empty-chapters",
    0.4,
    1.0,
    "{amount:.0%} of the chapters have a heading and next to no text.",
    "chapters",
)
LITTLE_BODY = Fault(
    "little-body",
    0.8,
    1.2,
    "{amount:.0%} of the text is labelled as front matter, back matter or notes.",
    "chapters",
)
BROKEN_PARAGRAPHS = Fault(
    "broken-paragraphs",
    0.3,
    1.0,
    "{amount:.0%} of the paragraphs stop in mid-sentence.",
    "none",
    hard=False,
)


def structure(finding: Finding, document: Document, chapters: list[Chapter]) -> None:
    blocks = finding.prose.blocks
    # Bytes of UTF-8 measure Chinese and English alike, where characters do not.
    sizes = [len("".join(block.text for block in each.blocks).encode()) for each in chapters]
    body = [size for size, chapter in zip(sizes, chapters, strict=True) if chapter.kind == "body"]
    total = sum(sizes)
    is_long = total > SHORT_WORK_BYTES
    was_cut_blindly = any(notice.code == "no-chapters" for notice in document.notices)
    lost_divisions = was_cut_blindly and (
        total > LONGEST_PARAGRAPH_BYTES * len(blocks) or _shows_divisions(document, blocks)
    )
    in_body = (block for chapter in chapters if chapter.kind == "body" for block in chapter.blocks)
    missed = [block.text for block, after in pairwise(in_body) if _is_missed_heading(block, after)]
    empty = sum(map(_is_empty, chapters))
    broken = sum(_is_cut_sentence(block, after) for block, after in pairwise(blocks))

    finding.metrics["body_chapters"] = len(body)
    finding.weigh(UNDIVIDED, (total if lost_divisions else max(sizes)) / total if is_long else 0)
    missed_share = len(missed) / (len(missed) + len(body)) if len(missed) > 1 else 0
    finding.weigh(MISSED_CHAPTERS, missed_share, next(iter(missed), ""))
    finding.weigh(EMPTY_CHAPTERS, empty / len(body) if empty > CHANCE_EMPTY_CHAPTERS else 0)
    finding.weigh(LITTLE_BODY, 1 - sum(body) / total if is_long else 0)
    finding.weigh(BROKEN_PARAGRAPHS, broken / max(len(blocks), LEAST_BLOCKS_TO_JUDGE))


def _is_missed_heading(block: Block, after: Block) -> bool:
    return (
        len(block.text) <= LONGEST_TITLE
        and len(after.text) >= SHORTEST_PROSE
        and block.kind == "paragraph"
        and not block.sections
        and _names_chapter(block.text)
    )


def _names_chapter(line: str) -> bool:
    label = label_of(line) if line[:1].isalpha() and not line[0].islower() else None
    return bool(label and label.unit in ("chapter", "act", "canto"))


def _is_cut_sentence(block: Block, after: Block) -> bool:
    last = block.text[-1:]
    return (
        after.text[:1].islower() and after.kind == "paragraph" and (last.islower() or last == ",")
    )


def _shows_divisions(document: Document, blocks: list[Block]) -> bool:
    """Whether the source has what look like titles, beyond those of its first and last pages."""
    ends = list(accumulate(len(block.text) for block in blocks))
    first, last = (share * ends[-1] for share in INNER_PAGES)
    is_english = document.metadata.language == "en"
    titles = {
        block.text
        for block, end in zip(blocks, ends, strict=True)
        if first < end < last and _looks_like_title(block, is_english)
    }
    lines = {line.strip() for line in document.crude_text.splitlines() if len(line) < LONGEST_TITLE}
    return max(len(titles), sum(map(_names_chapter, lines))) >= LEAST_DIVISIONS


def _looks_like_title(block: Block, is_english: bool) -> bool:
    text = block.text
    if block.kind == "heading" or block.entries:
        return True
    if block.kind != "paragraph" or len(text) > LONGEST_TITLE or not text[:1].isalnum():
        return False
    if is_english and any(w.islower() and len(w) > LONGEST_SMALL_WORD for w in text.split()):
        return False
    return text[-1].isalnum() or text.isupper() or text.istitle()


def _is_empty(chapter: Chapter) -> bool:
    rest = chapter.blocks[1:] if chapter.blocks[0].kind == "heading" else chapter.blocks
    has_figure = any(block.kind == "figure" for block in rest)
    length = sum(len(block.text) for block in rest)
    return chapter.kind == "body" and length < EMPTY_CHAPTER_CHARACTERS and not has_figure
