"""CommonMark with tables, footnotes and YAML front matter."""

import re
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from ..document import Document, Metadata
from ..limits import MAX_MARKUP_DEPTH, Limits
from .crude import crude_text
from .html import html_blocks
from .parsing import decode_text

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# A Mac types a no-break space if Option is still held from the "#".
_HEADING_SPACE = re.compile(r"^(#{1,6})\xa0", re.MULTILINE)
_HEADING_ATTRIBUTES = re.compile(r"^(#{1,6} .*?) \{(?:[#.][^{}\n]*|-)\}[ \t]*$", re.MULTILINE)
_LINK_TARGET = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|\]\([^()\n]*\)|^\[[^^\]\n]+\]: .*", re.M)


def read(path: Path, limits: Limits) -> Document:
    return read_text(decode_text(path.read_bytes()))


def read_text(text: str) -> Document:
    fields, text = _split_front_matter(re.sub(r"\r\n?", "\n", text))
    text = _HEADING_ATTRIBUTES.sub(r"\1", _HEADING_SPACE.sub(r"\1 ", text))
    # The parser drops what is nested past its own limit, so that must lie past ours.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_MARKUP_DEPTH + 1})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin)
    crude = crude_text(_LINK_TARGET.sub("", text))
    return Document("md", _metadata(fields), html_blocks(parser.render(text)), crude)


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    found = _FRONT_MATTER.match(text)
    try:
        # Every value stays a string, so that `lang: no` is Norwegian.
        fields = yaml.load(found[1], yaml.BaseLoader) if found else None
    except yaml.YAMLError:
        fields = None
    if not found or not isinstance(fields, dict):
        return {}, text
    return {str(key).lower(): value for key, value in fields.items()}, text[found.end() :]


def _metadata(fields: dict[str, Any]) -> Metadata:
    def values(*keys: str) -> list[str]:
        value: Any = next((fields[key] for key in keys if fields.get(key)), [])
        items = value if isinstance(value, list) else [value]
        names = [
            each.get("name") or each.get("text") if isinstance(each, dict) else each
            for each in items
        ]
        return [name.strip() for name in names if isinstance(name, str) and name.strip()]

    def first(*keys: str) -> str | None:
        return next(iter(values(*keys)), None)

    index = first("series_index", "group-position") or ""
    return Metadata(
        title=first("title"),
        authors=values("author", "authors", "creator"),
        language=first("lang", "language"),
        publisher=first("publisher"),
        published=first("date", "published"),
        isbn=first("isbn"),
        series=first("series", "belongs-to-collection"),
        series_index=float(index) if re.fullmatch(r"\d{1,9}(?:\.\d+)?", index) else None,
        tags=[
            tag.strip() for each in values("tags", "keywords", "subject") for tag in each.split(",")
        ],
        description=first("description", "abstract", "summary"),
    )
