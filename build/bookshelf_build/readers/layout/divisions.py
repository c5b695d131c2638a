"""Tell the parts, appendices and indexes that the outline does not name as such."""

import re
from itertools import pairwise

from ...document import Block
from ...language import words_of_any_language
from ...language.labels import joined_title, label_of
from ...language.titles import role_of_title

_WORDED_LABEL = re.compile(r"[^\W\d]{2,} ([A-Z]|[IVX]+|\d+)\b|[附付][录錄録] ?(\w)")
_CHAPTER_NUMBER = re.compile(r"(?:\w+ )?\d+\.?(?: |$)")
_INDEX = re.compile("|".join(words_of_any_language("index_words")), re.IGNORECASE)
_PAGE_REFERENCE = re.compile(r"(?:,|\.\.\.) \d+")
_INDEX_SAMPLE = 40  # blocks
_LONGEST_INDEX_ENTRY = 60


def name_divisions(blocks: list[Block]) -> None:
    places = [n for n, block in enumerate(blocks) if block.entries and block.kind == "heading"]
    for start, end in pairwise([*places, len(blocks)]):
        block = blocks[start]
        _add_printed_label(block)
        title, depth = block.entries[-1]
        if depth == 1 and _INDEX.search(title) and _is_index(blocks[start + 1 : end]):
            block.role = "back"
    for block in _lettered_appendices([blocks[place] for place in places]):
        _retitle(block, block.text)
        block.role = "back"


def _retitle(block: Block, title: str) -> None:
    *outer, entry = block.entries
    block.entries = (*outer, entry._replace(title=title))


def _add_printed_label(block: Block) -> None:
    """An outline often has "Tides" or "B Tides" for the page's "Appendix B"."""
    heading, name = block.text, block.entries[-1].title
    label = _WORDED_LABEL.match(heading)
    if label and _is_part_or_appendix(label[0]) and not _is_part_or_appendix(name):
        if not heading[label.end() :].lstrip(" .:").startswith(name):
            name = re.sub(rf"^{label[1] or label[2]}\.? ", "", name)
        _retitle(block, joined_title(label[0], name))


def _is_part_or_appendix(title: str) -> bool:
    label = label_of(title)
    return label.rank == "part" if label else role_of_title(title) == "back"


def _is_index(blocks: list[Block]) -> bool:
    text = "\n".join(block.text for block in blocks[:_INDEX_SAMPLE])
    return len(_PAGE_REFERENCE.findall(text)) * _LONGEST_INDEX_ENTRY > len(text)


def _lettered_appendices(listed: list[Block]) -> list[Block]:
    """Those that count A, B, C beside the numbered chapters, and after the last of them."""
    lettered: list[Block] = []
    chapter_depth, has_sections = 0, False
    for block in listed:
        title, depth = block.text, block.entries[-1].depth
        letter = chr(ord("A") + len(lettered))
        if _CHAPTER_NUMBER.match(title):
            lettered, chapter_depth, has_sections = [], depth, False
        elif depth <= chapter_depth and title.startswith((f"{letter} ", f"{letter}. ")):
            lettered.append(block)
        has_sections = has_sections or title.startswith("A.1")
    return lettered if len(lettered) > 1 or has_sections else []  # a lone "A" may be the article
