"""`build` and `rebuild`: convert books into the library, and report on each."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from bookshelf_build.listener import Row
from bookshelf_build.settings import load_settings
from bookshelf_build.sync import pipeline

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


@click.command("build")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--force", is_flag=True, help="Convert even what is unchanged.")
@click.option(
    "--keep-source/--no-keep-source",
    help="Keep a copy of each file beside the library, for `rebuild`. [default: no]",
)
@config_option
@jobs_option
@verbose_option
@json_option
@click.pass_obj
def build_command(
    library: Path,
    paths: tuple[str, ...],
    force: bool,
    keep_source: bool,
    config: Path | None,
    jobs: int | None,
    verbose: bool,
    as_json: bool,
) -> None:
    """Add files, folders and Calibre libraries. What is unchanged is skipped."""
    if "" in paths:
        raise click.BadParameter("a path is empty.", param_hint="PATH")
    settings = load_settings(library, config)
    with Progress(verbose) as progress:
        rows = pipeline.build(
            library,
            paths,
            settings,
            force=force,
            jobs=jobs,
            keep_source=keep_source,
            listener=progress,
        )
    _finish(rows, as_json)


@click.command("rebuild")
@click.argument("books", metavar="[BOOK]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every book in the library.")
@config_option
@jobs_option
@verbose_option
@json_option
@click.pass_obj
def rebuild_command(
    library: Path,
    books: tuple[str, ...],
    everything: bool,
    config: Path | None,
    jobs: int | None,
    verbose: bool,
    as_json: bool,
) -> None:
    """Convert books again, from their sources or kept copies."""
    if bool(books) == everything:
        raise click.UsageError("Name the books to rebuild, or give --all, but not both.")
    settings = load_settings(library, config)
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
    """On stderr: why each file failed, then the totals."""
    for row in rows:
        if row["status"] == "failed":
            echo(f"{row['file']}: {row['reason']}", err=True)
    echo(_totals(rows), err=True)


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
    return row["file"].replace("\n", "\ufffd"), row["id"], row["status"], score, row["reason"]


def _totals(rows: Sequence[Row]) -> str:
    if not rows:
        return "No books were found."
    counts = Counter(row["status"] for row in rows)
    parts = [f"{counts[s]} {s}" for s in ("ok", "review", "no_text", "failed") if counts[s]]
    return f"{len(rows)} {'book' if len(rows) == 1 else 'books'}: {', '.join(parts)}."
