"""How large a manuscript may be, and which other files it may bring in."""

from pathlib import Path

from bookshelf_build.limits import MEBIBYTE

from ...library.errors import BadArgument

MAX_TEXT_BYTES = 2 * MEBIBYTE
# Pictures make a file of a short text large.
MAX_FILE_MIB = 64
MAX_MARKUP_MIB = 40
MAX_BIB_MIB = 12
MAX_SECONDS_TO_READ = 45


def check_text_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise BadArgument(
            "The text is past the limit of 2 MB for a manuscript.",
            code="manuscript-too-large",
            hint="Check it in parts.",
        )


def check_file_size(size: int, most_mib: int, what: str = "The file") -> None:
    if size > most_mib * MEBIBYTE:
        raise BadArgument(
            f"{what} is past the limit of {most_mib} MB.",
            code="manuscript-too-large",
            hint="Check it in parts.",
        )


def file_beside(folder: Path, name: str) -> Path | None:
    """A manuscript is somebody else's file, so it may name nothing outside its own folder."""
    try:
        path = (folder / name).resolve()
        return path if path.is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, ValueError):
        return None
