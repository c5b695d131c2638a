"""Words that a book strikes through are stored, and their block carries a caution."""

import pytest

from bookshelf_build import readers
from bookshelf_build.limits import Limits
from support.books import markdown_of, walk_page
from support.office import paragraph, run, write_docx, write_odt


def assert_second_is_struck(blocks):
    assert markdown_of(blocks) == ["Kept.", "Tax is repealed."]
    assert [block.cautions for block in blocks] == [set(), {"struck-text"}]


@pytest.mark.parametrize(
    "struck",
    [
        "<p>Tax <s>is</s> repealed.</p>",
        "<p>Tax <strike><span>is</span></strike> repealed.</p>",
        '<p>Tax <span style="text-decoration-line: line-through">is</span> repealed.</p>',
        '<div class="cut"><p>Tax is repealed.</p></div>',
    ],
)
def test_in_html(struck):
    css = ".cut p {text-decoration: line-through red}"
    assert_second_is_struck(walk_page(f"<p>Kept.</p>{struck}", css).blocks)


def test_in_a_heading_and_a_table():
    page = "<h1><s>Tax</s></h1><table><tr><td>Due</td><td><s>May</s></td></tr></table>"
    assert [block.cautions for block in walk_page(page).blocks] == [{"struck-text"}] * 2


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "Kept.\n\nTax ~~is~~ repealed."),
        ("a.rtf", r"{\rtf1 Kept.\par Tax \strike is\strike0  repealed.\par}"),
        (
            "a.fb2",
            "<FictionBook><body><p>Kept.</p><p>Tax <strikethrough>is</strikethrough> repealed.</p>"
            "</body></FictionBook>",
        ),
    ],
)
def test_in_formats_that_are_text(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert_second_is_struck(readers.read(tmp_path / name, Limits()).blocks)


@pytest.mark.parametrize("line", ["<w:strike/>", "<w:dstrike/>"])
def test_in_docx(tmp_path, line):
    kept = paragraph(run("Kept.", '<w:strike w:val="0"/>'))
    body = kept + paragraph(run("Tax "), run("is", line), run(" repealed."))
    assert_second_is_struck(readers.read(write_docx(tmp_path / "a.docx", body), Limits()).blocks)


def test_in_odt(tmp_path):
    style = (
        '<style:style style:name="S" style:family="text">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    )
    text = (
        "<text:p>Kept.</text:p>"
        '<text:p>Tax <text:span text:style-name="S">is</text:span> repealed.</text:p>'
    )
    path = write_odt(tmp_path / "a.odt", text, style)
    assert_second_is_struck(readers.read(path, Limits()).blocks)
