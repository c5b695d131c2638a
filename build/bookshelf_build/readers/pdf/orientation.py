"""Find which way a page's text runs."""

import re
from typing import NamedTuple

from ...language.scripts import HAN_AND_KANA_TEXT, RIGHT_TO_LEFT
from ..layout.model import Transform, commonest
from .drawings import FileBox
from .glyphs import Glyphs

_DOWNWARDS = 270
_AXES = {0: (1, 0, 0, -1), 90: (0, 1, 1, 0), 180: (-1, 0, 0, 1), _DOWNWARDS: (0, -1, -1, 0)}
_SAMPLED_LINES, _SAMPLED_PAIRS = 5, 9
_RIGHT_TO_LEFT_SHARE = 0.4  # of the letters
_WIDE_PAIR = re.compile(rf"{HAN_AND_KANA_TEXT.pattern}\s*{HAN_AND_KANA_TEXT.pattern}")
_LETTER = re.compile(r"[^\W\d_]")


class Orientation(NamedTuple):
    angle: int  # of the lines
    vertical: bool  # upright characters stand one below the other
    mirrored: bool  # the script runs from right to left

    def frame(self, box: FileBox) -> tuple[Transform, float, float]:
        """The transform that sets a page upright, and its width and height then."""
        xx, xy, yx, yy = _AXES[self.angle]
        if self.mirrored:
            xx, xy = -xx, -xy
        transform = Transform(xx, xy, 0, yx, yy, 0)
        turned = transform.box(*box)
        return transform._replace(x0=-turned.left, y0=-turned.top), turned.width, turned.height


def orientation(glyphs: Glyphs, spans: list[tuple[int, int]]) -> Orientation:
    longest = sorted(spans, key=lambda span: span[0] - span[1])[:_SAMPLED_LINES]
    angle = commonest((round(glyphs.font(start).angle / 90) % 4 * 90 for start, _ in longest), 0)
    if _is_vertical(glyphs):
        return Orientation(_DOWNWARDS, vertical=True, mirrored=False)
    return Orientation(angle, vertical=False, mirrored=_is_right_to_left(glyphs.text))


def _is_vertical(glyphs: Glyphs) -> bool:
    text = glyphs.text
    if text.isascii() or not _WIDE_PAIR.search(text):
        return False
    pairs = (
        _WIDE_PAIR.search(text, start)
        for start in range(0, len(text), len(text) // _SAMPLED_PAIRS + 1)
    )
    downwards = [
        glyphs.font(pair.start()).angle == 0 and runs_downwards(glyphs, *pair.span())
        for pair in pairs
        if pair
    ]
    return sum(downwards) > len(downwards) / 2


def runs_downwards(glyphs: Glyphs, start: int, end: int) -> bool:
    """Whether these characters follow the y axis of the page as it is turned now."""
    (x1, y1), (x2, y2) = glyphs.origin(start), glyphs.origin(end - 1)
    return abs(y2 - y1) > abs(x2 - x1)


def _is_right_to_left(text: str) -> bool:
    if not RIGHT_TO_LEFT.search(text):
        return False
    return len(RIGHT_TO_LEFT.findall(text)) > _RIGHT_TO_LEFT_SHARE * len(_LETTER.findall(text))
