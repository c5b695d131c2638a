"""Plain text, in any ordinary encoding."""

from pathlib import Path

from ..document import Document, Metadata
from ..limits import Limits
from . import aozora
from .parsing import decode_text
from .plain_text import text_blocks
from .print_marks import without_line_numbers, without_page_edges


def read(path: Path, limits: Limits) -> Document:
    text = decode_text(path.read_bytes())
    if aozora.is_aozora(text):
        return aozora.read_text(text)
    text = without_line_numbers(without_page_edges(text))
    return Document("txt", Metadata(), text_blocks(text), text)
