"""`bookshelf mcp`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bookshelf_build.text.format import open_library

from ..library.shelf import SECONDS_PER_OPERATION
from ..operations.sql_functions import open_shelf

if TYPE_CHECKING:
    from ..operations.operation import AnyOperation


@click.command("mcp")
@click.pass_obj
def mcp_command(library: Path) -> None:
    """Serve the library to an MCP client, such as Claude, over stdio."""
    import asyncio

    from mcp.server.stdio import stdio_server

    from ..mcp.server import mcp_server

    open_library(library).close()

    def run_now(operation: "AnyOperation", arguments: Mapping[str, object]) -> Any:
        with open_shelf(library, SECONDS_PER_OPERATION) as shelf:
            return operation.run(shelf, arguments)

    async def serve() -> None:
        server = mcp_server(lambda *call: asyncio.to_thread(run_now, *call))
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    asyncio.run(serve())
