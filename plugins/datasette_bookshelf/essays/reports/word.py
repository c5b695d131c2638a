"""A Word copy of the manuscript, with its text untouched and comments on its quotations."""

import io
import re

import docx
from docx.document import Document

from bookshelf_build.readers.parsing import xml_text
from bookshelf_build.text.markup import clipped

from ...library.errors import BadArgument
from .anchors import Anchor, Anchors
from .report import Entry, Report

AUTHOR = "Bookshelf"
LONGEST_QUOTATION_REPEATED = 200


def write(report: Report) -> bytes:
    document = _opened(report.word_file) if report.word_file else _typed_out(report)
    anchors = Anchors(document, report.manuscript.text)
    summary = [report.summary["message"], *report.bibliography.splitlines()]
    anchors.add(Anchor(), _add_comment(document, summary))
    for entry in sorted(report.entries, key=lambda each: each.start):
        # Every quotation is looked for, so that a repeated one gets its own comment.
        anchor = anchors.find(entry.start, entry.end)
        if entry.is_problem or entry.cautions:
            lines = _lines(entry, names_place=not anchor.is_on_words)
            anchors.add(anchor, _add_comment(document, lines))
    anchors.write()
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _opened(data: bytes) -> Document:
    try:
        return docx.Document(io.BytesIO(data))
    except (KeyError, ValueError, SyntaxError) as error:
        raise BadArgument(
            "Comments cannot be added to this Word file.",
            code="report-not-written",
            hint="Save it from Word as an ordinary .docx, or ask for the report as HTML.",
        ) from error


def _typed_out(report: Report) -> Document:
    """A manuscript in another format is given as its text."""
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    last = document.add_paragraph()
    for text in re.split(r"\n\s*\n", report.manuscript.text.replace("\r", "")):
        last.insert_paragraph_before(xml_text(text))
    return document


def _lines(entry: Entry, names_place: bool) -> list[str]:
    quote = clipped(entry.quote, LONGEST_QUOTATION_REPEATED)
    return [
        f"{entry.status}. {entry.difference}",
        f"In {entry.place}: “{quote}”" if names_place else "",
        entry.attribution if entry.is_miscited else "",
        entry.cautions,
        entry.wording and f"The book has: “{entry.wording}”",
        entry.citation and f"Cite: {entry.citation}",
    ]


def _add_comment(document: Document, lines: list[str]) -> int:
    text = xml_text("\n".join(line.strip() for line in lines if line))
    return document.comments.add_comment(text, author=AUTHOR, initials=AUTHOR[0]).comment_id
