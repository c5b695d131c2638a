"""Which tools each address offers."""

from ..operations.operation import AnyOperation
from ..operations.table import OPERATIONS
from .calibre_tools import calibre_fulltext_search, calibre_get_excerpt
from .chatgpt_tools import fetch, search


def _by_name(*tools: AnyOperation) -> dict[str, AnyOperation]:
    return {tool.name: tool for tool in tools}


# For MCP, by the last part of the path.
TOOL_SETS = {
    "": OPERATIONS,
    "chatgpt": _by_name(search, fetch),
    "calibre": _by_name(calibre_fulltext_search, calibre_get_excerpt),
}
WEBSOCKET_TOOLS = OPERATIONS | TOOL_SETS["calibre"]
