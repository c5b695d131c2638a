import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.text.markup import escape, escape_line_start, plain
from datasette_bookshelf.web.pages.typeset import typeset
from support.site import MARKUP


def blocks_of(markdown, *ranges):
    return typeset(markdown, 1, ranges, "/note/{}".format, {1: "/figure/1"}.get)


def tree(blocks):
    return lxml.html.fragment_fromstring("".join(str(block.html) for block in blocks), "div")


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("a *b* **c** \\*d", "<p>a <em>b</em> <strong>c</strong> *d</p>"),
        ("*a***b**", "<p><em>a</em><strong>b</strong></p>"),
        ("`*<b>*`", "<p><code>*&lt;b&gt;*</code></p>"),
        ("## Two", "<h2>Two</h2>"),
        ("1\\. Not a list", "<p>1. Not a list</p>"),
        ("> > Deep", "<blockquote><p>Deep</p></blockquote>"),
        ("```\n# a [p. 3]\n```", '<pre dir="ltr"><code># a [p. 3]</code></pre>'),
        ("---", "<hr>"),
    ],
)
def test_markup(markdown, html):
    assert [block.html for block in blocks_of(markdown)] == [html]


def test_emphasis_runs_over_lines_but_not_blocks():
    page = tree(blocks_of("*one  \ntwo*\n\n*cut short\n\nplain"))
    assert [each.text.strip() for each in page.iter("em")] == ["one", "two"]


def test_tables_keep_bars_in_cells_and_empty_cells():
    page = tree(blocks_of("| a | b |\n| --- | --- |\n| x \\| y | `p|q` |\n|  | z |"))
    rows = [[cell.text_content().strip() for cell in row] for row in page.iter("tr")]
    assert rows == [["a", "b"], ["x | y", "p|q"], ["", "z"]]


def test_lists_keep_their_own_numbers():
    items = tree(blocks_of("7. seven  \n   more\n   - inner")).iter("li")
    found = [(li.get("class"), li.get("data-bullet"), li.text_content().split()) for li in items]
    assert found == [("depth-0", "7.", ["seven", "more"]), ("depth-1", "•", ["inner"])]


def test_a_call_leads_to_its_note_here_or_elsewhere():
    page = tree(blocks_of("a[^1] b[^2]\n\n[^1]: The note."))
    assert page.xpath("//a/@href") == ["#note-1", "/note/2", "#call-1"]


def test_only_the_last_of_several_page_turns_is_printed():
    assert tree(blocks_of("a [p. 3] [p. 4] b [p. ?] c")).xpath("//@data-page") == ["4", ""]


def test_a_speaker_is_set_apart_from_the_speech():
    blocks = blocks_of("Ida\n\nYes.\n\n**Pell.** No.", (0, 3, "speaker"), (13, 18, "speaker"))
    assert [block.kind for block in blocks] == ["cue", "prose", "speech"]
    assert [each.text_content() for each in tree(blocks).find_class("speaker")] == ["Ida", "Pell."]


def test_the_number_of_a_verse_is_not_among_the_words():
    page = tree(blocks_of("[§ 5:5] The tide turns. [§ 5:6] It ebbs."))
    assert page.xpath("//@data-unit") == ["5:5", "5:6"]
    assert page.text_content() == "The tide turns. It ebbs."


def test_a_figure_shows_its_picture_if_it_has_one():
    page = tree(blocks_of("![The *weir*](figure:1)\n\n![The lock](figure:2)"))
    assert page.xpath("//img/@src") == ["/figure/1"]
    assert [each.text_content() for each in page.iter("figcaption")] == ["The weir", "The lock"]


@given(st.text(alphabet="ab <>&\"'*_`[]()|\\#-1.:^p!/", min_size=1) | st.just(MARKUP))
def test_a_books_text_stays_text(text):
    text = " ".join(f"{text} end".split())
    page = tree(blocks_of(escape_line_start(escape(text))))
    assert [element.tag for element in page.iterdescendants()] == ["p"]
    assert page.text_content() == text


SAMPLE = (
    "# One *two*\n\n[p. 4] three **four** five[^1] six [p. 5] seven `eight`\n\n"
    "> nine  \n> ten\n\n- eleven\n- twelve\n\n[^1]: thirteen"
)


@given(st.integers(0, len(SAMPLE)), st.integers(0, len(SAMPLE)))
def test_exactly_the_marked_characters_are_highlighted(one, other):
    first, stop = sorted((one, other))
    page = tree(blocks_of(SAMPLE, (first, stop, "highlight")))
    marked = "".join(mark.text for mark in page.iter("mark"))
    assert "".join(marked.split()) == "".join(plain(SAMPLE, first, stop).split())
