"""Find the notes that stand in the margin beside the text."""

from collections import Counter
from itertools import pairwise
from statistics import median

from .columns import join_rows
from .model import RAISED_DIGITS, SMALL_TYPE, BodyType, Line, Page

Extent = tuple[float, float]

_LEAST_PROSE_LINES = 3
_FULL_LINE = 0.7  # of the width of a page's long lines
_MOST_OVERRUNNING = 0.2  # the share of the lines that may reach into the margin
_NARROW_MARGIN, _WIDE_MARGIN = 0.4, 0.62  # of the text's width; the wider only for small type
_LEAST_SPEECHES = 3  # a label that stands so often on the left names a speaker
_LEAST_LETTERS = 3
# In ems:
_LEAST_GAP = 0.5
_NEXT_LINE = 1.7


def text_extents(pages: list[Page], body: BodyType) -> list[Extent | None]:
    """Where the text of each page starts and ends. One with little text follows the like pages."""
    own = [_extent(page, body) for page in pages]
    usual: list[Extent | None] = []
    for side in (own[::2], own[1::2]):
        known = [extent for extent in side if extent]
        lefts, rights = [left for left, _ in known], [right for _, right in known]
        usual.append((median(lefts), median(rights)) if known else None)
    return [extent or usual[index % 2] for index, extent in enumerate(own)]


def take_side_notes(
    page: Page, extent: Extent, body: BodyType, counts: Counter[str]
) -> list[list[Line]]:
    """Take the notes off the page. `counts` says how often the book has each line."""
    left, right = extent
    gap = _LEAST_GAP * body.size
    notes = []
    for outside in (
        [line for line in page.lines if line.right < left - gap],
        [line for line in page.lines if line.left > right + gap],
    ):
        if not outside:
            continue
        widths = sorted(line.width for line in outside)
        share = widths[-1 - int(_MOST_OVERRUNNING * len(widths))] / (right - left)
        text = [line for line in page.lines if line not in outside]
        for group in _groups(outside, body):
            is_small = all(line.size < SMALL_TYPE * body.size for line in group)
            if share < (_WIDE_MARGIN if is_small else _NARROW_MARGIN) and _is_note(
                group, text, is_small, counts
            ):
                page.lines = [line for line in page.lines if line not in group]
                notes.append(join_rows(group))
    return notes


def _extent(page: Page, body: BodyType) -> Extent | None:
    prose = [line for line in page.lines if body.is_prose(line)]
    if len(prose) < _LEAST_PROSE_LINES:
        return None
    spared = int(_MOST_OVERRUNNING * len(prose))
    long_width = sorted(line.width for line in prose)[-1 - spared]
    full = [line for line in prose if line.width > _FULL_LINE * long_width]
    spared = int(_MOST_OVERRUNNING * len(full))
    left = sorted(line.left for line in full)[spared]
    right = sorted(line.right for line in full)[-1 - spared]
    # A short second column is no margin.
    columns = [line for line in full if line.right < left or line.left > right]
    lefts, rights = [line.left for line in columns], [line.right for line in columns]
    return min([left, *lefts]), max([right, *rights])


def _groups(lines: list[Line], body: BodyType) -> list[list[Line]]:
    groups = [lines[:1]]
    for above, line in pairwise(lines):
        most_step = max(_NEXT_LINE * line.size, body.leading * body.size + 1)
        is_next = -above.size < line.y - above.y < most_step
        has_label = line.text[0] in RAISED_DIGITS and not line.is_level_with(above)
        if has_label or not is_next:
            groups.append([])
        groups[-1].append(line)
    return groups


def _is_note(group: list[Line], text: list[Line], is_small: bool, counts: Counter[str]) -> bool:
    """The label of an item, the name of a speaker and the end of a wide row are not notes."""
    first = group[0]
    if sum(map(str.isalpha, "".join(line.text for line in group))) < _LEAST_LETTERS:
        return False
    beside = [line for line in text if any(map(line.is_level_with, group))]
    is_on_left = bool(text) and first.right < median(line.right for line in text)
    runs_on = any(line.text[0].islower() for line in group[1:])
    if is_small:
        is_speaker = is_on_left and not runs_on and counts[first.text] >= _LEAST_SPEECHES
        return not (is_speaker or (beside and all(line.size == first.size for line in beside)))
    interrupts = any(line.text[0].islower() for line in beside)
    return (interrupts or runs_on) and (runs_on or not is_on_left)
