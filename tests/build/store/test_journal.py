import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bookshelf_build.store.journal import held_in_wal
from support.building import build, column, run, write_story

WHOLE_BOOKS = """
select count(*), total(characters) - (select total(length(text)) from passages) from books
"""


def test_a_reader_keeps_going_through_a_build_and_the_file_settles_after_it(tmp_path):
    library = tmp_path / "library.db"
    build(library, [])
    books = [write_story(tmp_path / f"{number}.html") for number in range(12)]
    built = threading.Event()

    def read():
        with closing(sqlite3.connect(f"{library.as_uri()}?mode=ro", uri=True)) as connection:
            seen = set()
            while not built.wait(0.001):
                seen.update(connection.execute(WHOLE_BOOKS))
            return seen | set(connection.execute(WHOLE_BOOKS))

    with ThreadPoolExecutor() as threads:
        reader = threads.submit(read)
        try:
            build(library, books)
            (tmp_path / "copy.db").write_bytes(library.read_bytes())
        finally:
            built.set()

    assert {(0, 0), (12, 0)} <= reader.result()
    assert {missing for _, missing in reader.result()} == {0}
    assert column(tmp_path / "copy.db", "select count(*) from books") == [12]
    with held_in_wal(library):
        assert column(library, "pragma journal_mode") == ["wal"]
    assert not list(tmp_path.glob("library.db-*"))
    assert column(library, "pragma journal_mode") == ["delete"]


def test_readers_that_always_overlap_do_not_stop_a_replacement(tmp_path):
    library, book = tmp_path / "library.db", write_story(tmp_path / "tide.html", mark="quagga")
    build(library, [book])
    built = threading.Event()

    def read(seconds):
        with closing(sqlite3.connect(f"{library.as_uri()}?mode=ro", uri=True)) as connection:
            while not built.is_set():
                connection.executescript("begin; select count(*) from books")
                time.sleep(seconds)
                connection.rollback()

    with held_in_wal(library), ThreadPoolExecutor() as threads:
        readers = threads.map(read, [0.3, 0.4, 0.5])
        try:
            done = run(library, "build", write_story(book))
        finally:
            built.set()
        assert (done.returncode, list(readers)) == (0, [None] * 3)
    assert b"uagga" not in library.read_bytes()


def test_holding_a_missing_library_does_not_make_one(tmp_path):
    with held_in_wal(tmp_path / "library.db"):
        assert list(tmp_path.iterdir()) == []
