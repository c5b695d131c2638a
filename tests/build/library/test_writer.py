import pickle

from hypothesis import given, settings
from hypothesis import strategies as st

from bookshelf_build.book import Book, Chapter, Quality
from bookshelf_build.document import Metadata
from bookshelf_build.library.attempt import Attempt
from bookshelf_build.library.claims import Claims
from bookshelf_build.library.doctor import diagnose
from bookshelf_build.library.prepare import prepare
from bookshelf_build.library.shelving import Shelver
from bookshelf_build.library.store import open_store
from bookshelf_build.limits import Limits
from bookshelf_build.listener import Listener
from bookshelf_build.sources.hashing import Hasher
from bookshelf_build.sources.source import loose_source
from bookshelf_build.workers.pool import Parcel
from support.building import column, sql, write_story

SUBSCORES = dict.fromkeys(["coverage", "structure", "garbage", "encoding", "dehyphenation"], 1.0)


def prepared(texts, language="en", title="Tide"):
    chapters = [Chapter(n, "Title", "body", text, 1, "") for n, text in enumerate(texts, start=1)]
    metadata = Metadata(title, ["Ada Wren"], language, tags=[f"in {language}"])
    return prepare(Book("txt", metadata, chapters, Quality("ok", 1.0, SUBSCORES, {}, [])))


def store_books(library, books, removed=()):
    with open_store(library, Listener(), create=True) as store:
        for number, book in enumerate(books, start=1):
            with store.transaction() as writer:
                writer.add(f"book-{number}", number, book, str(number), None)
        for number in removed:
            store.remove(store.catalog.require(f"book-{number}"))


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


def test_a_book_that_sqlite_refuses_fails_alone_and_leaves_no_rows(tmp_path):
    book = prepared(["one", "two"])
    book.chapters[1] = book.chapters[0]
    with open_store(tmp_path / "library.db", Listener(), create=True) as store:
        hasher = Hasher(store.ledger, Limits(), trust_stamps=False)
        source = hasher.source(loose_source(str(write_story(tmp_path / "tide.html"))))
        shelver = Shelver(store, Claims(store, hasher, [source], ()), Limits())
        shelver.shelve(Attempt(source, Parcel(pickle.dumps(book)), source.digest))
    assert "cannot hold" in diagnose(tmp_path / "library.db")["failed"][0]["reason"]
    assert column(tmp_path / "library.db", "select count(*) from books") == [0]
