import os
import shutil
import time

import pytest

from bookshelf_build.errors import BookshelfError
from bookshelf_build.limits import Limits
from bookshelf_build.listener import Listener
from bookshelf_build.settings import Settings
from bookshelf_build.sync import conversion
from bookshelf_build.sync.doctor import diagnose
from bookshelf_build.sync.pipeline import rebuild
from bookshelf_build.sync.sources import hashing
from support.building import Calibre, books_with, build, column, sql, story, write_story


class Counting(Listener):
    count = 0

    def converted(self, row):
        self.count += 1


def conversions(library, paths, *settings, **options):
    listener = Counting()
    build(library, paths, *settings, listener=listener, **options)
    return listener.count


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library.db"


def test_a_new_library_is_the_same_for_any_order_folder_and_jobs(tmp_path):
    first = tmp_path / "first"
    for name in "abcd":
        write_story(first / f"{name}.html", "Same Title", mark=name * 5)
    shutil.copy(first / "a.html", first / "copy.html")
    (first / "bad.epub").write_text("not a zip")
    calibre = Calibre(first / "calibre")
    calibre.add(1, "On Paper")
    calibre.add(2, "Same Title", {"html": story("Same Title", "bbbbb")})
    second = shutil.copytree(first, tmp_path / "elsewhere/second")

    build(tmp_path / "one.db", [first], jobs=1)
    build(tmp_path / "two.db", sorted(second.iterdir(), reverse=True), jobs=3)

    assert (tmp_path / "one.db").read_bytes() == (tmp_path / "two.db").read_bytes()
    editions = sql(
        tmp_path / "one.db", "select id, sha256 from books where sha256 not null order by number"
    )
    assert len(editions) == 4
    assert editions == sorted(editions, key=lambda edition: edition[1])
    assert [id_ for id_, _ in editions] == [
        "ada-wren-same-title",
        *(f"ada-wren-same-title-{sha256[:6]}" for _, sha256 in editions[1:]),
    ]


def test_the_largest_of_the_last_books_are_converted_first(library, tmp_path, monkeypatch):
    begun, convert = [], conversion._convert

    def noting(*arguments):
        begun.append(arguments[-1].source.path.stem)
        return convert(*arguments)

    monkeypatch.setattr(conversion, "_convert", noting)
    for paragraphs in (20, 50, 30, 40):
        write_story(tmp_path / f"books/{paragraphs}.html", paragraphs=paragraphs)
    build(library, [tmp_path / "books"])
    assert begun == ["50", "40", "30", "20"]


def test_books_that_share_commits_are_stored_like_those_that_do_not(tmp_path, monkeypatch):
    calibre = Calibre(tmp_path / "books/calibre")
    for number in range(1, 19):
        calibre.add(number, f"Tale {number}", {"html": story(f"Tale {number % 15}")})
    (tmp_path / "books/bad.epub").write_text("not a zip")
    rows = build(tmp_path / "one.db", [tmp_path / "books"])
    build(tmp_path / "two.db", [tmp_path / "books"], jobs=2)
    monkeypatch.setattr("bookshelf_build.sync.batch.MOST_BOOKS", 1)

    assert build(tmp_path / "apart.db", [tmp_path / "books"]) == rows
    assert (tmp_path / "one.db").read_bytes() == (tmp_path / "two.db").read_bytes()
    for query in (f"select * from {table}" for table in ("books", "passages", "words")):
        assert sql(tmp_path / "one.db", query) == sql(tmp_path / "apart.db", query)


def test_a_new_library_is_one_plain_compact_file_with_no_path_in_it(library, tmp_path):
    build(library, [write_story(tmp_path / "books" / f"{name}.html") for name in "abc"])
    assert sorted(path.name for path in tmp_path.glob("library*")) == [
        "library.db",
        "library.db.private",
    ]
    assert os.fsencode(tmp_path) not in library.read_bytes()
    assert column(library, "pragma journal_mode") == ["delete"]
    assert column(library, "pragma freelist_count") == [0]
    assert column(library, "select count(distinct segid) from passages_fts_idx") == [1]
    assert sql(library, "pragma foreign_key_check") == []
    whole = "".join(column(library, "select text from passages where id < 2000000 order by id"))
    for start, text in sql(library, "select start, text from passages where id < 2000000"):
        assert whole[start:].startswith(text)


def test_only_what_changed_is_converted(library, tmp_path):
    books = tmp_path / "books"
    write_story(books / "tide.html")
    (books / "bad.epub").write_text("not a zip")
    assert conversions(library, [books]) == 2
    written = library.stat().st_mtime_ns

    (books / "tide.html").rename(books / "moved.html")
    shutil.copy(books / "moved.html", books / "copy.html")
    assert conversions(library, [books], Settings(ask={"model": "any"})) == 0
    assert [row["status"] for row in build(library, [books])] == ["failed", "ok", "ok"]
    assert library.stat().st_mtime_ns == written

    assert conversions(library, [books], force=True) == 2
    assert conversions(library, [books], Settings(Limits(max_seconds=99))) == 1  # bad.epub
    assert column(library, "select id from books") == ["ada-wren-tide"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no time of last change")
def test_an_edit_that_keeps_the_size_and_date_is_noticed(library, tmp_path, monkeypatch):
    monkeypatch.setattr(hashing, "SETTLED_SECONDS", 0)
    book = write_story(tmp_path / "tide.html", mark="walrus")
    stat = book.stat()
    build(library, [book])
    time.sleep(0.02)
    write_story(book, mark="quagga")
    os.utime(book, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    build(library, [book])
    assert books_with(library, "quagga") == ["ada-wren-tide"]


def test_a_changed_source_replaces_its_book_also_after_a_move(library, tmp_path):
    book = write_story(tmp_path / "tide.html", mark="walrus")
    build(library, [book, write_story(tmp_path / "other.html")])
    moved = book.rename(tmp_path / "moved.html")
    build(library, [moved])
    write_story(moved, "Tide", mark="quagga", author="Bo Lark")
    shutil.copy(moved, tmp_path / "a copy.html")

    rows = build(library, [tmp_path / "a copy.html", moved])

    assert [row["id"] for row in rows] == books_with(library, "quagga") * 2 == ["ada-wren-tide"] * 2
    assert books_with(library, "walrus") == []
    assert column(library, "select word from words where word in ('walrus', 'quagga')") == [
        "quagga"
    ]
    assert diagnose(library)["problems"] == []


def test_a_book_stays_while_another_file_still_has_it(library, tmp_path):
    book = write_story(tmp_path / "tide.html", mark="walrus")
    build(library, [book, shutil.copy(book, tmp_path / "copy.html")])
    build(library, [write_story(book, "Other", mark="quagga")])
    assert books_with(library, "walrus") == ["ada-wren-tide"]
    assert books_with(library, "quagga") == ["ada-wren-other"]


def test_a_source_that_goes_bad_or_vanishes_keeps_its_book(library, tmp_path):
    book = write_story(tmp_path / "books/tide.html")
    build(library, [book.parent])
    book.write_bytes(b"")
    (row,) = build(library, [book.parent])
    assert (row["status"], row["id"]) == ("failed", "ada-wren-tide")
    assert [failure["file"] for failure in diagnose(library)["failed"]] == [str(book)]

    write_story(book)
    assert build(library, [book.parent])[0]["status"] == "ok"
    assert diagnose(library)["failed"] == []

    book.unlink()
    assert build(library, [book.parent]) == []
    assert "stays as it is" in rebuild(library, None)[0]["reason"]
    assert books_with(library, "harbour") == ["ada-wren-tide"]


def test_rebuild_uses_the_kept_copy_of_a_vanished_source(library, tmp_path):
    book = write_story(tmp_path / "tide.html")
    build(library, [book])
    assert conversions(library, [book], keep_source=True) == 0
    book.unlink()
    sql(library, "update books set title = 'Spoilt'")
    assert rebuild(library, ["ada-wren-tide"])[0]["status"] == "ok"
    assert column(library, "select title from books") == ["Tide"]


def test_a_deleted_library_is_built_again_despite_what_it_left(library, tmp_path):
    book = write_story(tmp_path / "tide.html")
    build(library, [book])
    first = library.read_bytes()
    library.unlink()
    (tmp_path / "library.db-wal").write_text("left over")
    build(library, [book])
    assert library.read_bytes() == first


def test_a_file_past_the_limit_is_refused_without_a_worker(library, tmp_path):
    book = write_story(tmp_path / "tide.html")
    small = Settings(Limits(max_file_mib=0.001))
    assert conversions(library, [book], small) == 0
    assert "max_file_mib" in build(library, [book], small)[0]["reason"]


def test_words_are_stemmed_from_their_accented_spelling(library, tmp_path):
    text = "<p>Elle est arrivée dans la ville, et il ne savait pas que nous étions là.</p>" * 20
    book = tmp_path / "ville.html"
    book.write_text(f'<html lang="fr"><meta charset="utf-8">{text}</html>', encoding="utf-8")
    build(library, [book])
    assert sql(library, "select language, stem from words where word = 'arrivee'") == [
        ("fr", "arriv")
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [("pragma user_version = 99", "Upgrade"), ("pragma application_id = 1", "not a Bookshelf")],
)
def test_a_newer_or_foreign_database_is_left_alone(library, tmp_path, change, message):
    build(library, [])
    shutil.rmtree(tmp_path / "library.db.private")
    sql(library, change)
    before = library.read_bytes()
    with pytest.raises(BookshelfError, match=message):
        build(library, [write_story(tmp_path / "tide.html")])
    assert library.read_bytes() == before
    assert list(tmp_path.glob("library*")) == [library]


@pytest.mark.parametrize("paragraphs", [(3, 9), (5, 7)])
def test_of_two_namesakes_the_lower_hash_gets_the_plain_id(tmp_path, paragraphs):
    files = [write_story(tmp_path / f"{each}.html", "Tide", paragraphs=each) for each in paragraphs]
    build(tmp_path / "library.db", files)
    by_hash = column(tmp_path / "library.db", "select id from books order by sha256")
    assert by_hash[0] == "ada-wren-tide" and len(by_hash) == 2
