"""Write the answer from the model's draft: check each quotation, and link each citation."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, get_args

from bookshelf_build.language.sentences import sentence_ends
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import one_line

from ..essays.finder import Quoted, block_quotation, quotations
from ..essays.marks import starts_clipped_word
from ..essays.vocabulary import listed
from ..library.places import has_phrase
from . import markdown
from .checking import CheckedQuote, Status, check
from .draft import Block, Paragraph, SourceNumber
from .edits import Edit, edited
from .inquiry import Inquiry
from .references import NOT_RETRIEVED, false_references
from .sources import Source

_MOST_WORDS_OF_AN_ATTRIBUTION = 12
_LEAST_WORDS_OF_A_STYLED_QUOTATION = 3
# In an essay these would hide a quotation as code, a tag or a link. Here they are all in view.
_HIDING = re.compile(r"[`<>~\[\]]")
_STRAY_MARK = re.compile(r"(?<!\d)\"|[“”„«»「」『』｢｣]|(?<!\S)['‘](?=[^\W\d])")


class _Quotation(NamedTuple):
    start: int  # with its marks
    end: int
    text: str
    doubt: str | None = None  # why it cannot be confirmed, such as that it never closes


class Answer:
    """A summary, the books, and then the rest. Nothing is emitted before it is checked."""

    def __init__(self, inquiry: Inquiry, sources: Sequence[Source]) -> None:
        self.inquiry = inquiry
        self.sources = {source["number"]: source for source in sources}
        self.text = ""
        self.quotes = Counter(dict.fromkeys(get_args(Status), 0))
        self._next_heading = "## Summary\n\n"
        self._has_books = False
        self._introduced_by: list[SourceNumber] = []

    async def say(self, text: str) -> None:
        self.text += f"{text}\n\n"
        await self.inquiry.emit("text", text=f"{text}\n\n", html=markdown.to_html(text))

    async def list_books(self) -> None:
        if self.sources and not self._has_books:
            self._has_books = True
            await self.say(markdown.book_list(list(self.sources.values())))
            self._next_heading = "## Answer\n\n"

    async def add(self, block: Block) -> None:
        first = block[0]
        is_title = first.kind == "heading" and not self.text
        is_our_heading = " ".join(words(first.text)) in listed("answer_headings")
        if is_title or (is_our_heading and len(block) == 1):
            return
        written = [await self._paragraph(paragraph) for paragraph in block]
        await self.say(self._next_heading + _laid_out(block, written).strip("\n"))
        self._next_heading = ""
        if not block[-1].introduces:
            await self.list_books()

    async def _paragraph(self, paragraph: Paragraph) -> str:
        if paragraph.kind == "code":
            written = await self._code(paragraph)
        elif paragraph.kind == "quotation":
            written = await self._block_quotation(paragraph)
        else:
            written = await self._prose(paragraph)
        self._introduced_by = paragraph.citations[-1:] if paragraph.introduces else []
        return f"### {one_line(written)}" if paragraph.kind == "heading" else written

    async def _code(self, paragraph: Paragraph) -> str:
        checked = await self._check(paragraph.text, self._introduced_by)
        return f"{markdown.fenced(checked.wording)}\n\n{markdown.verdict(checked)}"

    async def _block_quotation(self, paragraph: Paragraph) -> str:
        """The model's attribution is left out: the true one takes its place."""
        quoted = block_quotation(paragraph.text)
        quote = quoted.text or paragraph.text
        is_whole = any(has_phrase(source["text"], quote) for source in self.sources.values())
        if not is_whole and _says_who_spoke(quote):
            return await self._prose(paragraph)
        cited = paragraph.citations or self._introduced_by
        checked = await self._check(quote, cited, quoted.skipped)
        wording = markdown.with_line_breaks(markdown.wording(checked), "> ")
        return f"{wording} {markdown.verdict(checked)}{self._unretrieved(paragraph.citations)}"

    async def _prose(self, paragraph: Paragraph) -> str:
        text = paragraph.text
        edits: list[Edit] = []
        claimed: set[SourceNumber] = set()  # a quotation's verdict stands in their place
        for start, end, quote, doubt in _quotations_in(paragraph):
            if self._is_title(quote):
                edits.append(Edit(start, end, f"*{markdown.inert(quote)}*"))
                continue
            beside = _citations_beside(paragraph, start, end)
            cited = beside or _nearest_in_sentence(paragraph, start, end)
            checked = await self._check(quote, cited, doubt)
            replaced = cited if checked.place else beside
            claimed.update(replaced)
            written = f"“{markdown.wording(checked)}” {markdown.verdict(checked)}"
            edits.append(Edit(start, end, written + self._unretrieved(replaced)))
        others = [*_stray_marks(text), *false_references(text, list(self.sources.values()))]
        others += self._links([each for each in paragraph.citations if each not in claimed])
        edits += [other for other in others if not any(map(other.overlaps, edits))]
        return markdown.with_line_breaks(edited(paragraph, edits))

    async def _check(
        self, quote: str, citations: Sequence[SourceNumber], doubt: str | None = None
    ) -> CheckedQuote:
        sources = list(self.sources.values())
        checked = await check(self.inquiry, sources, quote, self._retrieved(citations), doubt)
        self.quotes[checked.status] += 1
        return checked

    def _is_title(self, quote: str) -> bool:
        for source in self.sources.values():
            chapter = source["chapter_title"]
            if words(quote) in map(words, [source["book_title"], chapter, chapter.split(": ")[-1]]):
                return True
        return False

    def _links(self, citations: Sequence[SourceNumber]) -> list[Edit]:
        edits = []
        for at in dict.fromkeys(each.at for each in citations):
            together = [each for each in citations if each.at == at]
            links = dict.fromkeys(map(markdown.citation, self._retrieved(together)))
            written = f" ({'; '.join(links)})" if links else ""
            edits.append(Edit(at, at, written + self._unretrieved(together)))
        return edits

    def _retrieved(self, citations: Sequence[SourceNumber]) -> list[Source]:
        return [self.sources[each.number] for each in citations if each.number in self.sources]

    def _unretrieved(self, citations: Sequence[SourceNumber]) -> str:
        return f" {NOT_RETRIEVED}" if len(self._retrieved(citations)) < len(citations) else ""


def _marked_quotations(text: str) -> list[Quoted]:
    found: list[Quoted] = []
    for quoted in quotations(_HIDING.sub("*", text).replace("\n", " ")):
        if not found or quoted.start > found[-1].end:  # or it is inside one that is never closed
            found.append(quoted)
    return found


def _quotations_in(paragraph: Paragraph) -> list[_Quotation]:
    """All that reads as a quotation, by its marks or by its style."""
    text, found = paragraph.text, []
    for each in _marked_quotations(text):
        quote = text[each.start : each.end].strip()
        found.append(_Quotation(each.start - 1, min(each.end + 1, len(text)), quote, each.skipped))
    start = 0
    for is_styled, run in groupby(map(bool, paragraph.styles)):
        end = start + len(list(run))
        is_marked = any(each.start < end and start < each.end for each in found)
        if is_styled and not is_marked and _is_styled_quotation(paragraph, start, end):
            found.append(_Quotation(start, end, text[start:end].strip()))
        start = end
    return sorted(found, key=lambda each: each.start)


def _is_styled_quotation(paragraph: Paragraph, start: int, end: int) -> bool:
    """Italics, bold or code around several words, unless they are a heading or a label."""
    styled, rest = paragraph.text[start:end].strip(), paragraph.text[end:].strip()
    is_label = start == 0 and (styled.endswith(":") or rest.startswith(":"))
    is_heading = paragraph.kind == "heading" or (
        set(paragraph.styles) == {"**"} and not paragraph.citations and styled[-1:].isalnum()
    )
    return len(words(styled)) >= _LEAST_WORDS_OF_A_STYLED_QUOTATION and not (is_label or is_heading)


def _says_who_spoke(block: str) -> bool:
    """Whether a block has a marked quotation and a few words more, which are not being quoted."""
    marked = sum(len(words(each.text)) for each in _marked_quotations(block) if not each.skipped)
    return marked > 0 and 0 < len(words(block)) - marked <= _MOST_WORDS_OF_AN_ATTRIBUTION


def _stray_marks(text: str) -> list[Edit]:
    stray = f" {markdown.warning('unconfirmed: a stray quotation mark')} "
    return [
        Edit(*mark.span(), mark[0] + stray)
        for mark in _STRAY_MARK.finditer(text)
        if not (mark[0] in "'‘" and starts_clipped_word(text, mark.start()))
    ]


def _citations_beside(paragraph: Paragraph, start: int, end: int) -> list[SourceNumber]:
    """Those in a quotation, or right after it."""
    later = [each for each in paragraph.citations if each.at > start]
    return [each for each in later if not words(paragraph.text[end : each.at])]


def _nearest_in_sentence(paragraph: Paragraph, start: int, end: int) -> list[SourceNumber]:
    """The next in a quotation's sentence, or else the last before it."""
    ends = list(sentence_ends(paragraph.text))
    first = max((each for each in ends if each <= start), default=-1)
    last = min((each for each in ends if each >= end), default=len(paragraph.text))
    after = [each.at for each in paragraph.citations if end < each.at <= last]
    before = [each.at for each in paragraph.citations if first < each.at <= start]
    nearest = after[:1] or before[-1:]
    return [each for each in paragraph.citations if each.at in nearest]


def _laid_out(block: Block, written: list[str]) -> str:
    pieces = []
    for is_table, run in groupby(
        zip(block, written, strict=True), lambda each: each[0].kind == "cell"
    ):
        if is_table:
            rows = [[text for _, text in row] for _, row in groupby(run, lambda each: each[0].row)]
            pieces.append(f"\n\n{markdown.table(rows)}\n")
        else:
            pieces += [_placed(*each) for each in run]
    return "".join(pieces)


def _placed(paragraph: Paragraph, written: str) -> str:
    """With its bullet and indent, and the line breaks that go before it."""
    inside = paragraph.indent + " " * len(paragraph.bullet)
    lead = "\n" if paragraph.bullet else "\n\n"
    return lead + paragraph.indent + paragraph.bullet + written.replace("\n", f"\n{inside}")
