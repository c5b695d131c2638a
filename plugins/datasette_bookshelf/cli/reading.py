"""`bookshelf list`, `info` and `get`."""

from pathlib import Path
from typing import Any

import click

from ..library.shelf import FACETS
from ..operations.catalogue import book_info, list_books, list_chapters
from ..operations.operation import LARGEST_NUMBER, AnyOperation
from ..operations.reading import get_chapters
from ..operations.sql_functions import open_shelf
from .output import echo, echo_json, echo_table, json_option
from .running import options, run


@click.command("list")
@click.argument("book", required=False)
@options(list_books, "query", *FACETS, "custom", "status", "sort")
@json_option
@click.pass_obj
def list_command(library: Path, /, book: str | None, as_json: bool, **filters: str | None) -> None:
    """List every book, or the chapters of BOOK."""
    if book and any(filters.values()):
        raise click.UsageError("Give either a BOOK or filters for the list of books.")
    if book:
        key, columns = "chapters", ["n", "title", "tokens", "summary"]
        result = _every_page(library, list_chapters, key, book_id=book)
    else:
        key, columns = "books", ["id", "title", "authors", "chapters", "tokens", "status"]
        result = _every_page(library, list_books, key, **filters)
    if as_json:
        echo_json(result)
    elif result[key]:
        echo_table(columns, ([_cell(row[column]) for column in columns] for row in result[key]))
    else:
        echo(f"No {key}.", err=True)


@click.command("info")
@click.argument("book")
@json_option
@click.pass_obj
def info_command(library: Path, book: str, as_json: bool) -> None:
    """Show a book's metadata, citation and quality, and the files that it came from."""
    from bookshelf_build.sync.provenance import sources_of

    info = run(library, book_info, book_id=book)
    # Paths are for the owner alone, so they come from the ledger and are in no operation.
    info["sources"] = sources_of(library, info["book"]["id"])
    if as_json:
        echo_json(info)
        return
    facts = info["book"] | {"citation": info["citation"]["text"], "score": info["score"]}
    facts["contributors"] = [f"{each['name']} ({each['role']})" for each in facts["contributors"]]
    facts["copies"] = [copy["id"] for copy in info["copies"]]
    for name, value in (facts | info["subscores"]).items():
        if name not in ("url", "has_cover") and (value or value == 0):
            echo(f"{name:<14} {_cell(value)}")
    for source in info["sources"]:
        state = "" if source["state"] == "present" else f" ({source['state']})"
        echo(f"{'source':<14} {source['path']}{state}")
    for warning in info["warnings"]:
        echo(f"{'warning':<14} {warning['code']}: {warning['message']}")


@click.command("get")
@click.argument("book")
@click.argument("spec", required=False)
@options(get_chapters, "budget")
@click.option("--from", "from_chapter", type=click.IntRange(0), help="Start at this chapter.")
@options(get_chapters, "cursor")
@json_option
@click.pass_obj
def get_command(library: Path, /, book: str, as_json: bool, **arguments: Any) -> None:
    """Print chapters of BOOK as Markdown: SPEC such as 1-3,7, what fits a budget, or all."""
    if all(value is None for value in arguments.values()):
        arguments["from_chapter"] = 0
    arguments["budget"] = arguments["budget"] or LARGEST_NUMBER
    result = run(library, get_chapters, book_id=book, **arguments)
    if as_json:
        echo_json(result)
        return
    echo(result["text"])
    if result["cursor"]:
        echo(f"{result['tokens']:,} tokens. Go on with --cursor {result['cursor']}", err=True)


def _every_page(library: Path, operation: AnyOperation, key: str, **arguments: object) -> Any:
    arguments["limit"] = operation.parameters["limit"].most
    with open_shelf(library) as shelf:
        result = operation.run(shelf, arguments)
        while result["next_offset"]:
            page = operation.run(shelf, arguments | {"offset": result["next_offset"]})
            result = page | {key: result[key] + page[key]}
    return result


def _cell(value: object) -> object:
    if isinstance(value, dict):
        value = [f"{key}:{_cell(each)}" for key, each in value.items()]
    return ", ".join(value) if isinstance(value, list) else value
