"""`bookshelf ask`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bookshelf_build.settings import load_settings

from ..library.errors import BadArgument
from .building import config_option
from .output import echo, echo_json, json_option, printable
from .running import runner, where


@click.command("ask")
@click.argument("question")
@click.option(
    "--after",
    multiple=True,
    metavar="QUESTION",
    help="An earlier question that this one follows from. Repeat it, oldest first.",
)
@click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change a setting of the [ask] table, other than the provider's.",
)
@click.option("--trace", is_flag=True, help="Show the rounds and the tool calls, on stderr.")
@click.option(
    "--site",
    default="http://127.0.0.1:8001",
    show_default=True,
    metavar="URL",
    help="Where the library is served, for the answer's links.",
)
@config_option
@json_option
@click.pass_obj
def ask_command(
    library: Path,
    question: str,
    after: tuple[str, ...],
    changes: tuple[str, ...],
    trace: bool,
    site: str,
    config: Path | None,
    as_json: bool,
) -> None:
    """Research a question in the library, and answer with checked citations."""
    import asyncio

    from ..research.inquiry import Event, Inquiry
    from ..research.loop import research
    from ..research.question import read_question
    from ..research.settings import is_plain_address, read_ask_table
    from ..research.transcript import Transcript

    if not is_plain_address(site):
        raise click.UsageError("--site must be an address such as https://books.example.org.")
    provider, tuning = read_ask_table(load_settings(library, config).ask)
    try:
        asked = read_question(question, list(after))
        tuning = tuning.changed(dict(map(_name_and_value, changes)))
    except BadArgument as error:
        raise click.UsageError(str(error)) from error
    run = runner(library, site.rstrip("/") + "/")
    transcript = Transcript()
    show = _markdown_printer()

    async def listen(event: Event) -> None:
        await transcript.record(event)
        if event["event"] == "trace" and (trace or event.get("warning")):
            echo(event["message"], err=True)
        elif event["event"] == "text" and not as_json:
            show(event["text"])

    asyncio.run(research(Inquiry(asked, tuning, run, listen), provider))
    if as_json:
        echo_json(transcript.as_json())
    elif transcript.sources:
        show(_sources(transcript.sources, with_text=not provider or bool(transcript.error)))
    if transcript.error:
        raise click.ClickException(printable(transcript.error))


def _name_and_value(change: str) -> tuple[str, str]:
    name, equals, value = change.partition("=")
    if not equals:
        raise click.UsageError("--set takes NAME=VALUE, such as max_excerpts=8.")
    return name, value


def _sources(sources: list[Any], with_text: bool) -> str:
    from bookshelf_build.text.markup import escape_line_start

    from ..research.markdown import inert, link

    lines = ["## Sources\n"]
    for source in sources:
        lines.append(f"{source['number']}. {link(where(source), source['url'])}")
        if with_text:
            lines.append(f"\n    > {escape_line_start(inert(source['text']))}\n")
    return "\n".join(lines).rstrip() + "\n"


def _markdown_printer() -> Callable[[str], None]:
    if not sys.stdout.isatty():
        return lambda markdown: click.echo(printable(markdown), nl=False)
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    return lambda markdown: console.print(Markdown(printable(markdown)), "")
