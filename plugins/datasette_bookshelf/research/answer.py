"""Write the answer from the model's draft: check each quotation, and link each citation."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import escape_line_start

from ..quotes.essay import Quoted, quotations
from . import markdown
from .checking import Outcome, Status, check
from .draft import Block, Citation, Paragraph
from .inquiry import Inquiry
from .sources import Source

_OUR_HEADINGS = re.compile(r"(?:(?:short|full|detailed) )?(?:summary|answer)")
# In an essay these would hide a quotation as code, a tag or a link. Here they are all in view.
_HIDING = re.compile(r"[`<>~\[\]]")
_SENTENCE_END = re.compile(r"[.!?]\s+\w|[。！？]\w")
_STRAY_MARK = re.compile(r"(?<!\d)\"|[“”„«»「」『』]|(?<!\S)['‘](?=[^\W\d])")
_ISBN = re.compile(r"ISBN(?:-1[03])?:? ?(\d[-\d]{8,15}[\dX])")


class Edit(NamedTuple):
    """Markdown of ours, to stand in place of some of a paragraph's text."""

    start: int
    end: int
    markdown: str

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end


class Answer:
    """A summary, the books, and then the rest. Nothing is emitted before it is checked."""

    def __init__(self, inquiry: Inquiry, sources: Sequence[Source]) -> None:
        self.inquiry = inquiry
        self.sources = {source["number"]: source for source in sources}
        self.text = ""
        self.quotes = Counter(dict.fromkeys(get_args(Status), 0))
        self._blocks = 0
        self._has_books = False
        self._introduced_by: list[Citation] = []

    async def say(self, text: str) -> None:
        self.text += f"{text}\n\n"
        await self.inquiry.emit("text", text=f"{text}\n\n", html=markdown.to_html(text))

    async def list_books(self) -> None:
        if self.sources and not self._has_books:
            self._has_books = True
            await self.say(markdown.book_list(list(self.sources.values())))

    async def add(self, block: Block) -> None:
        first = block[0]
        is_title = first.kind == "heading" and not self._blocks
        if is_title or (_OUR_HEADINGS.fullmatch(" ".join(words(first.text))) and len(block) == 1):
            return
        written = [await self._paragraph(paragraph) for paragraph in block]
        text = "".join(map(_placed, block, written)).strip("\n")
        heading = {0: "## Summary\n\n", 1: "## Answer\n\n"}.get(self._blocks, "")
        self._blocks += 1
        await self.say(heading + text)
        await self.list_books()

    async def _paragraph(self, paragraph: Paragraph) -> str:
        if paragraph.kind in ("quotation", "code"):
            written = await self._block_quotation(paragraph)
        else:
            written = await self._prose(paragraph)
        introduces = paragraph.text.rstrip().endswith((":", "："))
        self._introduced_by = paragraph.citations[-1:] if introduces else []
        return f"### {written}" if paragraph.kind == "heading" else written

    async def _block_quotation(self, paragraph: Paragraph) -> str:
        """The model's attribution is left out: the true one takes its place."""
        text = paragraph.text
        quoted = Quoted(text, 0, len(text))
        if paragraph.kind == "quotation":
            lines = "".join(f"> {line}\n" for line in _HIDING.sub("*", text).split("\n"))
            quoted = next(quotations(lines), quoted)
            text = text[: quoted.end - 2 * (lines.count("\n", 0, quoted.end) + 1)] or text
        outcome = await self._check(text, paragraph.citations or self._introduced_by, quoted)
        if paragraph.kind == "code":
            return f"{markdown.fenced(outcome.wording)}\n\n{markdown.verdict(outcome)}"
        return f"> {escape_line_start(markdown.wording(outcome))} {markdown.verdict(outcome)}"

    async def _prose(self, paragraph: Paragraph) -> str:
        text = paragraph.text
        edits: list[Edit] = []
        claimed: set[Citation] = set()
        for quoted in quotations(_HIDING.sub("*", text).replace("\n", " ")):
            if edits and quoted.start < edits[-1].end:
                continue  # inside one that is never closed
            start, end = quoted.start - 1, min(quoted.end + 1, len(text))
            quote = text[quoted.start : quoted.end].strip()
            if self._is_title(quote):
                edits.append(Edit(start, end, f"*{markdown.inert(quote)}*"))
                continue
            beside, in_sentence = _citations_of(paragraph, start, end)
            outcome = await self._check(quote, beside or in_sentence, quoted)
            claimed.update(beside, in_sentence if outcome.note == "source corrected" else [])
            edits.append(
                Edit(start, end, f"“{markdown.wording(outcome)}” {markdown.verdict(outcome)}")
            )
        others = self._citations([each for each in paragraph.citations if each not in claimed])
        others += self._warnings(text)
        edits += [other for other in others if not any(map(other.overlaps, edits))]
        return escape_line_start(_edited(paragraph, edits).strip())

    async def _check(self, quote: str, citations: Sequence[Citation], found: Quoted) -> Outcome:
        cited = [self.sources[each.number] for each in citations if each.number in self.sources]
        sources = list(self.sources.values())
        outcome = await check(self.inquiry, sources, quote, cited, found.skipped)
        self.quotes[outcome.status] += 1
        return outcome

    def _is_title(self, quote: str) -> bool:
        for source in self.sources.values():
            chapter = source["chapter_title"]
            if words(quote) in map(words, [source["book_title"], chapter, chapter.split(": ")[-1]]):
                return True
        return False

    def _citations(self, citations: Sequence[Citation]) -> list[Edit]:
        edits = []
        for at in dict.fromkeys(each.at for each in citations):
            cited = [self.sources.get(each.number) for each in citations if each.at == at]
            links = dict.fromkeys(markdown.citation(source) for source in cited if source)
            written = f" ({'; '.join(links)})" if links else ""
            if None in cited:
                written += f" {markdown.warning('cites a source that was not retrieved')}"
            edits.append(Edit(at, at, written))
        return edits

    def _warnings(self, text: str) -> list[Edit]:
        stray = f" {markdown.warning('unconfirmed: a stray quotation mark')} "
        edits = [
            Edit(mark.start(), mark.end(), mark[0] + stray) for mark in _STRAY_MARK.finditer(text)
        ]
        known = {source["isbn"] for source in self.sources.values()}
        return edits + [
            Edit(*isbn.span(), markdown.warning("an ISBN that no source has"))
            for isbn in _ISBN.finditer(text)
            if isbn[1].replace("-", "") not in known
        ]


def _citations_of(paragraph: Paragraph, start: int, end: int) -> tuple[list[Citation], ...]:
    """Those in or right after a quotation; and, if there are none, the nearest in its sentence."""
    text = paragraph.text
    beside = [
        each for each in paragraph.citations if start < each.at and not words(text[end : each.at])
    ]
    after = [each for each in paragraph.citations if each.at > end]
    after = [each for each in after if not _SENTENCE_END.search(text, end - 2, each.at)]
    before = [each for each in paragraph.citations if each.at <= start]
    before = [each for each in before if not _SENTENCE_END.search(text, max(0, each.at - 1), start)]
    nearest = after[:1] or before[-1:]
    in_sentence = [each for each in after + before if each.at == nearest[0].at]
    return beside, [] if beside else in_sentence


def _edited(paragraph: Paragraph, edits: list[Edit]) -> str:
    written, position = "", 0
    for edit in sorted(edits):
        written += markdown.styled(paragraph, position, edit.start) + edit.markdown
        position = max(position, edit.end)
        if written.endswith("*") and paragraph.text[position : position + 1].isalnum():
            written += " "  # or the emphasis would not close
    return written + markdown.styled(paragraph, position, len(paragraph.text))


def _placed(paragraph: Paragraph, written: str) -> str:
    """With its bullet and indent, and the line breaks that go before it."""
    inside = paragraph.indent + " " * len(paragraph.bullet)
    lead = "\n" if paragraph.bullet else "\n\n"
    return lead + paragraph.indent + paragraph.bullet + written.replace("\n", f"\n{inside}")
