"""A large library forgets a book without being written afresh."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bookshelf_build.errors import BookshelfError
from bookshelf_build.listener import Listener
from bookshelf_build.store import erasing, journal, segments, wipe_gaps, writer
from bookshelf_build.sync import store
from bookshelf_build.sync.doctor import diagnose, repair
from bookshelf_build.sync.ledger import private_folder
from bookshelf_build.sync.pipeline import remove
from support.building import books_with, column, sql, write_story
from support.upkeep import build, command, ids, in_process, published_bytes  # noqa: F401

SEALED = "select distinct segid - 1000 from passages_fts_idx where segid >= 1000"


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Ten books, three to a group. Each has a word of its own."""
    monkeypatch.setattr(segments, "BOOKS_PER_GROUP", 3)
    monkeypatch.setattr(erasing, "LARGEST_REWRITTEN", 0)
    monkeypatch.setattr(erasing, "LARGEST_READ_THROUGH", 0)
    for number in range(10):
        write_story(tmp_path / f"books/{number}.html", mark=f"{number}quagga{number}")
    build(tmp_path / "library.db", [tmp_path / "books"])
    return tmp_path / "library.db"


def remove_number(library, number):
    ((book_id, title),) = sql(library, "select id, title from books where number = ?", number)
    remove(library, [book_id])
    assert f"quagga{title}".encode() not in published_bytes(library)
    assert books_with(library, "harbour OR town") == ids(library)
    assert diagnose(library)["problems"] == []
    sql(library, "insert into passages_fts (passages_fts) values ('integrity-check')")


def test_removing_a_book_rewrites_only_the_segment_of_its_group(library):
    def pages():
        return set(sql(library, "select id >> 37, block from passages_fts_data where id > 10"))

    assert column(library, SEALED) == [0, 1, 2]
    remove_number(library, 3)
    before = pages()
    remove_number(library, 4)
    assert {segment for segment, _ in before - pages()} == {1001}


def leave_in_an_idle_page(library, leftover):
    """In the gap of a table that nothing here writes."""
    ((root,),) = sql(library, "select rootpage from sqlite_master where name = 'figures'")
    with library.open("r+b") as file:
        file.seek((root - 1) * wipe_gaps.PAGE_BYTES + 100)
        file.write(leftover)


def test_each_command_wipes_every_page_that_it_has_written(library, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "PAGES_PER_CHECKPOINT", 1)  # so each commit overwrites the log

    def is_wiped():
        copy = shutil.copy(library, tmp_path / "copy.db")
        sql(copy, "pragma journal_mode = wal")
        before = copy.read_bytes()
        wipe_gaps.main(copy)
        return copy.read_bytes() == before

    choose = random.Random(1)
    for number in range(3):
        words = " ".join(f"w{choose.getrandbits(40):x}" for _ in range(2000))
        write_story(tmp_path / f"more/{number}.html", f"More {number}", mark=words)
    build(library, [tmp_path / "more"])
    assert is_wiped()
    remove(library, ["ada-wren-more-1"])
    assert is_wiped()


def test_an_erasure_does_not_read_the_pages_that_were_wiped_before(library):
    leave_in_an_idle_page(library, b"walrus")
    with journal.held_in_wal(library):
        remove_number(library, 4)
    assert b"walrus" in library.read_bytes()


@pytest.mark.parametrize("event", ["vacuumed", "ledger lost", "stopped", "log emptied"])
def test_an_erasure_reads_every_page_if_it_cannot_know_which_are_wiped(library, monkeypatch, event):
    if event == "vacuumed":
        sql(library, "vacuum")
    elif event == "ledger lost":
        shutil.rmtree(private_folder(library))
    elif event == "stopped":
        with pytest.raises(KeyboardInterrupt), store.open_store(library, Listener()) as opened:
            opened.begin()
            raise KeyboardInterrupt
    else:
        commit = writer.Writer.commit

        def commit_then_empty_the_log(self):
            commit(self)
            sql(library, "pragma wal_checkpoint(truncate)")

        monkeypatch.setattr(writer.Writer, "commit", commit_then_empty_the_log)
    leave_in_an_idle_page(library, b"walrus")
    remove_number(library, 4)
    assert b"walrus" not in library.read_bytes()


def test_a_build_that_merges_nothing_at_its_end_leaves_no_free_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(segments, "BOOKS_PER_GROUP", 3)
    words = " ".join(f"w{number}" for number in range(9000))
    stories = [write_story(tmp_path / f"{number}.html", mark=words) for number in range(3)]
    build(tmp_path / "library.db", stories)
    assert column(tmp_path / "library.db", "pragma freelist_count") == [0]


def test_groups_can_be_emptied_and_filled_again(library, tmp_path):
    for number in (10, 9, 8, 1, 2):
        remove_number(library, number)
    build(library, [tmp_path / "books"], force=True)
    assert len(books_with(library, "town")) == 10
    remove_number(library, 8)


def test_an_index_that_another_program_has_merged_is_erased_whole_until_repaired(library):
    sql(library, "insert into passages_fts (passages_fts) values ('optimize')")
    remove_number(library, 4)
    assert column(library, SEALED) == []
    repair(library, Listener())
    assert column(library, SEALED) == [0, 1, 2]
    remove_number(library, 5)


def test_an_index_that_another_program_has_partly_merged_stays_true(library):
    sql(library, "insert into passages_fts (passages_fts, rank) values ('merge', -1)")
    remove_number(library, 4)
    remove_number(library, 10)


def forbid_editing_the_index(monkeypatch):
    """As SQLite's defensive mode does, which Python 3.11 cannot turn on."""
    connect = journal.connect

    def authorize(action, table, *_):
        is_edit = action == sqlite3.SQLITE_UPDATE and table == "passages_fts_data"
        return sqlite3.SQLITE_DENY if is_edit else sqlite3.SQLITE_OK

    def defensive(*arguments):
        connection = connect(*arguments)
        connection.set_authorizer(authorize)
        return connection

    monkeypatch.setattr(journal, "connect", defensive)


def test_an_sqlite_that_forbids_editing_the_index_erases_it_whole(library, monkeypatch):
    with monkeypatch.context() as patch:
        forbid_editing_the_index(patch)
        remove_number(library, 4)
        assert column(library, SEALED) == []
    remove_number(library, 5)


@pytest.mark.parametrize("may_edit", [True, False])
def test_no_deleted_word_stays_when_a_change_outweighs_the_index(tmp_path, monkeypatch, may_edit):
    """Newer versions of FTS5 then merge into a level that is not their last."""
    if not may_edit:
        forbid_editing_the_index(monkeypatch)
    library = tmp_path / "library.db"
    words = " ".join(f"w{number}" for number in range(4000))  # several pages of the index
    build(library, [write_story(tmp_path / "0.html", "Okapi", mark=words)])
    command(library, "edit", "Okapi", *(f"--tag={word}" for word in words.split()[:1500]))
    for number in range(1, 4):
        build(library, [write_story(tmp_path / f"{number}.html", f"Okapi {number}")])
    for book_id in ids(library):
        remove(library, [book_id])
    assert b"kapi" not in published_bytes(library) and b"arbour" not in published_bytes(library)


def test_a_wrong_list_of_segments_is_never_committed(library, monkeypatch):
    before = ids(library)
    show = segments.Segments._show
    monkeypatch.setattr(segments.Segments, "_show", lambda self, some: show(self, some[:1]))
    with pytest.raises(BookshelfError, match="does not list the segments"):
        remove(library, before[:1])
    assert books_with(library, "town") == before
    assert diagnose(library)["problems"] == []


def test_a_file_of_another_layout_is_written_afresh(library):
    with closing(sqlite3.connect(library)) as connection:
        connection.executescript("pragma page_size = 4096; pragma auto_vacuum = none; vacuum")
    remove_number(library, 4)


def test_a_disk_that_fills_while_erasing_says_that_the_text_stays(library, monkeypatch):
    def fill(connection):
        connection.execute("pragma max_page_count = 1")
        connection.execute("create table filler as select zeroblob(10000000)")

    monkeypatch.setattr(store, "drop_free_pages", fill)
    with pytest.raises(BookshelfError, match=r"old text stays.*full"):
        remove(library, ids(library)[:1])
    assert diagnose(library)["unerased"]


def test_wiping_leaves_a_page_that_contradicts_its_header(library):
    ((root,),) = sql(library, "select rootpage from sqlite_master where name = 'authors'")
    sql(library, "pragma journal_mode = wal")
    start = (root - 1) * wipe_gaps.PAGE_BYTES
    with library.open("r+b") as file:
        file.seek(start + 5)  # where the cells are said to start
        file.write(wipe_gaps.PAGE_BYTES.to_bytes(2))
    page = library.read_bytes()[start : start + wipe_gaps.PAGE_BYTES]
    with pytest.raises(SystemExit, match="contradicts"):
        wipe_gaps.main(library)
    assert page in library.read_bytes()


def test_wiping_clears_the_copies_that_secure_delete_leaves(tmp_path):
    database, choose = tmp_path / "words.db", random.Random(1)
    words = [
        f"{choose.random()}{choose.choice(['kept', 'gone'])}" * choose.randint(1, 9)
        for _ in range(4000)
    ]
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript(
            f"pragma page_size = {wipe_gaps.PAGE_BYTES}; pragma auto_vacuum = incremental;"
            " pragma journal_mode = wal; pragma secure_delete = on;"
            " create table words (word primary key) without rowid; create table large (value)"
        )
        # Pages that are no b-tree's, and enough of them for a second pointer map.
        connection.execute("insert into large values (?)", [b"\x0d\0\0\0\0\x10\0" * 2_000_000])
        connection.executemany("insert into words values (?)", zip(words))
        connection.execute("delete from words where word like '%gone'")
    rows = sql(database, "select * from words union all select * from large")
    assert b"gone" in database.read_bytes()

    wipe_gaps.main(database)

    assert b"gone" not in database.read_bytes()
    assert column(database, "pragma integrity_check") == ["ok"]
    assert sql(database, "select * from words union all select * from large") == rows
