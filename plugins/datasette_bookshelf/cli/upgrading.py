"""The `upgrade` command, which the other commands also run when they must."""

from contextlib import closing, suppress
from pathlib import Path

import click

from bookshelf_build.errors import BookshelfError
from bookshelf_build.text.format import FORMAT_VERSION, format_of, open_library

from .output import echo


@click.command("upgrade")
@click.pass_obj
def upgrade_command(library: Path) -> None:
    """Migrate a library of an older format. Its sources are not needed."""
    if _upgrade(library) == FORMAT_VERSION:
        echo(f"{library} already has format {FORMAT_VERSION}.")
    else:
        echo(
            f"{library} now has format {FORMAT_VERSION}. "
            "`bookshelf doctor` lists the books that would gain from `bookshelf rebuild`."
        )


def upgrade_if_old(library: Path) -> None:
    """A file that is missing, or is no library, is left for the command to report."""
    found = FORMAT_VERSION
    with suppress(BookshelfError), closing(open_library(library, any_age=True)) as connection:
        found = format_of(connection)
    if found < FORMAT_VERSION:
        _upgrade(library)


def _upgrade(library: Path) -> int:
    from bookshelf_build.sync.upgrade import upgrade

    from .progress import Progress

    with Progress(activity="Upgrading") as progress:
        return upgrade(library, progress)
