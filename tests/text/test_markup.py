from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bookshelf_build.text.isbn import isbn13
from bookshelf_build.text.markup import escape, escape_line_start, page_at, plain

LINES = st.text("ab1. )*_`[]^p<>&;#-+=|~\\!(", min_size=1).map(str.strip).filter(bool)


@given(LINES)
def test_escaped_text_stays_text(line):
    stored = escape_line_start(escape(line))
    opening, inline, _ = MarkdownIt().parse(stored)
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", line)]
    assert plain(stored) == line


def test_plain_drops_markup_but_not_code():
    stored = "## A *b*\n\n> c[^1] [p. 2] d `x*y`\n\n```\nrm *.txt\n```"
    assert plain(stored) == "A b\n\nc d x*y\n\nrm *.txt"
    assert plain(stored, stored.index("rm"), stored.index("txt")) == "rm *."


def test_page_at():
    text = "one [p. 2] two [p. ?] plate"
    pages = [page_at(text, text.index(word), "1") for word in ("one", "two", "plate")]
    assert pages == ["1", "2", None]


def test_isbn_forms_agree():
    assert isbn13("0-306-40615-2") == isbn13("urn:isbn:978-0-306-40615-7") == "9780306406157"
    assert isbn13("0-306-40615-3") is None
