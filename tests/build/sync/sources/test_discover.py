import os
from pathlib import Path

import pytest

from bookshelf_build.sync.sources.discover import Search
from support.building import Calibre, sql


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("words")


def found(*paths):
    return Search(Path("library.db")).sources(paths)


def labels(*paths):
    return [source.label.replace(os.sep, "/") for source in found(*paths)]


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_paths_keep_their_order_and_spelling(tmp_path):
    touch(tmp_path, "z.txt", "shelf/b.EPUB", "shelf/a/c.fb2.zip")
    assert labels("z.txt", "./shelf/", "z.txt") == [
        "z.txt",
        "./shelf/a/c.fb2.zip",
        "./shelf/b.EPUB",
    ]


def test_litter_and_the_library_s_own_files_are_skipped(tmp_path):
    touch(
        tmp_path,
        *("page.html", "page_files/advert.html", "my_files/real.txt", "._page.html", "~$a.docx"),
        *(".Trash/old.txt", "__MACOSX/a.txt", "cover.jpg", "library.db", "bookshelf.toml"),
        *("library.db.private/sources/1/a.txt", "other.db.private/lock", "other.db.private/a.txt"),
    )
    search = Search(tmp_path / "library.db")
    assert [source.path.name for source in search.sources(["."])] == ["real.txt", "page.html"]
    assert search.passed_over == [f".{os.sep}cover.jpg"]


def test_an_unzipped_epub_is_one_book(tmp_path):
    touch(tmp_path, "shelf/Tide.epub/META-INF/container.xml", "shelf/Tide.epub/one.xhtml")
    assert labels("shelf") == ["shelf/Tide.epub"]


def test_a_named_path_that_is_no_book_says_why(tmp_path):
    touch(tmp_path, "cover.jpg")
    unknown, missing = found("cover.jpg", "nowhere")
    assert "epub" in unknown.problem
    assert "cannot be found" in missing.problem


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_a_loop_of_links_ends_and_a_pipe_is_not_opened(tmp_path):
    touch(tmp_path, "shelf/a.txt")
    (tmp_path / "shelf/loop").symlink_to(tmp_path / "shelf")
    (tmp_path / "shelf/knot.txt").symlink_to(tmp_path / "shelf/knot.txt")
    os.mkfifo(tmp_path / "shelf/pipe.txt")
    assert [bool(source.problem) for source in found("shelf")] == [False, True, True]


def test_a_calibre_library_is_found_inside_a_folder_or_by_its_database(tmp_path):
    Calibre(tmp_path / "shelf/calibre").add(1, "Tide", {"txt": "words", "html": "words"})
    for path in ("shelf", "shelf/calibre/metadata.db"):
        (source,) = found(path)
        assert source.record.metadata.title == "Tide"
        assert [file.path.suffix for file in source.files] == [".html", ".txt"]


def test_another_program_s_metadata_db_does_not_hide_a_folder(tmp_path):
    touch(tmp_path, "shelf/a.txt")
    sql(tmp_path / "shelf/metadata.db", "create table photos (name)")
    assert labels("shelf") == ["shelf/a.txt"]


@pytest.mark.parametrize("content", ["", "not a database " * 20])
def test_a_damaged_calibre_library_is_not_taken_as_loose_files(tmp_path, content):
    touch(tmp_path, "shelf/Private/diary.txt")
    (tmp_path / "shelf/metadata.db").write_text(content)
    (source,) = found("shelf")
    assert "Calibre's database cannot be read" in source.problem
