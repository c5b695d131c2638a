"""`bookshelf mcp`."""

from pathlib import Path

import click

from .running import runner


@click.command("mcp")
@click.pass_obj
def mcp_command(library: Path) -> None:
    """Serve the library to an MCP client, such as Claude, over stdio."""
    import asyncio

    from mcp.server.stdio import stdio_server

    from ..mcp.server import mcp_server

    server = mcp_server(runner(library))

    async def serve() -> None:
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    asyncio.run(serve())
