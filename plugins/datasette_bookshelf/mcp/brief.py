"""Leave out of a result what a model does not need. The argument `full` keeps everything."""

from collections.abc import Callable, Collection
from typing import Any

from ..library.shelf import Row
from ..quotes.difference import CONFIRMED

# For drawing a result on a page, and for placing it in a file.
_FOR_PROGRAMS = frozenset(["highlights", "marks", "start", "end", "has_cover"])
# An empty value here is an answer: there is no printed page, or nothing matched.
_KEPT_WHEN_EMPTY = frozenset(["page", "matches"])
# Enough to cite a place, and to read around it.
_PLACE = ("ref", "n", "page", "end_page", "page_from", "reference", "end_reference", "speaker")
_WORDING = ("passage", "before", "after", "diff")


def brief(tool: str, result: Row) -> Row:
    """The top level keeps all its fields. The rows of a query are the user's, and stay whole."""
    if tool == "query":
        return result
    shortened = result | _SHORTER_FIELDS.get(tool, lambda _: {})(result)
    return {name: _without_needless(value) for name, value in shortened.items()}


def _without_needless(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_without_needless, value))
    if not isinstance(value, dict):
        return value
    return {
        name: _without_needless(field)
        for name, field in value.items()
        if name in _KEPT_WHEN_EMPTY or not _is_needless(name, field, value)
    }


def _is_needless(name: str, field: object, row: Row) -> bool:
    repeats_chapter = name == "headings" and field == [row.get("chapter_title")]
    return name in _FOR_PROGRAMS or field in (None, [], {}) or repeats_chapter


def _list_books(result: Row) -> Row:
    books = [book | {"grouped_copies": book["grouped_copies"] or None} for book in result["books"]]
    return {"books": books}


def _gather(result: Row) -> Row:
    """Its passages are many and short, so their whole locators would outweigh their text."""
    passages, named = [], set()
    for passage in result["passages"]:
        needless = ["tokens"]
        if passage["book_id"] in named:
            needless += ["book_title", "authors"]
        if passage["reference"]:
            needless.append("headings")
        if passage["url"].startswith("/"):  # without a host, nobody could open it
            needless.append("url")
        named.add(passage["book_id"])
        passages.append({name: field for name, field in passage.items() if name not in needless})
    return {"passages": passages}


def _concordance(result: Row) -> Row:
    """A line names its book only where that changes. Only a lone book is counted by chapter."""
    lines, book_id = [], None
    for line in result["lines"]:
        named = {"book_id": line["book_id"]} if line["book_id"] != book_id else {}
        lines.append(named | _only(line, (*_PLACE, "before", "match", "after")))
        book_id = line["book_id"]
    is_one_book = len(result["books"]) == 1
    books = [
        book | {"chapters": {each["n"]: each["count"] for each in book["chapters"] if is_one_book}}
        for book in result["books"]
    ]
    return {"lines": lines, "books": books}


def _check_quotes(result: Row) -> Row:
    return {"results": list(map(_checked_quotation, result["results"]))}


def _checked_quotation(checked: Row) -> Row:
    """Its message names the book and the place in words. Only wrong words need the true ones."""
    is_confirmed = checked["verdict"] in CONFIRMED
    wording = ("passage",) if is_confirmed else _WORDING
    fields = ("book_id", *_PLACE, *(() if checked["verdict"] == "exact" else wording))
    matches = [_only(match, fields) for match in checked["matches"][:1]]
    attribution = checked["attribution"]
    if attribution["verdict"] != "unchecked" or not attribution["claimed"]:
        attribution = _only(attribution, ("verdict",))  # the message says why one is wrong
    return checked | {"matches": matches, "attribution": attribution, "line": None}


def _only(row: Row, names: Collection[str]) -> Row:
    return {name: row[name] for name in names if row[name] is not None}


_SHORTER_FIELDS: dict[str, Callable[[Row], Row]] = {
    "list_books": _list_books,
    "gather": _gather,
    "concordance": _concordance,
    "check_quotes": _check_quotes,
}
