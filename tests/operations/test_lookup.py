import pytest

from datasette_bookshelf.library.errors import BadArgument, NotFound
from datasette_bookshelf.library.filters import chosen_books
from datasette_bookshelf.library.lookup import books_by, books_titled
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.shelves import build_library, invented_prose, page

BOOKS = {
    "Alice’s Adventures in Wonderland": "Lewis Carroll",
    "The Adventures of Tom Sawyer": "Mark Twain",
    "The King James Version of the Bible": "",
    "Pride and Prejudice": "Jane Austen",
    "Frankenstein": "Mary Shelley",
    "Frankenstein; or, The Modern Prometheus": "Mary Wollstonecraft Shelley",
    "Frankenstein: A Cultural History": "Ann Lee",
    "Prometheus Unbound": "Percy Bysshe Shelley",
    "The Happy Prince": "Oscar Wilde",
    "Inferno": "Dante Alighieri",
}
FRANKENSTEINS = ["Frankenstein", "Frankenstein; or, The Modern Prometheus"]


@pytest.fixture(scope="module")
def classics(tmp_path_factory):
    books = {
        f"book{n}": page(title, f"<p>{invented_prose(n, 5)}</p>", author)
        for n, (title, author) in enumerate(BOOKS.items())
    }
    with open_shelf(build_library(tmp_path_factory.mktemp("classics"), books)) as shelf:
        yield shelf


def titles(shelf, ids):
    return sorted(shelf.book(book_id)["title"] for book_id in ids)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Alice in Wonderland", ["Alice’s Adventures in Wonderland"]),
        ("Alice", ["Alice’s Adventures in Wonderland"]),
        ("Tom Sawyer", ["The Adventures of Tom Sawyer"]),
        ("The Bible", ["The King James Version of the Bible"]),
        ("The Holy Bible", ["The King James Version of the Bible"]),
        ("King James Bible", ["The King James Version of the Bible"]),
        ("Pride & Prejudice", ["Pride and Prejudice"]),
        ("Pride and Prejudice: A Novel", ["Pride and Prejudice"]),
        ("Frankenstein", FRANKENSTEINS),
        ("The Prince", []),
        ("Tom Sawyer Abroad", []),
        ("The", []),
        ('" OR *', []),
    ],
)
def test_titles_as_people_say_them(classics, said, expected):
    assert titles(classics, books_titled(classics, said)) == expected


@pytest.mark.parametrize(
    ("author", "expected"),
    [
        ("Mary Shelley", FRANKENSTEINS),
        ("PB Shelley", ["Prometheus Unbound"]),
        ("Shelley", [*FRANKENSTEINS, "Prometheus Unbound"]),
        ("Dante", ["Inferno"]),
        ("Mary Wollstonecraft", []),
        ("?", []),
    ],
)
def test_authors_as_people_name_them(classics, author, expected):
    assert titles(classics, books_by(classics, author)) == expected


def test_a_book_is_opened_by_a_shortened_title(classics):
    assert classics.book("Alice in Wonderland")["authors"] == ["Lewis Carroll"]


def test_a_filter_takes_part_of_a_name(classics):
    assert len(chosen_books(classics, {"author": "wollstonecraft"})) == 1
    assert len(chosen_books(classics, {"author": "M. Shelley"})) == 2


def test_no_filter_runs_no_query(classics):
    classics.steps.clear()
    assert chosen_books(classics, {"author": None, "tag": ""}) is None
    assert classics.steps == []


def test_a_filter_that_fits_no_book_says_so(classics):
    with pytest.raises(NotFound) as raised:
        chosen_books(classics, {"author": "Jane Austin"})
    assert raised.value.code == "no-book-fits"
    assert raised.value.details == {"filters": ["author"], "suggestions": ["Jane Austen"]}
    with pytest.raises(NotFound, match="together"):
        chosen_books(classics, {"author": "Austen", "book_id": "Inferno"})


def test_a_filter_does_not_mix_different_books(classics):
    assert len(chosen_books(classics, {"language": "English"})) == len(BOOKS)
    with pytest.raises(BadArgument, match="fits 3 books"):
        chosen_books(classics, {"book_id": "Franken"})
