"""Make headings of the titles inside a chapter that are only typed as such."""

from collections import Counter

from ...book import Chapter
from ...document import Block
from ...language.labels import label_of, may_be_labelled
from ...language.numerals import BARE_NUMBER
from ...language.titles import matter_of
from ...text.fold import words
from ...text.markdown_writer import DEEPEST_HEADING
from ..chapters.assembly import as_heading
from ..chapters.unnumbered import is_all_bold
from .dialogues import LONGEST_SCENE_TITLE
from .sections import scene_in

_LONGEST_TITLE = 80  # characters
_LONGEST_SMALL_WORD = 4  # that a title leaves without a capital
_LEAST_LINES = 3
_LEAST_POEMS = 3
_SHARE_OF_VERSE = 0.6  # in a chapter of poems
_MOST_REPEATS = 3  # of a poem's title; a line that comes more often is a refrain
# A title's level is this much below the deepest heading before it.
_LEVEL_OF_UNIT = {"act": 1, "canto": 1, "psalm": 1, "article": 1, "scene": 2, "section": 2}


def promote_typed_titles(chapter: Chapter) -> None:
    """Scenes, articles, prefaces, the targets of the contents, and the titles of poems."""
    blocks = chapter.blocks
    lines = [
        place
        for place, block in enumerate(blocks[:-1])
        if 0 < len(block.text) < LONGEST_SCENE_TITLE and block.kind in ("paragraph", "verse")
        if block.kind == "paragraph" or _is_scene_and_place(block.text)
        if not block.speaker and not block.text[0].islower() and block.text[0].isalnum()
    ]
    levels = {place: level for place in lines if (level := _level(place, blocks, chapter.kind))}
    levels = _poem_titles(blocks, lines) | levels
    base = 1
    for place, block in enumerate(blocks if levels else ()):
        if place in levels:
            is_matter = matter_of(block.text) is not None and chapter.kind == "front"
            level = 2 if is_matter else min(DEEPEST_HEADING, base + levels[place])
            blocks[place] = as_heading(block, level)
        elif block.kind == "heading" and not _is_scene_or_article(block):
            base = block.level


def _is_scene_and_place(text: str) -> bool:
    """`Scene II.` with `A street.` on the next line."""
    label = label_of(text) if text.count("\n") == 1 and may_be_labelled(text) else None
    return label is not None and label.unit == "scene"


def _is_scene_or_article(heading: Block) -> bool:
    """Typed titles stand beside such a subheading, and not under it."""
    label = label_of(heading.text) if heading.level > 1 else None
    return label is not None and label.unit in ("scene", "article")


def _level(place: int, blocks: list[Block], chapter_kind: str) -> int | None:
    block, text = blocks[place], blocks[place].text
    if block.entries and words(block.entries[-1].title) == words(text):
        return 1
    label = label_of(text) if may_be_labelled(text) else None
    if label and label.unit in _LEVEL_OF_UNIT and chapter_kind == "body":
        is_titled = not label.rest or text.split()[0].isupper() or not text.endswith(".")
        is_title = scene_in(label) or (is_titled and len(text) < _LONGEST_TITLE)
        following = label_of(blocks[place + 1].text[:_LONGEST_TITLE])
        is_listed = following is not None and following.series == label.series
        is_sentence = label.rest[:1].islower()
        return _LEVEL_OF_UNIT[label.unit] if is_title and not (is_listed or is_sentence) else None
    if len(text) >= _LONGEST_TITLE or not (chapter_kind == "front" or text.isupper()):
        return None
    matter = matter_of(text)
    if matter and matter.name in ("contents", "cast"):
        return 1
    has_text = len(blocks[place + 1].text) > LONGEST_SCENE_TITLE
    return 1 if matter and has_text and matter.name != "note" else None


def _poem_titles(blocks: list[Block], lines: list[int]) -> dict[int, int]:
    """Numbers, and lines set as titles, that have verse under them; with their levels."""
    counts = Counter(blocks[place].text for place in lines)
    levels: dict[int, int] = {}
    first_lines: dict[int, int] = {}
    for place in reversed(lines):
        block = blocks[place]
        under = place + 1 + (blocks[place + 1].kind == "rule" and place + 2 < len(blocks))
        if len(block.text) >= _LONGEST_TITLE or block.text[-1] in ",;:":
            continue
        is_number = BARE_NUMBER.fullmatch(block.text)
        is_marked = block.text.isupper() or is_all_bold(block)
        is_name = counts[block.text] <= _MOST_REPEATS and not block.text[0].isdigit()
        if is_name and blocks[under].kind == "verse" and _is_title_case(block.text):
            levels[place] = 2
            if blocks[under].text.lower().startswith(block.text.lower()):
                first_lines[place] = 2
        elif is_number or (is_name and is_marked):
            if under in levels:
                levels[place] = 2 if is_number else 1
            elif under == place + 1 and _starts_verse(blocks, under):
                levels[place] = 2
    # One such line may be anything, unless the poem starts with the same words.
    return levels if len(levels) >= _LEAST_POEMS and _is_mostly_verse(blocks) else first_lines


def _is_title_case(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > _LONGEST_SMALL_WORD]
    return text[-1].isalpha() and len(long_words) > 0 and all(w[0].isupper() for w in long_words)


def _starts_verse(blocks: list[Block], place: int) -> bool:
    """Some files have a paragraph for each line."""
    if blocks[place].speaker:
        return False
    return blocks[place].kind == "verse" or all(
        map(_may_be_verse, blocks[place : place + _LEAST_LINES])
    )


def _may_be_verse(block: Block) -> bool:
    is_line = block.kind == "paragraph" and len(block.text) < _LONGEST_TITLE
    return (is_line or block.kind == "verse") and not block.speaker


def _is_mostly_verse(blocks: list[Block]) -> bool:
    verse = sum(len(block.text) for block in blocks if _may_be_verse(block))
    return verse > _SHARE_OF_VERSE * sum(len(block.text) for block in blocks)
