"""Books and chapters as MCP resources, which a user can attach to a conversation."""

import re
from typing import Any
from urllib.parse import quote, unquote

import mcp.types as types
from mcp import MCPError

from bookshelf_build.errors import BookshelfError

from ..operations.catalogue import book_info, list_books
from ..operations.operation import Run
from ..operations.table import OPERATIONS
from .calling import MAX_TOKENS, call_tool

BOOKS_PER_PAGE = 100
MARKDOWN = "text/markdown"
_BOOK = "bookshelf://books/{book_id}"
_CHAPTER = _BOOK + "/chapters/{n}"
_ADDRESS = re.compile(_BOOK.format(book_id="([^/]+)") + r"(?:/chapters/([0-9]{1,9}))?")
_TEMPLATES = [
    types.ResourceTemplate(
        uri_template=_BOOK, name="book", description="A book's contents.", mime_type=MARKDOWN
    ),
    types.ResourceTemplate(
        uri_template=_CHAPTER, name="chapter", description="A chapter's text.", mime_type=MARKDOWN
    ),
]


def handlers(run: Run) -> dict[str, Any]:
    async def listing(_: object, request: Any) -> types.ListResourcesResult:
        offset = request.cursor if request else None
        try:
            page = await run(list_books, {"limit": BOOKS_PER_PAGE, "offset": offset})
        except BookshelfError as error:
            raise MCPError(types.INVALID_PARAMS, str(error)) from error
        return types.ListResourcesResult(
            resources=[_resource(book) for book in page["books"]],
            next_cursor=page["next_offset"] and str(page["next_offset"]),
        )

    async def templates(*_: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=_TEMPLATES)

    async def read(_: object, request: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        address = _ADDRESS.fullmatch(request.uri)
        if not address:
            raise MCPError(types.INVALID_PARAMS, f"A resource is {_BOOK} or {_CHAPTER}.")
        book_id, n = unquote(address[1]), address[2]
        try:
            text = await (_chapter(run, book_id, n) if n else _contents(run, book_id))
        except BookshelfError as error:
            raise MCPError(types.INVALID_PARAMS, str(error)) from error
        content = types.TextResourceContents(uri=request.uri, text=text, mime_type=MARKDOWN)
        return types.ReadResourceResult(contents=[content])

    return {
        "on_list_resources": listing,
        "on_list_resource_templates": templates,
        "on_read_resource": read,
    }


def _resource(book: dict[str, Any]) -> types.Resource:
    return types.Resource(
        uri=_BOOK.format(book_id=quote(book["id"])),
        name=book["id"],
        title=book["title"],
        description=", ".join(book["authors"]) or None,
        mime_type=MARKDOWN,
    )


async def _contents(run: Run, book_id: str) -> str:
    info = await run(book_info, {"book_id": book_id})
    book = info["book"]
    listed = await call_tool(run, OPERATIONS, "list_chapters", {"book_id": book_id})
    address = _CHAPTER.format(book_id=quote(book["id"]), n="N")
    lines = [f"# {book['title']}", "", info["citation"]["text"], "", f"Chapter N is {address}", ""]
    lines += [f"- {c['n']}: {c['title']} ({c['tokens']:,} tokens)" for c in listed["chapters"]]
    if listed["next_offset"]:
        lines += ["", f"For the rest, call list_chapters with offset {listed['next_offset']}."]
    return "\n".join(lines)


async def _chapter(run: Run, book_id: str, n: str) -> str:
    arguments = {"book_id": book_id, "spec": n, "budget": MAX_TOKENS}
    read = await call_tool(run, OPERATIONS, "get_chapters", arguments)
    more = f"\n\n(The chapter goes on: call get_chapters with cursor {read['cursor']!r}.)"
    return str(read["text"] + (more if read["cursor"] else ""))
