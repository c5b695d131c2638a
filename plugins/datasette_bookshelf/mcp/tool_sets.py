"""Which tools each address offers."""

from dataclasses import dataclass

from bookshelf_build.errors import BookshelfError

from ..operations.operation import AnyOperation
from ..operations.table import OPERATIONS
from .calibre_tools import calibre_fulltext_search, calibre_get_excerpt
from .chatgpt_tools import fetch, search


@dataclass(frozen=True)
class ToolSet:
    tools: dict[str, AnyOperation]
    where_ids_come_from: str
    is_brief: bool = False
    needs_absolute_urls: bool = False
    # OpenAI's format has each result twice. Other clients would pay for both.
    needs_structured_content: bool = False

    def explain(self, error: BookshelfError) -> str:
        return (
            f"{error} {self.where_ids_come_from}" if error.code == "book-not-found" else str(error)
        )


def _by_name(*tools: AnyOperation) -> dict[str, AnyOperation]:
    return {tool.name: tool for tool in tools}


EVERY_OPERATION = ToolSet(OPERATIONS, "list_books gives the books' ids.", is_brief=True)
# For MCP, by the last part of the path.
TOOL_SETS = {
    "": EVERY_OPERATION,
    "chatgpt": ToolSet(
        _by_name(search, fetch),
        "Use an id that search gives.",
        needs_absolute_urls=True,
        needs_structured_content=True,
    ),
    "calibre": ToolSet(
        _by_name(calibre_fulltext_search, calibre_get_excerpt),
        "Use an isbn or a book_id that calibre_fulltext_search gives.",
    ),
}
WEBSOCKET_TOOLS = OPERATIONS | TOOL_SETS["calibre"].tools
