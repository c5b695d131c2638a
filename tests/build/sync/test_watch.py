import queue
import shutil
import threading
from contextlib import contextmanager

import pytest

from bookshelf_build.sync.pipeline import remove
from bookshelf_build.sync.watch import Watcher, watch
from support.building import Calibre, books_with, sql, story, write_story
from support.upkeep import Notes, build, configure, ids, in_process  # noqa: F401


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library.db"


@pytest.fixture
def folder(tmp_path):
    for name in ("tide", "ebb"):
        write_story(tmp_path / f"books/{name}.html")
    return tmp_path / "books"


@contextmanager
def watching(library, folder):
    stop, reports = threading.Event(), queue.Queue()
    arguments = (library, [folder], None, stop, reports.put, print, 0.02)
    thread = threading.Thread(target=watch, args=arguments)
    thread.start()
    try:
        yield lambda: reports.get(timeout=120)
    finally:
        stop.set()
        thread.join()


def look(watcher, times=2):
    for _ in range(times):
        if watcher.has_work():
            watcher.build()


def started(library, *paths):
    watcher = Watcher(library, paths, None, Notes())
    look(watcher)
    return watcher


def test_dropped_and_changed_books_are_picked_up_after_an_error(tmp_path):
    library, folder = tmp_path / "library.db", tmp_path / "books"
    library.write_text("not a library at all")
    write_story(folder / "tide.html")
    with watching(library, folder) as next_report:
        assert next_report()[0]["status"] == "failed"
        library.unlink()
        assert next_report()[0]["id"] == "ada-wren-tide"
        write_story(tmp_path / "tide.html", mark="quagga").replace(folder / "tide.html")
        assert next_report()[0]["id"] == "ada-wren-tide"
    assert books_with(library, "quagga") == ["ada-wren-tide"]


def test_a_file_waits_until_it_stops_growing(library, folder):
    watcher = started(library, folder)
    for size in (100, 200, 300):
        (folder / "flood.txt").write_text("The flood came in. " * size)
        assert not watcher.has_work()
    assert watcher.has_work()


def test_an_edit_in_calibre_is_noticed(library, tmp_path):
    calibre = Calibre(tmp_path / "calibre")
    calibre.add(1, "Tide")
    watcher = started(library, calibre.root)
    assert not watcher.has_work()
    sql(calibre.database, "update books set title = 'Ebb'")
    look(watcher)
    assert sql(library, "select id, title from books") == [("ada-wren-tide", "Ebb")]


def test_a_deleted_file_takes_its_book_and_a_moved_one_does_not(library, folder):
    watcher = started(library, folder)
    (folder / "ebb.html").unlink()
    (folder / "tide.html").rename(folder / "moved.html")
    look(watcher)
    assert ids(library) == ["ada-wren-tide"]
    assert "Removed ada-wren-ebb" in watcher.listener.text


def test_a_book_stays_while_its_file_may_be_arriving_elsewhere(library, folder):
    watcher = started(library, folder)
    text = (folder / "ebb.html").read_text()
    (folder / "ebb.html").unlink()
    for size in (10, 20, 30, len(text)):
        (folder / "moved.html").write_text(text[:size])
        look(watcher, 1)
        assert ids(library) == ["ada-wren-ebb", "ada-wren-tide"]
    look(watcher)
    assert ids(library) == ["ada-wren-ebb", "ada-wren-tide"]


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_a_missing_drive_removes_nothing_even_once_a_file_appears(
    library, folder, mount_point_stays
):
    watcher = started(library, folder)
    shutil.rmtree(folder)
    if mount_point_stays:
        folder.mkdir()
    look(watcher)
    assert "Kept ada-wren-" in watcher.listener.text
    for name in ("flood", "neap"):
        write_story(folder / f"{name}.html")
        look(watcher)
    assert len(ids(library)) == 4


def test_a_book_that_an_earlier_build_kept_is_not_removed_by_watching(library, folder):
    build(library, [folder])
    (folder / "ebb.html").unlink()
    build(library, [folder])
    started(library, folder)
    assert ids(library) == ["ada-wren-ebb", "ada-wren-tide"]


def test_a_removed_book_stays_out_though_its_own_file_is_watched(library, folder):
    watcher = started(library, folder / "ebb.html")
    remove(library, ["ada-wren-ebb"])
    write_story(folder / "ebb.html", mark="quagga")
    look(watcher)
    assert ids(library) == []


@pytest.mark.parametrize("config_name", ["bookshelf.toml", "named.toml"])
def test_an_exclusion_that_is_added_meanwhile_holds(library, tmp_path, config_name):
    calibre = Calibre(tmp_path / "calibre")
    calibre.add(1, "Diary", {"html": story("Diary")}, tags=["Private"])
    watcher = started(library, calibre.root)
    settings = configure(library, '[calibre]\nexclude_tags = ["Private"]', config_name)
    build(library, [calibre.root], settings)
    calibre.add(2, "Open")
    look(watcher)
    assert ids(library) == ["ada-wren-open"]


def test_a_config_that_an_editor_is_saving_publishes_nothing(library, folder):
    text = '[build]\nexclude_paths = ["ebb.html"]'
    configure(library, text)
    watcher = started(library, folder)
    write_story(folder / "flood.html")
    look(watcher, 1)
    configure(library, "")
    look(watcher, 1)
    assert "ada-wren-ebb" not in ids(library)
    configure(library, text)
    look(watcher)
    assert ids(library) == ["ada-wren-flood", "ada-wren-tide"]
