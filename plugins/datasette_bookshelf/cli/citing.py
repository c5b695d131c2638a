"""`bookshelf cite`."""

from pathlib import Path

import click

from ..citations import STYLES, WRITTEN_STYLES, bibliography, cite_in_text
from ..citations.markup import MARKUPS, Markup
from ..operations.sql_functions import open_shelf
from .output import echo, echo_json, json_option


@click.command("cite")
@click.argument("names", metavar="BOOK...", nargs=-1, required=True)
@click.option("--style", type=click.Choice(STYLES), default="mla", show_default=True)
@click.option("--page", help="Also cite this page or range of pages, such as 43-44.")
@click.option("--reference", help="Also cite this place, such as 3.1.56 or 'Matthew 5:5'.")
@click.option(
    "--markup",
    type=click.Choice(MARKUPS),
    default="text",
    show_default=True,
    help="How to write italics. Plain text has none.",
)
@json_option
@click.pass_obj
def cite_command(
    library: Path,
    names: tuple[str, ...],
    style: str,
    page: str | None,
    reference: str | None,
    markup: Markup,
    as_json: bool,
) -> None:
    """Print a bibliography of the books, and for a place in one book, its citation in the text."""
    has_place = page or reference
    if has_place and (len(names) > 1 or style not in WRITTEN_STYLES or (page and reference)):
        raise click.UsageError(
            "To cite a place, give one BOOK, either --page or --reference, and the style mla, "
            "apa or chicago."
        )
    with open_shelf(library) as shelf:
        books = [shelf.book(name) for name in names]
    listed = bibliography(books, style, markup)
    in_text = cite_in_text(books[0], style, page, reference, markup) if has_place else None
    if as_json:
        echo_json({"style": style, "bibliography": listed, "in_text": in_text})
    else:
        echo(f"{in_text}\n\n{listed}" if in_text else listed)
