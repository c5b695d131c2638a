import os

import pytest

from bookshelf_build.errors import BookshelfError
from datasette_bookshelf.web.access.token import Token


@pytest.fixture(autouse=True)
def _empty_variable(monkeypatch):
    monkeypatch.setenv("BOOKSHELF_TOKEN", "")


def test_a_generated_token_is_printed_and_kept_privately(tmp_path):
    said = []
    folder = tmp_path / "private"
    token = Token(folder, said.append)
    assert not folder.exists()
    assert not token.matches("")
    kept = (folder / "token").read_text().strip()
    assert len(kept) > 40
    assert kept in said[0]
    assert Token(folder, print).matches(kept)
    if os.name == "posix":
        assert [path.stat().st_mode & 0o077 for path in (folder, folder / "token")] == [0, 0]


def test_an_emptied_file_gets_a_new_token(tmp_path):
    (tmp_path / "token").write_text("\n")
    assert not Token(tmp_path, print).matches("")


def test_where_no_file_can_be_kept_the_token_lasts_one_run(tmp_path):
    (tmp_path / "file").touch()
    said = []
    token = Token(tmp_path / "file" / "private", said.append)
    assert not token.matches("guess")
    assert "only for this run" in said[0]
    assert token.matches(said[0].split()[1])


def test_a_given_token_is_neither_printed_nor_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOKSHELF_TOKEN", "sixteen-letters-long\r\n")
    said = []
    assert Token(tmp_path, said.append).matches("sixteen-letters-long")
    assert "sixteen" not in said[0]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("weak", ["secret", "sixteen letters and spaces", "é" * 20])
def test_an_unusable_token_is_refused(tmp_path, monkeypatch, weak):
    monkeypatch.setenv("BOOKSHELF_TOKEN", weak)
    with pytest.raises(BookshelfError, match="at least 16"):
        Token(tmp_path, print)
