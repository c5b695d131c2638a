"""What the config excludes is not published, by whatever way it comes."""

import shutil
from pathlib import Path

import pytest

from bookshelf_build.errors import BookshelfError
from bookshelf_build.sync.doctor import diagnose
from bookshelf_build.sync.pipeline import rebuild, remove
from bookshelf_build.sync.rules import path_matches
from support.building import Calibre, column, sql, story, write_story
from support.upkeep import (  # noqa: F401
    build,
    configure,
    ids,
    in_process,
    notes_of_build,
    published_bytes,
)

DIARY = story("Diary", "quagga")
NO_PRIVATE = '[calibre]\nexclude_tags = ["Private"]'
OPEN = ["ada-wren-open"]


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library.db"


@pytest.fixture
def calibre(tmp_path):
    made = Calibre(tmp_path / "calibre")
    made.add(1, "Open", {"html": story("Open")}, tags=["Public"])
    made.add(2, "Diary", {"html": DIARY}, tags=["Private"])
    return made


def add_column(calibre, number, label, datatype, values):
    """As Calibre stores it: text in a table of its own, and the rest beside the book's number."""
    table, is_linked = f"custom_column_{number}", datatype == "text"
    fields = "id, label, datatype, normalized, mark_for_delete"
    sql(calibre.database, f"create table if not exists custom_columns ({fields})")
    described = (number, label, datatype, is_linked)
    sql(calibre.database, "insert into custom_columns values (?, ?, ?, ?, 0)", *described)
    sql(calibre.database, f"create table {table} ({'id' if is_linked else 'book'}, value)")
    sql(calibre.database, f"create table books_{table}_link (id, book, value)")
    for book, value in values.items():
        sql(calibre.database, f"insert into {table} values (?, ?)", book, value)
        sql(calibre.database, f"insert into books_{table}_link values (?, ?, ?)", *[book] * 3)


@pytest.mark.parametrize(
    "line",
    ['exclude_tags = ["Privat"]', 'exclude_tags = ["Prviate"]', 'include_tags = ["Pubilc"]'],
)
def test_a_misspelt_tag_stops_the_build_before_it_writes(library, calibre, line):
    configure(library, f"[calibre]\n{line}")
    with pytest.raises(BookshelfError, match="is near 'P") as raised:
        build(library, [calibre.root])
    assert raised.value.code == "misspelt-rule"
    assert not library.exists()

    build(library, [calibre.root], configure(library, "", "empty.toml"))
    before = library.read_bytes()
    for paths in ([calibre.root], []):
        with pytest.raises(BookshelfError, match="is near"):
            build(library, paths)
    assert library.read_bytes() == before


@pytest.mark.parametrize("key", ["include_tags", "exclude_tags"])
def test_another_unmatched_tag_gets_a_warning_and_removes_nothing(library, calibre, key):
    build(library, [calibre.root])
    configure(library, f'[calibre]\n{key} = ["Shared"]')
    assert "No Calibre record has 'Shared'" in notes_of_build(library, [calibre.root])
    assert len(ids(library)) == 2


def test_the_last_included_book_goes_when_it_loses_its_tag(library, calibre):
    configure(library, '[calibre]\ninclude_tags = ["public"]')
    build(library, [calibre.root])
    assert ids(library) == OPEN
    sql(calibre.database, "delete from books_tags_link where book = 1")
    build(library, [calibre.root])
    assert ids(library) == []


@pytest.mark.parametrize(
    ("lines", "titles"),
    [
        ('exclude_tags = ["Private"]', ["Open", "Poems", "Privateer"]),
        ('include_tags = ["Public"]', ["Open"]),
        ('include_tags = ["Public.*"]', ["Open", "Poems"]),
        ('include_tags = ["Public.*"]\nexclude_tags = ["public.verse"]', ["Open"]),
    ],
)
def test_excluding_takes_in_children_and_including_only_if_asked(library, calibre, lines, titles):
    calibre.add(3, "Memo", tags=["Private.Work"])
    calibre.add(4, "Poems", tags=["Public.Verse"])
    calibre.add(5, "Privateer", tags=["Privateers"])
    configure(library, f"[calibre]\n{lines}")
    build(library, [calibre.root])
    assert column(library, "select title from books order by 1") == titles


def test_an_excluded_record_that_is_merged_into_another_stays_out(library, calibre):
    configure(library, NO_PRIVATE)
    build(library, [calibre.root])
    sql(calibre.database, "delete from books where id = 2")
    calibre.add(3, "Papers", {"html": DIARY})
    for options in ({}, {"force": True}):
        build(library, [calibre.root], **options)
        assert ids(library) == OPEN

    build(library, [calibre.file(3, "html")], force=True)
    build(library, [calibre.root])
    assert ids(library) == [*OPEN, "ada-wren-papers"]


def test_a_stored_book_that_is_merged_into_an_excluded_record_goes(library, calibre):
    configure(library, NO_PRIVATE)
    build(library, [calibre.root])
    sql(calibre.database, "delete from books where id = 1")
    calibre.add_format(2, "xhtml", story("Open"))
    build(library, [calibre.root])
    assert ids(library) == []


@pytest.mark.parametrize("calibre_is_there", [True, False])
@pytest.mark.parametrize("config", [NO_PRIVATE, '[calibre]\ninclude_tags = ["Public"]'])
def test_a_later_build_of_a_loose_copy_leaves_it_out(library, calibre, config, calibre_is_there):
    copy = shutil.copy(calibre.file(2, "html"), library.with_name("copy.html"))
    build(library, [calibre.root])
    configure(library, config)
    if not calibre_is_there:
        shutil.rmtree(calibre.root)
    for _ in range(2):
        assert build(library, [copy], force=True) == []
    assert ids(library) == OPEN
    assert b"uagga" not in published_bytes(library)


def test_a_book_comes_back_under_its_id_once_it_is_not_excluded(library, calibre):
    build(library, [calibre.root])
    configure(library, NO_PRIVATE)
    build(library, [calibre.root])
    sql(calibre.database, "delete from books_tags_link where book = 2")
    build(library, [calibre.root])
    assert ids(library) == ["ada-wren-diary", *OPEN]


def test_an_exclusion_applies_by_the_stored_tags_if_the_ledger_is_lost(library, calibre):
    build(library, [calibre.root])
    shutil.rmtree(f"{library}.private")
    calibre.link(1, "tag", "Sea")
    configure(library, NO_PRIVATE)
    build(library, [])
    assert ids(library) == OPEN


@pytest.mark.parametrize("inside", ["", "Books/2/book.html"])
def test_a_database_that_calibre_keeps_elsewhere_is_read(library, calibre, monkeypatch, inside):
    apart = calibre.database.rename(library.with_name("apart.db"))
    monkeypatch.setenv("CALIBRE_OVERRIDE_DATABASE_PATH", str(apart))
    configure(library, NO_PRIVATE)
    build(library, [calibre.root / inside, write_story(library.parent / "loose/tide.html").parent])
    assert ids(library) == [*([] if inside else OPEN), "ada-wren-tide"]


def test_a_calibre_library_without_its_database_is_refused(library, calibre, tmp_path):
    configure(library, NO_PRIVATE)
    build(library, [calibre.root])
    calibre.database.unlink()
    calibre.file(2, "html").write_text(story("Diary", "narwhal"))
    unknown = write_story(tmp_path / "other/Ada Wren/Memo (7)/Memo.html")
    unknown.with_name("metadata.opf").touch()
    rows = build(library, [calibre.root, tmp_path / "other"], prune=True)
    assert ["metadata.db was not found" in row["reason"] for row in rows] == [True] * 3
    assert ids(library) == OPEN


def test_those_refusals_are_forgotten_once_the_database_is_back(library, calibre, tmp_path):
    configure(library, NO_PRIVATE)
    build(library, [calibre.root])
    away = calibre.database.rename(tmp_path / "away.db")
    build(library, [calibre.root])
    assert diagnose(library)["failed"]
    away.rename(calibre.database)
    build(library, [calibre.root])
    assert diagnose(library)["failed"] == []


@pytest.mark.parametrize("name", ["bookshelf.toml", "named.toml"])
def test_a_config_for_another_purpose_lifts_no_exclusion(library, calibre, name):
    build(library, [calibre.root], configure(library, NO_PRIVATE, name))
    build(library, None, configure(library, "[limits]\nmax_seconds = 900", "slow.toml"))
    assert ids(library) == OPEN
    everything = configure(library, "[calibre]\nexclude_tags = []", "all.toml")
    assert len(build(library, None, everything)) == 2


def test_a_library_that_is_moved_without_its_config_publishes_nothing_more(library, calibre):
    build(library, [calibre.root], configure(library, NO_PRIVATE))
    moved = library.parent / "moved" / library.name
    shutil.copytree(f"{library}.private", f"{moved}.private")
    shutil.copy(library, moved)
    with pytest.raises(BookshelfError, match="took its exclusions from that file"):
        build(moved, None)
    configure(moved, NO_PRIVATE)
    build(moved, None)
    assert ids(moved) == OPEN
    configure(moved, "")
    assert len(build(moved, None)) == 2
    moved.with_name("bookshelf.toml").unlink()
    assert len(build(moved, None)) == 2


def test_a_build_says_when_force_brings_a_removed_book_back(library, calibre):
    build(library, [calibre.root])
    remove(library, ["ada-wren-diary"])
    assert "removed with `rm`" in notes_of_build(library, None, force=True)


def test_exclusions_that_were_given_to_rebuild_go_on_applying(library, calibre):
    build(library, [calibre.root])
    rebuild(library, None, configure(library, NO_PRIVATE, "named.toml"))
    build(library, None)
    assert ids(library) == OPEN


def test_a_named_config_goes_on_applying_until_another_is_named(library, calibre):
    build(library, [calibre.root], configure(library, NO_PRIVATE, "named.toml"))
    assert "named.toml still apply" in notes_of_build(library, [calibre.root])
    rebuild(library, None)
    assert ids(library) == OPEN
    library.with_name("named.toml").unlink()
    with pytest.raises(BookshelfError, match="name another with --config"):
        build(library, None)
    build(library, None, configure(library, "", "empty.toml"))
    assert len(build(library, None)) == 2


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        *((each, True) for each in ("secret", "Secret/", "Secret/*", "**/Secret/**", "*.md")),
        *((each, True) for each in ("Books/**/diary.md", "/home/ada/Books", "[old]", "Sec*/*/d*")),
        *((each, False) for each in ("Sec", "diary", "/Books", "Books/diary.md", "*.txt")),
    ],
)
def test_a_pattern_fits_any_run_of_whole_names(pattern, expected):
    assert path_matches(pattern, Path("/home/ada/Books/Secret/[old]/diary.md")) is expected


def test_an_excluded_folder_keeps_its_files_out_for_as_long_as_they_lie_there(library, tmp_path):
    books = write_story(tmp_path / "books/open.html").parent
    diary = write_story(books / "diary.html", mark="quagga")
    build(library, [books])
    configure(library, '[build]\nexclude_paths = ["Secret"]')
    (books / "Secret").mkdir()
    hidden = diary.rename(books / "Secret/diary.html")
    (books / "link.html").symlink_to(hidden)
    for path in (books, hidden, books / "link.html", shutil.copy(hidden, tmp_path)):
        build(library, [path])
        assert ids(library) == OPEN
    assert b"uagga" not in published_bytes(library)

    (books / "link.html").unlink()
    hidden.rename(diary)
    build(library, [books])
    assert ids(library) == ["ada-wren-diary", *OPEN]


def test_a_misspelt_folder_stops_the_build(library, tmp_path):
    write_story(tmp_path / "books/Secret/diary.html")
    configure(library, '[build]\nexclude_paths = ["Secert/**"]')
    with pytest.raises(BookshelfError, match="near 'Secret'"):
        build(library, [tmp_path / "books"])


def test_only_the_custom_columns_that_the_config_names_are_published(library, calibre):
    add_column(calibre, 1, "genre", "text", {1: "Saga"})
    add_column(calibre, 2, "lent", "comments", {1: "<p>Zygmunt</p>"})
    build(library, [calibre.root])
    assert b"Saga" not in published_bytes(library)

    configure(library, '[calibre]\ncolumns = ["#genre"]')
    build(library, [calibre.root])
    assert sql(library, "select * from custom_values") == [("ada-wren-open", "genre", "Saga")]
    assert column(library, "select title from books_fts('saga')") == ["open"]
    assert b"ygmunt" not in published_bytes(library)

    configure(library, "")
    build(library, [calibre.root])
    assert b"Saga" not in published_bytes(library)


@pytest.mark.parametrize(
    "line", ['exclude_columns = {"#hide" = true}', 'include_columns = {genre = ["saga"]}']
)
def test_custom_columns_choose_records(library, calibre, line):
    add_column(calibre, 1, "genre", "text", {1: "Saga"})
    add_column(calibre, 2, "hide", "bool", {1: 0, 2: 1})
    build(library, [calibre.root])
    configure(library, f"[calibre]\n{line}")
    build(library, [calibre.root])
    assert ids(library) == OPEN


def test_a_rule_for_an_unknown_column_stops_the_build(library, calibre):
    add_column(calibre, 1, "hide", "bool", {2: 1})
    configure(library, '[calibre]\nexclude_columns = {"#hidden" = true}')
    with pytest.raises(BookshelfError, match="Use one of: #hide"):
        build(library, [calibre.root])
