"""`build` and `rebuild`: convert books into the library, and report on each."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bookshelf_build.listener import Row
from bookshelf_build.settings import Settings, load_settings
from bookshelf_build.sync import pipeline
from bookshelf_build.sync.report import PlannedRow
from bookshelf_build.sync.survey import Options

from .output import echo, echo_json, echo_table, json_option
from .progress import Progress
from .upkeep import resolve_books

config_option = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Settings file. [default: bookshelf.toml beside the library]",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    help="Books to convert at once. [default: one for each core, up to 8]",
)
verbose_option = click.option(
    "--verbose", is_flag=True, help="Name each file as it is done, and show converters' errors."
)
ocr_option = click.option(
    "--ocr", is_flag=True, help="Read scans, and pages whose letters are hidden, with Tesseract."
)
pictures_option = click.option(
    "--pictures/--no-pictures",
    default=None,
    help="Whether figures keep their pictures, besides their captions. "
    "[default: yes, except in books that were built without them]",
)


@click.command("build")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--dry-run", is_flag=True, help="Say what would be done and why, and do nothing.")
@click.option("--prune", is_flag=True, help="Also remove the books whose files have vanished.")
@click.option("--force", is_flag=True, help="Convert even what is unchanged or was removed.")
@click.option(
    "--keep-source/--no-keep-source",
    help="Keep a copy of each file beside the library, for `rebuild`. [default: no]",
)
@click.option("--forget", is_flag=True, help="Only take the paths off the list of those given.")
@ocr_option
@pictures_option
@config_option
@jobs_option
@verbose_option
@json_option
@click.pass_obj
def build_command(
    library: Path,
    /,
    paths: tuple[str, ...],
    dry_run: bool,
    forget: bool,
    ocr: bool,
    pictures: bool | None,
    config: Path | None,
    jobs: int | None,
    verbose: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Add files, folders and Calibre libraries, or with no PATH those given before.

    What is unchanged is skipped.
    """
    if "" in paths:
        raise click.BadParameter("a path is empty.", param_hint="PATH")
    if forget:
        if dry_run or not paths:
            raise click.UsageError("--forget needs a PATH, and takes no --dry-run.")
        pipeline.forget(library, paths, Progress())
        echo("Forgotten. Their books stay in the library.", err=True)
        return
    settings = _settings(library, config, ocr, pictures)
    given = paths or None
    if dry_run:
        with Progress(verbose) as progress:
            steps = pipeline.dry_run(library, given, settings, Options(**options), progress, jobs)
        _show_plan(steps, as_json)
        return
    with Progress(verbose) as progress:
        rows = pipeline.build(library, given, settings, jobs=jobs, listener=progress, **options)
    _finish(rows, as_json)


@click.command("rebuild")
@click.argument("books", metavar="[BOOK]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every book in the library.")
@ocr_option
@pictures_option
@config_option
@jobs_option
@verbose_option
@json_option
@click.pass_obj
def rebuild_command(
    library: Path,
    books: tuple[str, ...],
    everything: bool,
    ocr: bool,
    pictures: bool | None,
    config: Path | None,
    jobs: int | None,
    verbose: bool,
    as_json: bool,
) -> None:
    """Convert books again, from their sources or kept copies."""
    if bool(books) == everything:
        raise click.UsageError("Name the books to rebuild, or give --all, but not both.")
    settings = _settings(library, config, ocr, pictures)
    book_ids = None if everything else resolve_books(library, books)
    with Progress(verbose) as progress:
        rows = pipeline.rebuild(library, book_ids, settings, jobs=jobs, listener=progress)
    _finish(rows, as_json)


def build_and_report(library: Path, paths: Sequence[Path], config: Path | None) -> None:
    """Build for a command that goes on to other things: all output is on stderr."""
    settings = load_settings(library, config)
    if not paths and library.exists():
        return
    with Progress() as progress:
        rows = pipeline.build(library, paths, settings, listener=progress)
    if paths:
        report_briefly(rows)


def report_briefly(rows: Sequence[Row]) -> None:
    """On stderr: why each file failed or was skipped, then the totals."""
    for row in rows:
        if row["status"] in ("failed", "skipped"):
            echo(f"{row['file']}: {row['reason']}", err=True)
    echo(_totals(rows), err=True)


def _settings(library: Path, config: Path | None, ocr: bool, pictures: bool | None) -> Settings:
    settings = load_settings(library, config)
    limits = replace(settings.limits, ocr=ocr or settings.limits.ocr)
    if pictures is None:
        return replace(settings, limits=limits)
    return replace(settings, limits=replace(limits, pictures=pictures), restores_pictures=pictures)


def _show_plan(steps: Sequence[PlannedRow], as_json: bool) -> None:
    if as_json:
        echo_json(steps)
    elif steps:
        cells = ((s["action"], _on_one_line(s["file"]), s["id"], s["reason"]) for s in steps)
        echo_table(("action", "file", "id", "reason"), cells)
    counts = Counter(step["action"] for step in steps)
    totals = ", ".join(f"{action} {count}" for action, count in sorted(counts.items()))
    echo(f"A build would {totals or 'do nothing'}. Nothing was changed.", err=True)


def _on_one_line(file: str | None) -> str:
    return (file or "").replace("\n", "\ufffd")


def _finish(rows: Sequence[Row], as_json: bool) -> None:
    if as_json:
        echo_json(rows)
    elif rows:
        echo_table(("file", "id", "status", "score", "reason"), map(_cells, rows))
    echo(_totals(rows), err=True)
    if any(row["status"] == "failed" for row in rows):
        sys.exit(1)


def _cells(row: Row) -> tuple[str | None, ...]:
    score = None if row["score"] is None else f"{row['score']:.2f}"
    return _on_one_line(row["file"]), row["id"], row["status"], score, row["reason"]


def _totals(rows: Sequence[Row]) -> str:
    if not rows:
        return "No books were found."
    counts = Counter(row["status"] for row in rows)
    parts = [
        f"{counts[s]} {s}" for s in ("ok", "review", "no_text", "skipped", "failed") if counts[s]
    ]
    return f"{len(rows)} {'book' if len(rows) == 1 else 'books'}: {', '.join(parts)}."
