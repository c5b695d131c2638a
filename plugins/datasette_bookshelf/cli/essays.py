"""An essay's file, as the text that `check_quotes` takes."""

from pathlib import Path
from typing import NamedTuple

import click

from bookshelf_build.errors import BookshelfError
from bookshelf_build.limits import Limits
from bookshelf_build.readers import docx, format_of
from bookshelf_build.readers.parsing import decode_text
from bookshelf_build.text.markup import BLOCK_BREAK, one_line, plain

from ..operations.quoting import MAX_ESSAY_BYTES

# UTF-32 spends this many bytes on what UTF-8 can say in one.
_WIDEST_ENCODING = 4


class Essay(NamedTuple):
    text: str
    has_lines: bool = True

    def line(self, line_in_text: int) -> int:
        """A Word document has no lines of its own, so its paragraphs are counted."""
        return line_in_text if self.has_lines else (line_in_text + 1) // 2


def read_essay(file: str) -> Essay:
    kind = format_of(Path(file))
    if kind == "docx":
        blocks = docx.read(Path(file), Limits()).blocks
        paragraphs = ("> " * (each.kind == "quote") + one_line(plain(each.text)) for each in blocks)
        return Essay(BLOCK_BREAK.join(paragraphs), has_lines=False)
    if kind not in ("txt", "md", None):
        raise BookshelfError(f"{file} is {kind.upper()}. Save the essay as text, Markdown or DOCX.")
    with click.open_file(file, "rb") as stream:
        data = stream.read(MAX_ESSAY_BYTES * _WIDEST_ENCODING + 1)
    if len(data) > MAX_ESSAY_BYTES * _WIDEST_ENCODING:
        raise BookshelfError(f"{file} is past the limit of 2 MB for an essay. Check it in parts.")
    return Essay(decode_text(data) if data else "")
