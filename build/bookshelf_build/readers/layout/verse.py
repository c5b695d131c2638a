"""Keep the lines of verse as lines."""

from itertools import pairwise

from .model import BodyType, Line, Paragraph
from .paragraphs import BARE_LABEL, NEXT_LINE, first_word_width

_LEAST_PROSE_LINES = 3
_LEAST_UNFINISHED = 0.25  # the share of a stanza's lines that end in mid-sentence


def gather_verse(paragraphs: list[Paragraph], body: BodyType) -> list[Paragraph]:
    """Short lines, set close, of which many end in mid-sentence, become one stanza."""
    groups: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        if groups and _are_close_lines(groups[-1][-1], paragraph, body):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    gathered = []
    for group in groups:
        ends = [paragraph.lines[-1] for paragraph in group]
        if _is_narrow_prose(ends):
            gathered.append(Paragraph("paragraph", [line for each in group for line in each.lines]))
        elif sum(map(_is_unfinished, ends[:-1])) > _LEAST_UNFINISHED * len(ends):
            lines = [line for paragraph in group for line in paragraph.lines]
            turnovers = frozenset(line for paragraph in group for line in paragraph.lines[1:])
            gathered.append(Paragraph("verse", lines, turnovers=turnovers))
        else:
            gathered += group
    return gathered


def _is_narrow_prose(lines: list[Line]) -> bool:
    """In a box or beside a picture, each line ends where the next word no longer fits."""
    if (
        len(lines) < _LEAST_PROSE_LINES
        or sum(line.starts_in_lower_case for line in lines) < len(lines) / 2
    ):
        return False
    edge = max(line.right for line in lines)
    return all(edge - above.right < first_word_width(line) for above, line in pairwise(lines))


def _is_unfinished(line: Line) -> bool:
    return not line.is_finished and not line.text.rstrip("”’\"'").endswith("—")


def _are_close_lines(one: Paragraph, other: Paragraph, body: BodyType) -> bool:
    above, line = one.lines[-1], other.lines[0]
    if not (_may_be_line(one) and _may_be_line(other)) or line.entries:
        return False
    if not above.shares_column_with(line):
        return above.is_in_verse and line.is_in_verse and _is_unfinished(above)
    return 0 < line.y - above.y < NEXT_LINE * body.leading * line.size


def _may_be_line(paragraph: Paragraph) -> bool:
    first = paragraph.lines[0]
    is_short = len(paragraph.lines) <= (2 if first.is_in_verse else 1)  # verse may turn over
    return paragraph.kind == "paragraph" and is_short and not BARE_LABEL.fullmatch(first.text)
