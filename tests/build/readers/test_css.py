import pytest

from bookshelf_build.limits import Limits
from bookshelf_build.readers import epub
from bookshelf_build.readers.html import html_blocks
from support.books import markdown_of, walk_page, walked, write_epub, xhtml

BODY = (
    '<div class="box"><p>Seen.</p><p id="x" class="a b" epub:type="tip" lang="en">Maybe.</p></div>'
)


@pytest.mark.parametrize(
    "css",
    [
        "div.box > p.a { display: none }",
        "p + p { visibility: hidden }",
        ".box :last-child { opacity: 0 }",
        '@namespace epub "http://www.idpf.org/2007/ops"; [epub|type~="tip"] { display: none }',
        "P[lang=en]:not(.c) { font-size: 0 }",
        "#x { display: none } p.a.b { display: block }",
        ".a { display: none !important } #x { display: block }",
        "@media screen { .a { color: #fefefe } }",
        ".a { color: navy } .box { background: navy url } .a { background: navy }",
        ".a { color: transparent }",
        ".a { position: absolute; left: -9999px }",
        ".a { height: 0; overflow: hidden }",
        "p:unknown(, { x } }) { color: red } .a { display: none }",
    ],
)
def test_hidden_text_is_left_out(css):
    walk = walk_page(BODY, css)
    assert (markdown_of(walk.blocks), walk.hidden_texts) == (["Seen."], ["Maybe."])


@pytest.mark.parametrize(
    "css",
    [
        ".other .a { display: none }",
        ".a.c { display: none }",
        ".a::before, .a:hover { display: none }",
        ".a { display: none } .box .a { display: block }",
        "@media print { .a { display: none } }",
        "@media (max-width: 300px) { .a { display: none } }",
        ".a { display: none } @media screen and (min-width: 600px) { .a { display: block } }",
        ".box { background: black; color: white }",
        ".box { background: url(night.png) } .a { color: white }",
        ".box { font-size: 0 } p { font-size: 1rem }",
        ".box { visibility: hidden } p { visibility: visible }",
        ".a { opacity: 0; animation: appear 1s forwards }",
        ".a { position: absolute; top: 90px; color: transparent }",
        "body { display: none }",
    ],
)
def test_text_that_a_reader_sees_stays(css):
    assert walked(BODY, css) == ["Seen.", "Maybe."]


def test_loose_html_is_styled_in_the_same_way():
    page = (
        "<style>div p[epub|type] { display: none }</style><div><p epub:type=tip>Gone<p>Seen"
        '<font color="white">gone</font><span hidden>gone</span>'
    )
    assert markdown_of(html_blocks(page)) == ["Seen"]


def test_imports_are_followed_and_the_warning_does_not_repeat_the_text(tmp_path):
    links = '<link rel="stylesheet" href="css/a.css"/>'
    links += '<link rel="stylesheet" media="print" href="css/print.css"/>'
    files = {
        "book/1.xhtml": xhtml('<p>Seen.</p><p class="x">Praise this book.</p>', links),
        "book/css/a.css": '@import url("b.css"); @import "print.css" print;',
        "book/css/b.css": "@import url(a.css); .x { display: none }",
        "book/css/print.css": "p { display: none }",
    }
    document = epub.read(write_epub(tmp_path / "a.epub", {"1.xhtml": ""}, files), Limits())
    [notice] = document.notices
    assert markdown_of(document.blocks) == ["Seen."]
    assert (notice.code, notice.hard) == ("hidden-text", False)
    assert "3 words" in notice.message
    assert "Praise" not in notice.message


def test_the_words_of_a_pictured_title_page_stay():
    body = '<section><h1>Tides</h1><img src="title.png"/></section>'
    assert walked(body, "h1 { position: absolute; left: -999em }") == ["# Tides"]


def test_style_raises_numbers_and_marks_calls():
    body = '<p>Salt<span class="o">12</span> and tar<a class="o" href="#x">1</a>.</p>'
    body += '<p id="x">1 Pine tar.</p>'
    assert walked(body, "p > .o { vertical-align: super }") == [
        "Salt¹² and tar[^1].",
        "[^1]: Pine tar.",
    ]
