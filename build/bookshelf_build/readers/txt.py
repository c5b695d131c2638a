"""Plain text, in any ordinary encoding."""

from pathlib import Path

from ..document import Document, Metadata
from ..limits import Limits
from . import aozora
from .parsing import decode_text
from .plain_text import blocks_of_lines
from .print_marks import lines_across_pages, with_line_numbers_marked


def read(path: Path, limits: Limits) -> Document:
    text = decode_text(path.read_bytes())
    if aozora.is_aozora(text):
        return aozora.read_text(text)
    lines = with_line_numbers_marked(lines_across_pages(text))
    crude = "\n".join(line.text for line in lines)
    return Document("txt", Metadata(), blocks_of_lines(lines), crude)
