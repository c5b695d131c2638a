"""How to reach this library from an assistant or a script."""

import json
import os
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

from ...library.shelf import Shelf
from ...operations.table import OPERATIONS
from ..access.token import VARIABLE
from .visit import Context, Visit, page


@page("connect")
def connect_page(shelf: Shelf, visit: Visit) -> Context:
    site = visit.site
    datasette = site.datasette
    public_url = datasette.public_url if site.served else None
    base = datasette.urls.instance()
    root = public_url + base if public_url else datasette.absolute_url(site.request, base)
    standing = site.standing
    # The token itself is never shown: a copied cookie would then outlast signing out.
    credential = standing.reading_key or f"${VARIABLE}"
    header = (
        f' --header "Authorization: Bearer {credential}"' if standing.clients_need_token else ""
    )
    add_http = f'claude mcp add --scope user --transport http bookshelf "{root}mcp"'
    return {
        "root": root,
        "is_public": bool(public_url),
        # These run on the visitor's computer, and double quotes suit the shells of every system.
        "add_http": add_http if standing.clients_can_use_oauth else add_http + header,
        "curl": f'curl "{root}-/books/find.json?query=river"{header}',
        # Only the owner may learn where the file is.
        "stdio": _stdio(datasette.library) if site.for_owner else None,
        "operations": OPERATIONS.values(),
    }


def _stdio(library: Path) -> dict[str, str]:
    """Desktop apps start without the shell's PATH, so the command is given in full."""
    command = shutil.which("bookshelf", path=sysconfig.get_path("scripts")) or "bookshelf"
    arguments = ["--library", str(library.absolute()), "mcp"]
    servers = {"mcpServers": {"bookshelf": {"command": command, "args": arguments}}}
    return {
        "add": "claude mcp add --scope user bookshelf -- " + _command_line(command, *arguments),
        "config": json.dumps(servers, indent=2, ensure_ascii=False),
    }


def _command_line(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
