"""What a check returns, and which of its results an editor must look at."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from ..quotes.difference import CONFIRMED, VERDICTS
from .attribution import CitedVerification
from .finder import UNCLOSED, UNOPENED

# The last two are problems only when the check is asked to be strict, or verbatim.
Problem = Literal["wording", "citation", "not_in_library", "spelling", "small_differences"]


class InText(TypedDict):
    quote: str
    line: int  # or the paragraph where there are no lines, or the place in `quotes`; from 1
    place: str  # such as "line 12", "footnote 2" or "page 3, paragraph 1"
    start: int | None  # in the text, in characters
    end: int | None


class Checked(InText, CitedVerification):
    problem: Problem | None


class Skipped(InText):
    reason: str
    fails: bool  # a mark with no partner may hide any amount of quoted text


class Summary(TypedDict):
    found: int
    checked: int
    skipped: int
    wrong_citations: int
    unchecked_citations: int  # of confirmed words, where the library cannot tell
    not_in_library: int
    problems: int  # the check passes only if there are none
    unread: list[str]  # a sentence for each part of the manuscript that could not be read
    headline: str
    message: str


class Check(TypedDict):
    results: list[Checked]
    skipped: list[Skipped]
    counts: dict[str, int]
    summary: Summary
    total: int
    next_offset: int | None


def problem_of(result: CitedVerification, is_lacking: bool) -> Problem | None:
    if result["verdict"] not in CONFIRMED:
        return "not_in_library" if is_lacking else "wording"
    return "citation" if result["attribution"]["verdict"] == "wrong" else None


def held_to(check: Check, strict: bool, verbatim: bool) -> Check:
    """The same check, with other spellings or small differences counted as problems."""
    for each in check["results"]:
        if (strict or verbatim) and each["verdict"] == "close":
            each["problem"] = each["problem"] or "spelling"
        if verbatim and each["small_differences"]:
            each["problem"] = each["problem"] or "small_differences"
    return summed_up(check["results"], check["skipped"], check["summary"]["unread"])


def fails_check(reason: str) -> bool:
    return reason in (UNCLOSED, UNOPENED)


def summed_up(results: list[Checked], skipped: list[Skipped], unread: Sequence[str] = ()) -> Check:
    counts: dict[str, int] = {v: sum(each["verdict"] == v for each in results) for v in VERDICTS}
    problems = sum(bool(each["problem"]) for each in results) + sum(s["fails"] for s in skipped)
    found = len(results) + len(skipped)
    tally = f"{found:,} found, {len(results):,} checked, {len(skipped):,} skipped."
    headline = _headline(found, len(results), problems, bool(unread))
    doubtful = sum(map(has_doubtful_citation, results))
    doubts = [f"{_counted(doubtful, 'citation')} could not be checked."] if doubtful else []
    summary = Summary(
        found=found,
        checked=len(results),
        skipped=len(skipped),
        wrong_citations=sum(each["attribution"]["verdict"] == "wrong" for each in results),
        unchecked_citations=doubtful,
        not_in_library=sum(each["problem"] == "not_in_library" for each in results),
        problems=problems + len(unread),
        unread=list(unread),
        headline=headline,
        message=" ".join([f"{headline}.", tally, *doubts, *unread]),
    )
    return Check(
        results=results,
        skipped=skipped,
        counts=counts | {"skipped": len(skipped)},
        summary=summary,
        total=len(results),
        next_offset=None,
    )


def has_doubtful_citation(result: Checked) -> bool:
    attribution = result["attribution"]
    is_doubtful = bool(attribution["claimed"]) and attribution["verdict"] == "unchecked"
    return is_doubtful and result["verdict"] in CONFIRMED


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _headline(found: int, checked: int, problems: int, is_partly_unread: bool) -> str:
    if problems:
        need = "needs" if problems == 1 else "need"
        return f"{problems:,} of {_counted(found, 'quotation')} {need} attention"
    if is_partly_unread:
        return "Part of the manuscript was not read"
    if not checked:
        return (
            "Nothing was checked" if found else "No quotations were found, so nothing was checked"
        )
    return f"{_counted(checked, 'quotation')} confirmed"
