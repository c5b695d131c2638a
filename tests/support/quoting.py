"""Small books for the tests of quotations."""

from contextlib import contextmanager

from datasette_bookshelf.operations.sql_functions import open_shelf
from support.shelves import build_library


def markdown_book(title, text, language="en", author="Maren Tolliver"):
    return f"---\ntitle: {title}\nauthor: {author}\nlang: {language}\n---\n\n{text}\n"


@contextmanager
def shelf_of(folder, books):
    """A shelf of Markdown books, given by file name, which is also their order on the shelf."""
    sources = folder / "markdown"
    sources.mkdir()
    for name, text in books.items():
        (sources / f"{name}.md").write_text(text, encoding="utf-8")
    with open_shelf(build_library(folder, {}, sources)) as shelf:
        yield shelf


class SinglePassage:
    """Stands in for the stored passages of a book that is one short text."""

    asides = ()

    def __init__(self, text, language):
        self.text = text
        self.passages = [{"language": language}]
