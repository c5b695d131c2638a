"""Find the paragraphs, verse and headings that plain text shows only by its layout."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

from ..legacy import Block
from ..text.markup import LINE_BREAK, page_marker
from .walker.inline import BREAK, ITALIC, UNSPACED_TEXT, Run

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_WIDE = re.compile(UNSPACED_TEXT)
SENTENCE_END = re.compile(r"[.!?…:。！？][\"'”’»」』)_]*$")
_LETTER_HEAD = re.compile(r"\d(?:st|nd|rd|th)\b|[,;:]$")
_UNDERLINE = re.compile(r"={3,}|-{3,}|\*{3,}|~{3,}")
_ASIDE = re.compile(r" ?(\\\[(?:Illustration|Sidenote)\b[^\[\]]*\\\])")
_ORNAMENT = re.compile(r"[-*=_~#•·—\s]{3,}|\[Illustration\]")
_UNDERSCORED = re.compile(r"_(?<!__)(?=[^\s_])([^_]{1,2000})(?<=\S)_(?!_)")
_PRINTED_PAGE = re.compile(r"\[(?:Pg|Page|p\.) ?(\d+|[ivxlc]+|\?)\]")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-\n([^\W\d_]+)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_WIDEST_WRAP = 140
_NARROWEST_PROSE = 50
_LONGEST_VERSE = 80
_LONGEST_HEADING = 120


class _Line(NamedTuple):
    text: str
    indent: int
    width: int  # in columns, with the indent
    gap: int  # empty lines before it


def text_blocks(text: str) -> list[Block]:
    lines = _single_spaced(_lines(text))
    wrap = _wrap_width(lines)
    groups = list(_groups(lines))
    usual_gap = median_low([group[0].gap for group in groups[1:]] or [1])
    margin = min((line.indent for line in lines), default=0)
    unwrapped = [list(_unwrap(group, wrap, margin)) for group in groups]
    hyphens = _Hyphens(text, [line for group in unwrapped for line in group if "-\n" in line])
    blocks: list[Block] = []
    title_gap = 0
    underlines = "*=-~" if any(_underline(group) == "*" for group in groups) else "=-~"
    for group, long_lines in zip(groups, unwrapped, strict=True):
        texts, gap = [hyphens.mend(line) for line in long_lines], group[0].gap
        if underline := _underline(group):
            blocks += _blocks([group[0].text], level=underlines.index(underline) + 1)
        elif _is_set_off(texts, gap - usual_gap):
            is_subtitle = bool(blocks) and blocks[-1].kind == "heading" and gap < title_gap
            title_gap = title_gap if is_subtitle else gap
            blocks += _blocks([" ".join(texts)], level=2 if is_subtitle else 1)
        else:
            blocks += [block for run in _verses_and_paragraphs(texts) for block in _blocks(run)]
    has_asides = "[Illustration" in text or "[Sidenote" in text
    return _with_asides_after(blocks) if has_asides else blocks


def _underline(group: list[_Line]) -> str | None:
    """The character that underlines a heading. A row of stars may as well end a scene."""
    if len(group) != 2 or not _UNDERLINE.fullmatch(group[1].text):
        return None
    title, rule = group
    fits = rule.text[0] in "=-" or abs(title.width - rule.width) < 3
    return rule.text[0] if fits and len(title.text) < _LONGEST_VERSE else None


def _with_asides_after(blocks: list[Block]) -> list[Block]:
    """A caption or side note waits for the end of the paragraph that it interrupts."""
    kept: list[Block] = []
    waiting: list[Block] = []
    for block in blocks:
        if _ASIDE.fullmatch(block.text):
            waiting.append(block)
            continue
        if waiting and kept and _is_cut(kept[-1], block):
            block.text = f"{kept.pop().text} {block.text}"
        else:
            kept += waiting
            waiting = []
        if block.kind == "paragraph" and (asides := _ASIDE.findall(block.text)):
            waiting += map(Block, asides)
            block.text = _ASIDE.sub("", block.text).strip()
        kept += [block] if block.text else []
    return kept + waiting


def _is_cut(before: Block, after: Block) -> bool:
    is_prose = before.kind == after.kind == "paragraph"
    return is_prose and after.text[0].islower() and not SENTENCE_END.search(before.text[-9:])


def _lines(text: str) -> list[_Line]:
    lines, gap = [], 0
    for raw in _CONTROL.sub("", text.replace("\r\r\n", "\n")).expandtabs().splitlines():
        line = raw.strip()
        if not line:
            gap += 1
            continue
        margin = raw[: len(raw) - len(raw.lstrip())]
        indent = len(margin) + margin.count("\u3000")
        wide = 0 if line.isascii() else len(_WIDE.findall(line))
        lines.append(_Line(line, indent, indent + len(line) + wide, gap))
        gap = 0
    return lines


def _single_spaced(lines: list[_Line]) -> list[_Line]:
    """Some programs put an empty line after every line, even inside a paragraph."""
    spaced = sum(line.gap > 0 for line in lines) > 0.95 * len(lines)
    unfinished = sum(not SENTENCE_END.search(line.text) for line in lines) if spaced else 0
    wider_gaps = sum(line.gap > 1 for line in lines)
    if unfinished > len(lines) / 2 and wider_gaps > len(lines) / 50 and _wrap_width(lines):
        return [line._replace(gap=line.gap // 2) for line in lines]
    return lines


def _wrap_width(lines: list[_Line]) -> int | None:
    """The column at which lines were broken, or None if each line is a paragraph."""
    widths = sorted(line.width for line in lines)
    width = widths[len(widths) * 9 // 10] if widths else 0
    return width if width <= _WIDEST_WRAP else None


def _groups(lines: list[_Line]) -> Iterator[list[_Line]]:
    starts = [place for place, line in enumerate(lines) if line.gap or not place]
    for start, end in pairwise([*starts, len(lines)]):
        yield lines[start:end]


def _unwrap(group: list[_Line], wrap: int | None, margin: int) -> Iterator[str]:
    """The lines that the writer meant, with a line end left wherever one was wrapped."""
    is_verse = _is_verse(group, wrap, margin)
    pieces = [group[0].text]
    for line, following in pairwise(group):
        if is_verse or not _runs_on(line, following, wrap):
            yield "\n".join(pieces)
            pieces = []
        pieces.append(following.text)
    yield "\n".join(pieces)


def _is_verse(group: list[_Line], wrap: int | None, margin: int) -> bool:
    capitals = sum(line.text.lstrip("\"'“‘«(_")[:1].isupper() for line in group)
    # A book of poems has no prose to show a wrap width, so its own lines look full.
    is_narrow = wrap is not None and wrap < _NARROWEST_PROSE
    is_inset = is_narrow and all(line.indent > margin for line in group)
    return is_inset or capitals > max(2, 0.85 * len(group))


def _runs_on(line: _Line, following: _Line, wrap: int | None) -> bool:
    mid_sentence = following.text[0].islower()
    if wrap is None:
        return mid_sentence and line.width > 50 and not SENTENCE_END.search(line.text)
    if following.indent > line.indent and not mid_sentence:
        return False
    next_word = 2 if _WIDE.match(following.text) else len(following.text.partition(" ")[0])
    room = wrap - line.width - next_word
    if mid_sentence:
        return room < wrap * 0.4 or line.text.endswith("-")
    return room < wrap * (0.1 if SENTENCE_END.search(line.text) else 0.25)


def _verses_and_paragraphs(texts: list[str]) -> Iterator[list[str]]:
    """Short lines stay together as verse, unless they are whole sentences amid prose."""
    for is_short, group in groupby(texts, _is_short):
        run = list(group)
        is_dialogue = len(run) < len(texts) and all(map(SENTENCE_END.search, run))
        yield from [run] if is_short and not is_dialogue else ([text] for text in run)


def _is_short(text: str) -> bool:
    return len(text) < (_LONGEST_VERSE // 3 if _WIDE.search(text[:8]) else _LONGEST_VERSE)


def _is_set_off(texts: list[str], extra_gap: int) -> bool:
    """Whether a few words have the space before them that a heading has."""
    text = " ".join(texts)
    if extra_gap < 1 or len(texts) > 2 or len(text) > _LONGEST_HEADING or text[0] in "[(*":
        return False
    words = [word for word in text.split() if len(word) > 3]
    titled = all(not word[0].islower() for word in words) and not _WIDE.search(text)
    is_title = text[0].isalnum() and not text[0].islower() and (titled or text[-1].isalnum())
    return text.isupper() or (extra_gap > 1 and is_title and not _LETTER_HEAD.search(text))


def _blocks(texts: list[str], level: int = 0) -> list[Block]:
    text = BREAK.join(texts)
    if _ORNAMENT.fullmatch(text):
        return [] if text[0] == "[" else [Block("---", "rule")]
    if "_" in text:
        text = _UNDERSCORED.sub(lambda found: _italic(found, plain=level > 0), text)
    run = Run()
    for place, piece in enumerate(_PRINTED_PAGE.split(text)):
        if place % 2:
            run.page(page_marker(piece))
        elif BREAK in piece or ITALIC[0] in piece:
            run.mark(piece)
        else:
            run.pieces.append(piece)
    return [
        Block(
            LINE_BREAK.join(lines),
            "heading" if level else "verse" if lines[1:] else "paragraph",
            level,
        )
        for lines in run.take()
    ]


def _italic(found: re.Match[str], plain: bool) -> str:
    """`_word_` is in italics, but `one_long_name` is not."""
    before, after = (
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    if before.isalnum() and (after.isalnum() or " " in found[1]):
        return found[0]
    return found[1] if plain else ITALIC[0] + found[1] + ITALIC[1]


class _Hyphens:
    """Tells `enter-/tainment` from `well-/known` by how the rest of the book spells them."""

    def __init__(self, text: str, broken_lines: list[str]) -> None:
        broken = [pair for line in broken_lines for pair in _BROKEN_WORD.findall(line.lower())]
        self._words = Counter(_WORD.findall(text.lower())) if broken else Counter()
        votes = [self._evidence(*pair) for pair in broken]
        self._usually_joined = sum(vote > 0 for vote in votes) > max(
            5, 2 * sum(v < 0 for v in votes)
        )

    def mend(self, line: str) -> str:
        if "-\n" in line:
            line = re.sub(
                r"(?<=\S-)\n", "", _BROKEN_WORD.sub(self._word, line).replace(" --\n", " -- ")
            )
        return line.replace("—\n", "—") if " —\n" not in line else line

    def _evidence(self, head: str, tail: str) -> int:
        return self._words[head + tail] - self._words[f"{head}-{tail}"]

    def _word(self, found: re.Match[str]) -> str:
        head, tail = found.groups()
        evidence = self._evidence(head.lower(), tail.lower())
        joined = evidence > 0 or (evidence == 0 and self._usually_joined and tail[0].islower())
        return head + tail if joined else f"{head}-{tail}"
