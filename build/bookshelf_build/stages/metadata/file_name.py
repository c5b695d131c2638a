"""What a file's name says of the book in it."""

import re
from urllib.parse import unquote

from ...document import Metadata
from .opening import Opening, looks_like_name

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
    title_is_last = opening.begins_with(last) and not opening.begins_with(first)
    if looks_like_name(first) and (title_is_last or not looks_like_name(last)):
        return Metadata(title=" - ".join(parts[1:]), authors=[first])
    if looks_like_name(last, least_words=1):
        return Metadata(title=" - ".join(parts[:-1]), authors=[last])
    return Metadata(title=stem)
