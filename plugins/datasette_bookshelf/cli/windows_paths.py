"""Expand ~, variables and patterns in paths, as the shells of Windows do not.

click would expand every argument, and so turn the search `light*` into the names of files.
"""

import glob
import os
from pathlib import Path
from typing import Any

import click

SHELL_EXPANDS_PATHS = os.name != "nt"


def expand_paths(command: click.Command, arguments: dict[str, Any]) -> dict[str, Any]:
    """A parameter holds paths if it has click's Path type, or is named `paths`."""
    expanded = dict(arguments)
    for parameter in command.params:
        name = str(parameter.name)
        if arguments.get(name) and (name == "paths" or isinstance(parameter.type, click.Path)):
            given = arguments[name]
            if isinstance(given, tuple):
                expanded[name] = tuple(path for each in given for path in _matches(each))
            else:
                expanded[name] = expand_path(given)
    return expanded


def expand_path(given: Any) -> Any:
    """Expand a str or a Path that must name one file."""
    first, *others = _matches(given)
    if others:
        raise click.UsageError(f"{given} matches {len(others) + 1} files. Name one of them.")
    return first


def _matches(given: Any) -> list[Any]:
    if SHELL_EXPANDS_PATHS or Path(given).exists():
        return [given]
    pattern = os.path.expandvars(os.path.expanduser(given))  # noqa: PTH111
    found = sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
    return [type(given)(path) for path in found or [pattern]]
