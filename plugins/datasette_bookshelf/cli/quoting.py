"""`bookshelf verify` and `check`."""

import sys
from pathlib import Path

import click

from bookshelf_build.text.markup import one_line

from ..operations.quoting import Verification, check_quotes, verify_quote
from ..quotes.difference import Change
from ..quotes.essay import UNCLOSED
from ..quotes.judge import CONFIRMED
from .output import echo, echo_json, json_option
from .running import TEXT_MAY_START_WITH_HYPHEN, options, run, where

MAX_SMALL_DIFFERENCES_SHOWN = 10

strict_option = click.option("--strict", is_flag=True, help="Accept only exact, and not close.")
verbatim_option = click.option(
    "--verbatim", is_flag=True, help="Also fail if capitals, punctuation or line breaks differ."
)


@click.command("verify", context_settings=TEXT_MAY_START_WITH_HYPHEN)
@click.argument("quote")
@options(verify_quote, "book_id", "author", "limit")
@strict_option
@verbatim_option
@json_option
@click.pass_obj
def verify_command(
    library: Path, /, quote: str, strict: bool, verbatim: bool, as_json: bool, **claim: object
) -> None:
    """Check a quotation. Exits 0 if it is confirmed, and 1 if not."""
    result = run(library, verify_quote, quote=quote, **claim)
    if result["verdict"] is None:
        raise click.UsageError(result["message"])
    if as_json:
        echo_json(result)
    else:
        echo(f"{result['verdict']}: {result['message']}")
        show_matches(result, with_wording=True)
    if not is_accepted(result, strict, verbatim):
        sys.exit(1)


@click.command("check")
@click.argument("file", type=click.Path(allow_dash=True))
@options(check_quotes, "book_id", "author")
@strict_option
@json_option
@click.pass_obj
def check_command(
    library: Path, /, file: str, strict: bool, as_json: bool, **claim: object
) -> None:
    """Verify every quotation in FILE: text, Markdown or DOCX, or - for stdin."""
    from .essays import read_essay

    essay = read_essay(file)
    if not essay.text.strip():
        raise click.UsageError(f"{file} has no text to check.")
    check = run(library, check_quotes, text=essay.text, **claim)
    in_order = sorted(check["results"] + check["skipped"], key=lambda each: each["start"])
    for each in in_order:
        each["line"] = essay.line(each["line"])
    if as_json:
        echo_json(check)
    else:
        for each in in_order:
            verdict = each.get("verdict") or f"skipped ({each['reason']})"
            echo(f"{file}:{each['line']}: {verdict}: “{_clipped(each['quote'])}”")
            if "verdict" in each:
                show_matches(each, with_wording=verdict != "exact")
                if verdict not in CONFIRMED:
                    echo(f"  {each['message']}")
        echo(", ".join(f"{count} {verdict}" for verdict, count in check["counts"].items()))
    _exit_unless_confirmed(check["results"], strict)
    if any(each["reason"] == UNCLOSED for each in check["skipped"]):
        sys.exit(1)


def is_accepted(result: Verification, strict: bool, verbatim: bool) -> bool:
    """Whether the wording passes. Another spelling is not verbatim either."""
    accepted = ("exact",) if strict or verbatim else CONFIRMED
    return result["verdict"] in accepted and not (verbatim and result["small_differences"])


def show_matches(result: Verification, with_wording: bool) -> None:
    for match in result["matches"] + result["found_elsewhere"]:
        echo(f"  {where(match)}  [{match['book_id']}; {match['verdict']}]")
        if with_wording:
            echo(f"    “{_on_one_line(match['passage'])}”")
        for change, mark in zip(match["diff"], match["marks"], strict=True):
            _show_change(mark["kind"], change)
        small = match["small_differences"]
        for change in small[:MAX_SMALL_DIFFERENCES_SHOWN]:
            _show_change("small difference", change)
        if len(small) > MAX_SMALL_DIFFERENCES_SHOWN:
            echo(f"    and {len(small) - MAX_SMALL_DIFFERENCES_SHOWN} more small differences")
    if result["nearest"]:
        echo("  Nearest passages, which do not confirm it:")
    for place in result["nearest"]:
        echo(f"  {where(place)}  [{place['book_id']}]")
        echo(f"    “{_on_one_line(place['passage'])}”")


def _show_change(kind: str, change: Change) -> None:
    quoted, source = (f"“{text}”" if text else "nothing" for text in change.values())
    echo(f"    {kind}: {quoted} where the book has {source}")


def _on_one_line(passage: str) -> str:
    return " / ".join(filter(None, passage.splitlines()))


def _clipped(quote: str, length: int = 100) -> str:
    line = one_line(quote)
    return line if len(line) <= length else line[:length] + "…"


def _exit_unless_confirmed(results: list[Verification], strict: bool) -> None:
    accepted = ("exact",) if strict else CONFIRMED
    if any(result["verdict"] not in accepted for result in results):
        sys.exit(1)
