"""`rm` and `doctor`: take books out of the library, and look after it."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bookshelf_build.sync import pipeline

from .output import echo, echo_json, json_option
from .progress import Progress

if TYPE_CHECKING:
    from bookshelf_build.sync.doctor import Diagnosis


@click.command("rm")
@click.argument("books", metavar="BOOK...", nargs=-1, required=True)
@json_option
@click.pass_obj
def rm_command(library: Path, books: tuple[str, ...], as_json: bool) -> None:
    """Remove books from the library. Source files are never touched."""
    book_ids = resolve_books(library, books)
    with Progress(activity="Removing") as progress:
        pipeline.remove(library, book_ids, progress)
    if as_json:
        echo_json({"removed": book_ids})
    else:
        echo("\n".join(f"Removed {book_id}" for book_id in book_ids))


@click.command("doctor")
@click.argument("book", required=False)
@click.option("--repair", is_flag=True, help="Rebuild the search index from the stored text first.")
@json_option
@click.pass_obj
def doctor_command(library: Path, book: str | None, repair: bool, as_json: bool) -> None:
    """Say what needs review and why, and check the database. Exits 1 if that is damaged."""
    from bookshelf_build.sync import doctor

    book_id = resolve_books(library, [book])[0] if book is not None else None
    with Progress(activity="Checking") as progress:
        if repair:
            doctor.repair(library, progress)
            progress.note("Rebuilt the index.")
        diagnosis = doctor.diagnose(library, book_id)
    if as_json:
        echo_json(diagnosis)
    else:
        _describe(diagnosis, book_id)
    if not diagnosis["sound"]:
        sys.exit(1)


def resolve_books(library: Path, names: Iterable[str]) -> list[str]:
    """The ids that BOOK arguments stand for."""
    from ..operations.sql_functions import open_shelf

    with open_shelf(library) as shelf:
        return list(dict.fromkeys(shelf.book(name)["id"] for name in names))


def _describe(diagnosis: "Diagnosis", book_id: str | None) -> None:
    for book in diagnosis["books"]:
        score = "" if book["score"] is None else f", score {book['score']:.2f}"
        echo(f"{book['id']}: {book['status']}{score}")
        for warning in book["warnings"]:
            echo(f"  {warning['code']}: {warning['message']}")
    for failure in diagnosis["failed"]:
        echo(f"{failure['file']}: failed\n  {failure['reason']}")
    if not diagnosis["books"] and not diagnosis["failed"] and diagnosis["sound"]:
        echo("No book needs review.")
    for problem in diagnosis["problems"]:
        echo(f"{problem['code']}: {problem['message']}")
    if diagnosis["sound"]:
        echo(
            "Its text and index are sound." if book_id else "The database and its index are sound."
        )
