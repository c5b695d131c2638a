"""Tell true headings from other large or bold text, and give each its level."""

import re
from collections import Counter

from ...language.labels import label_of
from .captions import caption_kind
from .model import LARGE_TYPE, MONO_WIDTH, BodyType, Line, Paragraph

_ENDS_IN_PAGE = re.compile(r"\w.* \d+$")
_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z](?=\.\d))((?:\.\d+)*)\.? ")
_LONGEST_HEADING, _LONGEST_BOLD_HEADING = 200, 100  # characters
_LEAST_CONTENTS_WIDTH = 15  # ems
_LONGEST_LABEL = 20
_DEEPEST_LEVEL = 6
_DEPTH_OF_UNIT = {"part": -1, "book": -1, "scene": 1, "section": 1, "article": 2}  # from a chapter


def demote_false_headings(paragraphs: list[Paragraph], body: BodyType) -> None:
    for paragraph in paragraphs:
        if paragraph.kind == "heading" and not paragraph.lines[0].is_title:
            if _leads_to_a_page(paragraph.lines[-1]):
                paragraph.kind = "contents"
            elif not _reads_as_heading(paragraph, body):
                paragraph.kind = "paragraph"
    paragraphs[:] = _with_labels_joined(paragraphs)


def _with_labels_joined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Laws set "Article 5" in plain type, above a title in bold. Both make one heading."""
    joined: list[Paragraph] = []
    for paragraph in paragraphs:
        first, before = paragraph.lines[0], joined[-1] if joined else None
        is_under_plain = paragraph.kind == "heading" and before and before.kind == "paragraph"
        if before and is_under_plain and not first.entries and is_division_label(before.text):
            before.kind, before.lines = "heading", before.lines + paragraph.lines
        else:
            joined.append(paragraph)
    return joined


def is_division_label(text: str) -> bool:
    label = label_of(text) if len(text) < _LONGEST_LABEL else None
    return label is not None and label.unit != "number" and not label.rest


def rank_headings(paragraphs: list[Paragraph]) -> None:
    """Larger type ranks higher, and in one size "2" is above "2.1", and a chapter above an article.

    A look that only the title page uses shares the level of the next one down.
    """
    looks = {each: _look(each) for each in paragraphs if each.kind == "heading"}
    counts = Counter(looks.values())
    levels, level = {}, 1
    for look in sorted(counts):
        levels[look] = min(level, _DEEPEST_LEVEL)
        if counts[look] > 1 or level == 1:
            level += 1
    for heading, look in looks.items():
        heading.level = levels[look]
    tagged = {each: level for each in looks if (level := _tagged_level(each))}
    if len(set(tagged.values())) > 1:
        # Where tags give the levels, an untagged heading ranks below all that are no smaller.
        depths = {looks[each]: level for each, level in tagged.items()}
        for heading, look in looks.items():
            above = max((level for other, level in depths.items() if other < look), default=0)
            heading.level = (
                tagged.get(heading) or depths.get(look) or min(above + 1, _DEEPEST_LEVEL)
            )


def _tagged_level(paragraph: Paragraph) -> int:
    tag = paragraph.lines[0].tag
    return tag.heading_level if tag else 0


def _look(heading: Paragraph) -> tuple[int, int, int]:
    half_points = round(2 * max(line.size for line in heading.lines))
    number = _SECTION_NUMBER.match(heading.lines[0].text)
    label = label_of(heading.lines[0].text)
    depth = _DEPTH_OF_UNIT.get(label.unit, 0) if label else 0
    return -half_points, depth, number[1].count(".") if number else 0


def _reads_as_heading(paragraph: Paragraph, body: BodyType) -> bool:
    text = paragraph.text
    if caption_kind(text) or not any(map(str.isalnum, text)):
        return False
    if paragraph.lines[0].size > LARGE_TYPE * body.size or _tagged_level(paragraph):
        return len(text) < _LONGEST_HEADING
    return len(text) < _LONGEST_BOLD_HEADING and not text.endswith((",", ":", ";"))


def _leads_to_a_page(line: Line) -> bool:
    """A line of the contents with no dots: a title, a long gap, and a number at the edge."""
    is_stretched = line.width > max(_LEAST_CONTENTS_WIDTH, MONO_WIDTH * len(line.text)) * line.size
    return is_stretched and line.edge - line.right < 1 and bool(_ENDS_IN_PAGE.search(line.text))
