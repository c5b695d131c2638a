"""Find the boxes that set text apart, and the things that text flows around."""

from itertools import pairwise

from .model import THICKEST_RULE, BodyType, Box, Line, Page

_MOST_SHAPES = 500  # a page with more is a chart or a table
_MOST_OF_PAGE = 0.9  # a frame with this share of a page's lines is the page's own
# In ems:
_LEAST_WIDTH, _LEAST_HEIGHT = 6, 2
_WRAP_GAP = 1.5  # between text and what it flows around


def mark_framed_lines(page: Page, body: BodyType) -> list[Box]:
    """Tell each line which frame it is in, and give the frames that hold text."""
    frames = []
    for frame in sorted(_frames(page, body), key=lambda box: box.area):
        inside = [line for line in page.lines if not line.frame and frame.holds(line)]
        is_within = all(
            frame.left - 1 < line.left and line.right < frame.right + 1 for line in inside
        )
        if is_within and 1 < len(inside) < _MOST_OF_PAGE * len(page.lines):
            frames.append(frame)
            for line in inside:
                line.frame = len(frames)
    return frames


def narrow_edges(column: list[Line], frames: list[Box], page: Page) -> None:
    """A line is full where it meets its frame, a float or other text beside it."""
    obstacles = frames + [each.box for each in page.floats if not each.is_in_margin]
    if any(below.y < above.y + above.size / 2 for above, below in pairwise(column)):
        obstacles += [line.box.grown(line.size / 2) for line in column]
    if not obstacles:
        return
    for line in column:
        ends = [
            box.left
            for box in obstacles
            if box.top < line.y < box.bottom + line.size and box.left > line.right - 1
        ]
        if line.frame:
            ends.append(frames[line.frame - 1].right + line.size)
        if ends:
            line.edge = min(line.edge, max(min(ends) - _WRAP_GAP * line.size, line.right))


def _frames(page: Page, body: BodyType) -> list[Box]:
    """Shapes that are large enough, and the space between two upright rules of one length."""
    if len(page.shapes) > _MOST_SHAPES:
        return []
    tall = [shape for shape in page.shapes if shape.height > _LEAST_HEIGHT * body.size]
    uprights = sorted(
        (shape for shape in tall if shape.width < THICKEST_RULE),
        key=lambda rule: (round(rule.top), round(rule.bottom), rule.left),
    )
    pairs = (
        Box(one.left, one.top, other.right, one.bottom)
        for one, other in pairwise(uprights)
        if abs(one.top - other.top) + abs(one.bottom - other.bottom) < THICKEST_RULE
    )
    closed = [box for box in pairs if any(_is_lid(shape, box) for shape in page.shapes)]
    return [box for box in tall + closed if box.width > _LEAST_WIDTH * body.size]


def _is_lid(rule: Box, box: Box) -> bool:
    misses = (rule.left - box.left, rule.right - box.right, rule.top - box.top)
    return all(abs(miss) < THICKEST_RULE for miss in misses)
