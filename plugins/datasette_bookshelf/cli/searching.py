"""`bookshelf find` and `concordance`."""

from pathlib import Path

import click

from ..library.shelf import FILTERS
from ..operations.concordance import concordance
from ..operations.searching import find
from ..search.snippets import Hit
from .output import echo, echo_json, echo_table, json_option, printable
from .running import TEXT_MAY_START_WITH_HYPHEN, options, run, where


@click.command("find", context_settings=TEXT_MAY_START_WITH_HYPHEN)
@click.argument("query", nargs=-1, required=True)
@options(find, *FILTERS, "custom", "limit", "offset")
@json_option
@click.pass_obj
def find_command(
    library: Path, /, query: tuple[str, ...], as_json: bool, **filters: object
) -> None:
    """Search the books, for words, a question or a reference.

    QUERY takes "phrases", OR, -exclusion, prefix* and NEAR.
    """
    if unknown := [word for word in query if word.startswith("--") and word[2:3].isalpha()]:
        raise click.NoSuchOption(unknown[0])
    found = run(library, find, query=" ".join(query), **filters)
    if as_json:
        echo_json(found)
        return
    if found["note"]:
        echo(found["note"], err=True)
    for book in found["books"]:
        echo(f"Book: {book['title']}  [{book['id']}]\n")
    if "overview" in found and found["overview"]["description"]:
        echo(f"{found['overview']['description']}\n")
    for hit in found["hits"]:
        click.secho(printable(where(hit)), fg="cyan", nl=False)
        echo(f"  [{hit['book_id']} {hit['n']}]")
        click.echo(f"  {_highlighted(hit)}\n")
    echo(_tally(len(found["hits"]), found["total"], "passages", found["next_offset"]), err=True)
    if found["copies_left_out"]:
        echo(f"Not counted: {found['copies_left_out']:,} in other copies of a work.", err=True)


@click.command("concordance")
@click.argument("query", nargs=-1, required=True)
@options(concordance, *FILTERS, "custom", "limit", "offset")
@json_option
@click.pass_obj
def concordance_command(
    library: Path, /, query: tuple[str, ...], as_json: bool, **filters: object
) -> None:
    """List and count every occurrence of a word or phrase."""
    found = run(library, concordance, query=" ".join(query), **filters)
    if as_json:
        echo_json(found)
        return
    for line in found["lines"]:
        echo(f"{line['before'][-40:]:>40}{line['match']}{line['after'][:40]:<40}  {where(line)}")
    if found["books"]:
        echo()
        echo_table(["count", "book"], ([book["count"], book["book_id"]] for book in found["books"]))
    echo(_tally(len(found["lines"]), found["total"], "occurrences", found["next_offset"]), err=True)
    if found["total_without_copies"] != found["total"]:
        echo(f"Without other copies of a work: {found['total_without_copies']:,}.", err=True)
    if found["other_forms"]:
        echo(f"Not counted: {', '.join(found['other_forms'])}.", err=True)


def _highlighted(hit: Hit) -> str:
    text = printable(hit["snippet"])
    for start, end in reversed(hit["highlights"]):
        text = text[:start] + click.style(text[start:end], bold=True) + text[end:]
    return text


def _tally(shown: int, total: int, things: str, next_offset: int | None) -> str:
    more = f" For more, add --offset {next_offset}." if next_offset else ""
    return f"{shown} of {total:,} {things}.{more}" if total else f"No {things}."
