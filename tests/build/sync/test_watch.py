import queue
import threading
from contextlib import contextmanager

from bookshelf_build.settings import Settings
from bookshelf_build.sync.run import Options
from bookshelf_build.sync.watch import Watcher, watch
from support.building import Calibre, books_with, sql, write_story


@contextmanager
def watching(library, folder):
    stop, reports = threading.Event(), queue.Queue()
    arguments = (library, [folder], Settings(), stop, reports.put, 0.02)
    thread = threading.Thread(target=watch, args=arguments)
    thread.start()
    try:
        yield lambda: reports.get(timeout=120)
    finally:
        stop.set()
        thread.join()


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


def test_a_file_waits_until_it_stops_growing(tmp_path):
    watcher = Watcher(tmp_path / "library.db", [tmp_path], Options())
    for size in (1, 2, 3):
        (tmp_path / "tide.txt").write_text("word " * size)
        assert watcher.look() == []
    assert [source.path.name for source in watcher.look()] == ["tide.txt"]


def test_an_edit_in_calibre_is_noticed(tmp_path):
    calibre = Calibre(tmp_path / "calibre")
    calibre.add(1, "Tide")
    watcher = Watcher(tmp_path / "library.db", [calibre.root], Options())
    watcher.look()
    watcher.build(watcher.look())
    assert watcher.look() == []
    sql(calibre.database, "update books set title = 'Ebb'")
    watcher.look()
    assert [source.record.metadata.title for source in watcher.look()] == ["Ebb"]
