import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bookshelf_build.settings import TAGS, Rule, Settings
from bookshelf_build.sync.pipeline import rebuild
from bookshelf_build.sync.sources.calibre import read_calibre
from support.building import Calibre, books_with, build, column, sql, story, write_story

NO_PRIVATE = Settings(rules=(Rule(False, TAGS, ("private",)),))


@pytest.fixture
def calibre(tmp_path):
    return Calibre(tmp_path / "calibre")


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library.db"


def titles(calibre):
    return [source.record.metadata.title for source in read_calibre(str(calibre.root))]


@pytest.mark.skipif(not shutil.which("calibredb"), reason="needs Calibre")
@pytest.mark.xdist_group("calibre")  # only one of its programs may run at a time
def test_a_library_made_by_calibre(tmp_path, library):
    root = tmp_path / "real"

    def calibredb(*arguments):
        environment = {"CALIBRE_CONFIG_DIRECTORY": str(tmp_path / "config"), "TZ": "Asia/Tokyo"}
        command = ["calibredb", "--with-library", root, *arguments]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)

    calibredb("add", write_story(tmp_path / "wrong.html"))
    fields = {
        "title": "Low Water",
        "authors": "Zoë Wren & Bo Lark, Jr.",
        "series": "Tides",
        "series_index": "2.5",
        "tags": "Sea,Boats",
        "rating": "4",
        "identifiers": "isbn:0306406152,doi:10.1/2",
        "comments": "<p>Mud &amp; <b>salt</b>.</p>",
        "pubdate": "1921-03-04",
        "publisher": "Quay Press",
        "languages": "eng",
    }
    calibredb("set_metadata", "1", *(f"--field={name}:{value}" for name, value in fields.items()))
    untouched = (root / "metadata.db").read_bytes()

    (row,) = build(library, [root])

    assert row["status"] == "ok"
    assert (root / "metadata.db").read_bytes() == untouched
    assert books_with(library, "harbour") == ["zoe-wren-low-water"]
    assert sql(library, "select title, series, series_index, rating, description from books") == [
        ("Low Water", "Tides", 2.5, 4, "Mud & salt.")
    ]
    assert sql(library, "select isbn, published, publisher, language, calibre_id from books") == [
        ("9780306406157", "1921-03-04", "Quay Press", "en", 1)
    ]
    ((authors, tags, identifiers),) = sql(library, "select authors, tags, identifiers from books")
    assert json.loads(authors) == ["Zoë Wren", "Bo Lark, Jr."]
    assert sorted(json.loads(tags)) == ["Boats", "Sea"]
    assert json.loads(identifiers)["doi"] == "10.1/2"


def test_an_old_library_s_isbn_column_is_read(calibre):
    calibre.add(1, "Tide")
    sql(calibre.database, "alter table books add column isbn default '0306406152'")
    sql(calibre.database, "update books set pubdate = '0101-01-01 00:00:00+00:00'")
    (source,) = read_calibre(str(calibre.root))
    assert (source.record.metadata.isbn, source.record.metadata.published) == ("0306406152", None)


def test_a_running_calibre_s_commits_are_seen_and_its_unfinished_work_is_not(calibre):
    calibre.add(1, "Tide")
    with closing(sqlite3.connect(calibre.database, isolation_level=None)) as running:
        running.executescript(
            "pragma journal_mode = wal; update books set title = 'Saved';"
            " begin; update books set title = 'Unsaved'"
        )
        assert titles(calibre) == ["Saved"]


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_wal_is_read_where_its_index_cannot_be_made(calibre, tmp_path):
    calibre.add(1, "Tide")
    with closing(sqlite3.connect(calibre.database, isolation_level=None)) as running:
        running.executescript("pragma journal_mode = wal; update books set title = 'Saved'")
        shutil.copytree(calibre.root, tmp_path / "share", ignore=shutil.ignore_patterns("*-shm"))
    # Permissions do not bind root, but nobody can create a file through this link.
    (tmp_path / "share/metadata.db-shm").symlink_to(tmp_path / "no/such/folder")
    (source,) = read_calibre(str(tmp_path / "share"))
    assert source.record.metadata.title == "Saved"


def test_the_next_format_is_tried_and_then_the_record_alone(calibre, library, tmp_path):
    calibre.add(1, "Second Best", {"epub": "not a zip", "html": story("One")})
    calibre.add(2, "Broken", {"epub": "not a zip", "lit": "words"})
    calibre.add(3, "On Paper")
    calibre.add(4, "Escaping", {"html": "words"})
    write_story(tmp_path / "outside/book.html", mark="secret")
    sql(calibre.database, "update books set path = '../outside' where id = 4")

    rows = build(library, [calibre.root])

    assert [row["status"] for row in rows] == ["ok", "no_text", "no_text", "no_text"]
    assert rows[0]["file"] == str(calibre.file(1, "html"))
    assert "EPUB: " in rows[1]["reason"] and "LIT: " in rows[1]["reason"]
    assert "outside" in rows[3]["reason"] and not books_with(library, "secret")
    assert column(library, "select title from books_fts('paper')") == ["on paper"]
    stored = library.read_bytes()
    assert os.fsencode(tmp_path) not in stored
    assert build(library, [calibre.root]) == rows
    assert library.read_bytes() == stored


def test_edits_and_new_files_reach_the_library_under_the_same_id(calibre, library):
    calibre.add(1, "Tide")
    (before,) = build(library, [calibre.root])
    calibre.add_format(1, "html", story("One"))
    sql(calibre.database, "update books set title = 'Ebb'")
    (after,) = build(library, [calibre.root])
    assert (before["status"], after["status"], after["id"]) == ("no_text", "ok", before["id"])

    calibre.file(1, "html").unlink()
    calibre.link(1, "tag", "Sea")
    assert build(library, [calibre.root])[0]["status"] == "ok"
    assert sql(library, "select title, tags from books") == [("Ebb", '["Sea"]')]
    assert books_with(library, "harbour") == [before["id"]]


def test_a_record_beats_a_loose_copy_whichever_comes_first(calibre, library, tmp_path):
    loose = write_story(tmp_path / "loose.html")
    (first,) = build(library, [loose])
    calibre.add(1, "Catalogued", {"html": loose.read_text(encoding="utf-8")})
    assert [row["id"] for row in build(library, [calibre.root])] == [first["id"]]
    assert build(library, [loose], force=True) == [first]
    assert column(library, "select title from books") == ["Catalogued"]

    rows = build(tmp_path / "both.db", [loose, calibre.root])
    assert [row["id"] for row in rows] == ["ada-wren-catalogued"] * 2


def test_of_two_records_with_one_file_the_second_takes_over_when_the_first_goes(calibre, library):
    calibre.add(1, "First", {"html": story("One")})
    calibre.add(2, "Second", {"html": story("One")})
    assert [row["id"] for row in build(library, [calibre.root])] == ["ada-wren-first"] * 2
    sql(calibre.database, "delete from books where id = 1")
    build(library, [calibre.root])
    assert sql(library, "select id, title, calibre_id from books") == [
        ("ada-wren-first", "Second", 2)
    ]


def test_a_moved_calibre_library_and_a_lost_ledger_make_no_doubles(calibre, library, tmp_path):
    calibre.add(1, "Tide", {"html": story("One")})
    calibre.add(2, "On Paper")
    ids = [row["id"] for row in build(library, [calibre.root])]
    moved = calibre.root.rename(tmp_path / "moved")
    shutil.rmtree(tmp_path / "library.db.private")
    assert [row["id"] for row in build(library, [moved])] == ids
    assert sorted(column(library, "select id from books")) == sorted(ids)


def test_an_excluded_book_leaves_no_trace_even_through_a_loose_copy(calibre, library, tmp_path):
    diary = write_story(tmp_path / "diary.html", mark="quagga")
    calibre.add(1, "Open", {"html": story("One")})
    calibre.add(2, "Diary", {"html": diary.read_text(encoding="utf-8")})
    build(library, [calibre.root], keep_source=True)
    calibre.link(2, "tag", "Private")

    rows = build(library, [diary, calibre.root], NO_PRIVATE)

    assert (
        [row["id"] for row in rows] == column(library, "select id from books") == ["ada-wren-open"]
    )
    assert b"uagga" not in library.read_bytes()
    assert len(list((tmp_path / "library.db.private/sources").iterdir())) == 1


def test_a_new_exclusion_applies_when_calibre_is_not_among_the_paths(calibre, library):
    calibre.add(1, "Diary", tags=["Private"])
    calibre.add(2, "Open", tags=["Sea"])
    build(library, [calibre.root])
    build(library, [], NO_PRIVATE)
    assert column(library, "select title from books") == ["Open"]


def test_rebuild_reads_calibre_again_or_else_the_kept_copy(calibre, library):
    calibre.add(1, "Tide", {"html": story("One")})
    (row,) = build(library, [calibre.root], keep_source=True)
    sql(calibre.database, "update books set title = 'Ebb'")
    assert rebuild(library, None)[0]["status"] == "ok"
    shutil.rmtree(calibre.root)
    sql(library, "update chapters set summary = ''")
    assert rebuild(library, [row["id"]])[0]["status"] == "ok"
    assert sql(library, "select id, title, calibre_id from books") == [(row["id"], "Ebb", 1)]
    assert all(column(library, "select summary from chapters where n > 0"))


@pytest.mark.parametrize("inside", ["Books", "Books/1", "Books/1/book.html"])
def test_a_path_inside_a_library_obeys_the_tags(calibre, library, inside):
    calibre.add(1, "Diary", {"html": story("Diary", mark="secret")}, tags=["private"])
    calibre.add(2, "Tides", {"html": story("Tides")})
    build(library, [calibre.root / inside], NO_PRIVATE)
    stored = column(library, "select calibre_id from books")
    assert stored == ([2] if inside == "Books" else [])


def test_a_stray_database_above_a_book_does_no_harm(tmp_path, library):
    (tmp_path / "metadata.db").write_text("another program's")
    build(library, [write_story(tmp_path / "tides.html")])
    assert column(library, "select status from books") == ["ok"]
