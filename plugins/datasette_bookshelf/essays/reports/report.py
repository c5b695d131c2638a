"""A check in an editor's words, for every report and for the Check page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from bookshelf_build.text.markup import clipped, one_line

from ...citations import bibliography, cite_in_text
from ...library.places import describe_place
from ...library.shelf import Shelf
from ...quotes.difference import Change
from ...quotes.messages import CUT_SHORT, on_caution
from ..manuscript import Manuscript
from ..results import Check, Checked, Skipped, Summary

LONGEST_DIFFERENCE = 300

# By the problem or else the verdict: a name, a sign, and the class that gives it a colour.
_STATUSES = {
    "exact": ("Confirmed", "✓", "exact"),
    "close": ("Confirmed but for spelling", "≈", "close"),
    "edited": ("Edited: read the source", "!", "review"),
    "distorted": ("Misquoted", "✕", "distorted"),
    "not_found": ("Not found", "?", "not_found"),
    CUT_SHORT: ("Neither confirmed nor ruled out", "?", "not_found"),
    "citation": ("Wrong citation", "✕", "distorted"),
    "not_in_library": ("Source not in the library", "?", "not_found"),
    "spelling": ("Spelled differently", "≈", "review"),
    "small_differences": ("Small differences", "≈", "review"),
    "unpaired": ("Quotation mark missing", "!", "review"),
    "skipped": ("Not checked", "–", "skipped"),
}


@dataclass(frozen=True)
class Entry:
    place: str
    start: int  # in the manuscript; both are 0 for a quotation from a list
    end: int
    quote: str
    status: str
    sign: str
    tone: str
    is_problem: bool
    difference: str  # what is wrong with the wording, or why it was not checked
    attribution: str = ""  # what was found of the citation
    claimed: str = ""
    cautions: str = ""  # about the place where the words are
    wording: str = ""  # the book's own
    citation: str = ""  # the right one
    result: Checked | None = None
    number: int = 0

    @property
    def is_miscited(self) -> bool:
        return bool(self.result and self.result["attribution"]["verdict"] == "wrong")


@dataclass(frozen=True)
class Report:
    name: str
    manuscript: Manuscript
    summary: Summary
    entries: list[Entry]  # in the order of reading
    bibliography: str = ""
    word_file: bytes | None = None  # the manuscript itself, if it is one


def make_report(
    shelf: Shelf,
    name: str,
    manuscript: Manuscript,
    check: Check,
    style: str | None = None,
    word_file: bytes | None = None,
) -> Report:
    # The CSL processor is too slow to be run for each of a thousand quotations.
    cited = cache(lambda book_id: cite_in_text(shelf.book(book_id), "chicago").removesuffix("."))
    entries = list(map(_skipped_entry, check["skipped"]))
    for result in check["results"]:
        match = next(iter(result["matches"] or result["found_elsewhere"]), None)
        citation = f"{cited(match['book_id'])}, {describe_place(match)}" if match else ""
        entries.append(_checked_entry(result, match["passage"] if match else "", citation))
    entries.sort(key=lambda entry: manuscript.reading_order(entry.start))
    numbered = [replace(entry, number=number) for number, entry in enumerate(entries, 1)]
    books = books_quoted(shelf, check, style) if style else ""
    return Report(name, manuscript, check["summary"], numbered, books, word_file)


def books_quoted(shelf: Shelf, check: Check, style: str) -> str:
    quoted = {match["book_id"] for each in check["results"] for match in each["matches"][:1]}
    return bibliography([shelf.book(book_id) for book_id in sorted(quoted)], style)


def _checked_entry(result: Checked, wording: str, citation: str) -> Entry:
    problem, attribution = result["problem"], result["attribution"]
    match = next(iter(result["matches"]), None)
    cautions = [on_caution(code, match) for code in match["cautions"]] if match else []
    if match and match["diff"] and CUT_SHORT in result["cautions"]:
        cautions.append(on_caution(CUT_SHORT, match))
    return Entry(
        result["place"],
        result["start"] or 0,
        result["end"] or 0,
        result["quote"],
        *_STATUSES[_status(result)],
        is_problem=bool(problem),
        difference=" ".join(_differences(result)),
        attribution=attribution["message"] if attribution["claimed"] and wording else "",
        claimed=attribution["claimed"] or "",
        cautions=" ".join(cautions),
        wording=wording,
        citation=citation,
        result=result,
    )


def _status(result: Checked) -> str:
    if result["problem"] and result["problem"] != "wording":
        return result["problem"]
    if result["verdict"] == "not_found" and CUT_SHORT in result["cautions"]:
        return CUT_SHORT
    return result["verdict"] or "skipped"


def _skipped_entry(skipped: Skipped) -> Entry:
    return Entry(
        skipped["place"],
        skipped["start"] or 0,
        skipped["end"] or 0,
        skipped["quote"],
        *_STATUSES["unpaired" if skipped["fails"] else "skipped"],
        is_problem=skipped["fails"],
        difference=f"Not checked: {skipped['reason']}.",
    )


def _differences(result: Checked) -> Iterator[str]:
    match = next(iter(result["matches"]), None)
    changes = match["diff"] if match else []
    if not changes and result["verdict"] not in ("exact", "close"):
        yield result["message"]
    yield from map(_worded, changes)
    yield from map(_worded, result["small_differences"])
    if nearest := result["nearest"][:1]:
        place = nearest[0]
        yield f"It may be a memory of “{_shortened(place['passage'])}” in “{place['book_title']}”."


def _worded(change: Change) -> str:
    quoted, source = _shortened(change["quoted"]), _shortened(change["source"])
    if not quoted:
        return f"“{source}” is left out."
    return f"“{quoted}” stands for “{source}”." if source else f"“{quoted}” is not in the book."


def _shortened(text: str) -> str:
    return clipped(one_line(text.replace("\n", " / ")), LONGEST_DIFFERENCE)
