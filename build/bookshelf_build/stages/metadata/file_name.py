"""What a file's name says of the book in it."""

import re
from urllib.parse import unquote

from ...document import Metadata
from ...language.names import looks_like_name
from ...text.fold import words
from .opening import Opening
from .title_page import title_lines

_EXTENSION = re.compile(r"(?:\.(?:fb2|html?|kepub|txt))?\.[a-z][a-z0-9]{1,7}$", re.IGNORECASE)
_COPY_MARK = re.compile(r"(?: ?\(\d{1,2}\)| - Copy| copy(?: \d+)?)$")
_DASH = re.compile(r" [-–—] ")


def from_file_name(file_name: str, opening: Opening) -> Metadata:
    """Read "Title - Author", as Calibre saves it, or the reverse where that is plainly meant."""
    name = unquote(re.split(r"[\\/]", file_name)[-1])
    stem = _COPY_MARK.sub("", _EXTENSION.sub("", name)).replace("_", " ").strip(" .")
    parts = _DASH.split(stem)
    if len(parts) < 2:
        return Metadata(title=stem)
    first, last = parts[0], parts[-1]
    first_line = words("".join(title_lines(opening)[:1]))
    title_is_last = first_line == words(last) != words(first)
    if looks_like_name(first) and (title_is_last or not looks_like_name(last)):
        return Metadata(title=" - ".join(parts[1:]), authors=[first])
    if looks_like_name(last, least_words=1):
        return Metadata(title=" - ".join(parts[:-1]), authors=[last])
    return Metadata(title=stem)
