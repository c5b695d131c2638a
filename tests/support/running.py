"""Run the installed commands as a user would."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
BOOKSHELF = str(Path(sys.executable).with_name("bookshelf"))
DATASETTE = str(Path(sys.executable).with_name("datasette"))


def bookshelf(library, *arguments, **options):
    command = [BOOKSHELF, "--library", library, *arguments]
    return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def listening(*command, env=None, port=None, **options):
    """Start a server on a free loopback port, and give its address."""
    port = port or free_port()
    arguments = list(map(str, [*command, "--port", port]))
    server = subprocess.Popen(arguments, env=os.environ | (env or {}), **options)
    try:
        while not _is_open(port):
            assert server.poll() is None, "the server ended before it listened"
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def serving(library, *arguments, **options):
    return listening(BOOKSHELF, "--library", library, "serve", *arguments, **options)


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
