"""Find the drawings and pictures that belong to a caption, and the pictures that have none."""

from collections import Counter
from collections.abc import Iterator

from .model import FULL_PAGE, BodyType, Box, Illustration, Line, Page, box_around

_LEAST_SIDE = 60  # points, of a picture without a caption
_MOST_REPEATS, _LOGO_PAGES = 2, 0.25  # a logo recurs more often, and on this share of the pages
_LEAST_LINES_ON_GROUND = 2  # a picture with so much prose on it is a ground
# In ems:
_LEAST_FIGURE_SIDE = 2
_MOST_GAP = 5  # between a caption and its figure, and between the parts of a figure
_LABEL_REACH = 1.5
_ANGLED_LABEL_REACH = 3  # the numbers of an axis stand between it and its title


def figure_of(caption: Box, page: Page, obstacles: list[Box], body: BodyType) -> Box | None:
    """The graphics above a caption, or else below or beside it, as far as the nearest text."""
    graphics = [
        box
        for box in (*page.shapes, *(each.box for each in page.illustrations))
        if box.area < FULL_PAGE * page.area
    ]
    obstacles = obstacles + [line.box for line in page.lines if body.is_prose(line)]
    reach = _MOST_GAP * body.size
    below = _above(
        _flipped(caption), [*map(_flipped, graphics)], [*map(_flipped, obstacles)], reach
    )
    level = [
        box for box in graphics if box.top < caption.bottom + reach and caption.top < box.bottom
    ]
    beside = box_around(level) if level else None
    if beside and any(beside.overlaps(box) for box in obstacles):
        beside = None
    options = (_above(caption, graphics, obstacles, reach), below and _flipped(below), beside)
    least = _LEAST_FIGURE_SIDE * body.size
    return next((box for box in options if box and min(box.width, box.height) > least), None)


def labels_of(figure: Box, page: Page, body: BodyType) -> list[Line]:
    """The lines inside a figure, and the small ones just around it."""
    around = figure.grown(_LABEL_REACH * body.size)
    return [
        line
        for line in page.lines
        if (figure.holds(line) or (around.holds(line) and line.size < body.size))
        and not body.is_prose(line)
    ]


def angled_labels_of(figure: Box, page: Page, body: BodyType) -> list[Line]:
    """The lines at an angle in and just around a figure, such as the title of its upright axis."""
    return list(filter(figure.grown(_ANGLED_LABEL_REACH * body.size).holds, page.angled_lines))


def uncaptioned_pictures(pages: list[Page], body: BodyType) -> Iterator[tuple[Page, Illustration]]:
    repeats = Counter(each.box for page in pages for each in page.illustrations)
    for page in pages:
        for illustration in page.illustrations:
            box = illustration.box
            is_picture = (
                min(box.width, box.height) > _LEAST_SIDE
                and box.area < FULL_PAGE * page.area
                and (repeats[box] <= _MOST_REPEATS or repeats[box] < _LOGO_PAGES * len(pages))
                and not any(box.overlaps(each.box) for each in page.floats)
            )
            prose = (line for line in page.lines if box.holds(line) and body.is_prose(line))
            if is_picture and len(list(prose)) < _LEAST_LINES_ON_GROUND:
                yield page, illustration


def _above(caption: Box, graphics: list[Box], obstacles: list[Box], reach: float) -> Box | None:
    over = (box for box in obstacles if box.overlaps_across(caption) and box.bottom <= caption.top)
    ceiling = max((box.bottom for box in over), default=-float("inf"))
    band = [box for box in graphics if ceiling <= box.top + 1 and box.middle_y < caption.top]
    nearest = max(
        (box for box in band if box.overlaps_across(caption.grown(reach))),
        key=lambda box: box.bottom,
        default=None,
    )
    if nearest is None or caption.top - nearest.bottom > reach:
        return None
    figure = nearest
    for box in sorted(band, key=lambda box: -box.bottom):
        if figure.top - box.bottom > reach:
            break
        if box.left < figure.left or box.right > figure.right:
            wider = box_around([figure, box, caption])
            if any(wider.overlaps(each) and not figure.overlaps(each) for each in obstacles):
                continue
        figure = box_around([figure, box])
    return figure


def _flipped(box: Box) -> Box:
    return Box(box.left, -box.bottom, box.right, -box.top)
