"""For the many small builds that test what is kept, replaced and removed."""

import pickle
from pathlib import Path

import pytest
from click.testing import CliRunner

from bookshelf_build.listener import Listener
from bookshelf_build.settings import CONFIG_NAME, load_settings
from bookshelf_build.sync import pipeline
from bookshelf_build.sync.workers.pool import Pool, Spooled
from datasette_bookshelf.cli.main import bookshelf

from .building import column


class Notes(Listener):
    def __init__(self):
        self.text = ""

    def note(self, message):
        self.text += message + "\n"


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    """Import this to convert without workers, each of which takes a second to start."""
    monkeypatch.setattr(Pool, "call", lambda _, work, *__: Spooled(pickle.dumps(work())))
    monkeypatch.setattr(Pool, "start_early", lambda *_: None)


def build(library, paths, settings=None, **options):
    """With the config beside the library, as the command has it."""
    settings = settings or load_settings(library, None)
    return pipeline.build(library, paths, settings, jobs=1, **options)


def notes_of_build(library, paths, settings=None, **options):
    notes = Notes()
    build(library, paths, settings, listener=notes, **options)
    return notes.text


def configure(library, text, name=CONFIG_NAME):
    path = library.with_name(name)
    path.write_text(text, encoding="utf-8")
    return load_settings(library, None if name == CONFIG_NAME else path)


def command(library, *arguments):
    arguments = ["--library", library, *arguments]
    return CliRunner().invoke(bookshelf, list(map(str, arguments)), catch_exceptions=False)


def ids(library):
    return column(library, "select id from books order by id")


def published_bytes(library: Path) -> bytes:
    files = (path for path in library.parent.glob(f"{library.name}*") if path.is_file())
    return b"".join(path.read_bytes() for path in files)
