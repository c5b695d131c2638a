from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bookshelf_build.readers.html import html_blocks
from bookshelf_build.readers.parsing import parse_html, text_of
from bookshelf_build.text.markup import one_line, plain
from support.books import markdown_of, walked


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>One\n   two&#160;three</p><div>four</div>", ["One two three", "four"]),
        ("<div>before<p>inside</p>after</div>", ["before", "inside", "after"]),
        ("<p><span>W</span><span>inter</span> came</p>", ["Winter came"]),
        (
            '<p><img alt="W"/>inter <img alt="A map"/>came</p>',
            ["Winter came", "![A map](figure:1)"],
        ),
        (
            "<p>a<i> tall </i>ship, <b>full</b><b>y</b> laden</p>",
            ["a *tall* ship, **fully** laden"],
        ),
        ("<p><i>a <em>b</em></i> <i>.</i></p>", ["*a b .*"]),
        ("<p><i>“so”</i>called</p>", ["“so”called"]),
        ("<i><p>one</p><p>two</p></i>", ["*one*", "*two*"]),
        ("<p>reeds<br/>water<br/> <br/>ferry</p>", ["reeds  \nwater", "ferry"]),
        ('<div class="stanza"><div>reeds</div><div>water</div></div>', ["reeds  \nwater"]),
        ("<blockquote><p>one<br/>two</p></blockquote>", ["> one  \n> two"]),
        (
            "<ol start='3'><li>rope<ul><li>oar</li></ul></li><li>net</li></ol>",
            ["3. rope\n   - oar\n4. net"],
        ),
        ("<pre>a\n\n  b ```</pre>", ["````\na\n \n  b ```\n````"]),
        ("<p>run<code> a*b </code>now</p>", ["run `a*b` now"]),
        ("<ol type='a'><li><i>rope</i></li><li>net</li></ol>", ["- a. *rope*\n- b. net"]),
        ("<ol start='4' style='list-style-type: upper-roman'><li>oar</li></ol>", ["- IV. oar"]),
        ("<ol><li style='list-style: none'>(a) oar</li></ol>", ["- (a) oar"]),
        ("<ol reversed=''><li>rope</li><li>net</li></ol>", ["2. rope\n1. net"]),
        ("<p>10<sup>–6</sup> or 10<sup>2.5</sup></p>", ["10⁻⁶ or 10^2.5"]),
        ("<p>in 1990<sup>12,14–16</sup></p>", ["in 1990¹²,¹⁴⁻¹⁶"]),
        ("<p>1<sup>1</sup>/<sub>2</sub>, 10<sub>2</sub>, H<sub>2</sub>O</p>", ["1¹/₂, 10₂, H2O"]),
        ("<p>10<sup>2</sup> on the 3<sup>rd</sup></p>", ["10² on the 3rd"]),
        ("<p><ruby>灯台<rp>(</rp><rt>とうだい</rt></ruby>の\n下。</p>", ["灯台の下。"]),
        ("<p>we <del>sank</del><ins>sailed</ins></p>", ["we sailed"]),
        ("<p><q>Go</q> <q>“on”</q></p>", ["“Go” “on”"]),
        ("<p><math><msup><mi>x</mi><mn>2</mn></msup></math> grows</p>", ["x^2 grows"]),
        ('<p>salt<span class="sidenote">Trade.</span> sold</p>', ["salt sold", "Trade."]),
        ("<hgroup><h2>IV</h2><p>The <i>Storm</i></p></hgroup>", ["## IV: The Storm"]),
        (
            "<p># 1 &lt;<span>b</span>&gt; [p. 3]</p><p>1. no</p>",
            [r"\# 1 \<b> \[p. 3\]", r"1\. no"],
        ),
    ],
)
def test_markup_becomes_markdown(body, expected):
    assert walked(body) == expected


def test_a_table_keeps_its_caption_and_cells():
    table = (
        "<table><caption>Cargo</caption><tr><th>a|b</th><th>c</th></tr>"
        "<tr><td>d</td><td><p>e</p><p>f</p></td></tr></table>"
    )
    assert walked(table) == ["Cargo", "| a\\|b | c |\n| --- | --- |\n| d | e f |"]


def test_a_table_that_lays_out_prose_is_prose():
    assert walked("<table><tr><td><h1>One</h1><p>two</p></td><td>three</td></tr></table>") == [
        "# One",
        "two",
        "three",
    ]


def test_text_outside_a_tables_cells_is_kept():
    assert "stray" in walked("<table>stray<tr><td>a</td><td>b</td></tr></table>")


def test_styles_make_lines_and_emphasis():
    body = '<p class="poem"><span>one</span><span>two <a class="i">x</a></span></p>'
    assert walked(body, ".poem span {display: block} .i {font-style: italic}") == ["one  \ntwo *x*"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<p>the <span epub:type="pagebreak">9</span>chart</p>', "the [p. 9] chart"),
        (
            '<p>the har<span epub:type="pagebreak" title="ix"/>bour wall</p>',
            "the harbour [p. ix] wall",
        ),
        ('<p>the <span class="pagenum">[Pg 9]</span> chart</p>', "the [p. 9] chart"),
        (
            '<p>the <span epub:type="pagebreak" title="9">old chart</span></p>',
            "the [p. 9] old chart",
        ),
        ('<p>灯台<span role="doc-pagebreak" aria-label="9"/>の下</p>', "灯台[p. 9]の下"),
        ('<p>the <i><span class="pagenum">9</span>old</i> chart</p>', "the [p. 9] *old* chart"),
        ('<p>the <span epub:type="pagebreak" id="p9"/>chart</p>', "the chart"),
    ],
)
def test_page_turns(body, expected):
    assert walked(body) == [expected]


def test_code_cannot_turn_the_page():
    assert "[p. " not in "".join(walked("<pre>see [p. 4]</pre><p><code>[p. 5]</code></p>"))


@pytest.mark.parametrize(
    ("call", "note"),
    [
        (
            '<a epub:type="noteref" href="#x">7</a>',
            '<aside epub:type="footnote" id="x" hidden=""><p>A cask.</p></aside>',
        ),
        ('<sup><a href="#x">7</a></sup>', '<p><a id="x"/>7. A cask.</p>'),
        ('<sup><small><a href="#x">7</a></small></sup>', '<p><a id="x"/>7. A cask.</p>'),
        ('<a href="#x"><span><sup>7</sup></span></a>', '<p><a id="x"/>7. A cask.</p>'),
        (
            ' [<a id="c" href="#fn7">7</a>]',
            '<ol><li id="fn7"><p>A cask. <a href="#c">↩</a></p></li></ol>',
        ),
        (
            '<a id="c"/><a href="#x">[7]</a>',
            '<div class="footnote"><p><a id="x"/><a href="#c">[7]</a> A cask.</p></div>',
        ),
        (
            '<a class="footnote-reference" href="#fn">a</a>',
            '<dl><dt id="fn">[a]</dt><dd>A cask.</dd></dl>',
        ),
    ],
)
def test_a_note_is_paired_with_its_call(call, note):
    label = "7" if "7" in call else "a"
    assert walked(f"<p>The master{call} refused.</p>{note}") == [
        "The master[^1] refused.",
        f"[^1]: ({label}) A cask.",
    ]


def test_a_note_inside_a_sentence_waits_for_the_paragraphs_end():
    note = '<span epub:type="footnote" id="x">Aside.</span>'
    body = f'<p>One<a epub:type="noteref" href="#x">1</a>{note} two.</p>'
    assert walked(body) == ["One[^1] two.", "[^1]: Aside."]


def test_a_link_to_an_equation_is_not_a_note_call():
    assert walked('<p>By <a href="#e">(1)</a>.</p><p id="e">x = y</p>') == ["By (1).", "x = y"]


def test_loose_html_with_unclosed_tags():
    source = "<title/><P>one<p>two<o:p></o:p>" + "<font size=2><p>line" * 400
    assert markdown_of(html_blocks(source)) == ["one", "two", *["line"] * 400]


def test_markup_may_nest_up_to_the_limit():
    assert walked("<i><span>" * 125 + "deep" + "</span></i>" * 125) == ["*deep*"]


PIECES = st.text(st.sampled_from(list("ab1 \n*_`[]<>&#|\\-+=.)!;~“")), max_size=12)
TAGS = st.sampled_from(["span", "i", "b", "a"])


@given(st.lists(st.tuples(TAGS, PIECES, PIECES), max_size=5))
def test_a_reader_sees_the_sources_own_characters(parts):
    body = "".join(f"<{tag}>{escape(inner)}</{tag}>{escape(tail)}" for tag, inner, tail in parts)
    source = one_line("".join(inner + tail for _, inner, tail in parts))
    assert plain("".join(walked(f"<p>{body}</p>"))) == source


@given(PIECES, PIECES, PIECES, TAGS)
def test_markdown_shows_the_sources_own_characters(before, inner, after, tag):
    markdown = "".join(
        walked(f"<p>{escape(before)}<{tag}>{escape(inner)}</{tag}>{escape(after)}</p>")
    )
    shown = text_of(parse_html(MarkdownIt().render(markdown)))
    assert shown == one_line(before + inner + after)


@pytest.mark.parametrize(
    ("mark", "expected"),
    [
        ('<span class="pb">8</span>', "[p. 8] "),
        ('<span class="page">[30]</span>', "[p. 30] "),
        ('<span id="Page_30">30</span>', "[p. 30] "),
        ('<a id="Page_8"></a>', "[p. 8] "),
        ('<span class="pagenum">-8-</span>', "[p. 8] "),
        ('<span class="pagenum">(p. 008)</span>', "[p. 8] "),
        ('<span class="page">30</span>', "30 "),
        ('<span class="newpage">Act 2</span>', "Act 2 "),
        ('<a id="page300"></a>', ""),
    ],
)
def test_page_marks_under_other_names(mark, expected):
    body = f'<p>We <span class="pagenum">7</span> rowed {mark} home.</p>'
    assert walked(body) == [f"We [p. 7] rowed {expected}home."]


def test_a_note_headed_by_its_number():
    call = '<p>Tar<a id="c" href="#f"><sup>1</sup></a> burns.</p>'
    note = '<h5><a id="f" href="#c">(1)</a></h5><p>Pine tar.</p><h2>Rope</h2>'
    assert walked(call + note) == ["Tar[^1] burns.", "[^1]: Pine tar.", "## Rope"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>1<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> oars</p>", "1 1/2 oars"),
        ("<p><math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math></p>", "1 1/2"),
        ('<div><img alt="W"/></div><p>INTER came</p>', "WINTER came"),
        ('<div><img alt="B"/></div><p>The plan</p>', "The plan"),
        ('<p>The word <img alt="ἅλς"/> is salt</p>', "The word ἅλς is salt"),
    ],
)
def test_fractions_and_pictured_letters(body, expected):
    assert walked(body) == [expected]


def test_a_page_that_leaves_out_its_head_and_body_tags():
    assert markdown_of(html_blocks("<title>Tides</title><main><p>Ebb</main>")) == ["Ebb"]
