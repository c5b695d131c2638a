"""`rm` and `doctor`: take books out of the library, and look after it."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bookshelf_build.errors import BookshelfError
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
    """Remove books from the library, and keep them out. Source files are never touched."""
    named = _books_named(library, books)
    _refuse_titles_of_removed_books(library, named)
    book_ids = list(dict.fromkeys(book["id"] for book in named.values()))
    with Progress(activity="Removing") as progress:
        pipeline.remove(library, book_ids, progress)
    if as_json:
        echo_json({"removed": book_ids})
    else:
        echo("\n".join(f"Removed {book_id}" for book_id in book_ids))


@click.command("doctor")
@click.argument("book", required=False)
@click.option("--repair", is_flag=True, help="Rebuild the search index from the stored text first.")
@click.option(
    "--explain", is_flag=True, help="Say which rule chose BOOK's chapters, title and pages."
)
@json_option
@click.pass_obj
def doctor_command(
    library: Path, book: str | None, repair: bool, explain: bool, as_json: bool
) -> None:
    """Say what needs review and why, and check the database. Exits 1 if that is damaged."""
    from bookshelf_build.sync import doctor

    if explain and book is None:
        raise click.UsageError("--explain needs a BOOK.")
    book_id = resolve_books(library, [book])[0] if book is not None else None
    with Progress(activity="Checking") as progress:
        if repair:
            doctor.repair(library, progress)
            progress.note("Rebuilt the index.")
        diagnosis = doctor.diagnose(library, book_id)
    explanations = doctor.explain(library, book_id) if explain and book_id else None
    if as_json:
        echo_json(
            diagnosis if explanations is None else {**diagnosis, "explanations": explanations}
        )
    else:
        _describe(diagnosis, book_id)
        if explanations is not None:
            lines = [f"{subject}: {text}" for subject, text in explanations.items()]
            echo("\n".join(lines) or "No explanations were stored. `bookshelf rebuild` adds them.")
    if not diagnosis["sound"]:
        sys.exit(1)


def resolve_books(library: Path, names: Iterable[str]) -> list[str]:
    """The ids that BOOK arguments stand for."""
    return list(dict.fromkeys(book["id"] for book in _books_named(library, names).values()))


def _books_named(library: Path, names: Iterable[str]) -> dict[str, dict[str, Any]]:
    from ..operations.sql_functions import open_shelf

    with open_shelf(library) as shelf:
        return {name: shelf.book(name) for name in names}


def _refuse_titles_of_removed_books(library: Path, named: dict[str, dict[str, Any]]) -> None:
    """Once Dune is gone, "Dune" fits Dune Messiah."""
    from bookshelf_build.sync.provenance import removed_titles
    from bookshelf_build.text.fold import words
    from bookshelf_build.text.titles import title_fit

    for name, book in named.items():
        if name == book["id"] or words(name) == words(book["title"]):
            continue
        for title in removed_titles(library):
            if title != book["title"] and title_fit(name, title, book["language"]):
                raise BookshelfError(
                    f"{title!r} has been removed already.",
                    code="book-removed",
                    hint=f"To remove {book['title']!r}, give its id: {book['id']}.",
                )


def _describe(diagnosis: "Diagnosis", book_id: str | None) -> None:
    for book in diagnosis["books"]:
        score = "" if book["score"] is None else f", score {book['score']:.2f}"
        echo(f"{book['id']}: {book['status']}{score}")
        for warning in book["warnings"]:
            echo(f"  {warning['code']}: {warning['message']}")
    for failure in diagnosis["failed"]:
        echo(f"{failure['file']}: failed\n  {failure['reason']}")
    for lost in diagnosis["vanished"]:
        echo(f"{lost['id']}: source vanished from {lost['file']}\n  {lost['reason']}")
    if diagnosis["sound"] and not (
        diagnosis["books"] or diagnosis["failed"] or diagnosis["vanished"]
    ):
        echo("No book needs review.")
    if outdated := diagnosis["to_rebuild"]:
        echo(
            "An earlier version converted these, without their speakers, references and figures. "
            "They would gain from `bookshelf rebuild BOOK`, or `rebuild --all`:"
        )
        echo("\n".join(f"  {each}" for each in outdated))
    if diagnosis["unerased"]:
        echo(
            "Text that was removed or replaced may still be in the file. "
            "Run `bookshelf build` before you publish it."
        )
    for problem in diagnosis["problems"]:
        echo(f"{problem['code']}: {problem['message']}")
    if diagnosis["sound"]:
        echo(
            "Its text and index are sound." if book_id else "The database and its index are sound."
        )
