"""Keep the lines of verse as lines."""

from .model import BodyType, Line, Paragraph
from .paragraphs import BARE_LABEL, NEXT_LINE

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
        lines = [paragraph.lines[0] for paragraph in group]
        is_stanza = sum(map(_is_unfinished, lines[:-1])) > _LEAST_UNFINISHED * len(lines)
        gathered += [Paragraph("verse", lines)] if is_stanza else group
    return gathered


def _is_unfinished(line: Line) -> bool:
    return not line.is_finished and not line.text.rstrip("”’\"'").endswith("—")


def _are_close_lines(one: Paragraph, other: Paragraph, body: BodyType) -> bool:
    if not (one.kind == other.kind == "paragraph" and len(one.lines) == len(other.lines) == 1):
        return False
    above, line = one.lines[0], other.lines[0]
    if line.entries or above.page != line.page:
        return False
    is_close = 0 < line.y - above.y < NEXT_LINE * body.leading * line.size
    return is_close and not (BARE_LABEL.fullmatch(above.text) or BARE_LABEL.fullmatch(line.text))
