"""Join the halves of a quotation that words such as "Mill writes" interrupt."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .exemptions import exemption_of
from .finder import Quoted
from .manuscript import Manuscript
from .vocabulary import WORD, has_any, has_saying_verb

MAX_WORDS_OF_INTERRUPTION = 12

# Not a citation of the first half alone, but "Mill (1859) writes" is allowed.
_CITATION = re.compile(r"\((?!\d{4}\w?\))|@|[.!?] ")


def joined_across_interruptions(
    manuscript: Manuscript, found: Iterable[Quoted]
) -> Iterator[Quoted]:
    first: Quoted | None = None
    for second in found:
        if first and (between := _interruption(manuscript, first, second)):
            # The comma before the closing mark is the writer's, and need not be the book's.
            parts = (replace(first, text=first.text.removesuffix(",")), second)
            text = " ".join(part.text for part in parts)
            yield replace(first, text=text, end=second.end, parts=parts, interruption=between)
            first = None
            continue
        if first:
            yield first
        first = second
    if first:
        yield first


def _interruption(manuscript: Manuscript, first: Quoted, second: Quoted) -> str | None:
    paragraph = first.paragraph
    if first.is_block or first.skipped or second.skipped or second.paragraph is not paragraph:
        return None
    if first.is_italic or second.is_italic or exemption_of(first, is_cited_by_place=False):
        return None
    between = manuscript.with_italics(paragraph, first.end + 1, second.opening).strip()
    is_broken_off = first.text.endswith((",", "—", "?", "!")) or between.startswith((",", "—"))
    unabbreviated = re.sub(r"\b\w{1,3}\. ", "", between)
    is_tag = (
        between.endswith((",", ";", ".", "—"))
        and len(WORD.findall(between)) <= MAX_WORDS_OF_INTERRUPTION
        and has_saying_verb(between)
        and not has_any(between, "resumption_words")
        and not _CITATION.search(unabbreviated)
        and not manuscript.calls_between(first.end, second.start)
    )
    return between if is_broken_off and is_tag else None
