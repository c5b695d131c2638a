import random
from importlib import import_module
from pathlib import Path

import pytest

from bookshelf_build.document import Metadata
from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import FORMATS, format_of
from bookshelf_build.stages.convert import convert
from support.books import prose, story_pages, write_epub
from support.sketches import chapter_texts


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("A.EPUB", "epub"),
        ("a.kepub.epub", "epub"),
        ("a.fb2.zip", "fb2"),
        ("a.zip", "htmlz"),
        ("a.azw", "mobi"),
        ("a.azw3", "azw3"),
        ("a.epub.bak", None),
    ],
)
def test_a_format_is_known_by_its_name(name, expected):
    assert format_of(Path(name)) == expected


@pytest.mark.parametrize("name", FORMATS)
def test_random_bytes_are_refused_in_every_format(tmp_path, name):
    assert import_module(f"bookshelf_build.readers.{FORMATS[name].reader}").read
    path = tmp_path / f"a{FORMATS[name].suffixes[0]}"
    path.write_bytes(random.Random(0).randbytes(8000))
    with pytest.raises(Refusal) as refusal:
        convert(path, Limits())
    assert str(tmp_path) not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "empty"),
        ("a.txt", prose(5000), "max_file_mib"),
        ("a.html", "<p><img src='scan.png'> * * *</p>", "no text"),
        ("a.xyz", "words", "format"),
    ],
    ids=["empty", "large", "wordless", "unknown"],
)
def test_a_refusal_names_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(Refusal, match=cause):
        convert(tmp_path / name, Limits(max_file_mib=0.02))


def test_a_book_whose_quality_fails_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text(("abcdefghij" * 20 + "\ufffd") * 1500, encoding="utf-8")
    with pytest.raises(Refusal, match="too damaged"):
        convert(tmp_path / "a.txt", Limits())


def test_a_missing_file_is_refused_without_its_path(tmp_path):
    with pytest.raises(Refusal, match="cannot be read") as refusal:
        convert(tmp_path / "gone.epub", Limits())
    assert "gone" not in str(refusal.value)


def test_known_metadata_wins(tmp_path):
    path = write_epub(tmp_path / "a.epub", story_pages())
    book = convert(path, Limits(), Metadata(title="Lights"))
    assert (book.format, book.metadata.title, book.quality.status) == ("epub", "Lights", "ok")


def test_gutenbergs_header_names_the_book_before_it_goes(tmp_path):
    (tmp_path / "1.txt").write_text(
        "The Project Gutenberg eBook of Tides\n\nTitle: Tides\n\nAuthor: Ada Wren\n\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\n{prose()}\n\n"
        f"*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\n{prose(seed=1)}\n",
        encoding="utf-8",
    )
    book = convert(tmp_path / "1.txt", Limits())
    assert (book.metadata.title, book.metadata.authors) == ("Tides", ["Ada Wren"])
    assert (chapter_texts(book.chapters), book.quality.status) == ([prose()], "ok")
