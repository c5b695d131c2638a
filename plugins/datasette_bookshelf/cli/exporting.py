"""`bookshelf export`: write a book as a folder of Markdown files and pictures."""

import re
from pathlib import Path

import click

from bookshelf_build.errors import BookshelfError
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import BLOCK_BREAK, FIGURE_END, escape

from ..library.passage_range import PassageRange
from ..library.shelf import Row, Shelf
from ..operations.figures import figure_row
from ..operations.sql_functions import open_shelf
from .output import echo, echo_json, json_option

MAX_NAME_CHARACTERS = 50

# It starts a block, which a line of code never does.
_FIGURE = re.compile(rf"(?:\A|(?<={BLOCK_BREAK}))!\[(.*){FIGURE_END.pattern}")


@click.command("export")
@click.argument("book")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Overwrite files of the same names that differ.")
@json_option
@click.pass_obj
def export_command(library: Path, book: str, folder: Path, force: bool, as_json: bool) -> None:
    """Write BOOK into DIR: one Markdown file for each chapter, an index, and its pictures."""
    with open_shelf(library) as shelf:
        files = {folder / name: data for name, data in _files(shelf, shelf.book(book)).items()}
    for path, content in files.items():
        if not force and path.exists() and path.read_bytes() != content:
            raise BookshelfError(
                f"{path} exists and differs.",
                code="file-exists",
                hint="Use another folder, or --force.",
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    if as_json:
        echo_json({"files": list(map(str, files))})
    else:
        echo("\n".join(map(str, files)))


def _files(shelf: Shelf, book: Row) -> dict[str, bytes]:
    texts: dict[str, bytes] = {}
    pictures: dict[str, bytes] = {}

    def link_to_file(figure: re.Match[str]) -> str:
        """A figure that has no picture leaves its caption."""
        caption, number = figure.groups()
        row = figure_row(shelf, book["id"], int(number))
        if not row["picture"]:
            return caption
        name = f"figure-{number}.{row['media_type'].removeprefix('image/')}"
        pictures[name] = row["picture"]
        return f"![{caption}]({name})"

    chapters = shelf.chapters(book)
    index = [f"# {escape(book['title'])}", "", escape(", ".join(book["authors"])), ""]
    index += ["| n | Chapter | Tokens |", "| ---: | --- | ---: |"]
    for chapter in chapters:
        n, start, stop = chapter["n"], chapter["start"], chapter["stop"]
        slug = "-".join(words(chapter["title"]))[:MAX_NAME_CHARACTERS]
        file = f"{n:0{max(2, len(str(len(chapters))))}}-{slug}".rstrip("-") + ".md"
        text = _FIGURE.sub(link_to_file, PassageRange.covering(shelf, book["id"], start, stop).text)
        texts[file] = (text.rstrip("\n") + "\n").encode()
        index.append(f"| {n} | [{escape(chapter['title'])}]({file}) | {chapter['tokens']} |")
    return {"index.md": ("\n".join(index) + "\n").encode(), **texts, **pictures}
