"""The command as it runs where the shell expands nothing."""

import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click.core
import pytest

from datasette_bookshelf.cli import windows_paths
from datasette_bookshelf.cli.main import bookshelf


@pytest.fixture
def typed(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(windows_paths, "SHELL_EXPANDS_PATHS", False)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["bookshelf", *map(str, arguments), "--json"])
        bookshelf.main(standalone_mode=False)
        return json.loads(capsys.readouterr().out)

    return run


def test_a_search_is_not_taken_for_a_file_pattern(typed, sample_library, tmp_path):
    before = typed("--library", sample_library, "find", "light*")
    (tmp_path / "lightning-notes.txt").touch()
    assert before["hits"]
    assert typed("--library", sample_library, "find", "light*") == before


def test_paths_are_expanded(typed, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("a.txt", "b.txt", "c.md", "[c].md"):
        (tmp_path / name).write_text(f"This is the short book that is called {name}.")
    rows = typed("--library", "~/mine.db", "build", "~/*.txt", "[c].md", "--jobs", "1")
    assert sorted(Path(row["file"]).name for row in rows) == ["[c].md", "a.txt", "b.txt"]
    with pytest.raises(click.UsageError, match="matches 2 files"):
        typed("--library", "~/mine.db", "check", "*.txt")
