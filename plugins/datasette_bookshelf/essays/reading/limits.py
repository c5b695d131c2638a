"""How large a manuscript may be, and which other files it may bring in."""

import re
from pathlib import Path

from bookshelf_build.limits import MEBIBYTE

from ...library.errors import BadArgument

MAX_TEXT_BYTES = 2 * MEBIBYTE
# Pictures make a file of a short text large.
MAX_FILE_MIB = 64
MAX_MARKUP_MIB = 40
MAX_BIB_MIB = 12
MAX_SECONDS_TO_READ = 45

# Far more than a manuscript of 2 MB has, and few enough to be read in seconds.
_MOST_OF_EACH = {
    "paragraphs or lines": (re.compile(r"\n[^\S\n]*\S"), 60_000),
    "quotation marks": (re.compile(r"[\"“”„«»「」『』]|(?<!\w)['‘’]|['’](?!\w)"), 40_000),
    "brackets": (re.compile(r"[(\[]"), 30_000),
}


def check_text(text: str) -> None:
    check_text_size(len(text.encode(errors="replace")))
    for what, (pattern, most) in _MOST_OF_EACH.items():
        if len(pattern.findall(text)) > most:
            raise too_large(f"The manuscript is past the limit of {most:,} {what}.")


def check_text_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise too_large("The text is past the limit of 2 MB for a manuscript.")


def check_file_size(size: int, most_mib: int, what: str = "The file") -> None:
    if size > most_mib * MEBIBYTE:
        raise too_large(f"{what} is past the limit of {most_mib} MB.")


def too_large(message: str) -> BadArgument:
    return BadArgument(message, code="manuscript-too-large", hint="Check it in parts.")


def unreadable(cause: str) -> BadArgument:
    return BadArgument(f"The manuscript cannot be read. {cause}", code="manuscript-unreadable")


def file_beside(folder: Path, name: str) -> Path | None:
    """A manuscript is somebody else's file, so it may name nothing outside its own folder."""
    try:
        path = (folder / name).resolve()
        return path if path.is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, ValueError):
        return None
