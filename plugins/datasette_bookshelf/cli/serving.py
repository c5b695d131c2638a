"""`bookshelf serve`."""

from pathlib import Path

import click


@click.command("serve")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--host", default="127.0.0.1", envvar="MCP_HTTP_HOST", show_default=True)
@click.option("--port", default=8001, envvar="MCP_HTTP_PORT", show_default=True)
@click.pass_obj
def serve_command(library: Path, paths: tuple[Path, ...], host: str, port: int) -> None:
    """Build PATHS, if any, then serve the site, the API and MCP."""
    import uvicorn
    from datasette.app import Datasette

    from .building import build_and_report

    if paths or not library.exists():
        build_and_report(library, paths, None)
    uvicorn.run(Datasette([str(library)]).app(), host=host, port=port, log_level="warning")
