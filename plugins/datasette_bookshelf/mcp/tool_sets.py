"""Which tools each address offers."""

import re
from dataclasses import dataclass

from ..operations.operation import AnyOperation
from ..operations.table import OPERATIONS
from .calibre_tools import calibre_fulltext_search, calibre_get_excerpt
from .chatgpt_tools import fetch, search

# An error's last sentence, where it names what only the operations have.
_OPERATIONS_ADVICE = re.compile(
    rf"(?<=[.?] )[^.?]*\b(?:{'|'.join(name for name in OPERATIONS if '_' in name)}|from_chapter)\b"
    r"[^.?]*\.$"
)


@dataclass(frozen=True)
class ToolSet:
    tools: dict[str, AnyOperation]
    advice: str = ""  # in place of advice to use an operation
    needs_absolute_urls: bool = False
    # OpenAI's format has each result twice. Other clients would pay for both.
    needs_structured_content: bool = False

    def explain(self, error: Exception) -> str:
        return _OPERATIONS_ADVICE.sub(self.advice, str(error)) if self.advice else str(error)


def _by_name(*tools: AnyOperation) -> dict[str, AnyOperation]:
    return {tool.name: tool for tool in tools}


EVERY_OPERATION = ToolSet(OPERATIONS)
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
