"""`bookshelf check`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from bookshelf_build.text.markup import clipped, one_line

from ..citations import STYLES
from ..essays.checker import check_manuscript
from ..essays.claims import Claim
from ..essays.manuscript import Manuscript
from ..essays.reading.files import (
    MAX_TYPED_BYTES,
    manuscript_of_file,
    manuscript_of_text,
    text_of_bytes,
)
from ..essays.reports import FORMATS, write_report
from ..essays.reports.report import books_quoted, make_report
from ..essays.results import Check, Checked, InText, has_doubtful_citation, held_to
from ..operations.checking import check_quotes
from ..operations.sql_functions import open_shelf
from .output import echo, echo_json, json_option
from .quoting import show_matches, strict_option, verbatim_option
from .running import options

LONGEST_QUOTATION_SHOWN = 100

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("check")
@click.argument("file", type=click.Path(allow_dash=True))
@options(check_quotes, "book_id", "author")
@click.option(
    "--bib",
    "bib_files",
    multiple=True,
    type=_EXISTING_FILE,
    help="A .bib file that explains the citation keys.",
)
@click.option(
    "--report",
    "reports",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a report: a .docx with comments, .html or .csv.",
)
@click.option(
    "--bibliography",
    "style",
    type=click.Choice(STYLES),
    help="List the books quoted, in this style.",
)
@strict_option
@verbatim_option
@json_option
@click.pass_obj
def check_command(
    library: Path,
    /,
    file: str,
    book_id: str | None,
    author: str | None,
    bib_files: Sequence[Path],
    reports: Sequence[Path],
    style: str | None,
    strict: bool,
    verbatim: bool,
    as_json: bool,
) -> None:
    """Check every quotation in FILE, and its citation. Exits 1 if any needs attention.

    FILE is DOCX, ODT, RTF, PDF, LaTeX, HTML, Markdown or text, or - for stdin.
    """
    for report in reports:
        _check_destination(report, Path(file))
    manuscript = _read(file, bib_files)
    with open_shelf(library) as shelf:
        check = check_manuscript(shelf, manuscript, book_id, author, _with_progress)
        check = held_to(check, strict, verbatim)
        books = books_quoted(shelf, check, style) if style else None
        if reports:
            word_file = Path(file).read_bytes() if file.lower().endswith(".docx") else None
            described = make_report(shelf, Path(file).name, manuscript, check, style, word_file)
    if as_json:
        echo_json({**check, "bibliography": books} if style else check)
    else:
        _show(file, manuscript, check)
        if books:
            echo(f"\n{books}")
    for report in reports:
        report.write_bytes(write_report(described, report.suffix[1:].lower()))
        echo(f"Wrote {report}.", err=True)
    if check["summary"]["problems"]:
        sys.exit(1)


def _check_destination(report: Path, manuscript: Path) -> None:
    if report.suffix[1:].lower() not in FORMATS:
        raise click.UsageError(f"A report's name must end in .{', .'.join(FORMATS)}: {report}.")
    if not report.parent.is_dir():
        raise click.UsageError(f"There is no folder {report.parent} to write the report in.")
    if report.exists() and manuscript.exists() and report.samefile(manuscript):
        raise click.UsageError("The report would overwrite the manuscript. Give it another name.")


def _read(file: str, bib_files: Sequence[Path]) -> Manuscript:
    if file == "-":
        data = sys.stdin.buffer.read(MAX_TYPED_BYTES + 1)
        manuscript = manuscript_of_text(text_of_bytes(data), bib_files)
    else:
        manuscript = manuscript_of_file(Path(file), bib_files)
    if not manuscript.text.strip() and not manuscript.unread:
        raise click.UsageError(f"{file} has no text to check.")
    return manuscript


def _with_progress(claims: Sequence[Claim]) -> Iterable[Claim]:
    if not sys.stderr.isatty():
        return claims
    from rich import console, progress

    return progress.track(claims, "Checking", console=console.Console(stderr=True), transient=True)


def _show(file: str, manuscript: Manuscript, check: Check) -> None:
    entries: list[tuple[InText, str, Checked | None]] = [
        *((each, _status(each), each) for each in check["results"]),
        *((each, f"skipped ({each['reason']})", None) for each in check["skipped"]),
    ]
    entries.sort(key=lambda entry: manuscript.reading_order(entry[0]["start"] or 0))
    for placed, status, result in entries:
        _show_quotation(file, placed, status)
        if result:
            _show_evidence(result)
    echo(", ".join(f"{count} {verdict}" for verdict, count in check["counts"].items()))
    echo(check["summary"]["message"])


def _show_quotation(file: str, each: InText, status: str) -> None:
    place = each["line"] if each["place"] == f"line {each['line']}" else f" {each['place']}"
    quote = clipped(one_line(each["quote"]), LONGEST_QUOTATION_SHOWN)
    echo(f"{file}:{place}: {status}: “{quote}”")


def _status(result: Checked) -> str:
    if result["problem"] == "not_in_library":
        return "not_found (its source is not in the library)"
    is_miscited = result["attribution"]["verdict"] == "wrong"
    return f"{result['verdict']}{', wrong citation' if is_miscited else ''}"


def _show_evidence(result: Checked) -> None:
    show_matches(result, with_wording=result["verdict"] != "exact")
    attribution = result["attribution"]
    shows_message = result["problem"] in ("wording", "not_in_library") or result["cautions"]
    if shows_message:
        echo(f"  {result['message']}")
    # The message says so itself if the citation is wrong.
    if has_doubtful_citation(result) or (attribution["verdict"] == "wrong" and not shows_message):
        echo(f"  citation {attribution['verdict']}: {attribution['message']}")
