import sqlite3
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookshelf_build.book import Book, Chapter, Quality
from bookshelf_build.document import Metadata
from bookshelf_build.listener import Listener
from bookshelf_build.store.catalog import stored_books
from bookshelf_build.store.prepare import prepare
from bookshelf_build.sync.batch import Batch
from bookshelf_build.sync.doctor import diagnose
from bookshelf_build.sync.store import open_store
from bookshelf_build.text.markdown_reader import read_blocks
from support.building import column, sql

SUBSCORES = dict.fromkeys(["coverage", "structure", "garbage", "encoding", "dehyphenation"], 1.0)


def prepared(texts, language="en", title="Tide"):
    chapters = [
        Chapter(n, "Title", "body", [each.block for _, each in read_blocks(text)], "")
        for n, text in enumerate(texts, start=1)
    ]
    metadata = Metadata(title, ["Ada Wren"], language, tags=[f"in {language}"])
    return prepare(Book("txt", metadata, chapters, Quality("ok", 1.0, SUBSCORES, {}, [])))


def store_books(library, books, removed=()):
    with open_store(library, Listener(), create=True) as store:
        for number, book in enumerate(books, start=1):
            with store.transaction() as writer:
                writer.add(f"book-{number}", number, book, str(number), None)
        store.remove([book for book in stored_books(store.connection) if book.number in removed])


texts = st.lists(st.sampled_from(["tide", "Tides", "ёж", "山", "7", "—", "[p. 3]"]), min_size=1)
books = st.builds(
    prepared, st.lists(texts.map(" ".join), min_size=1, max_size=3), st.sampled_from(["en", None])
)


@settings(max_examples=15)
@given(st.lists(books, max_size=3), st.lists(books, min_size=1, max_size=2))
def test_removing_books_leaves_what_never_adding_them_would(tmp_path_factory, kept, gone):
    folder = tmp_path_factory.mktemp("libraries")
    store_books(folder / "never.db", kept)
    store_books(folder / "once.db", kept + gone, range(len(kept) + 1, len(kept + gone) + 1))
    for table in ("words", "books", "authors", "tags", "chapters", "passages", "books_fts"):
        query = f"select * from {table}"
        assert sql(folder / "once.db", query) == sql(folder / "never.db", query)
    assert diagnose(folder / "once.db")["problems"] == []


def test_chapters_read_back_whole_with_pages_that_run_on(tmp_path):
    chapters = ["Before any page", "## [p. 5] One\n\n" + "tide " * 700 + "[p. 6] end", "## Two"]
    store_books(tmp_path / "library.db", [prepared(chapters)])
    assert column(tmp_path / "library.db", "select text from chapter_text") == chapters
    assert column(tmp_path / "library.db", "select first_page from chapters") == [None, "5", "6"]


@settings(max_examples=15)
@given(
    st.lists(
        st.lists(st.sampled_from(["aimée", "aimee", "aimées", "mer"]), min_size=1).map(" ".join),
        min_size=2,
        max_size=3,
    )
)
def test_words_are_the_same_whether_books_share_a_commit_or_not(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("libraries")
    books = [prepared([text], "fr") for text in texts]
    store_books(folder / "apart.db", books)
    with open_store(folder / "shared.db", Listener(), create=True) as store:
        batch = Batch(store, 100)
        for number, book in enumerate(books, start=1):
            add_to_batch(batch, number, book)
        batch.commit()
    query = "select * from words"
    assert sql(folder / "shared.db", query) == sql(folder / "apart.db", query)


def add_to_batch(batch, number, book):
    add = partial(batch.store.writer.add, f"book-{number}", number, sha256=str(number), record=None)
    batch.write(add, book, lambda: book)


def test_a_book_that_sqlite_refuses_fails_alone_and_leaves_no_rows(tmp_path):
    library = tmp_path / "library.db"
    refused = prepared(["ebb", "flood"], title="Refused")
    refused.chapters[1] = refused.chapters[0]
    with open_store(library, Listener(), create=True) as store:
        batch = Batch(store, 100)
        add_to_batch(batch, 1, prepared(["tide"], title="Before"))
        with pytest.raises(sqlite3.IntegrityError):
            add_to_batch(batch, 2, refused)
        add_to_batch(batch, 2, prepared(["tide"], title="After"))
        batch.commit()
    assert diagnose(library)["problems"] == []
    assert column(library, "select title from books order by number") == ["Before", "After"]
    assert sql(library, "select word, passages from words") == [("tide", 2)]


def test_tags_that_differ_only_by_case_are_one_tag(tmp_path):
    first, second = prepared(["ebb"]), prepared(["flood"])
    first.metadata.tags, second.metadata.tags = ["Été"], ["ÉTÉ", "été", "Sea"]
    store_books(tmp_path / "library.db", [first, second])
    assert column(tmp_path / "library.db", "select name from tags order by id") == ["Été", "Sea"]
    assert column(tmp_path / "library.db", "select tags from books order by number") == [
        '["Été"]',
        '["Été", "Sea"]',
    ]
