"""What the commands that only read have in common."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from bookshelf_build.text.format import open_library

from ..library.passage_range import Locator
from ..library.places import describe_place
from ..library.shelf import SECONDS_PER_OPERATION
from ..operations.operation import AnyOperation, Run
from ..operations.sql_functions import open_shelf

Command = TypeVar("Command", bound=Callable[..., Any])

TEXT_MAY_START_WITH_HYPHEN = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def run(library: Path, operation: AnyOperation, **arguments: object) -> Any:
    with open_shelf(library) as shelf:
        return operation.run(shelf, arguments)


def runner(library: Path, base_url: str = "/") -> Run:
    """Runs a model's operations as a server would: each in a thread, and for a limited time."""
    import asyncio

    open_library(library).close()  # so that a missing library is reported at once

    def run_now(operation: AnyOperation, arguments: Mapping[str, object]) -> Any:
        with open_shelf(library, SECONDS_PER_OPERATION) as shelf:
            shelf.base_url = base_url
            return operation.run(shelf, arguments)

    return lambda operation, arguments: asyncio.to_thread(run_now, operation, arguments)


def options(operation: AnyOperation, *names: str) -> Callable[[Command], Command]:
    """Offer some of an operation's arguments as options, with its own help and bounds."""

    def decorate(command: Command) -> Command:
        for name in reversed(names):
            parameter = operation.parameters[name]
            kind: Any = click.Choice(parameter.choices) if parameter.choices else str
            if parameter.kind is int:
                kind = click.IntRange(parameter.about.least, parameter.about.most)
            flag = "--" + name.removesuffix("_id")
            command = click.option(flag, name, type=kind, help=parameter.about.description)(command)
        return command

    return decorate


def where(place: Locator) -> str:
    return f"{place['book_title']}, {describe_place(place)}"
