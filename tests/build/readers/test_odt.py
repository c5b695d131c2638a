import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import odt
from support.books import markdown_of
from support.office import write_odt


def texts(path):
    return markdown_of(odt.read(path, Limits()).blocks)


def test_odt_is_what_a_reader_sees(tmp_path):
    hidden = (
        '<style:style style:name="H" style:family="text">'
        '<style:text-properties text:display="none"/></style:style>'
    )
    text = (
        "<text:tracked-changes><text:changed-region><text:deletion><text:p>Cut.</text:p>"
        "</text:deletion></text:changed-region></text:tracked-changes>"
        '<text:h text:outline-level="1">'
        "Ebb</text:h><text:p>Salt<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Coarse.</text:p></text:note-body></text:note>, "
        '<text:span text:style-name="H">secret </text:span>and fish.</text:p>'
    )
    document = odt.read(write_odt(tmp_path / "book.odt", text, hidden), Limits())
    assert markdown_of(document.blocks) == [
        "# Ebb",
        "Salt[^1], and fish.",
        "[^1]: Coarse.",
    ]


def test_an_odt_with_a_password_is_refused(tmp_path):
    manifest = {"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}
    with pytest.raises(Refusal, match="password"):
        texts(write_odt(tmp_path / "a.odt", "", files=manifest))


def test_white_text_is_left_out_and_a_formula_is_read(tmp_path):
    white = '<style:style style:name="W"><style:text-properties color="#ffffff"/></style:style>'
    text = '<text:p>So<text:span text:style-name="W"> secret</text:span> '
    text += '<frame><object href="./Object 1"/><image href="copy"/></frame>.</text:p>'
    files = {"Object 1/content.xml": "<math><msup><mi>x</mi><mn>2</mn></msup></math>"}
    document = odt.read(write_odt(tmp_path / "a.odt", text, white, files), Limits())
    assert markdown_of(document.blocks) == ["So x^2."]
    assert [notice.code for notice in document.notices] == ["hidden-text"]


def test_a_list_may_go_on_from_the_last(tmp_path):
    style = '<text:list-style style:name="L"><level num-format="1"/></text:list-style>'
    listing = '<text:list text:style-name="L" {}><text:list-item><text:p>Row</text:p>'
    listing += "</text:list-item></text:list>"
    text = "".join(map(listing.format, ("", 'text:continue-numbering="true"', "")))
    assert texts(write_odt(tmp_path / "a.odt", text, style)) == ["1. Row", "2. Row", "1. Row"]


def test_a_field_that_shows_the_title_is_text(tmp_path):
    text = "<text:p>In <text:title>The Weir</text:title> it rains.</text:p>"
    assert texts(write_odt(tmp_path / "a.odt", text)) == ["In The Weir it rains."]
