"""Make figures of a book's images, and give each the caption that stands beside it."""

import base64
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from urllib.parse import unquote

from ...document import ALT_TEXT, Block, Picture
from ...language import words_of_any_language
from ...text.markup import one_line
from ..parsing import Element
from ..pictures import bounded_picture
from .addresses import Page, resolve
from .meaning import CAPTION, types_of
from .output import on_one_line

ReadFile = Callable[[str], bytes | None]

_PUBLISHERS_PAGES = frozenset(["titlepage", "halftitlepage", "imprint", "colophon"])
_ORNAMENT = "ornament"
_LEAST_ORNAMENT_USES = 3
_FILE_NAME = re.compile(r".*\.(?:jpe?g|png|gif|svg|webp|bmp|tiff?)|\w*[_\d]\w*", re.IGNORECASE)
_COVER = re.compile(r"(?<![a-z])cover")
_LONGEST_CAPTION = 2000  # characters


class Figures:
    def __init__(self, pages: Sequence[Page], read_file: ReadFile | None) -> None:
        """Without `read_file`, no picture is opened."""
        self._pages = pages
        self._read_file = read_file
        self._pictures: dict[str, Picture | None] = {}

    def figure_of(self, image: Element, page_name: str, around: frozenset[str]) -> Block | None:
        """None for a cover or a publisher's mark. `around` are the classes of what holds it."""
        names = " ".join([*around, image.get("class", ""), *types_of(image)])
        if _COVER.search(names) or not _PUBLISHERS_PAGES.isdisjoint(around):
            return None
        source = _source(image, page_name)
        if source not in self._pictures:
            self._pictures[source] = self._load(source)
        is_repeated = self._uses[source] >= _LEAST_ORNAMENT_USES
        is_ornament = is_repeated or "presentation" in types_of(image)
        classes = around - {CAPTION} | {_ORNAMENT if is_ornament else ALT_TEXT}
        return Block(_description(image), "figure", picture=self._pictures[source], classes=classes)

    @cached_property
    def _uses(self) -> Counter[str]:
        images = ((image, page) for page in self._pages for image in page.root.iter("{*}img"))
        return Counter(_source(image, page.name) for image, page in images if image.get("src"))

    def _load(self, source: str) -> Picture | None:
        if self._read_file is None:
            return None
        data = _embedded(source) if source.startswith("data:") else self._read_file(source)
        return bounded_picture(data) if data else None


def with_captions(blocks: list[Block]) -> list[Block]:
    """Join figures to their captions, and drop those that are ornaments or show nothing."""
    if not any(block.kind == "figure" for block in blocks):
        return blocks
    kept: list[Block] = []
    above: list[Block] = []  # a caption that waits for its figure
    for is_caption, group in groupby(blocks, _is_caption):
        run = list(group)
        if not is_caption:
            if above and run[0].kind == "figure":
                run[0], above = _captioned(run[0], above), []
            kept += above + run
            above = []
        elif sum(len(block.text) for block in run) > _LONGEST_CAPTION:
            kept += run
        elif kept and kept[-1].kind == "figure" and CAPTION not in kept[-1].classes:
            kept[-1] = _captioned(kept[-1], run)
        else:
            above = run
    # A scan has pictures and their descriptions, and none of the book's words.
    has_words = any(block.text and block.kind != "figure" for block in blocks)
    return [block for block in kept + above if block.kind != "figure" or _shows(block, has_words)]


def _shows(figure: Block, book_has_words: bool) -> bool:
    has_content = bool(figure.text or figure.picture) and _ORNAMENT not in figure.classes
    return has_content and (book_has_words or CAPTION in figure.classes)


def _is_caption(block: Block) -> bool:
    return CAPTION in block.classes and block.kind in ("paragraph", "verse", "quote", "list")


def _captioned(figure: Block, caption: list[Block]) -> Block:
    line = on_one_line(caption)
    if not line.text:
        return replace(figure, marks=line.marks)
    return replace(line, kind="figure", picture=figure.picture, speaker=None)


def _source(image: Element, page_name: str) -> str:
    address = next((value for name, value in image.items() if name.endswith(("src", "href"))), "")
    return address if address.startswith("data:") else resolve(page_name, address).page


def _embedded(address: str) -> bytes | None:
    """The bytes that a `data:` address holds."""
    try:
        return base64.b64decode(unquote(address.partition(";base64,")[2]) + "==")
    except ValueError:
        return None


def _description(image: Element) -> str:
    """The alternative text, unless it is a file's name or says only that this is a picture."""
    text = one_line(image.get("alt") or image.get("aria-label") or "")
    words = re.findall(r"[^\W\d]+", text.lower())
    says_nothing = all(word in words_of_any_language("picture_words") for word in words)
    return "" if says_nothing or _FILE_NAME.fullmatch(text) else text
