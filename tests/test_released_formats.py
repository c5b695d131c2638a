"""A library of each released format opens whole, without its sources."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from datasette.app import Datasette

from bookshelf_build.errors import BookshelfError
from bookshelf_build.listener import Listener
from bookshelf_build.store import journal
from bookshelf_build.store.schema import create_library
from bookshelf_build.sync.upgrade import upgrade
from bookshelf_build.text.format import FORMAT_VERSION, check_format
from support.running import EXAMPLES, ROOT, bookshelf
from support.site import client_of, parsed, texts

FIXTURES = sorted((ROOT / "tests" / "fixtures").glob("format-*.db"))
QUOTE = "confidence is no evidence at all"
KEPT = {
    "books": "id, title, authors, tags, language, status, tokens, sha256, number",
    "chapters": "*",
    "passages": "*",
    "quality": "*",
    "covers": "*",
}
KILLED_AT_A_BOOK = """
import os, sys
from pathlib import Path
from bookshelf_build.listener import Listener
from bookshelf_build.sync.upgrade import upgrade
class Dying(Listener):
    def advanced(self): os._exit(9)
upgrade(Path(sys.argv[1]), Dying())
"""


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def library(request, tmp_path):
    return shutil.copy(request.param, tmp_path / "library.db")


def rows(library, query):
    with closing(sqlite3.connect(library)) as connection:
        return connection.execute(query).fetchall()


def contents(library):
    return {table: rows(library, f"select {kept} from {table}") for table, kept in KEPT.items()}


def test_any_command_upgrades_it_and_it_can_be_kept_up(library):
    verified = bookshelf(library, "verify", QUOTE)
    assert verified.returncode == 0 and "2" in verified.stdout
    assert "Upgrading" in verified.stderr
    assert bookshelf(library, "rm", "A Short Guide").returncode == 0
    assert bookshelf(library, "build", "--force", EXAMPLES).returncode == 0
    assert bookshelf(library, "doctor").returncode == 0


def test_an_upgrade_keeps_every_row_and_gives_the_present_tables(library):
    before = contents(library)
    assert upgrade(library, Listener()) < FORMAT_VERSION
    assert contents(library) == before
    assert [path.name for path in library.parent.iterdir()] == ["library.db"]
    columns = (
        "select s.name, c.name from sqlite_master s, pragma_table_info(s.name) c order by 1, 2"
    )
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
        create_library(new)
        assert rows(library, columns) == new.execute(columns).fetchall()


def test_its_refs_and_links_lead_to_the_same_words(library):
    ((book_id, key, n, start),) = rows(
        library,
        f"select book_id, substr(sha256, 1, 12), n, start + instr(text, '{QUOTE}') - 1"
        f" from passages join books on books.id = book_id where instr(text, '{QUOTE}')",
    )
    upgrade(library, Listener())
    client = client_of(Datasette([library]))
    passage = client.get(f"/-/books/get_passage.json?ref={key}-{start}").json()
    assert QUOTE in passage["text"] and passage["page"] == "2"
    assert passage["headings"][0] == passage["chapter_title"]
    page = parsed(client.get(f"/-/books/read/{book_id}/{n}?mark={start}-{start + len(QUOTE)}"))
    assert texts(page, "//mark") == [QUOTE]


def test_a_killed_upgrade_leaves_the_old_library_whole(library):
    before, version = contents(library), rows(library, "pragma user_version")
    assert subprocess.run([sys.executable, "-c", KILLED_AT_A_BOOK, library]).returncode == 9
    assert (contents(library), rows(library, "pragma user_version")) == (before, version)
    assert bookshelf(library, "upgrade").returncode == 0
    assert json.loads(bookshelf(library, "doctor", "--json").stdout)["sound"]


@pytest.mark.parametrize("limit", ["max_page_count = 1", "query_only = on"])
def test_a_full_or_read_only_disk_leaves_it_whole_and_says_what_to_run(library, monkeypatch, limit):
    connect, before = journal.connect, contents(library)

    def limited(*arguments):
        connection = connect(*arguments)
        connection.execute(f"pragma {limit}")
        return connection

    monkeypatch.setattr(journal, "connect", limited)
    with pytest.raises(BookshelfError, match="bookshelf upgrade"):
        upgrade(library, Listener())
    assert contents(library) == before
    assert rows(library, "pragma user_version") < [(FORMAT_VERSION,)]


def test_a_library_that_cannot_be_read_now_is_not_taken_for_another_kind_of_file(library):
    with (
        closing(journal.connect(library)) as holder,
        closing(journal.connect(library, "ro", 0)) as reader,
    ):
        holder.execute("begin exclusive")
        with pytest.raises(BookshelfError, match="cannot be read now"):
            check_format(reader, "library.db")


def test_plain_datasette_says_what_to_run(library):
    error = client_of(Datasette([library])).get("/-/books/list_books.json").json()
    assert error["code"] == "older-format" and "upgrade" in error["hint"]


def test_help_leaves_it_alone(library):
    before = library.read_bytes()
    assert bookshelf(library, "find", "--help").returncode == 0
    assert library.read_bytes() == before


def test_an_old_sqlite_is_named_as_the_cause(library, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(BookshelfError, match=r"needs 3\.35 or later"):
        upgrade(library, Listener())
