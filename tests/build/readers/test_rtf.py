import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import rtf
from support.books import markdown_of


def texts(path):
    return markdown_of(rtf.read(path, Limits()).blocks)


def test_rtf_is_what_a_reader_sees(tmp_path):
    path = tmp_path / "book.rtf"
    path.write_bytes(
        rb"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204 Times;}}"
        rb"{\header\pard Running head\par}\pard The man{\chftn}{\footnote\pard{\chftn} A note.\par "
        rb"More.} walked {\deleted away }{\revised home}\v  secretly\v0 .{\*\annotation Why?}\par "
        rb"Caf\'e9 {\f1 \'f1\'ee\'eb\'fc} \u945\'3f\uc0\u946  \u-10174\u-8265  \{it\rquote s\}\par}"
    )
    assert texts(path) == [
        "The man[^1] walked home.",
        "Café соль αβ 𠮷 {it’s}",
        "[^1]: A note.\nMore.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Plain words", "not RTF"),
        (rb"{\rtf1 It stops {\b here}", "truncated"),
        (rb"{\rtf1" + b"{" * 300, "256 levels"),
    ],
    ids=["misnamed", "truncated", "deep"],
)
def test_refusals(tmp_path, content, cause):
    (tmp_path / "a.rtf").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        texts(tmp_path / "a.rtf")


def test_white_text_is_left_out_and_an_equation_is_marked(tmp_path):
    (tmp_path / "a.rtf").write_bytes(
        rb"{\rtf1{\colortbl;\red255\green255\blue255;\red0\green0\blue0;}One {\cf1 secret }"
        rb"{\cf1\highlight2 two} {\mmath{\*\moMath{\mr x}}}\par}"
    )
    document = rtf.read(tmp_path / "a.rtf", Limits())
    assert [block.text for block in document.blocks] == ["One two [formula]"]
    assert [notice.code for notice in document.notices] == ["hidden-text"]


def test_the_symbol_font_and_raised_type_keep_their_meaning(tmp_path):
    path = tmp_path / "book.rtf"
    path.write_bytes(
        rb"{\rtf1{\fonttbl{\f0 Times;}{\f1\fcharset2{\*\panose 05}Symbol;}"
        rb"{\f2\fcharset0 Segoe UI Symbol;}}5 {\f1 m}g in 10{\up6 2} {\f2 ml}{\f1 \u-3999?}\par}"
    )
    assert texts(path) == ["5 μg in 10² mlα"]
