"""Small books for the tests of quotations."""

from hashlib import sha256

from datasette_bookshelf.library.passage_range import Aside
from datasette_bookshelf.quotes.align import Aligner
from datasette_bookshelf.quotes.judge import judge
from datasette_bookshelf.quotes.quotation import readings
from datasette_bookshelf.quotes.source import Source
from datasette_bookshelf.quotes.spelling import Speller
from datasette_bookshelf.quotes.verification import Verifier
from support.shelves import build_library


def verify(shelf, quote, scope=None, limit=3):
    return Verifier(shelf, quote).verify(scope, limit)


def markdown_book(title, text, language="en", author="Maren Tolliver"):
    return f"---\ntitle: {title}\nauthor: {author}\nlang: {language}\n---\n\n{text}\n"


def library_of(folder, books):
    """A library of Markdown books, given by file name, which is also their order on the shelf."""
    sources = folder / "markdown"
    sources.mkdir()
    for place, name in enumerate(sorted(books)):
        (sources / f"{name}.md").write_bytes(_padded(books[name].encode(), place, len(books)))
    return build_library(folder, {}, sources)


def _padded(data, place, places):
    """Books are shelved by their hashes, so add blank lines until this one's is in its place."""
    while int.from_bytes(sha256(data).digest(), "big") * places >> 256 != place:
        data += b"\n"
    return data


class _SinglePassage:
    """Stands in for the stored passages of a book that is one short text."""

    def __init__(self, text, language, asides):
        self.text = text
        self.passages = [{"language": language}]
        self.asides = [
            Aside(text.index(words), text.index(words) + len(words), kind)
            for words, kind in asides.items()
        ]


def verdict_on(text, quote, language="en", asides=None):
    """The best verdict on a quotation against some stored Markdown, with no library around it."""
    source = Source(_SinglePassage(text, language, asides or {}))
    speller = Speller(source.grammar, source.words.__contains__)
    judgements = [
        judge(quotation, view, place, speller)
        for quotation in readings(quote)
        for aligner in [Aligner(quotation, language or "en")]
        for view in [source, *source.views()]
        for place in aligner.placements(view.words)
    ]
    return min(judgements, key=lambda each: each.rank).verdict if judgements else "not_found"
