"""The `bookshelf` command. Each subcommand's module loads only when it is run."""

import gc
import io
import json
import os
import sqlite3
import sys
from copy import copy
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from bookshelf_build.errors import BookshelfError
from bookshelf_build.text.format import check_sqlite

from .windows_paths import expand_path, expand_paths

# Command: the module in this package that defines it, as `<command>_command`.
COMMANDS = {
    "build": "building",
    "rebuild": "building",
    "rm": "upkeep",
    "edit": "editing",
    "doctor": "upkeep",
    "upgrade": "upgrading",
    "list": "reading",
    "info": "reading",
    "cite": "citing",
    "get": "reading",
    "export": "exporting",
    "find": "searching",
    "concordance": "searching",
    "verify": "quoting",
    "check": "essays",
    "ask": "asking",
    "serve": "serving",
    "grants": "serving",
    "mcp": "stdio",
    "calibre-plugin": "calibre_plugin",
}
ALIASES = {"ingest": "build", "reingest": "rebuild"}
_NEEDING_NO_UPGRADE = ("upgrade", "calibre-plugin")
# For errors that leave it to each face to say how books are listed.
_HINTS = {"book-not-found": "See `bookshelf list` for ids."}
# Set by a program that runs the command, such as the Calibre plugin, to word errors itself.
_JSON_ERRORS = "BOOKSHELF_JSON_ERRORS"


def _with_preparation(command: click.Command, uses_library: bool) -> click.Command:
    """Expand the command's paths and upgrade an old library, once its arguments are accepted."""

    def callback(**arguments: object) -> Any:
        arguments = expand_paths(command, arguments)
        if uses_library:
            from .upgrading import upgrade_if_old

            check_sqlite()
            upgrade_if_old(click.get_current_context().obj)
        return command.callback and command.callback(**arguments)

    prepared = copy(command)
    prepared.callback = callback
    return prepared


def _load(module: str) -> ModuleType:
    """What imports make lasts as long as the program, so the garbage collector can pass it by."""
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        options["windows_expand_args"] = False  # see windows_paths
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        if name not in COMMANDS:
            return None
        module = _load(f"{__package__}.{COMMANDS[name]}")
        command: click.Command = getattr(module, f"{name.replace('-', '_')}_command")
        return _with_preparation(command, uses_library=name not in _NEEDING_NO_UPGRADE)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a pager or `head` has had enough
        except BookshelfError as error:
            error.hint = error.hint or _HINTS.get(error.code)
            if os.environ.get(_JSON_ERRORS):
                click.echo(json.dumps(error.as_json(), default=str), err=True)
                ctx.exit(1)
            raise click.ClickException(str(error)) from error
        except (OSError, sqlite3.Error) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--library",
    type=click.Path(dir_okay=False, path_type=Path),
    default="library.db",
    envvar="BOOKSHELF_LIBRARY",
    show_default=True,
    show_envvar=True,
    help="The library file.",
)
@click.version_option(package_name="datasette-bookshelf")
@click.pass_context
def bookshelf(context: click.Context, library: Path) -> None:
    """Turn ebooks into one SQLite library, then search it, read it and prove quotations."""
    context.obj = expand_path(library)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
