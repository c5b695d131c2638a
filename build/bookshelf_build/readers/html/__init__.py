"""The one walk from HTML elements to blocks, for every format that can be given as HTML.

`meaning` judges each element by its tag, its names and its `css`.
`traversal` goes through the elements in order, `walker` says what each kind adds,
and `output` collects the blocks.
"""

from ...document import Block
from ..parsing import parse_html
from .addresses import Landmarks, Page, resolve
from .walker import walk

__all__ = ["Landmarks", "Page", "html_blocks", "resolve", "walk"]


def html_blocks(source: str) -> list[Block]:
    """The blocks of one page of HTML."""
    return walk([Page("", parse_html(source))]).blocks
