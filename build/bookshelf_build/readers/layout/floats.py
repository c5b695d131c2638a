"""Take tables, figures and side notes out of the text, and put each back between paragraphs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..asides import ASIDE
from .captions import caption_kind
from .columns import join_rows
from .figures import angled_labels_of, figure_of, labels_of, uncaptioned_pictures
from .model import BodyType, Box, Float, Line, Page, Paragraph, box_around, rows_of
from .paragraphs import has_leader
from .side_notes import take_side_notes, text_extents
from .tables import CAPTION_REACH, find_tables

_CAPTION_SIZE_TOLERANCE = 0.15
_SHORT_LINE = 0.75  # of the width of a caption's first line
# In ems:
_NEXT_LINE = 1.6
_CAPTION_WORD_GAP = 3

_ASIDE, _CAPTION = frozenset([ASIDE]), frozenset(["caption"])


def lift_floats(pages: list[Page], body: BodyType) -> None:
    for page in pages:
        captions = list(_captions(page))
        _lift_figures(page, body, captions)
        _lift_tables(page, body, _table_captions(page) if captions else [])
    for page, (box, alt_text) in uncaptioned_pictures(pages, body):
        lines = [Line(alt_text, box.left, box.right, box.top, body.size, page=page.place)]
        figure = Paragraph("figure", lines, picture=box, classes=frozenset(["alt-text"]))
        page.floats.append(Float(box, [figure]))
    counts = Counter(line.text for page in pages for line in page.lines)
    for page, extent in zip(pages, text_extents(pages, body), strict=True):
        for lines in take_side_notes(page, extent, body, counts) if extent else ():
            note = Paragraph("paragraph", lines, classes=_ASIDE)
            page.floats.append(Float(box_around(lines), [note], is_in_margin=True))


def place_floats(paragraphs: list[Paragraph], pages: list[Page]) -> list[Paragraph]:
    """A float goes before the paragraph that starts below it, or after the one that it is in."""
    if not any(page.floats for page in pages):
        return paragraphs
    # Where a float goes that stands just before a line: the index of the paragraph after it.
    places = {
        line: index + (line is not paragraph.lines[0])
        for index, paragraph in enumerate(paragraphs)
        for line in paragraph.lines
    }
    ends = {
        line: index + 1 for index, paragraph in enumerate(paragraphs) for line in paragraph.lines
    }
    waiting = defaultdict[int, list[Paragraph]](list)
    reached = 0
    for page in pages:
        lines = [line for line in page.lines if line in places]
        for each in sorted(page.floats, key=lambda each: each.box.top):
            waiting[_place(each, lines, places, ends, reached)] += each.paragraphs
        reached = max([reached, *(ends[line] for line in lines)])
    placed = [each for n, paragraph in enumerate(paragraphs) for each in (*waiting[n], paragraph)]
    return placed + waiting[len(paragraphs)]


def _place(
    item: Float, lines: list[Line], places: dict[Line, int], ends: dict[Line, int], reached: int
) -> int:
    box = item.box
    column = [line for line in lines if line.margin < box.right and box.left < line.edge] or lines
    below = next((line for line in column if line.y > box.top), None)
    if below is None:
        return ends[column[-1]] if column else reached
    follows = item.is_in_margin and box.left > below.left
    return ends[below] if follows or (below.entries and below.y < box.bottom) else places[below]


def _lift_figures(page: Page, body: BodyType, captions: list[tuple[str, list[Line]]]) -> None:
    for kind, lines in captions:
        if kind != "figure":
            continue
        box = box_around(lines)
        others = [box_around(other) for _, other in captions if other is not lines]
        others += [each.box for each in page.floats]
        rest = replace(page, lines=[line for line in page.lines if line not in lines])
        if not (figure := figure_of(box, rest, others, body)):
            continue
        in_captions = {line for _, other in captions for line in other}
        labels = [line for line in labels_of(figure, rest, body) if line not in in_captions]
        page.lines = [line for line in rest.lines if line not in labels]
        angled = angled_labels_of(figure, page, body)
        page.angled_lines = [line for line in page.angled_lines if line not in angled]
        # The box of a line at an angle is little more than the point where it starts.
        figure = box_around([figure, *labels, *(line.box.grown(line.size) for line in angled)])
        paragraphs = [Paragraph("figure", join_rows(lines), picture=figure)]
        if labels or angled:
            paragraphs.append(_text_of_figure(labels + angled))
        page.floats.append(Float(box_around([figure, box]), paragraphs))


def _text_of_figure(labels: list[Line]) -> Paragraph:
    """Labels in a row make no sentence, so brackets tell them from prose."""
    labels[0].text = f"[in the figure: {labels[0].text}"
    labels[-1].text += "]"
    return Paragraph("paragraph", labels, classes=_ASIDE)


def _lift_tables(page: Page, body: BodyType, captions: list[list[Line]]) -> None:
    for box, cells in find_tables(page, body, [box_around(lines) for lines in captions]):
        lines = [line for row in cells for cell in row for line in cell]
        paragraphs = [Paragraph("table", lines, cells=cells)]
        around = box.grown(CAPTION_REACH * body.size)
        nearby = [lines for lines in _table_captions(page) if around.overlaps(box_around(lines))]
        if nearby:
            caption = min(nearby, key=lambda lines: _distance(box, box_around(lines)))
            page.lines = [line for line in page.lines if line not in caption]
            box = box_around([box, *caption])
            paragraphs.insert(0, Paragraph("paragraph", join_rows(caption), classes=_CAPTION))
        page.floats.append(Float(box, paragraphs))


def _distance(one: Box, other: Box) -> float:
    return max(one.top - other.bottom, other.top - one.bottom, 0) + (not one.overlaps_across(other))


def _table_captions(page: Page) -> list[list[Line]]:
    return [lines for kind, lines in _captions(page) if kind == "table"]


def _captions(page: Page) -> Iterator[tuple[str, list[Line]]]:
    """The kind and the lines of each caption."""
    for index, first in enumerate(page.lines):
        kind = caption_kind(first.text)
        if kind and not (index and _runs_into(page.lines[index - 1], first)):
            lines, drawn_after = [first], dict(pairwise(page.lines))
            for line in (line for row in rows_of(page.lines) for line in row):
                is_drawn_next = drawn_after.get(lines[-1]) is line
                if _continues_caption(lines, line, is_drawn_next) and not caption_kind(line.text):
                    lines.append(line)
            if not any(has_leader(line.text) for line in lines):
                yield kind, lines


def _runs_into(above: Line, line: Line) -> bool:
    """A sentence that mentions a figure may break just before the word."""
    is_next = 0 < line.y - above.y < _NEXT_LINE * line.size and above.size == line.size
    return (
        is_next
        and not above.is_finished
        and above.width > _SHORT_LINE * line.width
        and " " in above.text
    )


def _continues_caption(lines: list[Line], line: Line, is_drawn_next: bool) -> bool:
    above = lines[-1]
    if above.is_level_with(line):
        return is_drawn_next and 0 < line.left - above.right < _CAPTION_WORD_GAP * line.size
    if not 0 < line.y - above.y < _NEXT_LINE * line.size:
        return False
    box = box_around(lines)
    is_alike = (1 - _CAPTION_SIZE_TOLERANCE) * above.size < line.size <= above.size + 1 / 2
    has_ended = above.is_finished and box_around(rows_of(lines)[-1]).width < _SHORT_LINE * box.width
    return box.overlaps_across(line.box) and is_alike and not has_ended
