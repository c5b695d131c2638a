"""Leave out of a result what a model does not need. The argument `full` keeps everything."""

from collections.abc import Callable
from typing import Any

from ..quotes.difference import CONFIRMED

Result = dict[str, Any]

# For drawing a result on a page, and for placing it in a file.
_FOR_PROGRAMS = frozenset(["highlights", "marks", "start", "end", "has_cover"])
# A null here is an answer: there is no printed page, or nothing more to fetch.
_KEPT_WHEN_EMPTY = frozenset(["page", "matches"])
_LINE_FIELDS = ("ref", "n", "page", "page_from", "reference", "speaker", "before", "match", "after")
_CONFIRMED_MATCH_FIELDS = (
    "ref",
    "book_id",
    "n",
    "page",
    "end_page",
    "page_from",
    "reference",
    "speaker",
)
_BOOKS_COUNTED_BY_CHAPTER = 1


def brief(tool: str, result: Result) -> Result:
    """The top level keeps all its fields. The rows of a query are the user's, and stay whole."""
    if tool == "query":
        return result
    shortened = _SHORTENERS.get(tool, dict)(result)
    return {name: _without_empty(value) for name, value in shortened.items()}


def _without_empty(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_without_empty, value))
    if not isinstance(value, dict):
        return value
    return {
        name: _without_empty(field)
        for name, field in value.items()
        if name in _KEPT_WHEN_EMPTY or not _is_needless(name, field, value)
    }


def _is_needless(name: str, field: object, row: Result) -> bool:
    repeats_chapter = name == "headings" and field == [row.get("chapter_title")]
    return name in _FOR_PROGRAMS or field in (None, [], {}) or repeats_chapter


def _concordance(result: Result) -> Result:
    """A line names its book only where that changes. Several books are not counted by chapter."""
    lines, book_id = [], None
    for line in result["lines"]:
        named = {"book_id": line["book_id"]} if line["book_id"] != book_id else {}
        lines.append(named | _only(line, _LINE_FIELDS))
        book_id = line["book_id"]
    is_one_book = len(result["books"]) <= _BOOKS_COUNTED_BY_CHAPTER
    books = [
        book | {"chapters": {each["n"]: each["count"] for each in book["chapters"] if is_one_book}}
        for book in result["books"]
    ]
    return result | {"lines": lines, "books": books}


def _check_quotes(result: Result) -> Result:
    return result | {"results": list(map(_checked_quotation, result["results"]))}


def _checked_quotation(checked: Result) -> Result:
    """A quotation that is right needs only its place, which its message gives in words."""
    matches = checked["matches"][:1]
    if checked["verdict"] in CONFIRMED and not checked["problem"]:
        extra = ("passage",) if checked["verdict"] == "close" else ()
        matches = [_only(match, _CONFIRMED_MATCH_FIELDS + extra) for match in matches]
    attribution = checked["attribution"]
    if attribution["verdict"] == "right" or not attribution["claimed"]:
        attribution = _only(attribution, ("verdict",))
    return checked | {"matches": matches, "attribution": attribution, "line": None}


def _only(row: Result, names: tuple[str, ...]) -> Result:
    return {name: row[name] for name in names if row[name] is not None}


_SHORTENERS: dict[str, Callable[[Result], Result]] = {
    "concordance": _concordance,
    "check_quotes": _check_quotes,
}
