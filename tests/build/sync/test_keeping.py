"""No book goes unless its owner means it to, and one that is removed stays so."""

import json
import os
import shutil

import pytest

from bookshelf_build.sync.ledger import _MIGRATIONS, LEDGER_NAME, private_folder
from bookshelf_build.sync.pipeline import rebuild, remove
from bookshelf_build.sync.versions import is_version
from support.building import Calibre, books_with, column, sql, story, write_story
from support.upkeep import (  # noqa: F401
    build,
    command,
    ids,
    in_process,
    notes_of_build,
    published_bytes,
)

BOTH = ["ada-wren-ebb", "ada-wren-tide"]


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library.db"


@pytest.fixture
def folder(tmp_path, library):
    """Two books, built."""
    write_story(tmp_path / "books/tide.html", mark="walrus")
    write_story(tmp_path / "books/old/ebb.html", mark="quagga")
    build(library, [tmp_path / "books"])
    return tmp_path / "books"


@pytest.fixture
def calibre(tmp_path, library):
    """Two records, built."""
    made = Calibre(tmp_path / "calibre")
    made.add(1, "Tide", {"html": story("Tide", "walrus")})
    made.add(2, "Ebb", {"html": story("Ebb", "quagga")})
    build(library, [made.root])
    return made


def lines(*numbers):
    return "".join(f"This is line {number} of it.\n" for number in numbers)


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Tide", lines(*range(19)), True),
        ("TIDE.", lines(*range(6)), True),
        ("Tide", lines(*range(90)), True),
        ("Tide", lines(*range(20)).upper().replace("\n", " [p. 4] "), True),
        ("Ebb", lines(*range(20)), True),
        ("Tide", lines(*range(15, 40)), False),
        ("Tide", lines(1, 2), False),
        ("Collected Works", lines(*range(90)), False),
    ],
)
def test_what_counts_as_a_version(title, text, expected):
    assert is_version("Tide", lines(*range(20)), title, text) is expected


def test_another_book_under_the_same_name_is_kept_beside_the_first(library, folder):
    write_story(folder / "tide.html", "Flood", mark="narwhal")
    assert "no version of ada-wren-tide" in notes_of_build(library, [folder])
    assert books_with(library, "narwhal") == ["ada-wren-flood"]
    assert "holds another book now" in notes_of_build(library, [folder], prune=True)
    assert rebuild(library, ["ada-wren-tide"])[0]["status"] == "failed"
    assert books_with(library, "walrus") == ["ada-wren-tide"]


def test_two_files_that_swap_their_books_lose_nothing(library, folder):
    one, other = folder / "tide.html", folder / "old/ebb.html"
    texts = other.read_text(), one.read_text()
    one.write_text(texts[0])
    other.write_text(texts[1])
    assert notes_of_build(library, [folder], prune=True) == ""
    assert ids(library) == BOTH


def test_a_deleted_sentence_leaves_the_file_and_old_links_are_told(library, folder):
    (sha256,) = column(library, "select sha256 from books where id = 'ada-wren-tide'")
    write_story(folder / "tide.html", mark="harbour")
    build(library, [folder])
    assert ids(library) == BOTH
    assert b"alrus" not in published_bytes(library)
    assert sql(library, "select book_id, key from former_texts") == [("ada-wren-tide", sha256[:12])]


def test_a_removed_title_never_means_a_longer_one(library, tmp_path):
    messiah = write_story(tmp_path / "messiah.html", "Dune Messiah")
    build(library, [write_story(tmp_path / "dune.html"), messiah])
    assert command(library, "rm", "Dune").exit_code == 0
    assert "removed already" in command(library, "rm", "dune").output
    assert ids(library) == ["ada-wren-dune-messiah"]
    assert command(library, "rm", "Dune Mess").exit_code == 0


def test_the_report_says_that_a_moved_and_edited_file_leaves_its_old_text(library, folder):
    (folder / "tide.html").unlink()
    write_story(folder / "moved.html", "Tide", mark="seal")
    for _ in range(2):
        notes = notes_of_build(library, [folder])
        assert "Kept ada-wren-tide." in notes and "stays published" in notes
        assert "what you took out is still in the library" in notes
    build(library, [folder], prune=True)
    assert b"walrus" not in published_bytes(library)


def test_a_removed_id_never_means_another_book(library, tmp_path):
    dune = write_story(tmp_path / "dune.html")
    build(library, [dune, write_story(tmp_path / "messiah.html", "Dune Messiah")])
    assert command(library, "rm", "ada-wren-dune").exit_code == 0
    assert command(library, "rm", "ada-wren-dune").exit_code == 1
    assert ids(library) == ["ada-wren-dune-messiah"]

    (other,) = build(library, [write_story(tmp_path / "other.html", "Dune", mark="narwhal")])
    assert other["id"].startswith("ada-wren-dune-")
    assert build(library, [dune])[0]["id"] == "ada-wren-dune"
    assert sql(library, "select * from removed_books") == []


@pytest.mark.parametrize("asking", [{"force": True}, {}])
def test_a_removed_book_stays_out_until_it_is_asked_for(library, folder, asking):
    remove(library, ["ada-wren-tide"])
    moved = (folder / "tide.html").rename(folder / "moved.html")
    build(library, [folder])
    write_story(moved, "Tide", mark="narwhal")
    skipped, _ = build(library, [folder])
    assert skipped["status"] == "skipped" and "--force" in skipped["reason"]
    assert command(library, "build").exit_code == 0
    assert ids(library) == ["ada-wren-ebb"]

    build(library, [folder if asking else moved], **asking)
    assert [row["status"] for row in build(library, [folder])] == ["ok", "ok"]


def test_a_removed_record_stays_out_until_its_file_is_named(library, calibre):
    remove(library, ["ada-wren-tide"])
    for path in (calibre.root, calibre.root / "Books"):
        assert [row["status"] for row in build(library, [path])] == ["skipped", "ok"]
    build(library, [calibre.file(1, "html")])
    assert ids(library) == BOTH


def test_a_vanished_file_is_listed_each_time_and_goes_with_prune(library, folder):
    shutil.rmtree(folder / "old")
    for _ in range(2):
        assert "Kept ada-wren-ebb" in notes_of_build(library, [folder])
    build(library, [folder / "tide.html"], prune=True)
    assert ids(library) == BOTH
    assert "Removed ada-wren-ebb" in notes_of_build(library, [folder], prune=True)
    assert b"uagga" not in published_bytes(library)


def test_prune_spares_a_book_that_has_a_copy_elsewhere(library, folder, tmp_path):
    build(library, [shutil.copy(folder / "tide.html", tmp_path)])
    (folder / "tide.html").unlink()
    build(library, [folder], prune=True)
    assert ids(library) == BOTH


def test_prune_takes_the_book_of_a_named_file_that_is_gone(library, folder):
    (folder / "tide.html").unlink()
    assert build(library, [folder / "tide.html"], prune=True) == []
    assert ids(library) == ["ada-wren-ebb"]


def test_a_missing_folder_is_not_pruned(library, folder, tmp_path):
    folder.rename(tmp_path / "elsewhere")
    for paths in ([folder], None):
        assert "Is its drive connected?" in notes_of_build(library, paths, prune=True)
    assert ids(library) == BOTH


def test_a_drive_that_was_mounted_inside_a_folder_is_not_pruned(library, folder, monkeypatch):
    with monkeypatch.context() as mounted:
        mounted.setattr(os.path, "ismount", lambda path: path == folder / "old")
        build(library, [folder])
    (folder / "old/ebb.html").unlink()
    build(library, [folder], prune=True)
    assert ids(library) == BOTH


def test_an_unreadable_folder_is_not_pruned(library, folder, monkeypatch):
    listing = type(folder).iterdir

    def refusing(path):  # permissions do not bind root
        if path.name == "old":
            raise PermissionError(13, "Permission denied")
        return listing(path)

    monkeypatch.setattr(type(folder), "iterdir", refusing)
    (folder / "old/ebb.html").unlink()
    build(library, [folder], prune=True)
    assert ids(library) == BOTH


def test_a_record_that_is_deleted_in_calibre_takes_its_book(library, calibre):
    sql(calibre.database, "delete from books where id = 2")
    build(library, [calibre.file(1, "html")])
    assert ids(library) == BOTH
    assert "deleted in Calibre" in notes_of_build(library, [calibre.root])
    assert ids(library) == ["ada-wren-tide"]
    assert b"uagga" not in published_bytes(library)


def test_a_record_that_was_deleted_in_the_days_of_format_1_keeps_its_book(library, calibre):
    ledger = private_folder(library) / LEDGER_NAME
    entries = sql(ledger, "select origin, path, book_id, sha256, fingerprint, record from entries")
    ledger.unlink()
    for statement in _MIGRATIONS[0].split(";"):
        sql(ledger, statement)
    sql(ledger, "pragma user_version = 1")
    for entry in entries:
        sql(ledger, "insert into entries values (?, ?, ?, ?, ?, ?)", *entry)
    sql(calibre.database, "delete from books where id = 2")
    calibre.add(3, "Flood", {"html": story("Flood")})
    assert "Kept ada-wren-ebb." in notes_of_build(library, [calibre.root])
    sql(calibre.database, "delete from books where id = 1")
    build(library, [calibre.root])
    assert ids(library) == ["ada-wren-ebb", "ada-wren-flood"]


def test_a_record_that_loses_its_file_is_said_to_keep_its_text(library, calibre):
    sql(calibre.database, "delete from data where book = 2")
    assert "text stays published" in notes_of_build(library, [calibre.root])
    assert books_with(library, "quagga") == ["ada-wren-ebb"]


def test_an_emptied_calibre_library_removes_nothing_unasked(library, calibre):
    sql(calibre.database, "delete from books")
    assert "Every book has vanished" in notes_of_build(library, [calibre.root])
    calibre.add(3, "Guide")
    for _ in range(2):
        build(library, [calibre.root])
    assert len(ids(library)) == 3
    build(library, [calibre.root], prune=True)
    assert ids(library) == ["ada-wren-guide"]


def test_a_damaged_calibre_library_is_not_pruned(library, calibre):
    calibre.database.write_text("not a database " * 20)
    assert build(library, [calibre.root], prune=True)[0]["status"] == "failed"
    assert ids(library) == BOTH


def test_a_dry_run_gives_each_step_with_its_reason_and_writes_nothing(library, folder, tmp_path):
    for name in ("gone", "removed", "same"):
        write_story(folder / f"{name}.html")
    build(library, [folder])
    remove(library, ["ada-wren-removed"])
    (folder / "gone.html").unlink()
    write_story(folder / "new.html")
    write_story(folder / "tide.html", mark="narwhal")
    write_story(folder / "old/ebb.html", "Flood")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    steps = json.loads(command(library, "build", "--dry-run", "--prune", "--json").stdout)

    assert [(step["action"], step["id"], step["reason"][:22]) for step in steps] == [
        ("add", None, "It is new."),
        ("add", None, "It is no version of ad"),
        ("skip", None, "Its book was removed w"),
        ("skip", "ada-wren-same", "It is unchanged."),
        ("replace", "ada-wren-tide", "Its file holds a new v"),
        ("remove", "ada-wren-gone", "Its file was deleted: "),
    ]
    assert "replace" in command(library, "build", "--dry-run").stdout
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_a_dry_run_or_a_build_of_nothing_makes_no_library(library, tmp_path):
    book = write_story(tmp_path / "tide.html")
    assert command(library, "build", "--dry-run", book).stdout.split()[4] == "add"
    assert "No path was given" in command(library, "build").stderr
    assert list(tmp_path.iterdir()) == [book]
