"""Find the pages whose order or letters are not certain, and say how many and where they are."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from ...document import Notice
from .interruptions import is_orphan
from .model import Line, Page, Paragraph

_LEAST_GAPPED_LINES = 4  # of one page
_LEAST_COUNTED_LINES = 5
_LEAST_PROSE_LINES = 2
_MANY_PAGES = 0.05  # the share of the pages that keeps a book from being `ok`
_LEAST_MANY_PAGES = 2
_MOST_PAGES_APART = 2
_LISTED = 8
_EDGE_NUMBERS = (re.compile(r"^(\d{1,4}) "), re.compile(r" (\d{1,4})$"))
_UNKNOWN_IN_WORD = re.compile(r"\ufffd[^\W\d]{2}|[^\W\d]{2}\ufffd")


def mark_doubtful_pages(paragraphs: list[Paragraph], pages: list[Page]) -> None:
    prose = [each for each in paragraphs if each.kind in ("paragraph", "item", "verse")]
    unknown = (
        line
        for paragraph in paragraphs
        for line in paragraph.lines
        if "\ufffd" in line.text and not line.has_math and _UNKNOWN_IN_WORD.search(line.text)
    )
    for doubt, lines in (
        ("its columns or notes may be mixed", _mixed_columns(prose)),
        ("its line numbers may be in the text", _counted_lines(prose)),
        ("a sentence may be cut in two", _stray_halves(paragraphs)),
        ("its fonts do not name some letters", unknown),
    ):
        for line in lines:
            pages[line.page].doubt = pages[line.page].doubt or doubt


def doubt_notices(pages: list[Page]) -> list[Notice]:
    notices = []
    if doubtful := [page for page in pages if page.doubt]:
        doubts = Counter(page.doubt for page in doubtful)
        causes = "; ".join(
            f"{doubt} on {_list_pages([page for page in doubtful if page.doubt == doubt])}"
            for doubt, _ in doubts.most_common()
        )
        message = (
            f"{len(doubtful)} of {len(pages)} pages may not have been read rightly: {causes}. "
            "Compare quotations from them with the original, or add an EPUB of the book."
        )
        least = min(max(_MANY_PAGES * len(pages), _LEAST_MANY_PAGES), len(pages) / 2)
        notices.append(Notice("doubtful-layout", message, hard=len(doubtful) >= least))
    if recognised := [page for page in pages if page.is_recognised]:
        message = (
            f"The text of {len(recognised)} of {len(pages)} pages comes from OCR and may have "
            "misreadings. Compare quotations with the original."
        )
        notices.append(Notice("pdf-ocr-text", message))
    return notices


def struck_notices(paragraphs: list[Paragraph], pages: list[Page]) -> list[Notice]:
    lines = (line for paragraph in paragraphs for line in paragraph.lines)
    places = sorted({line.page for line in lines if "struck-text" in line.cautions})
    if not places:
        return []
    message = (
        f"Words that are struck through on {_list_pages([pages[place] for place in places])} "
        "were stored like any others. Compare quotations from there with the original."
    )
    return [Notice("struck-text", message)]


def list_sheets(indexes: Collection[int]) -> str:
    return _listed([str(index + 1) for index in indexes])


def _list_pages(pages: list[Page]) -> str:
    return _listed(
        [f"p. {page.folio}" if page.folio else f"sheet {page.sheet + 1}" for page in pages]
    )


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more


def _mixed_columns(prose: list[Paragraph]) -> Iterator[Line]:
    """Lines that were joined from two runs of words with a gutter between them."""
    gapped = [line for each in prose for line in each.lines if line.spans_gutter]
    counts = Counter(line.page for line in gapped)
    return (line for line in gapped if counts[line.page] >= _LEAST_GAPPED_LINES)


def _counted_lines(prose: list[Paragraph]) -> Iterator[Line]:
    """Lines of one paragraph whose first or last words count up."""
    for paragraph in (each for each in prose if len(each.lines) >= _LEAST_COUNTED_LINES):
        for pattern in _EDGE_NUMBERS:
            edged = (
                line
                for line in paragraph.lines
                if line.text[:1].isdigit() or line.text[-1:].isdigit()
            )
            numbers = [int(found[1]) for line in edged if (found := pattern.search(line.text))]
            if sum(b - a == 1 for a, b in pairwise(numbers)) >= _LEAST_COUNTED_LINES - 1:
                yield from paragraph.lines


def _stray_halves(paragraphs: list[Paragraph]) -> Iterator[Line]:
    """Prose that stops inside a word, or in mid-sentence with what may be its rest further on."""
    cut_off: Line | None = None
    for before, paragraph in pairwise(paragraphs):
        first, above = paragraph.lines[0], before.lines[-1]
        if _is_prose(before) and not above.is_finished and above.edge - above.right < above.size:
            if above.text.endswith("-") and above.text[-2:-1].islower():
                yield above
            elif not first.starts_in_lower_case and above.text[-1].islower():
                cut_off = above
        is_displaced = above.text.endswith(".") or above.size != first.size
        if cut_off and is_displaced and is_orphan(paragraph):
            if first.page - cut_off.page <= _MOST_PAGES_APART and first.size == cut_off.size:
                yield from (cut_off, first)
            cut_off = None


def _is_prose(paragraph: Paragraph) -> bool:
    return paragraph.kind in ("paragraph", "item") and len(paragraph.lines) >= _LEAST_PROSE_LINES
