"""What a text file keeps of its printing: running heads, folios and the numbers of verses."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from ..stages.chapters.labels import label_of
from .plain_text import SENTENCE_END

_FOLIO = re.compile(
    r"^[-–\[ ]*(?:Page )?(\d{1,4})(?:[-–\] ]*$|\s{3})|(?:\s{3}|\[?Page )(\d{1,4})\]?$"
)
_LINE_NUMBER = re.compile(r"   (\d{1,5})\r?$", re.MULTILINE)
_ENDS_IN_NUMBER = re.compile(r"\d[ \r]*$", re.MULTILINE)
_EDGE_LINES = 2
_LONGEST_PAGE = 6000  # characters; some files have a form feed only before each chapter
_LONGEST_HEAD = 140
_NEIGHBOURHOOD = 100  # characters, enough for the line above or below
_LEAST_REPEATS = 3


def without_page_edges(text: str) -> str:
    """Join pages that form feeds divide. A folio becomes `[Pg 12]` at the start of its page."""
    sheets = text.split("\f")
    if len(sheets) < _LEAST_REPEATS or median(map(len, sheets)) > _LONGEST_PAGE:
        return text
    pages = [sheet.splitlines() for sheet in sheets]
    edges = [(n, at, page[at].strip()) for n, page in enumerate(pages) for at in _edges(page)]
    offsets = Counter(folio - n for n, _, line in edges if (folio := _folio(line)))
    repeats = Counter(line for _, _, line in edges)
    everywhere = Counter(line.strip() for page in pages for line in page)
    least = max(_LEAST_REPEATS, len(pages) / 4)
    folios = {}
    for n, at, line in edges:
        folio = _folio(line)
        if folio and offsets[folio - n] >= least:
            folios[n], pages[n][at] = folio, ""
        # A speaker's name recurs as well, but all over the page.
        elif repeats[line] >= max(least, 0.7 * everywhere[line]) and any(map(str.isalpha, line)):
            pages[n][at] = ""
    return "".join(_joined(pages, folios)) if any(not pages[n][at] for n, at, _ in edges) else text


def without_line_numbers(text: str) -> str:
    """Verse has a number on every fifth or tenth line, where a table has one on each."""
    lone = [found for found in _LINE_NUMBER.finditer(text) if _is_lone(found)]
    fifths = [found for found in lone if int(found[1]) % 5 == 0]
    if len(fifths) < max(_LEAST_REPEATS, 0.8 * len(lone)):
        return text
    starts = [0, *(found.end(1) for found in fifths)]
    ends = [*(found.start() for found in fifths), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _is_lone(number: re.Match[str]) -> bool:
    text, (start, end) = number.string, number.span()
    before = text[max(0, start - 2 * _NEIGHBOURHOOD) : start].split("\n")[-2:]
    after = text[end + 1 : end + _NEIGHBOURHOOD].split("\n")[:1]
    around = "\n".join(before + after)
    in_verse = len(around.split("\n")) > 2 and bool(before[0].strip() or after[0].strip())
    return in_verse and bool(before[-1].strip()) and not _ENDS_IN_NUMBER.search(around)


def _edges(page: list[str]) -> set[int]:
    filled = [at for at, line in enumerate(page) if line.strip()]
    outer = {*filled[:_EDGE_LINES], *filled[-_EDGE_LINES:]}
    return {at for at in outer if len(page[at]) < _LONGEST_HEAD}


def _folio(line: str) -> int | None:
    found = _FOLIO.search(line)
    label = label_of(line) if found else None
    is_heading = label is not None and label.rank != "bare" and not label.rest
    return int(found[1] or found[2]) if found and not is_heading else None


def _joined(pages: list[list[str]], folios: dict[int, int]) -> Iterator[str]:
    before = ""
    for n, lines in enumerate(pages):
        page = "\n".join(lines).rstrip()
        if not page:
            continue
        page = page[page.rfind("\n", 0, len(page) - len(page.lstrip())) + 1 :]
        mark = (
            f"[Pg {folios[n]}]" if n in folios else "[Pg ?]" if folios and n > min(folios) else ""
        )
        label = label_of(page.lstrip().partition("\n")[0])
        if not before or SENTENCE_END.search(before) or label or len(before.strip()) < 40:
            yield f"\n\n{mark}\n\n{page}"
        elif before.endswith("-"):
            yield "\n" + re.sub(r"\S+", rf"\g<0> {mark}", page, count=1)
        else:
            yield f" {mark}\n{page}"
        before = page.rpartition("\n")[2]
