"""Find the quotations in a manuscript: between marks, set off, or in italics."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bookshelf_build.language.sentences import ends_sentence, sentence_ends
from bookshelf_build.text.fold import words

from .citing.endings import MAX_ENDING_CHARACTERS, Ending, ending_of
from .citing.formal import ITALIC
from .manuscript import Manuscript, Paragraph
from .marks import faces_backwards, outermost_pairs
from .reading.text import read_text
from .vocabulary import is_title_case, is_word_or_two

MIN_WORDS_IN_ITALICS = 5
LONGEST_LEAD_IN = 400
MAX_PARAGRAPHS_IN_MARKS = 6
LONGEST_LINE_OF_VERSE = 80
MAX_LINES_NOT_SET_OFF = 40

TOO_SHORT = "only a word or two"
UNCLOSED = "its closing mark is missing"
UNOPENED = "its opening mark is missing"

_INTRODUCING_STOPS = (":", "：", ",", "—", ":—", ":-")
_MARK_AND_STOP = 2  # characters
_QUOTE_PREFIX = re.compile(r"^ *>[ >]*", re.MULTILINE)


@dataclass(frozen=True)
class Quoted:
    text: str
    start: int  # in the manuscript's text
    end: int
    paragraph: Paragraph  # all of them as one, if it has several
    before: Paragraph | None = None  # the paragraph before that
    signature: Paragraph | None = None  # the paragraph after it, if that is only a citation
    skipped: str | None = None  # why it cannot be checked
    is_block: bool = False
    is_italic: bool = False  # it has no marks, and may be only emphasised
    ending: Ending | None = None  # of a block: what may be its citation
    # Only its place suggests that this block is a quotation. If it is none, those inside it count.
    is_guess: bool = False
    inside: Sequence["Quoted"] = ()
    # The paragraphs of a block, or the halves that "Mill writes" splits and those words.
    parts: Sequence["Quoted"] = ()
    interruption: str = ""

    @property
    def text_before(self) -> str:
        """The last of its paragraph before it and its opening mark."""
        return self.paragraph.between(self.opening - LONGEST_LEAD_IN, self.opening)

    @property
    def opening(self) -> int:
        return self.start if self.is_block else max(self.paragraph.start, self.start - 1)

    @property
    def is_short(self) -> bool:
        return is_word_or_two(self.text)


def find_quotations(manuscript: Manuscript) -> list[Quoted]:
    """Those of the main text in order, and then those of each note."""
    stories: dict[str | None, list[Paragraph]] = {None: []}
    for paragraph in manuscript.paragraphs:
        stories.setdefault(paragraph.note, []).append(paragraph)
    found = (each for story in stories.values() for each in _in_story(manuscript, story))
    return [each for each in found if words(each.text)]


def quotations(text: str) -> Iterator[Quoted]:
    """The marked quotations of a short text, with a word or two counted as skipped."""
    for found in find_quotations(read_text(text)):
        marked = found.inside if found.is_guess else [found]
        for each in marked:
            if each.skipped != UNOPENED and not each.is_italic:
                yield _unless_short(each)


def block_quotation(text: str) -> Quoted:
    """What a text that is known to be a block quotation quotes, without its attribution."""
    text = _QUOTE_PREFIX.sub(lambda prefix: " " * len(prefix[0]), text)
    ending = ending_of(text)
    is_citation = ending and not ending.loose_words
    return _unless_short(_block(Paragraph(text, 0), None, ending if is_citation else None))


def as_quoted(text: str) -> str:
    """The lines of a quotation without their margins, or the spaces that stand for markup."""
    lines = "\n".join(
        re.sub(r"[^\S\n]{2,}", " ", line.strip()) for line in text.strip().split("\n")
    )
    return re.sub(
        r"&#?\w+;", lambda entity: html.unescape(entity[0]), re.sub("\n{3,}", "\n\n", lines)
    )


def _in_story(manuscript: Manuscript, paragraphs: list[Paragraph]) -> Iterator[Quoted]:
    index = read_until = 0
    while index < len(paragraphs):
        before = paragraphs[index - 1] if index else None
        stop = _end_of_block(manuscript, paragraphs, index)
        inline = []
        for at in range(index, max(stop, index + 1)):
            for each in _between_marks(paragraphs, at):
                if each.start >= read_until or not each.skipped:
                    inline.append(each)
                    read_until = max(read_until, each.end + 1)
        if stop == index:
            inline += _in_italics(manuscript, paragraphs[index], before, inline)
            inline.sort(key=lambda each: each.start)
        else:
            joined = _joined(paragraphs[index:stop])
            block = _block(joined, before, ending_of(joined.text))
            alone = (_block(each, None, ending_of(each.text)) for each in paragraphs[index:stop])
            parts = [each for each in alone if each.text] if stop > index + 1 else []
            is_guess = joined.kind != "quotation" and not (
                joined.kind == "indented" and introduces(before)
            )
            if not (is_guess and _is_marked(block, inline)):
                inline = [replace(block, is_guess=is_guess, inside=inline, parts=parts)]
        yield from inline
        index = max(stop, index + 1)


def _end_of_block(manuscript: Manuscript, paragraphs: list[Paragraph], index: int) -> int:
    """The index after the last paragraph of a block that starts here, or else `index`."""
    first, stop = paragraphs[index], index + 1

    def is_closed(paragraph: Paragraph) -> bool:
        ending = ending_of(f"\n{paragraph.text}")
        is_called = manuscript.calls_between(
            paragraph.start + len(paragraph.text.rstrip()), paragraph.end
        )
        return bool(is_called or (ending and not ending.loose_words))

    if first.kind in ("quotation", "indented"):
        while (
            stop < len(paragraphs)
            and paragraphs[stop].kind == first.kind
            and not paragraphs[stop].stands_alone
            and not is_closed(paragraphs[stop - 1])
        ):
            stop += 1
    elif first.kind != "prose" or _is_attribution(first):
        return index
    elif index and paragraphs[index - 1].text.rstrip(" *_").endswith((":", "：")):
        lines = paragraphs[index : index + MAX_LINES_NOT_SET_OFF]
        verse = list(takewhile(_is_line, lines))
        closed = (at for at, line in enumerate(verse, 1) if is_closed(line))
        ended = (at for at, line in enumerate(verse, 1) if ends_sentence(line.text))
        stop = index + (next(closed, None) or next(ended, 1))
    elif not _signature(paragraphs, stop):
        ending = "\n" in first.text and ending_of(first.text)
        return stop if ending and ending.has_own_line and ending.is_certain else index
    return stop + 1 if _signature(paragraphs, stop) else stop


def _signature(paragraphs: list[Paragraph], index: int) -> Paragraph | None:
    return next(filter(_is_attribution, paragraphs[index : index + 1]), None)


def _is_line(paragraph: Paragraph) -> bool:
    words_alone = re.sub(r"\(.*\)", "", paragraph.text).strip()
    return paragraph.kind == "prose" and len(words_alone) <= LONGEST_LINE_OF_VERSE


def _is_attribution(paragraph: Paragraph) -> bool:
    """Whether the whole paragraph is a citation, such as "— Mill, On Liberty"."""
    if paragraph.kind in ("heading", "entry", "row", "label"):
        return False
    ending = len(paragraph.text) <= MAX_ENDING_CHARACTERS and ending_of(paragraph.text)
    return bool(ending and ending.start == 0 and (ending.is_certain or ending.has_own_line))


def introduces(paragraph: Paragraph | None) -> bool:
    return bool(paragraph and paragraph.text.rstrip(" *_").endswith(_INTRODUCING_STOPS))


def _is_marked(block: Quoted, inline: list[Quoted]) -> bool:
    """Whether a paragraph opens with a marked quotation that takes in all of it."""
    start, end = block.start + _MARK_AND_STOP, block.end - _MARK_AND_STOP
    return any(each.start <= start and each.end >= end for each in inline)


def _block(paragraph: Paragraph, before: Paragraph | None, ending: Ending | None) -> Quoted:
    text = paragraph.text[: ending.start if ending else None].rstrip()
    start, end = len(text) - len(text.lstrip()), len(text)
    if outermost_pairs(text)[:1] == [(start, end - 1)]:
        start, end = start + 1, end - 1
    at = paragraph.start
    quote = as_quoted(text[start:end])
    return Quoted(quote, at + start, at + end, paragraph, before, is_block=True, ending=ending)


def _between_marks(paragraphs: list[Paragraph], index: int) -> Iterator[Quoted]:
    paragraph = paragraphs[index]
    before = paragraphs[index - 1] if index else None
    pairs = outermost_pairs(paragraph.text)
    signature = _signature(paragraphs, index + 1) if pairs else None
    for opening, closing in pairs:
        whole, start, skipped = paragraph, opening + 1, None
        if closing is None and faces_backwards(paragraph.text, opening):
            start, closing, skipped = _start_of_sentence(paragraph.text, opening), opening, UNOPENED
        elif closing is None:
            following = paragraphs[index : index + MAX_PARAGRAPHS_IN_MARKS]
            whole, closing = _closed_further_on(following, opening)
            skipped = UNCLOSED if closing is None else None
        end = len(whole.text) if closing is None else closing
        quote = as_quoted(whole.text[start:end])
        signed = None if words(whole.text[end : end + LONGEST_LEAD_IN]) else signature
        yield Quoted(quote, whole.start + start, whole.start + end, whole, before, signed, skipped)


def _in_italics(
    manuscript: Manuscript, paragraph: Paragraph, before: Paragraph | None, marked: list[Quoted]
) -> list[Quoted]:
    """Clauses in italics that are clear of any quotation marks."""
    if paragraph.kind in ("heading", "entry") or paragraph.note:
        return []
    typed = (each.span(each.lastindex or 0) for each in ITALIC.finditer(paragraph.text))
    spans = [(paragraph.start + start, paragraph.start + end) for start, end in typed]
    found = []
    for start, end in spans + manuscript.italics_between(paragraph.start, paragraph.end):
        text = as_quoted(paragraph.between(start, end))
        is_clause = len(text.split()) >= MIN_WORDS_IN_ITALICS and not is_title_case(text)
        is_clear = all(each.end < start or end < each.start for each in marked)
        if is_clause and is_clear:
            found.append(Quoted(text, start, end, paragraph, before, is_italic=True))
    return found


def _closed_further_on(paragraphs: list[Paragraph], opening: int) -> tuple[Paragraph, int | None]:
    """A quotation of several paragraphs may open each of them anew, and closes only the last."""
    first, *following = paragraphs
    mark = first.text[opening]
    if not following or mark in first.text[opening + 1 :]:
        return first, None
    if following[0].text.lstrip().startswith(mark):
        return first, len(first.text)
    closing = outermost_pairs(_joined(paragraphs).text[opening:])[0].closing
    if closing is None:
        return first, None
    spanned = [each for each in paragraphs if each.start <= first.start + opening + closing]
    return _joined(spanned), opening + closing


def _start_of_sentence(text: str, position: int) -> int:
    return max((end for end in sentence_ends(text[:position]) if end < position), default=0)


def _joined(paragraphs: Sequence[Paragraph]) -> Paragraph:
    first = paragraphs[0]
    text = first.text
    for paragraph in paragraphs[1:]:
        gap = paragraph.start - first.start - len(text)
        text += "\n\n".rjust(gap)[-gap:] + paragraph.text
    return replace(first, text=text)


def _unless_short(quoted: Quoted) -> Quoted:
    return replace(quoted, skipped=TOO_SHORT) if quoted.is_short and not quoted.skipped else quoted
