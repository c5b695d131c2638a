"""Find the paragraphs, verse and headings that plain text shows only by its layout."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median_low

from ..document import Block, Mark, Style
from ..editing import Edit, apply_edits, collapse_spaces, join_blocks, slice_block, with_marks
from ..language import roman, words_of_any_language
from ..language.scripts import HAN_AND_KANA_TEXT
from .asides import ASIDE, with_asides_after_paragraphs
from .text_lines import Line, Unwrapper, is_finished, lines_of, single_spaced

_LETTER_HEAD = re.compile(rf"\d(?:{'|'.join(words_of_any_language('ordinal_suffixes'))})\b|[,;:]$")
_UNDERLINE = re.compile(r"={3,}|-{3,}|\*{3,}|~{3,}")
_ASIDE_WORD = "|".join(words_of_any_language("typed_aside_words"))
_ASIDE = re.compile(rf" ?\[(?:{_ASIDE_WORD})\b(?P<text>[^\[\]]*)\]")
_ORNAMENT = re.compile(r"[-*=_~#•·—\s]{3,}")
_UNDERSCORED = re.compile(r"_(?<!__)(?=[^\s_])([^_]{1,2000})(?<=\S)_(?!_)")
# In Project Gutenberg's forms.
_PRINTED_PAGE = re.compile(rf"\[(?:Pg|Page|p\.) ?(\d+|{roman.PATTERN.lower()})\]")
_MOST_TITLES_IN_A_ROW = 6
_MOST_SCENE_BREAKS = 100  # a gap that is used more often must mostly have titles after it
_LEAST_TITLED_SHARE = 0.25
# In characters:
_LONGEST_VERSE = 80
_LONGEST_HAN_VERSE = 26
_LONGEST_HEADING = 120
_LONGEST_MINOR_WORD = 3  # which a title leaves in lower case
_UNDERLINE_SLACK = 2


def text_blocks(text: str) -> list[Block]:
    return blocks_of_lines(lines_of(text))


def blocks_of_lines(lines: list[Line]) -> list[Block]:
    lines = single_spaced(lines)
    unwrapper = Unwrapper(lines)
    starts = [place for place, line in enumerate(lines) if line.gap or not place]
    groups = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    unwrapped = [list(unwrapper.unwrap(group)) for group in groups]
    titles = _titles(unwrapped, [group[0].gap for group in groups])
    underlines = "*=-~" if any(_underline(group) == "*" for group in groups) else "=-~"
    blocks: list[Block] = []
    title_gap = 0
    for place, (group, parts) in enumerate(zip(groups, unwrapped, strict=True)):
        gap = group[0].gap
        if underline := _underline(group):
            title = Block(group[0].text, marks=group[0].marks)
            blocks.append(_heading([title], underlines.index(underline) + 1))
        elif place in titles:
            is_subtitle = bool(blocks) and blocks[-1].kind == "heading" and gap < title_gap
            title_gap = title_gap if is_subtitle else gap
            blocks.append(_heading(parts, 2 if is_subtitle else 1))
        else:
            for block in _verses_and_paragraphs(parts):
                blocks += _split_off_asides(_read_typed_markup(block))
    return with_asides_after_paragraphs(blocks)


def _underline(group: list[Line]) -> str | None:
    """The character that underlines a heading. A row of stars may as well end a scene."""
    if len(group) != 2 or not _UNDERLINE.fullmatch(group[1].text):
        return None
    title, rule = group
    is_plain_rule = rule.text[0] in "=-" and not rule.indent  # an indented one closes a table
    fits = is_plain_rule or abs(title.width - rule.width) <= _UNDERLINE_SLACK
    is_title = len(title.text) < _LONGEST_VERSE and not _ORNAMENT.fullmatch(title.text)
    return rule.text[0] if fits and is_title else None


def _titles(groups: list[list[Block]], gaps: list[int]) -> set[int]:
    """The places of the groups that are headings by the space above them.

    Converters also leave wide gaps between the items of a list and the rows of a table.
    """
    usual_gap = median_low(gaps[1:] or [1])
    set_off = {at for at, parts in enumerate(groups) if _is_set_off(parts, gaps[at] - usual_gap)}
    uses, titled = Counter(gaps), Counter(gaps[at] for at in set_off)
    idle_gaps = {
        gap
        for gap, count in uses.items()
        if count > _MOST_SCENE_BREAKS and titled[gap] < _LEAST_TITLED_SHARE * count
    }
    titles: set[int] = set()
    for (gap, is_set_off), group in groupby(range(len(gaps)), lambda at: (gaps[at], at in set_off)):
        run = list(group)
        if is_set_off and len(run) <= _MOST_TITLES_IN_A_ROW:
            titles.update(at for at in run if gap not in idle_gaps or groups[at][0].text.isupper())
    return titles


def _is_set_off(parts: list[Block], extra_gap: int) -> bool:
    """Whether a few words have the space before them that a heading has."""
    if extra_gap < 1 or len(parts) > 2:
        return False
    text = " ".join(part.text for part in parts)
    if len(text) > _LONGEST_HEADING or text[0] in "[(*":
        return False
    words = [word for word in text.split() if len(word) > _LONGEST_MINOR_WORD]
    titled = all(not word[0].islower() for word in words) and not HAN_AND_KANA_TEXT.search(text)
    is_title = text[0].isalnum() and not text[0].islower() and (titled or text[-1].isalnum())
    return text.isupper() or (extra_gap > 1 and is_title and not _LETTER_HEAD.search(text))


def _heading(parts: list[Block], level: int) -> Block:
    return replace(_read_typed_markup(join_blocks(parts)), kind="heading", level=level, styles=())


def _verses_and_paragraphs(parts: list[Block]) -> Iterator[Block]:
    """Short lines stay together as verse, unless they are whole sentences amid prose."""
    for is_short, group in groupby(parts, _is_short):
        run = list(group)
        is_dialogue = len(run) < len(parts) and all(is_finished(line.text) for line in run)
        if is_short and len(run) > 1 and not is_dialogue:
            yield replace(join_blocks(run, "\n"), kind="verse")
        else:
            yield from run


def _is_short(line: Block) -> bool:
    if len(line.text) >= _LONGEST_VERSE:
        return False
    return len(line.text) < _LONGEST_HAN_VERSE or not HAN_AND_KANA_TEXT.search(line.text)


def _read_typed_markup(block: Block) -> Block:
    """Read a row of ornaments as a rule, `_word_` as italics, and `[Pg 12]` as a page turn."""
    if _ORNAMENT.fullmatch(block.text) and not block.marks:
        return Block("", "rule")
    italics = [found.span() for found in _UNDERSCORED.finditer(block.text) if _is_italic(found)]
    if italics:
        block = replace(block, styles=tuple(Style(*span, "italic") for span in italics))
        underscores = [at for start, end in italics for at in (start, end - 1)]
        block = apply_edits(block, [Edit(at, at + 1) for at in underscores])
    if turns := list(_PRINTED_PAGE.finditer(block.text)):
        block = with_marks(block, [Mark(turn.end(), "page", turn[1]) for turn in turns])
        block = apply_edits(block, [Edit(*turn.span()) for turn in turns])
    is_tidy = not turns and "  " not in block.text and block.text.isprintable()
    return block if is_tidy else collapse_spaces(block)


def _is_italic(found: re.Match[str]) -> bool:
    """`_word_` is in italics, but `one_long_name` is not."""
    text, (start, end) = found.string, found.span()
    ends_in_word = text[end : end + 1].isalnum()
    return not (text[start - 1 : start].isalnum() and (ends_in_word or " " in found[1]))


def _split_off_asides(block: Block) -> list[Block]:
    """The block, and then each `[Sidenote: …]` or `[Illustration: …]` that was in it."""
    found = list(_ASIDE.finditer(block.text)) if "[" in block.text else []
    if not found:
        return [block]
    rest = collapse_spaces(apply_edits(block, [Edit(*each.span()) for each in found]))
    asides = [collapse_spaces(slice_block(block, *each.span())) for each in found if each["text"]]
    kept = [rest] if rest.text or rest.marks else []
    return kept + [replace(aside, marks=(), classes=frozenset([ASIDE])) for aside in asides]
