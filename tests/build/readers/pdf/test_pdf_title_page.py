"""The title, the authors and an article's journal, from the first page."""

import pytest

from support.pdfs import HEAD, Pdf, page_text, wrap

TITLE = "Tolls and tides on the lower river"


def article(folder, stated="", author="", head=""):
    book = Pdf()
    book.canvas.setTitle(stated)
    book.canvas.setAuthor(author)
    book.line(head, y=HEAD, size=8)
    book.line("DOI 10.1234/ferry.2014.7", y=HEAD + 10, size=8)
    book.line("Research Article", y=75, size=20)
    book.line("Tolls and tides on the", y=100, size=18)
    book.line("lower river", y=120, size=18)
    x = book.raised("1", book.line("Ada Marsh", y=145, size=11), 145)
    book.line(", Tom van der Weir and Li Na", x, 145, size=11)
    book.line("Department of Boats, Eastport", y=160, size=8)
    book.lines(wrap(page_text(0)), y=200)
    return book.read(folder)


@pytest.mark.parametrize(
    "stated", ["", "6489122611071476 1..10", "Microsoft Word - v3", "Layout 1"]
)
def test_the_page_replaces_junk(tmp_path, stated):
    document = article(tmp_path, stated, "Evan Typist")
    metadata = document.metadata
    assert (metadata.title, metadata.guessed) == (TITLE, ["title", "authors"])
    assert metadata.authors == ["Ada Marsh", "Tom van der Weir", "Li Na"]
    assert "largest type on sheet 1" in document.explanations["title"]


def test_what_the_file_states_and_prints_is_kept(tmp_path):
    metadata = article(tmp_path, "Tolls and Tides", "A. Marsh").metadata
    assert (metadata.title, metadata.authors) == ("Tolls and Tides", ["A. Marsh"])
    assert metadata.guessed == []


@pytest.mark.parametrize(
    ("head", "details"),
    [
        ("Marsh et al. River Studies 2014, 14:1", {"page": "1"}),
        ("River Studies (2014) 14, 305–313", {"page": "305–313"}),
        ("River Studies 14 (2014) 305–313", {"page": "305–313"}),
        ("River Studies 14(2), 305–313, 2014", {"issue": "2", "page": "305–313"}),
        ("River Studies, Vol. 14, No. 2, June 2014", {"issue": "2"}),
    ],
)
def test_an_article_names_its_journal(tmp_path, head, details):
    metadata = article(tmp_path, head=head).metadata
    assert metadata.bibliographic == {"container-title": "River Studies", "volume": "14", **details}
    assert (metadata.published, metadata.identifiers) == ("2014", {"doi": "10.1234/ferry.2014.7"})


@pytest.mark.parametrize("heading", ["Chapter 1", "Introduction"])
def test_a_first_heading_is_no_title(tmp_path, heading):
    book = Pdf()
    book.canvas.setTitle("")
    book.line(heading, y=50, size=18)
    book.lines(wrap(page_text(0)))
    assert book.read(tmp_path).metadata.title is None
