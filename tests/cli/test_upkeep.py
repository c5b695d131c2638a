import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from bookshelf_build.store import journal
from datasette_bookshelf.cli.main import bookshelf
from support.building import Calibre, books_with, build, column, sql, story, write_story

# The index stores a word without the letters that it shares with the one before.
TRACES = (b"uagga", b"ygmunt", b"anzibar")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    calibre = Calibre(folder / "calibre")
    calibre.add(
        1, "Diary", {"html": story("Diary", "quagga", paragraphs=60)}, "Zygmunt", ["Zanzibar"]
    )
    calibre.add(2, "On Paper")
    (folder / "bad.epub").write_text("not a zip")
    write_story(folder / "tide.html")
    build(folder / "shelf/library.db", [folder], keep_source=True)
    return folder


@pytest.fixture
def library(built, tmp_path):
    return shutil.copytree(built / "shelf", tmp_path / "shelf") / "library.db"


def command(library, *arguments):
    return CliRunner().invoke(bookshelf, ["--library", str(library), *arguments])


def doctor(library, *arguments):
    return json.loads(command(library, "doctor", "--json", *arguments).stdout)


def traces(library):
    files = [path for path in library.parent.glob("library.db*") if path.is_file()]
    return [trace for trace in TRACES for file in files if trace in file.read_bytes()]


def reader(library):
    return closing(sqlite3.connect(f"{library.as_uri()}?mode=ro", uri=True))


def test_rm_leaves_no_trace_and_spares_the_source(library, built):
    assert traces(library) == list(TRACES)
    assert command(library, "rm", "Diary").stdout == "Removed zygmunt-diary\n"
    assert traces(library) == []
    assert (built / "calibre/Books/1/book.html").exists()
    assert [path.name for path in library.parent.glob("*.private/sources/*/*")] == ["tide.html"]
    assert books_with(library, "harbour") == ["ada-wren-tide"]
    assert doctor(library)["sound"]


def test_rm_leaves_no_trace_of_earlier_versions_while_a_server_holds_the_file(library, built):
    sql(library, "pragma journal_mode = wal")
    with reader(library) as server:
        assert server.execute("select count(*) from books").fetchall() == [(3,)]
        build(library, [built / "calibre"], force=True)
        assert command(library, "rm", "zygmunt-diary").exit_code == 0
        assert server.execute("select count(*) from books").fetchall() == [(2,)]
        assert traces(library) == []


def test_rm_says_when_a_reader_keeps_the_text_and_the_next_build_finishes(library, monkeypatch):
    monkeypatch.setattr(journal, "PATIENCE_SECONDS", 0)
    sql(library, "pragma journal_mode = wal")
    with reader(library) as stubborn:
        stubborn.executescript("begin; select count(*) from books")
        done = command(library, "rm", "Diary")
        assert done.exit_code == 1 and "another program" in done.stderr
    assert "before you publish it" in command(library, "doctor").stdout
    build(library, [])
    assert traces(library) == [] and not doctor(library)["unerased"]


def test_rm_of_an_unknown_book_removes_nothing(library):
    done = command(library, "rm", "Diary", "no such book")
    assert (done.exit_code, done.stdout) == (1, "")
    assert column(library, "select count(*) from books") == [3]


def test_doctor_lists_what_needs_a_look_and_writes_nothing(library, built):
    before = library.read_bytes()
    found = doctor(library)
    assert found["sound"]
    assert [(book["id"], book["warnings"][0]["code"]) for book in found["books"]] == [
        ("ada-wren-on-paper", "no_text")
    ]
    assert [failure["file"] for failure in found["failed"]] == [str(built / "bad.epub")]
    assert "bad.epub: failed" in command(library, "doctor").stdout
    assert [book["status"] for book in doctor(library, "Tide")["books"]] == ["ok"]
    assert library.read_bytes() == before


def test_doctor_works_on_a_copy_without_its_ledger(library, tmp_path):
    found = doctor(shutil.copy(library, tmp_path / "copy.db"))
    assert (found["sound"], found["failed"]) == (True, [])
    assert list(tmp_path.glob("copy.db?*")) == []


@pytest.mark.parametrize(
    "damage",
    [
        "insert into passages_fts (passages_fts) values ('delete-all')",
        "insert into passages_fts (rowid, text) values (5, 'stray')",
        "delete from passages_fts_data where id > 10",
        "update passages_fts_data set block = x'ffffffffffffffff'",
        "drop table passages_fts_config",
        "drop table passages_fts",
        "delete from books_fts",
        "update words set passages = passages + 1 where word = 'quagga'",
        "delete from words where word = 'quagga'",
        "update words set word = 'okapi' where word = 'quagga'",
        "insert into words values ('okapi', 'en', 'okapi', 0)",
    ],
)
def test_doctor_finds_and_repairs_a_damaged_index(library, damage):
    words = sql(library, "select * from words")
    sql(library, damage)
    done = command(library, "doctor")
    assert done.exit_code == 1 and "--repair" in done.stdout
    assert command(library, "doctor", "--repair").exit_code == 0
    assert books_with(library, "quagga") == ["zygmunt-diary"]
    assert sql(library, "select * from words") == words


def test_doctor_names_a_book_that_has_lost_text(library):
    sql(
        library,
        "delete from passages where id % 1000000 = 7 and book_id = 'zygmunt-diary'",
    )
    problem = doctor(library, "Diary")["problems"][0]
    assert problem["code"] == "book_incomplete" and "zygmunt-diary" in problem["message"]
    assert doctor(library, "Tide")["sound"]


def test_doctor_reports_an_overwritten_page(library):
    (page,) = column(library, "select rootpage from sqlite_master where name = 'passages'")
    (size,) = column(library, "pragma page_size")
    with library.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert doctor(library)["problems"][0]["code"] == "file_damaged"


def test_doctor_says_what_to_do_about_a_damaged_ledger(library):
    (library.parent / "library.db.private/ledger.sqlite").write_text("not a database " * 20)
    assert "bookshelf doctor" in command(library, "build", str(library.parent)).stderr
    assert [problem["code"] for problem in doctor(library)["problems"]] == ["ledger_damaged"]
