"""Which tools each MCP address offers, by the last part of its path."""

from ..operations.operation import AnyOperation
from ..operations.table import OPERATIONS

TOOL_SETS: dict[str, dict[str, AnyOperation]] = {"": OPERATIONS}
