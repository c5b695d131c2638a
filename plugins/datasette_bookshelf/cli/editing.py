"""`edit`: correct a book's metadata or its chapters, for good."""

from pathlib import Path
from typing import Any

import click

from bookshelf_build.settings import load_settings
from bookshelf_build.sync.editing import edit

from .building import config_option
from .output import echo, echo_json, json_option
from .progress import Progress
from .upkeep import resolve_books


@click.command("edit")
@click.argument("book")
@click.option("--title")
@click.option("--author", "authors", multiple=True, help="Give it once for each author.")
@click.option("--translator", multiple=True, help="Give it once for each translator.")
@click.option("--editor", multiple=True, help="Give it once for each editor.")
@click.option("--tag", "tags", multiple=True, help="Give it once for each tag that it should have.")
@click.option("--series")
@click.option("--series-index", type=float, help="Its number in the series.")
@click.option("--language", help="A code such as fr.")
@click.option("--publisher")
@click.option("--published", metavar="DATE", help="Such as 1911 or 1911-03-04.")
@click.option(
    "--chapters",
    metavar="LEVEL",
    type=click.IntRange(min=1),
    help="The level of headings that are chapters; 1 is the outermost. Needs the source.",
)
@click.option("--reset", is_flag=True, help="Drop the earlier corrections. Needs the source.")
@config_option
@json_option
@click.pass_obj
def edit_command(
    library: Path, /, book: str, reset: bool, config: Path | None, as_json: bool, **fields: Any
) -> None:
    """Correct the metadata or the chapter level of BOOK.

    Corrections outlast every build and rebuild, and "" clears a field.
    """
    given = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in fields.items()
        if value not in (None, ())
    }
    if not given and not reset:
        raise click.UsageError("Say what to correct, such as --title.")
    (book_id,) = resolve_books(library, [book])
    settings = load_settings(library, config)
    with Progress(activity="Correcting") as progress:
        corrections = edit(library, book_id, given, settings, progress, reset=reset)
    if as_json:
        echo_json({"id": book_id, "corrections": corrections})
    elif corrections:
        echo(f"Corrected {book_id}: {', '.join(corrections)}.")
    else:
        echo(f"{book_id} has no corrections now.")
