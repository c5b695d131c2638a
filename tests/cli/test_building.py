import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from bookshelf_build.sync.doctor import diagnose
from support.building import (
    BOOKSHELF,
    build,
    column,
    is_running,
    run,
    run_json,
    start,
    stuck_converter,
    wait_until,
    write_story,
)

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library.db"


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    for number in range(20):
        write_story(folder / f"{number}.html", paragraphs=80)
    return folder


@pytest.fixture
def stuck(tmp_path):
    """A book whose converter hangs, with the environment and the file of process ids."""
    book = tmp_path / "stuck.djvu"
    page = b"DJVUTXTa" + (20).to_bytes(4) + b"The tide came in now"
    book.write_bytes(b"AT&TFORM" + len(page).to_bytes(4) + page)
    return book, *stuck_converter(tmp_path / "bin")


def stored(library):
    uri = f"{library.as_uri()}?mode=ro"
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(uri, uri=True)) as connection:
        return connection.execute("select count(*) from books").fetchone()[0]
    return 0


def assert_whole_and_finishable(library, many):
    assert diagnose(library)["problems"] == []
    assert [row["status"] for row in build(library, [many])] == ["ok"] * 20
    assert stored(library) == 20
    assert diagnose(library)["problems"] == []
    assert not list(library.parent.glob("library.db-*"))


def test_the_report_has_a_row_for_each_file_as_it_was_given(library, tmp_path):
    write_story(tmp_path / "tide.html")
    (tmp_path / "bad.epub").write_text("not a zip")
    done = run(library, "ingest", "--json", "gone.txt", "./tide.html", "bad.epub", cwd=tmp_path)
    gone, tide, bad = json.loads(done.stdout)
    assert done.returncode == 1
    assert tide.pop("score") >= 0.9
    assert tide == {"file": "./tide.html", "id": "ada-wren-tide", "status": "ok", "reason": None}
    for row, name in ((gone, "gone.txt"), (bad, "bad.epub")):
        assert (row["file"], row["id"], row["status"]) == (name, None, "failed")
        assert row["reason"]

    table = run(library, "build", "tide.html", cwd=tmp_path)
    assert table.returncode == 0
    assert table.stdout.splitlines()[1].split()[:3] == ["tide.html", "ada-wren-tide", "ok"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not text")
def test_odd_file_names_are_built_and_kept(library, tmp_path):
    names = [os.fsdecode(b"caf\xe9.html"), "a\x1b[2J\n?#%.html"]
    for number, name in enumerate(names):
        write_story(tmp_path / "books" / name, f"Tide {number}")
    (tmp_path / "books" / os.fsdecode(b"untitled \xff.txt")).write_text("the tide came in. " * 90)
    done = run(library, "build", "--keep-source", "--jobs", 1, tmp_path / "books")
    assert (done.returncode, stored(library)) == (0, 3)
    assert "\x1b" not in done.stdout


def test_a_bad_config_is_one_line_and_makes_no_library(library, tmp_path):
    (tmp_path / "bookshelf.toml").write_text("[limits]\nmax_pages = 3")
    done = run(library, "build", tmp_path)
    assert (done.returncode, done.stdout, library.exists()) == (1, "", False)
    assert len(done.stderr.splitlines()) == 1 and "max_pages" in done.stderr


def test_rebuild_takes_books_or_all(library, tmp_path):
    build(library, [write_story(tmp_path / "tide.html"), write_story(tmp_path / "ebb.html")])
    assert [row["id"] for row in run_json(library, "rebuild", "Tide")] == ["ada-wren-tide"]
    assert len(run_json(library, "reingest", "--all")) == 2
    assert run(library, "rebuild").returncode == 2


def test_a_build_with_nothing_to_do_loads_no_converter(library, tmp_path):
    book = write_story(tmp_path / "tide.html")
    build(library, [book])
    imports = run(library, "build", book, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "bookshelf_build.sync.pipeline" in imports
    for heavy in ("lxml", "tiktoken", "sqlite_utils", "stages", "storing", "PIL"):
        assert heavy not in imports


@posix_only
@pytest.mark.parametrize(("ending", "after"), [("SIGKILL", 1), ("SIGINT", 3)])
def test_a_build_that_is_ended_leaves_whole_books(library, many, ending, after):
    process = start(library, "build", many, "--jobs", 1)
    wait_until(lambda: stored(library) >= after)
    process.send_signal(getattr(signal, ending))
    assert "Traceback" not in process.communicate()[1]
    assert stored(library) >= after
    assert_whole_and_finishable(library, many)


@posix_only
def test_a_full_disk_is_a_plain_error_and_loses_nothing(library, many):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    done = run(library, "build", many, preexec_fn=limit)
    assert (done.returncode, done.stdout) == (1, "")
    assert "free space" in done.stderr
    assert 0 < stored(library) < 20
    assert_whole_and_finishable(library, many)


@posix_only
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_no_worker_or_program_outlives_the_build(library, stuck, ending):
    book, environment, pids = stuck
    process = start(library, "build", book, env=environment)
    wait_until(pids.exists)
    assert all(map(is_running, pids.read_text().split()))
    process.send_signal(getattr(signal, ending))
    process.communicate()
    wait_until(lambda: not any(map(is_running, pids.read_text().split())), 30)


@posix_only
def test_a_crashed_worker_costs_its_book_only(library, stuck, tmp_path):
    book, environment, pids = stuck
    good = [write_story(tmp_path / f"{name}.html") for name in "abc"]
    process = start(library, "build", "--json", "--jobs", 1, book, *good, env=environment)
    wait_until(pids.exists)
    program, worker = map(int, pids.read_text().split())
    os.kill(worker, signal.SIGSEGV)
    rows = json.loads(process.communicate()[0])
    assert [row["status"] for row in rows] == ["failed", "ok", "ok", "ok"]
    assert "crashed" in rows[0]["reason"]
    wait_until(lambda: not is_running(program), 30)


@posix_only
def test_a_second_build_waits_for_the_first(library, stuck, tmp_path):
    book, environment, pids = stuck
    first = start(library, "build", book, env=environment)
    try:
        wait_until(pids.exists)
        second = start(library, "build", write_story(tmp_path / "tide.html"))
        assert "Waiting" in second.stderr.readline()
    finally:
        first.kill()
        first.communicate()
    second.communicate()
    assert second.returncode == 0
    assert column(library, "select id from books") == ["ada-wren-tide"]


def test_two_builds_at_once_of_a_new_library_both_finish(library, many):
    builds = [start(library, "build", "--json", many, "--jobs", 1) for _ in range(2)]
    first, second = (json.loads(process.communicate()[0]) for process in builds)
    assert first == second
    assert_whole_and_finishable(library, many)


@posix_only
def test_a_terminal_gets_a_progress_bar_and_stdout_stays_clean(library, tmp_path):
    import pty

    screen, terminal = pty.openpty()
    command = [BOOKSHELF, "--library", library, "build", "--json", write_story(tmp_path / "a.html")]
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert b"Building" in shown
    assert json.loads(process.communicate()[0])[0]["status"] == "ok"
