"""Notice when chapters were evidently missed."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from ...document import Notice
from ...language.labels import Label, label_of, may_be_labelled
from .boundaries import Text, title_of
from .choice import LONGEST_LABEL_LINE, body_of, body_sizes
from .plan import Span

_DOUBLE_CHAPTER = 1.6  # times the usual size
_LEAST_SHARE_COUNTING_UP = 1 / 3  # of the chapters, for a gap to mean anything
_SHORTEST_SCENE = 300  # bytes; the lines of a list of scenes lie closer together
_ADVICE = (
    "Its words can be checked, but citations will name the wrong chapter. Use a copy with "
    "headings or a table of contents, or choose the level with `bookshelf edit --chapters`."
)


def missed_chapters(spans: list[Span], text: Text) -> Notice | None:
    cause = next(_gaps(spans, text), None) or next(_runs_of_scenes(spans, text), None)
    return Notice("missed-chapters", f"{cause} {_ADVICE}", hard=True) if cause else None


def _gaps(spans: list[Span], text: Text) -> Iterator[str]:
    """A selection skips numbers too, so the chapter before the gap must be long enough for two."""
    chapters = list(zip(body_of(spans), body_sizes(spans, text), strict=True))
    pairs = [
        (before.heading, after.heading, size)
        for (before, size), (after, _) in pairwise(chapters)
        if before.heading and after.heading and before.heading.series == after.heading.series
    ]
    usual = [size for before, after, size in pairs if after.follows(before)]
    if len(usual) <= _LEAST_SHARE_COUNTING_UP * len(pairs):
        return
    for before, after, size in pairs:
        is_gap = before.number and after.number and after.number > before.number + 1
        if is_gap and size > _DOUBLE_CHAPTER * median(usual):
            yield f"A chapter seems to be missed between “{before.title}” and “{after.title}”."


def _runs_of_scenes(spans: list[Span], text: Text) -> Iterator[str]:
    """Scenes that start again from 1, with no act between, show an act that was missed."""
    for span, end in zip(spans, [*(each.start for each in spans[1:]), text.end], strict=True):
        if span.kind != "body" or not (span.heading and span.heading.series == "act"):
            continue
        scenes = [(n, label) for n in range(span.start, end) if (label := _scene_at(n, text))]
        for (start, before), (place, scene) in pairwise(scenes):
            if scene.number == 1 < before.number and text.size(start, place) > _SHORTEST_SCENE:
                yield f"The scenes start again inside “{span.title}”, so an act was missed."


def _scene_at(place: int, text: Text) -> Label | None:
    block = text.blocks[place]
    is_line = len(block.text) < LONGEST_LABEL_LINE and may_be_labelled(block.text)
    label = label_of(title_of(block)) if is_line else None
    return label if label and label.unit == "scene" else None
