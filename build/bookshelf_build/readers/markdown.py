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
from .html import Page, walk
from .parsing import decode_text, parse_html
from .stated_metadata import CONTRIBUTOR_ROLES, metadata_from

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# A Mac types a no-break space if Option is still held from the "#".
_HEADING_SPACE = re.compile(r"^(#{1,6})\xa0", re.MULTILINE)
# Pandoc's attributes after a heading. A fenced block is matched too, so that it stays as it is.
_HEADING_ATTRIBUTES = re.compile(
    r"^((```|~~~)(?s:.*?)^\2)|^(#{1,6} .*?) \{(?:[#.][^{}\n]*|-)\}[ \t]*$", re.MULTILINE
)
_LINK_TARGET = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|\]\([^()\n]*\)|^\[[^^\]\n]+\]: .*", re.M)


def read(path: Path, limits: Limits) -> Document:
    return read_text(decode_text(path.read_bytes()), limits.pictures)


def read_text(text: str, pictures: bool = False) -> Document:
    fields, text = _split_front_matter(re.sub(r"\r\n?", "\n", text))
    text = _HEADING_ATTRIBUTES.sub(r"\1\3", _HEADING_SPACE.sub(r"\1 ", text))
    # The parser drops what is nested past its own limit, so that must lie past ours.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_MARKUP_DEPTH + 1})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin)
    crude = crude_text(_LINK_TARGET.sub("", text))
    page = parse_html(parser.render(text))
    return walk([Page("", page)], pictures=pictures).as_document("md", _metadata(fields), crude)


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
    """Pandoc gives a person as a mapping, with a `text` and a MARC `role`."""
    named: dict[str, list[str]] = {}
    for key, value in fields.items():
        for item in value if isinstance(value, list) else [value]:
            details = item if isinstance(item, dict) else {"text": item}
            text, role = details.get("name") or details.get("text"), str(details.get("role"))
            if isinstance(text, str) and text.strip():
                role = CONTRIBUTOR_ROLES.get(role, role)
                name = role if role in CONTRIBUTOR_ROLES.values() else key
                named.setdefault(name, []).append(text.strip())
    return metadata_from(named)
