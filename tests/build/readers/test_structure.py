"""Asides, numbered units, speakers, tables, formulas and fixed layouts."""

import pytest

from support.books import walk_page, walked

FLOAT = ".f { float: left }"
SENTENCE = "We rowed to the isle."


@pytest.mark.parametrize(
    "body",
    [
        '<p>We rowed<span class="f">At dusk.</span> to the isle.</p>',
        '<p><span class="f">At dusk.</span>We rowed to the isle.</p>',
        "<div>We rowed <aside><p>At dusk.</p></aside> to the isle.</div>",
        '<p>We rowed</p><div class="sidebar"><p>At dusk.</p></div><p>to the isle.</p>',
        '<p>We rowed</p><div class="pull-quote">At dusk.</div><p>to the isle.</p>',
    ],
)
def test_an_aside_follows_the_sentence_that_it_interrupts(body):
    sentence, aside = walk_page(body, FLOAT).blocks
    assert (sentence.text, aside.text) == (SENTENCE, "At dusk.")
    assert "aside" in aside.classes - sentence.classes


@pytest.mark.parametrize(
    "body",
    [
        '<p><span class="f">W</span>e rowed to the isle.</p>',
        '<p><span class="f">We</span> rowed to the isle.</p>',
        '<div class="f">W</div><p>e rowed to the isle.</p>',
    ],
)
def test_a_floated_initial_stays_in_its_sentence(body):
    assert walked(body, FLOAT) == [SENTENCE]


def test_an_inline_footnote_becomes_a_note():
    body = '<p>We rowed<span data-type="footnote">With <i>one</i> oar.</span> to the isle.</p>'
    assert walked(body) == ["We rowed[^1] to the isle.", "[^1]: With *one* oar."]


def test_a_note_keeps_the_line_that_it_names():
    body = '<p id="l">Reeds<a epub:type="noteref" href="#n">*</a></p>'
    body += '<div epub:type="endnote" id="n"><p><a href="#l">Line 20.</a> See Job.</p></div>'
    note = walk_page(body).blocks[-1]
    assert (note.text, "endnote" in note.classes) == ("Line 20. See Job.", True)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            '<p><sup class="versenum">4</sup>We rowed <span class="verse">5 </span>and slept.</p>',
            "[§ 4] We rowed [§ 5] and slept.",
        ),
        ('<p><span class="chapternum">7 </span>We rowed.</p>', "[§ 7:1] We rowed."),
        (
            '<p>Reeds<br/>lean <span class="lnum">5</span><br/>over</p>',
            "Reeds  \n[§ 5] lean  \nover",
        ),
        ('<p>Reeds<br/><span class="f">5</span>lean<br/>over</p>', "Reeds  \n[§ 5] lean  \nover"),
        (
            '<p class="line">Reeds</p><p class="linenum">5</p><p class="line">lean</p>',
            "Reeds  \n[§ 5] lean",
        ),
        ('<p><span class="verse">Reeds lean.</span></p>', "Reeds lean."),
        ('<pre><span class="lineno">1</span>row()</pre>', "```\nrow()\n```"),
        ('<pre class="poem">Reeds\n  lean</pre>', "Reeds  \nlean"),
    ],
)
def test_printed_numbers_are_marks_and_verse_keeps_its_lines(body, expected):
    assert walked(body, FLOAT) == [expected]


def spoken(body):
    """Each block's speaker, and its text under each style of a play."""
    return [
        (block.speaker, *(f"{kind}: {block.text[start:end]}" for start, end, kind in block.styles))
        for block in walk_page(body).blocks
    ]


def test_a_drama_table_names_its_speakers():
    name = '<span epub:type="z3998:persona">Bo</span>'
    enter = f'<span epub:type="z3998:stage-direction">Enter {name}.</span>'
    body = (
        f"<table><tr><td/><td>{enter}</td></tr>"
        '<tr><td epub:type="z3998:persona">Ada<br/>Cy</td><td><p>Row.</p><p>Now.</p></td></tr>'
        "</table><p>Curtain.</p>"
    )
    assert spoken(body) == [
        (None, "direction: Enter Bo."),
        ("Ada, Cy", "speaker: Ada\nCy"),
        ("Ada, Cy",),
        ("Ada, Cy",),
        (None,),
    ]


def test_classes_name_speakers_and_directions():
    body = (
        '<p><span class="charname">Ada</span>. Row.</p>'
        '<p><span class="charname">Bo</span> rows.</p>'
        '<p class="speaker">BO:</p><p>No.</p><p class="stage-direction">Sits.</p><p>Never.</p>'
        "<h2>Scene 2</h2><p>A shore.</p>"
    )
    assert spoken(body) == [
        ("Ada", "speaker: Ada"),
        (None,),
        ("BO", "speaker: BO:"),
        ("BO",),
        (None, "direction: Sits."),
        ("BO",),
        (None,),
        (None,),
    ]


def table(*rows):
    return f"<table>{''.join(f'<tr><td>{a}</td><td>{b}</td></tr>' for a, b in rows)}</table>"


def test_a_dialogue_that_lost_its_types_is_no_table_of_data():
    dialogue = table(("Ada", "Who rows?"), ("Bo", "I do."), ("Ada", "Row."), ("Bo", "Soon."))
    assert [each[0] for each in spoken(dialogue)][1::2] == ["Ada", "Bo", "Ada", "Bo"]
    stores = table(("Salt", "Dry."), ("Tar", "Wet."), ("Salt", "Fine."), ("Tar", "Hot."))
    assert [block.kind for block in walk_page(stores).blocks] == ["table"]


def test_blocks_have_their_own_and_enclosing_classes():
    body = (
        '<section epub:type="introduction"><div epub:type="z3998:poem"><p class="A">Reeds</p></div>'
    )
    first, second = walk_page(f"{body}</section><p>Tar</p>").blocks
    assert (first.classes, second.classes) == ({"introduction", "poem", "a"}, set())


def test_cells_that_span_keep_the_others_in_their_columns():
    body = (
        '<table><tr><th colspan="2">Cargo</th><th>Tons</th></tr>'
        '<tr><td rowspan="2">Dry</td><td>salt</td><td>4</td></tr>'
        "<tr><td>rope</td><td>1</td></tr></table>"
    )
    assert walk_page(body).blocks[0].text == "Cargo\t\tTons\nDry\tsalt\t4\n\trope\t1"


Q = "<math><mi>q</mi></math>"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (f'<span>{Q}</span><span aria-hidden="true">q</span>', "q"),
        (f'<span hidden="">{Q}</span><img class="math-fallback" alt="q"/>', "q"),
        (
            f"<epub:switch><epub:case>{Q}</epub:case><epub:default>p</epub:default></epub:switch>",
            "q",
        ),
        (
            "<math><mfrac><mn>1</mn><mrow><mn>2</mn><mi>a</mi></mrow></mfrac><mi>b</mi></math>",
            "1/(2a) b",
        ),
        (
            "<math><munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mi>x</mi></math>",
            "∑_i^n x",
        ),
        ("<math><mover><mi>x</mi><mo>¯</mo></mover></math>", "x\u0304"),
        ("<math><apply><plus/><ci>a</ci><ci>b</ci></apply></math>", "[formula]"),
        ('<math alttext="a+b"><apply><plus/><ci>a</ci><ci>b</ci></apply></math>', "a+b"),
        ('<img class="equation" src="e.png"/>', "[formula]"),
        ("2<sup><i>n</i></sup> or x<sup>n+1</sup>", "2^n or x^(n+1)"),
    ],
)
def test_a_formula_is_given_once_and_is_readable_or_marked(formula, expected):
    walk = walk_page(f"<p>So {formula} holds.</p>")
    assert ([block.text for block in walk.blocks], walk.hidden_texts) == (
        [f"So {expected} holds."],
        [],
    )


def placed(tag, top, text):
    return f'<{tag} style="position: absolute; top: {top}px">{text}</{tag}>'


@pytest.mark.parametrize(
    "body",
    [
        placed("span", 0, "We ro") + placed("span", 0, "wed") + placed("span", 9, "to the isle."),
        placed("div", 0, "We rowed") + placed("div", 9, "to the isle."),
        '<svg><text><tspan y="1">We rowed</tspan><tspan y="9">to the isle.</tspan></text></svg>',
        '<svg><title>Page</title><text y="1">We rowed</text><text y="9">to the isle.</text></svg>',
    ],
)
def test_placed_words_make_a_sentence(body):
    assert walked(body) == [SENTENCE]


@pytest.mark.parametrize("label", ["2-13", "L 119/19"])
def test_a_page_label_need_not_be_a_plain_number(label):
    body = f'<p>We <span role="doc-pagebreak" aria-label="{label}"/>rowed.</p>'
    assert walked(body) == [f"We [p. {label}] rowed."]


def test_a_floated_column_of_the_page_is_no_aside():
    blocks = walk_page(f'<div class="f">{f"<p>{SENTENCE}</p>" * 300}</div>', FLOAT).blocks
    assert {block.classes for block in blocks} == {frozenset(["f"])}
