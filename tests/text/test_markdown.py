import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.document import Block, Mark, Style
from bookshelf_build.editing import collapse_spaces, join_blocks, slice_block, substitute
from bookshelf_build.text.fold import words
from bookshelf_build.text.markdown_reader import read_block
from bookshelf_build.text.markdown_writer import write_block
from bookshelf_build.text.markup import plain
from support.books import markdown_of

CASES = {
    "a *b* **c** \\*": Block("a b c *", styles=(Style(2, 3, "italic"), Style(4, 5, "bold"))),
    "one[^2] [p. 7] two": Block("one two", marks=(Mark(3, "call", "2"), Mark(4, "page", "7"))),
    "[§ 5:5] Blessed": Block("Blessed", marks=(Mark(0, "unit", "5:5"),)),
    "山[p. 3]川": Block("山川", marks=(Mark(1, "page", "3"),)),
    "> one  \n> \\# two": Block("one\n# two", "quote", quote_depth=1),
    "[^3]: one\ntwo": Block("one\ntwo", "note", note=3),
    "| a | b |\n| --- | --- |\n|  | \\| |": Block("a\tb\n\t|", "table"),
    "3. one\n   - two": Block(
        "one\ntwo", "list", marks=(Mark(0, "item", "3"), Mark(4, "item", "", 1))
    ),
    "```\n*a*\n \nb\n```": Block("*a*\n\nb", "code"),
    "![The \\[weir\\]](figure:0)": Block("The [weir]", "figure"),
    "## Two": Block("Two", "heading", level=2),
}


@pytest.mark.parametrize(("markdown", "block"), CASES.items())
def test_a_block_is_written_and_read_back(markdown, block):
    assert write_block(block).markdown == markdown
    assert read_block(markdown).block == block


def test_a_page_that_starts_inside_a_word_is_marked_before_the_next():
    block = Block("the harbour wall", marks=(Mark(7, "page", "9"),))
    assert write_block(block).markdown == "the harbour [p. 9] wall"


def test_a_page_is_marked_once_and_never_inside_a_heading():
    blocks = [
        Block("One", "heading", level=1, page="4"),
        Block("a", page="4"),
        Block("b", page="5"),
    ]
    assert markdown_of(blocks) == ["[p. 4]", "# One", "a", "[p. 5] b"]


@st.composite
def blocks(draw):
    pieces = st.sampled_from([*"ab山 \n*_`[]()|\\#>-1.!<&^§", "[p. 3]", "](figure:1)", "word "])
    text = collapse_spaces(Block("".join(draw(st.lists(pieces, max_size=20))) + " end")).text
    starts = st.sampled_from([word.start() for word in re.finditer(r"(?<!\S)\S", text)])
    marks = st.builds(Mark, starts, st.sampled_from(["page", "unit"]), st.just("7"), st.just(0))
    first, last = sorted(draw(st.integers(0, len(text))) for _ in range(2))
    return Block(
        text,
        styles=(Style(first, last, "italic"),) if first < last else (),
        marks=tuple(sorted(draw(st.lists(marks, max_size=2)))),
    )


@given(blocks())
def test_text_stays_text_and_keeps_its_places(block):
    written = write_block(block)
    read = read_block(written.markdown)
    assert (read.block.text, read.block.marks) == (block.text, block.marks)
    assert plain(written.markdown).split() == block.text.split()
    for each in (written, read):
        assert "".join(each.markdown[each.after(at)] for at in range(len(block.text))) == block.text


@given(blocks(), st.integers(0, 30))
def test_slices_join_into_the_block(block, cut):
    cut = min(cut, len(block.text) - 1)
    halves = [slice_block(block, 0, cut), slice_block(block, cut)]
    joined = join_blocks(halves, "")
    assert (joined.text, joined.marks) == (block.text, block.marks)


def test_an_edit_moves_what_follows_it():
    block = Block("ﬁne old day", styles=(Style(4, 7, "italic"),), marks=(Mark(8, "page", "2"),))
    edited = substitute(block, re.compile("ﬁ"), "fi")
    assert write_block(edited).markdown == "fine *old* [p. 2] day"


def test_markers_are_not_words():
    assert words("[§ 5:5] Blessed\n\n![The weir](figure:7)") == ["blessed", "the", "weir"]
