"""Find the rules that run through a line: strokes that cancel words, and bars of fractions."""

from bisect import bisect

from ..layout.model import THICKEST_RULE, Box, Line
from .glyphs import Glyphs
from .spaces import Span

_LEAST_LENGTH = 3  # times its thickness
# In ems:
_LOWEST, _HIGHEST = 0.12, 0.5  # above the baseline; outside, a rule underlines or overlines
_MOST_OVERHANG = 1  # a longer rule belongs to a table or a chart


def mark_crossed_lines(glyphs: Glyphs, spans: dict[Line, Span], shapes: list[Box]) -> None:
    """The stored text shows neither stroke nor bar, so the line gets a caution."""
    rules = list(filter(_is_level_rule, shapes))
    if not (rules and spans):
        return
    lines = sorted(spans, key=lambda line: line.y)
    baselines, reach = [line.y for line in lines], _HIGHEST * max(line.size for line in lines)
    for rule in rules:
        y = rule.middle_y
        near = lines[bisect(baselines, y) : bisect(baselines, y + reach)]
        crossed = [line for line in near if _crosses(rule, line)]
        if crossed and _ends_within(rule, crossed):
            for line in crossed:
                _mark(line, _heights_under(rule, glyphs, spans[line]))


def _is_level_rule(shape: Box) -> bool:
    return shape.height < THICKEST_RULE and shape.width > _LEAST_LENGTH * shape.height


def _crosses(rule: Box, line: Line) -> bool:
    is_level = _LOWEST < (line.y - rule.middle_y) / line.size < _HIGHEST
    return is_level and rule.overlaps_across(line.box)


def _ends_within(rule: Box, lines: list[Line]) -> bool:
    left = min(line.left - _MOST_OVERHANG * line.size for line in lines)
    right = max(line.right + _MOST_OVERHANG * line.size for line in lines)
    return left < rule.left and rule.right < right


def _heights_under(rule: Box, glyphs: Glyphs, span: Span) -> list[float]:
    """How many ems the rule stands above the baseline of each letter or digit along it."""
    return [
        (glyphs.origin(index)[1] - rule.middle_y) / glyphs.font(index).size
        for index in range(*span)
        if glyphs.text[index].isalnum() and rule.left < sum(glyphs.extent(index)) / 2 < rule.right
    ]


def _mark(line: Line, heights: list[float]) -> None:
    if any(_LOWEST < height < _HIGHEST for height in heights):
        line.cautions |= {"struck-text"}
    elif heights and (min(heights) < 0 or max(heights) > _HIGHEST):
        line.cautions |= {"doubtful-page"}
