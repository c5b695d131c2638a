"""`edit`, `build` with no path, and what the owner is told of a book's source."""

import json
import shutil

import pytest

from bookshelf_build.sync import converters
from bookshelf_build.sync.provenance import sources_of
from support.building import Calibre, books_with, column, sql, story, write_story
from support.upkeep import build, command, configure, ids, in_process, published_bytes  # noqa: F401

TIDE = "ada-wren-tide"
CORRECTIONS = [
    *("--title", "Low Water", "--author", "Bo Lark", "--author", "Cy Reed", "--tag", "Sea"),
    *("--translator", "Di Moss", "--editor", "Ed Fen", "--series", "Tides", "--language", "fra"),
    *("--publisher", "Quay Press", "--published", "1921-03-04"),
]


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library.db"


@pytest.fixture
def book(tmp_path, library):
    path = write_story(tmp_path / "books/tide.html")
    build(library, [path.parent])
    return path


@pytest.fixture
def limits_given(monkeypatch):
    """What each conversion was told."""
    given, prepare = [], converters.prepare_file

    def spy(path, limits, *rest):
        given.append(limits)
        return prepare(path.with_suffix(".html"), limits, *rest)

    monkeypatch.setattr("bookshelf_build.sync.conversion.prepare_file", spy)
    return given


def described(library):
    fields = "id, title, authors, tags, series, language, publisher, published"
    credits = sql(library, "select role, name from contributors order by position")
    return *sql(library, f"select {fields} from books")[0], *credits


def doctor(library, *arguments):
    return json.loads(command(library, "doctor", "--json", *arguments).stdout)


def test_corrections_outlast_every_build_and_rebuild(library, book):
    expected = (
        *(TIDE, "Low Water", '["Bo Lark", "Cy Reed"]', '["Sea"]', "Tides", "fr", "Quay Press"),
        *("1921-03-04", ("translator", "Di Moss"), ("editor", "Ed Fen")),
    )
    assert command(library, "edit", "Tide", *CORRECTIONS).exit_code == 0
    assert described(library) == expected
    assert b"Ada Wren" not in published_bytes(library)
    assert doctor(library)["sound"]

    write_story(book, mark="quagga")
    for arguments in (["build"], ["rebuild", "--all"], ["rm", TIDE], ["build", book]):
        assert command(library, *arguments).exit_code == 0
        assert arguments[0] == "rm" or described(library) == expected
    assert books_with(library, "quagga") == [TIDE]

    command(library, "edit", TIDE, "--series", "", "--tag", "")
    assert described(library)[1:5] == (*expected[1:3], "[]", None)
    command(library, "edit", TIDE, "--reset")
    assert described(library)[:3] == (TIDE, "Tide", '["Ada Wren"]')


def test_a_correction_needs_no_source_and_beats_calibre(library, tmp_path):
    calibre = Calibre(tmp_path / "calibre")
    calibre.add(1, "Tide", {"html": story("Tide"), "txt": "words"})
    build(library, [calibre.root])
    calibre.root.rename(tmp_path / "away")
    command(library, "edit", TIDE, "--title", "Low Water")
    query = "select title, calibre_id, added, other_formats from books"
    expected = [("Low Water", 1, "2020-01-01T10:00:00+00:00", '["txt"]')]
    assert sql(library, query) == expected
    build(library, [tmp_path / "away"], force=True)
    assert sql(library, query) == expected


def test_another_book_under_the_same_name_takes_no_corrections(library, book):
    command(library, "edit", TIDE, "--title", "Low Water")
    build(library, [write_story(book, "Flood")])
    assert column(library, "select title from books order by number") == ["Low Water", "Flood"]


@pytest.mark.parametrize(
    "arguments",
    [["--title", " "], ["--published", "soon"], ["--language", "??"], ["--chapters", 5]],
)
def test_a_correction_that_cannot_be_made_changes_nothing(library, book, arguments):
    before = described(library)
    assert command(library, "edit", TIDE, "--publisher", "Quay", *arguments).exit_code == 1
    assert doctor(library)["failed"] == []
    assert command(library, "rebuild", TIDE).exit_code == 0
    assert described(library) == before


def test_the_chapter_level_is_corrected_for_good_and_explained(library, tmp_path):
    prose = "The tide came in over the flats, and the boats rose with it. " * 40
    parts = (
        f"# {part}\n\n"
        + "".join(f"## {part} {time}\n\n{prose}\n\n" for time in ("Dawn", "Noon", "Dusk"))
        for part in ("Spring", "Neap")
    )
    (tmp_path / "tide.md").write_text("".join(parts))
    (row,) = build(library, [tmp_path / "tide.md"])
    for level, count in ((2, 6), (1, 2)):
        assert command(library, "edit", row["id"], "--chapters", level).exit_code == 0
        command(library, "rebuild", "--all")
        assert column(library, "select count(*) from chapters where kind = 'body'") == [count]
    explanations = doctor(library, row["id"], "--explain")["explanations"]
    assert "bookshelf edit" in explanations["chapters"]
    assert explanations["title"] in command(library, "doctor", row["id"], "--explain").stdout


def test_build_with_no_path_builds_those_given_before(library, book, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_story(tmp_path / "more/ebb.html")
    command(library, "build", "more")
    monkeypatch.chdir(book.parent)
    write_story(tmp_path / "more/flood.html")
    assert command(library, "build").exit_code == 0
    assert len(ids(library)) == 3

    command(library, "build", "--forget", tmp_path / "more")
    write_story(tmp_path / "more/neap.html")
    shutil.rmtree(book.parent)
    monkeypatch.chdir(tmp_path)
    done = command(library, "build")
    assert (done.exit_code, len(ids(library))) == (0, 3)
    assert "cannot be found" in done.stderr


def test_a_released_ledger_keeps_working(library, book, tmp_path):
    calibre = Calibre(tmp_path / "calibre")
    calibre.add(1, "Picked", {"html": story("Picked")})
    calibre.add(2, "Never Asked For")
    build(library, [calibre.file(1, "html")])
    ledger = tmp_path / "library.db.private/ledger.sqlite"
    entries = sql(ledger, "select origin, path, book_id, sha256, fingerprint, record from entries")
    ledger.unlink()
    sql(ledger, "create table entries (origin primary key, path, book_id, sha256, recipe, record)")
    for entry in entries:
        sql(ledger, "insert into entries values (?, ?, ?, ?, ?, ?)", *entry)
    sql(ledger, "update entries set record = json_remove(record, '$.columns', '$.metadata.added')")
    sql(library, "update books set read_by_format = 1")

    assert sorted(doctor(library)["to_rebuild"]) == ["ada-wren-picked", TIDE]
    assert sources_of(library, TIDE) == [
        {"path": str(book), "calibre_id": None, "state": "present"}
    ]
    write_story(book, mark="quagga")
    assert command(library, "build").exit_code == 0
    assert ids(library) == ["ada-wren-picked", TIDE]
    assert books_with(library, "quagga") == [TIDE]
    assert doctor(library)["to_rebuild"] == ["ada-wren-picked"]


def test_info_and_doctor_say_where_a_book_came_from(library, book):
    assert str(book) in command(library, "info", TIDE).stdout
    book.unlink()
    assert [(each["id"], each["file"]) for each in doctor(library)["vanished"]] == [
        (TIDE, str(book))
    ]
    assert "No book needs review" not in command(library, "doctor").stdout


def test_pictures_that_were_left_out_stay_out_until_they_are_asked_for(library, book, limits_given):
    def pictures_given(*arguments):
        limits_given.clear()
        assert command(library, *arguments).exit_code == 0
        return [limits.pictures for limits in limits_given]

    shutil.copy(book, book.with_name("copy.html"))
    assert pictures_given("build", "--no-pictures") == [False]
    assert pictures_given("build", "--no-pictures", "--ocr") == pictures_given("build") == []
    assert pictures_given("rebuild", TIDE) == [False]
    assert pictures_given("build", "--pictures", book) == [True]
    assert pictures_given("build") == []
    for switch in (False, True):
        configure(library, f"[build]\npictures = {json.dumps(switch)}")
        assert pictures_given("build") == [switch]


def test_raising_a_limit_converts_only_what_it_can_change(library, book, limits_given):
    scan = write_story(library.with_name("scan.html")).with_suffix(".pdf")
    scan.write_text("stands for the page beside it")
    command(library, "build", scan)
    configure(library, "[limits]\nmax_seconds = 900")
    command(library, "build")
    assert [limits.max_seconds for limits in limits_given] == [120, 900]


def test_a_scan_keeps_its_ocr_and_takes_its_cache_along(library, book, limits_given):
    scan = write_story(book.with_name("scan.html")).with_suffix(".pdf")
    scan.write_text("stands for the page beside it")
    for arguments in (
        ["build", scan],
        ["build", scan, "--ocr"],
        ["build", scan],
        ["rebuild", "Scan"],
    ):
        command(library, *arguments)
    assert [limits.ocr for limits in limits_given] == [False, True, True]
    cache = limits_given[-1].ocr_cache
    cache.mkdir(parents=True)
    command(library, "rebuild", "Scan")
    assert cache.exists() and cache.is_relative_to(f"{library}.private")
    command(library, "rm", "Scan")
    assert not cache.exists()
