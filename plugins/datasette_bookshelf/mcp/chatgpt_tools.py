"""`search` and `fetch`, the pair that ChatGPT's research looks for.

An id is a passage's ref, a book's id, or BOOK/N for a chapter. BOOK/CURSOR reads on.
"""

from typing import Annotated

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from ..library.links import is_ref
from ..library.passage_range import Locator, chapter_url
from ..library.places import describe_place
from ..library.shelf import Row, Shelf
from ..operations.arguments import SearchQuery
from ..operations.catalogue import book_info, list_chapters
from ..operations.operation import About, operation
from ..operations.reading import get_chapters, get_passage
from ..operations.searching import find

MAX_BOOKS = 3
MAX_CHAPTERS = 200
PASSAGE_TOKENS = 2000
CHAPTER_TOKENS = 6000

_FACTS = ("authors", "publisher", "published", "isbn", "language", "status")


class Result(TypedDict):
    id: str
    title: str
    url: str


class Results(TypedDict):
    results: list[Result]


class Document(Result):
    text: str
    metadata: Row


@operation
def search(shelf: Shelf, query: SearchQuery) -> Results:
    """Search the user's own library of books, for passages and for books by title or author.

    It matches words, not meanings, so use words that the author would have, in the book's
    language. Pass a result's id to fetch to read it.
    """
    found = find(shelf, query)
    books = [
        Result(id=book["id"], title=_credited(book["title"], book["authors"]), url=book["url"])
        for book in found["books"][:MAX_BOOKS]
    ]
    hits = [Result(id=hit["ref"], title=_placed(hit), url=hit["url"]) for hit in found["hits"]]
    return Results(results=books + hits)


@operation
def fetch(
    shelf: Shelf,
    id: Annotated[str, About("An id from search, from a book's contents, or next_id.")],
) -> Document:
    """Read a passage in its context, a book's description and contents, or a chapter.

    Quote only words that are in the text. [p. 42] marks where a printed page starts. If the
    metadata has a next_id, fetch that to read on.
    """
    if is_ref(id):
        return _passage(shelf, id)
    name, _, place = id.partition("/")
    book = book_info(shelf, name)["book"]
    return _chapter(shelf, id, book, place) if place else _contents(shelf, book)


def _passage(shelf: Shelf, ref: str) -> Document:
    passage = get_passage(shelf, ref, PASSAGE_TOKENS)
    metadata = _metadata(
        shelf.book(passage["book_id"]),
        chapter=passage["chapter_title"],
        chapter_id=f"{passage['book_id']}/{passage['n']}",
        page=None if passage["page_from"] else passage["page"],
        reference=passage["reference"],
        speaker=passage["speaker"],
    )
    return Document(
        id=ref, title=_placed(passage), text=passage["text"], url=passage["url"], metadata=metadata
    )


def _chapter(shelf: Shelf, id: str, book: Row, place: str) -> Document:
    spec, cursor = (None, place) if "." in place else (place, None)
    read = get_chapters(shelf, book["id"], spec, CHAPTER_TOKENS, cursor=cursor)
    titles = {chapter["n"]: chapter["title"] for chapter in shelf.chapters(shelf.book(book["id"]))}
    n, last = read["chapters"][0], read["chapters"][-1]
    following = read["cursor"] or (last + 1 in titles and last + 1)
    next_id = f"{book['id']}/{following}" if following else None
    return Document(
        id=id,
        title=f"{_credited(book['title'], book['authors'])}: {titles[n]}",
        text=read["text"],
        url=chapter_url(shelf, book["id"], n),
        metadata=_metadata(book, chapter=titles[n], page=read["page"], next_id=next_id),
    )


def _contents(shelf: Shelf, book: Row) -> Document:
    title = _credited(book["title"], book["authors"])
    listed = list_chapters(shelf, book["id"], limit=MAX_CHAPTERS)
    lines = [f"- {each['title']} (id: {book['id']}/{each['n']})" for each in listed["chapters"]]
    if listed["next_offset"]:
        lines.append(f"- And {listed['total'] - len(lines):,} more, whose ids count on from there.")
    contents = "\n".join(lines)
    parts = [f"# {title}", book["description"], contents or "The library has no text of this book."]
    return Document(
        id=book["id"],
        title=title,
        text="\n\n".join(filter(None, parts)),
        url=book["url"],
        metadata=_metadata(book),
    )


def _metadata(book: Row, **more: str | None) -> Row:
    facts = {"book_id": book["id"], "book_title": book["title"]}
    facts |= {name: book[name] for name in _FACTS} | more
    return {name: value for name, value in facts.items() if value}


def _placed(place: Locator) -> str:
    return f"{_credited(place['book_title'], place['authors'])}: {describe_place(place)}"


def _credited(title: str, authors: list[str]) -> str:
    return f"{title}, by {' and '.join(authors[:2])}" if authors else title
