"""Plain text, in any ordinary encoding."""

from pathlib import Path

from ..document import Document, Metadata
from ..limits import Limits
from .parsing import decode_text
from .plain_text import text_blocks


def read(path: Path, limits: Limits) -> Document:
    text = decode_text(path.read_bytes())
    return Document("txt", Metadata(), text_blocks(text), text)
