"""Headings that a writer made by hand, with large or bold type and no style."""

from collections import Counter

from lxml import etree

from ..parsing import Element, text_of, whole_number
from .styles import Styles, attribute, namespace_of

_USUAL_SIZE = 24  # half points, as are all sizes
_LARGER_BY = 4
_LONGEST_HEADING = 100  # characters
_LOWEST_RANK = 5


def mark_headings(document: Element, styles: Styles) -> None:
    """Only in a document that has no styled heading. Larger type ranks higher."""
    tags = (styles.of_paragraph(each).tag for each in document.iterfind(".//{*}p/{*}pPr"))
    if any(tag[0] == "h" for tag in tags):
        return
    paragraphs = document.findall("{*}body/{*}p")
    sizes: Counter[int] = Counter()
    for run in (run for paragraph in paragraphs for run in _runs(paragraph)):
        sizes[_size(run)] += len(text_of(run))
    usual = max(sizes, key=sizes.__getitem__, default=_USUAL_SIZE)
    headings = {each: size for each in paragraphs if (size := _heading_size(each, usual, styles))}
    if len(headings) < 2:
        return
    ranks = sorted(set(headings.values()), reverse=True)
    for paragraph, size in headings.items():
        word = namespace_of(paragraph)
        if paragraph[0].tag != word + "pPr":
            paragraph.insert(0, etree.Element(word + "pPr"))
        level = str(min(ranks.index(size), _LOWEST_RANK))
        paragraph[0].insert(0, etree.Element(word + "outlineLvl", {word + "val": level}))


def _heading_size(paragraph: Element, usual: int, styles: Styles) -> int | None:
    text, runs = text_of(paragraph), _runs(paragraph)
    if not runs or len(text) > _LONGEST_HEADING or text[-1] in ",;:" or text[0].islower():
        return None
    size = min(map(_size, runs))
    is_bold = all(styles.is_on("b", run.find("{*}rPr")) for run in runs)
    is_centred = attribute(paragraph.find("{*}pPr/{*}jc")) == "center"
    return size if size >= usual + _LARGER_BY or (is_bold and is_centred) else None


def _runs(paragraph: Element) -> list[Element]:
    return [run for run in paragraph.iter("{*}r") if run.findtext("{*}t", "").strip()]


def _size(run: Element) -> int:
    return whole_number(attribute(run.find("{*}rPr/{*}sz")), _USUAL_SIZE)
