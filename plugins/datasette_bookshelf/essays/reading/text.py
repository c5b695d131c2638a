"""Plain text and Markdown, read in place.

A check of these gives the line and the offsets of each quotation in the text as it was typed, which
no reader of books keeps. So markup is not parsed away here, but overwritten with spaces.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bookshelf_build.language.sentences import ends_sentence

from ..manuscript import Call, Landmark, Manuscript, Paragraph, ParagraphKind
from ..marks import with_double_marks

# A longer line was not wrapped, so it ends where its paragraph does.
LONGEST_WRAPPED_LINE = 110
SHORTEST_WRAPPED_LINE = 60
LEAST_INDENT = 2
TAB_WIDTH = 4

_QUOTATION_TAGS = {"<q>": "“", "<blockquote>": "“", "</q>": "”", "</blockquote>": "”"}
_TAG_OR_ENTITY = re.compile(rf"{'|'.join(_QUOTATION_TAGS)}|&#?\w+;")
_LINK = re.compile(r"\[([^\[\]\n]*)\]\((?=[^\s()]{0,99}[/#.])[^\s()]*+(?: \"[^\"\n]*\")?\)")
_FRONT_MATTER = re.compile(
    r"\A---\s*\n\w[\w-]*:.*\n(?:(?:\w[\w-]*:.*|[ \t#-].*)?\n){0,60}?(?:---|\.\.\.)"
)
_BIB_FILE = re.compile(r"[^\s\"'\[\],:]+\.bib\b")
# A fence that is never closed hides nothing. A row of tildes is as often a break between scenes or
# the rule under a heading, so it is a fence only after an empty line and right beside its code.
_FENCED_CODE = re.compile(
    r"^(?P<fence>`{3,}+)[^`\n]*\n(?:(?!(?P=fence)).*\n)*+(?P=fence)"
    r"|(?:\A|^ ?\n)~~~.*\n(?! ?\n)(?:(?!(?: ?\n)?~~~).*\n)*+~~~",
    re.MULTILINE,
)
_NOT_PROSE = re.compile(
    r"<\w+(?: [\w-]+=\"[^\"\n]*\")+ ?/?>"  # a tag with attributes
    r"|^\[[^^\]\n]+\]: (?=\S*[/#.]\w)\S+ \".*"  # a link's target and title
    r"|\{[#.][^{}\n]*\}$|^:::.*"  # Pandoc's attributes and divisions
    r"|<!--(?s:(?!<!--).){0,5000}?-->"  # a comment
    r"|\\$",  # a line break
    re.MULTILINE,
)
# Pandoc's division of a class such as "epigraph". One that never closes runs to the end.
_QUOTING_DIVISION = re.compile(
    r"^:::.*\b(?:epigraph|quote|blockquote|quotation|extract)\b.*(?:\n(?!:::).*)*+",
    re.MULTILINE | re.IGNORECASE,
)
# As in TeX's `single marks'. The next backtick does not close it, as it would close code.
_OPENING_BACKTICK = re.compile(
    r"(?<![^\s(\[—])`(?=\w[^`]{0,2000}'(?!\w))(?![^`]{0,2000}[^\s(\[—]`)"
)
_CODE_SPAN = re.compile(r"`[^`\n]+`")
_NOTE = re.compile(r"\[\^(?P<label>[^\]\s]{1,60})\]")
_CITED_ENDING = re.compile(r"[.!?] \([^()]*\d[^()]*\)\s*\Z")
_INLINE_NOTE = re.compile(r"\^\[((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_LINE = re.compile(
    r"^(?P<indent>[^\S\n]*)(?:(?P<quoted>(?:(?:[-*+]|\d+\.) +)?>(?:[^\S\n]|>)*)"
    r"|(?P<heading>#+ )|(?P<note>\[\^[^\]\s]{1,60}\]:)"
    r"|(?P<item>[-*+•] |(?P<number>\d{1,3})[.)][ \t]|(?=\[\d{1,3}\] |[¹²³⁴-⁹]))"
    r"|(?P<row>\|))?(?P<words>.*)",
    re.MULTILINE,
)


@dataclass
class _Lines:
    """The lines of one paragraph."""

    lines: list[re.Match[str]]
    kind: ParagraphKind
    is_introduced: bool  # the line before it ends in a colon or a comma


def read_text(text: str) -> Manuscript:
    manuscript = Manuscript(text)
    prose = text.replace("\r\n", " \n").replace("\r", "\n")
    starts = [0, *(found.end() for found in re.finditer("\n", prose))]
    manuscript.landmarks = [Landmark(at, n, f"line {n}") for n, at in enumerate(starts, 1)]
    if front_matter := _FRONT_MATTER.match(prose):
        manuscript.bib_files = _BIB_FILE.findall(front_matter[0])
        prose = _spaces(front_matter) + prose[front_matter.end() :]
    groups = list(_grouped(_without_markup(prose)))
    quoting = [division.span() for division in _QUOTING_DIVISION.finditer(prose)]
    usual_indent = _usual_indent(groups)
    note = None
    for group in groups:
        first = group.lines[0]
        if first["note"]:
            note = first["note"][2:-2]
        elif not _indent(first):
            note = None
        kind = group.kind
        if kind == "prose" and any(start < first.start() < end for start, end in quoting):
            kind = "quotation"
        elif kind == "prose" and note is None and _is_set_off(group, usual_indent):
            kind = "indented"
        _add_paragraph(manuscript, group, kind, note)
    manuscript.calls.sort()
    return manuscript


def _without_markup(text: str) -> str:
    text = _LINK.sub(lambda link: f" {link[1]}".ljust(len(link[0])), text)
    text = _NOT_PROSE.sub(_spaces, _FENCED_CODE.sub(_spaces, text))
    text = _OPENING_BACKTICK.sub("‘", with_double_marks(_TAG_OR_ENTITY.sub(_as_mark, text)))
    # Code may stand inside a quotation, but its own quotation marks open none.
    return _CODE_SPAN.sub(lambda code: re.sub("[\"'“”‘’]", " ", code[0]), text)


def _grouped(prose: str) -> Iterator[_Lines]:
    group: _Lines | None = None
    for line in _LINE.finditer(prose):
        if not line[0].strip():
            continue
        if group and _carries_on(group, line):
            group.lines.append(line)
            continue
        if group:
            yield group
        is_introduced = bool(group and _ending(group.lines[-1]) in (":", "：", ","))
        group = _Lines([line], _kind(line), is_introduced)
    if group:
        yield group


def _kind(line: re.Match[str]) -> ParagraphKind:
    if line["quoted"]:
        return "quotation"
    if line["heading"]:
        return "heading"
    return "item" if line["item"] is not None else "row" if line["row"] else "prose"


def _carries_on(group: _Lines, line: re.Match[str]) -> bool:
    last = group.lines[-1]
    if last.end() + 1 != line.start() or group.kind in ("heading", "row"):
        return False
    if line["quoted"] or group.kind == "quotation":
        return group.kind == "quotation" and _kind(line) in ("quotation", "prose")
    # A year or a dash may start a wrapped line, but only after a line that is full.
    is_full = len(last[0]) >= SHORTEST_WRAPPED_LINE and not ends_sentence(last[0])
    if line["note"] or line["heading"] or line["row"]:
        return False
    if line["item"] is not None:
        return is_full and group.kind != "item" and _ending(last) != ":"
    has_ended = ends_sentence(last[0]) or _ending(last) in (":", "：")
    if len(last[0]) > LONGEST_WRAPPED_LINE and has_ended:
        return False
    may_be_block = group.is_introduced or _indent(line) >= LEAST_INDENT
    if may_be_block and _CITED_ENDING.search(last[0][-LONGEST_WRAPPED_LINE:]):
        return False
    indent, least = _indent(line), min(_indent(group.lines[0]), _indent(last))
    is_block = least >= LEAST_INDENT and (group.is_introduced or len(group.lines) > 1)
    if is_block and not (_ending(last) == ":" and least * 2 <= indent):
        # Its first line may be the indented one of an ordinary paragraph, or of the block.
        is_second_line = len(group.lines) == 1 and is_full and _ending(last) not in (")", "]")
        return indent >= least or is_second_line or (indent >= LEAST_INDENT and not has_ended)
    if indent > _indent(last) and group.kind == "prose":
        # Only a hanging indent, as in a list of works, carries on.
        return len(group.lines) == 1 and is_full and _ending(last) not in (":", ",")
    return not (_ending(last) == ":" and not is_full and line["words"][:1].isupper())


def _usual_indent(groups: list[_Lines]) -> int:
    """That of the first line of an ordinary paragraph."""
    ordinary = [each for each in groups if each.kind == "prose" and not each.is_introduced]
    counts = Counter(_indent(each.lines[0]) for each in ordinary)
    return max(counts, key=lambda indent: (counts[indent], -indent), default=0)


def _is_set_off(group: _Lines, usual_indent: int) -> bool:
    least = min(map(_indent, group.lines))
    is_whole_block = len(group.lines) > 1 and group.is_introduced
    return least >= LEAST_INDENT and (least > usual_indent or is_whole_block)


def _add_paragraph(
    manuscript: Manuscript, group: _Lines, kind: ParagraphKind, note: str | None
) -> None:
    first, *others = group.lines
    start = first.start("words")
    lines = [line["words"].rjust(len(line[0])) if line["quoted"] else line[0] for line in others]
    text = "\n".join([first["words"], *lines])
    inline_notes = []

    def take_call(call: re.Match[str]) -> str:
        manuscript.calls.append(Call(start + call.start(), call["label"]))
        return _spaces(call)

    def take_note(found: re.Match[str]) -> str:
        label = f"^{start + found.start()}"
        manuscript.calls.append(Call(start + found.start(), label))
        inline_notes.append(Paragraph(found[1], start + found.start(1), note=label))
        return _spaces(found)

    text = _INLINE_NOTE.sub(take_note, _NOTE.sub(take_call, text))
    paragraph = Paragraph(
        text, start, kind, note, first["number"], stands_alone=kind == "quotation"
    )
    manuscript.paragraphs += [paragraph, *inline_notes]


def _indent(line: re.Match[str]) -> int:
    return len(line["indent"].expandtabs(TAB_WIDTH))


def _ending(line: re.Match[str]) -> str:
    return _NOTE.sub("", line[0]).rstrip(" \t*_")[-1:]


def _spaces(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])


def _as_mark(spelled: re.Match[str]) -> str:
    """The quotation mark that a tag or an entity stands for, next to the words that it encloses."""
    mark = _QUOTATION_TAGS.get(spelled[0]) or html.unescape(spelled[0])
    if mark in ("“", "„", "«", "‘"):
        return mark.rjust(len(spelled[0]))
    is_in_word = spelled.string[spelled.end() : spelled.end() + 1].isalnum()
    is_closing = mark in ("”", "»", '"') or (mark == "’" and not is_in_word)
    return mark.ljust(len(spelled[0])) if is_closing else spelled[0]
