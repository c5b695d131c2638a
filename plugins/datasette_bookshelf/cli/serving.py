"""`serve`, and `grants` for the apps that were let in to it."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bookshelf_build.errors import BookshelfError
from bookshelf_build.settings import load_settings
from bookshelf_build.store.journal import held_in_wal
from bookshelf_build.sync.ledger import private_folder
from bookshelf_build.text.format import open_library

from .building import build_and_report, config_option, report_briefly
from .output import echo, echo_json, echo_table, json_option

if TYPE_CHECKING:
    from ..web.access.policy import Policy

_CALIBRE_VARIABLE = "CALIBRE_LIBRARY_PATH"

_say = partial(echo, err=True)


@click.command("serve")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="MCP_HTTP_HOST",
    show_default=True,
    help="The address to listen on. With any but loopback, everything needs the token.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=8001,
    envvar="MCP_HTTP_PORT",
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the site in a browser.")
@click.option("--watch", is_flag=True, help="Follow the paths: add, replace and remove books.")
@click.option(
    "--public-url",
    metavar="URL",
    help="The address of a tunnel or proxy in front. Everything then needs the token.",
)
@click.option("--public", is_flag=True, help="Let anyone read, without the token. Never opens ask.")
@click.option("--base-url", metavar="/PATH/", help="Serve under this path.")
@config_option
@click.pass_obj
def serve_command(
    library: Path,
    paths: tuple[str, ...],
    host: str,
    port: int,
    open_browser: bool,
    watch: bool,
    public_url: str | None,
    public: bool,
    base_url: str | None,
    config: Path | None,
) -> None:
    """Build any paths, then serve the site, the API and MCP."""
    from ..research.settings import read_ask_table
    from ..web import listening
    from ..web.access.guard import Guard
    from ..web.access.policy import Policy
    from ..web.access.token import Token
    from ..web.served import ServedDatasette

    sources = _sources(library, paths, watch, public)
    public_url, base_url = _addresses(public_url, base_url)
    settings = load_settings(library, config)
    read_ask_table(settings.ask)
    token = Token(private_folder(library), _say)
    listening.interrupt_on_signals()
    with ExitStack() as stack:
        listener = stack.enter_context(listening.bind(host, port))
        address, port = listener.getsockname()[:2]
        policy = Policy(host, ip_address(address).is_loopback, public_url, public, base_url)
        build_and_report(library, sources, config)
        open_library(library).close()
        stack.enter_context(held_in_wal(library))
        datasette = ServedDatasette(library, settings.ask, public_url, base_url)
        stack.enter_context(closing(datasette))
        app = Guard(listening.application(datasette), policy, token, private_folder(library))
        if watch:
            stack.enter_context(_watching(library, sources, config))
        local_url = _local_url(address, port) + base_url
        listening.run(app, listener, partial(_greet, library, policy, local_url, open_browser))


@click.command("grants")
@click.option("--revoke", metavar="ID", multiple=True, help="End this grant, at once.")
@click.option("--revoke-all", is_flag=True, help="End every grant.")
@json_option
@click.pass_obj
def grants_command(library: Path, revoke: tuple[str, ...], revoke_all: bool, as_json: bool) -> None:
    """List or revoke the apps that may read the library through OAuth."""
    from ..web.access.grants import Grants

    open_library(library).close()
    folder = private_folder(library)
    if folder.exists() and not os.access(folder, os.R_OK):
        raise BookshelfError(
            f"{folder} is another user's.", code="denied", hint="Run this as the user who serves."
        )
    grants = Grants(folder)
    names = {grant["id"]: grant["client"] for grant in grants.listed()}
    if unknown := [grant_id for grant_id in revoke if grant_id not in names]:
        raise BookshelfError(
            f"There is no grant {unknown[0]!r}.",
            code="not-found",
            hint="See `bookshelf grants` for ids.",
        )
    for grant_id in names if revoke_all else revoke:
        grants.revoke(grant_id)
        _say(f"Revoked {grant_id}: {names[grant_id]}")
    rows = grants.listed()
    if as_json:
        echo_json(rows)
    elif rows:
        echo_table(list(rows[0]), (list(row.values()) for row in rows))
    else:
        _say("No app has a grant.")


def _sources(library: Path, paths: Sequence[str], watch: bool, public: bool) -> list[Path]:
    if "" in paths:
        raise click.BadParameter("a path is empty.", param_hint="PATH")
    sources = list(map(Path, paths))
    if calibre := os.environ.get(_CALIBRE_VARIABLE):
        # The variable may be set for another program, and must not publish its books by the way.
        if not public or _is_meant(Path(calibre), library, sources):
            sources.append(Path(calibre))
        else:
            _say(f"${_CALIBRE_VARIABLE} is not built. To publish its books, give it as a PATH.")
    if watch and not sources:
        raise click.UsageError("--watch needs a PATH to watch.")
    return sources


def _is_meant(calibre: Path, library: Path, given: list[Path]) -> bool:
    """Whether the library has books from this folder already, or there is nothing else to serve."""
    from bookshelf_build.sync.ledger import open_to_read

    if not library.exists():
        return not given
    folder = calibre.resolve()
    with open_to_read(library) as (_, ledger):
        return any(each.path.resolve().is_relative_to(folder) for each in ledger.entries.values())


def _addresses(public_url: str | None, base_url: str | None) -> tuple[str | None, str]:
    """The public origin, and the base path, which either option can give."""
    from ..web.access.policy import base_path, split_public_url

    with _blaming("--base-url"):
        base = base_path(base_url or "/")
    if public_url is None:
        return None, base
    with _blaming("--public-url"):
        origin, path = split_public_url(public_url)
        if base_url and path not in ("/", base):
            raise ValueError(f"its path is not {base}, as --base-url has it")
    return origin, base if base_url else path


@contextmanager
def _blaming(option: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint=option) from error


@contextmanager
def _watching(library: Path, sources: list[Path], config: Path | None) -> Iterator[None]:
    from bookshelf_build.sync.watch import watch

    stop = threading.Event()
    watcher = threading.Thread(
        target=watch, args=(library, sources, config, stop, report_briefly, _say)
    )
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()


def _local_url(address: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greet(library: Path, policy: "Policy", local_url: str, open_browser: bool) -> None:
    url = policy.public_url + policy.base_url if policy.public_url else local_url
    _say(f"Serving {library} at {local_url}" + (f" and {url}" if url != local_url else ""))
    _say(f"MCP is at {url}mcp")
    if policy.public:
        _say("Anyone who can reach it can read every book. Only ask needs the token.")
    elif not policy.trusts_this_machine:
        _say("Everything needs the token.")
    if url.startswith("http:") and (policy.public_url or not policy.on_loopback):
        _say("Over plain HTTP, others on the network can see the token pass.")
    _say("Press Ctrl+C to stop.")
    if open_browser:
        import webbrowser

        # A browser in a terminal would not return, and its page would never be served.
        threading.Thread(target=webbrowser.open, args=(local_url,), daemon=True).start()
