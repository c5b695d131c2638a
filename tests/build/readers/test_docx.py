import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import docx
from bookshelf_build.stages.convert import convert
from support.books import markdown_of
from support.office import paragraph, run, write_docx, write_zip


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.docx"


def blocks(path, *body, **parts):
    return docx.read(write_docx(path, "".join(body), **parts), Limits()).blocks


def texts(path, *body, **parts):
    return markdown_of(blocks(path, *body, **parts))


def style(style_id, name, rest=""):
    kind = "character" if "rPr" in rest else "paragraph"
    return (
        f'<w:style w:type="{kind}" w:styleId="{style_id}"><w:name w:val="{name}"/>{rest}</w:style>'
    )


def test_tracked_changes_are_accepted(path):
    changed = paragraph(
        run("We "),
        "<w:del><w:r><w:delText>sank</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('at dawn ' * 40)}</w:moveFrom>",
        f"<w:ins>{run('sailed')}</w:ins><w:moveTo>{run(' at dawn.')}</w:moveTo>",
    )
    assert texts(path, changed) == ["We sailed at dawn."]
    assert convert(path, Limits()).quality.status == "ok"


def test_hidden_text_is_left_out(path):
    styles = style("Aside", "Aside", "<w:rPr><w:vanish/></w:rPr>")
    styled = '<w:rStyle w:val="Aside"/>'
    body = paragraph(
        run("One "),
        run("secret ", "<w:vanish/>"),
        run("secret ", styled),
        run("two.", f'{styled}<w:vanish w:val="0"/>'),
    )
    assert texts(path, body, styles=styles) == ["One two."]


def test_headings_in_any_language_or_derived_style(path):
    styles = (
        style("berschrift1", "heading 1")
        + style("Kapitel", "Kapitel", '<w:basedOn w:val="berschrift1"/>')
        + style("a3", "Заголовок", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>')
        + style("Loop", "Loop", '<w:basedOn w:val="Loop"/>')
    )
    body = [paragraph(run("Text"), style=name) for name in ("berschrift1", "Kapitel", "a3", "Loop")]
    assert [block.level for block in blocks(path, *body, styles=styles)] == [1, 1, 2, 0]


def test_headings_show_their_automatic_numbers(path):
    numbering = (
        '<w:abstractNum w:abstractNumId="5">'
        '<w:lvl w:ilvl="0"><w:numFmt w:val="upperRoman"/><w:lvlText w:val="Chapter %1"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="5"/></w:num>'
    )
    numbered = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    styles = style("A", "heading 1", numbered.format(0)) + style(
        "B", "heading 2", numbered.format(1)
    )
    body = [paragraph(style="A"), paragraph(run("Salt"), style="B")] * 2
    assert texts(path, *body, styles=styles, numbering=numbering) == [
        "# Chapter I",
        "## I.1 Salt",
        "# Chapter II",
        "## II.1 Salt",
    ]


def test_notes_stay_out_of_the_sentence(path):
    call = '<w:r><w:{}Reference w:id="{}"/></w:r>'.format
    body = paragraph(run("Salt"), call("footnote", 2), call("footnote", 9), run(" keeps."))
    body += paragraph(run("Fish"), call("endnote", 2))
    note = '<w:{0} w:id="2">{1}</w:{0}>'.format
    footnotes = note("footnote", paragraph(run("Sea salt.")) + paragraph(run("Coarse.")))
    endnotes = note("endnote", paragraph(run("Cod.")))
    assert texts(path, body, footnotes=footnotes, endnotes=endnotes) == [
        "Salt[^1] keeps.",
        "Fish[^2]",
        "[^1]: Sea salt.\nCoarse.",
        "[^2]: Cod.",
    ]


def test_text_that_mammoth_would_skip(path):
    ruby = f"<w:ruby><w:rt>{run('しお')}</w:rt><w:rubyBase>{run('塩')}</w:rubyBase></w:ruby>"
    body = paragraph(
        f'<w:fldSimple w:instr="REF a">{run("Table 1 ")}</w:fldSimple><w:r>{ruby}</w:r>',
        '<w:r><w:br w:type="page"/></w:r><m:oMath><m:r><m:t>x=2</m:t></m:r></m:oMath>',
        f'<w:hyperlink r:id="missing">{run(" here")}</w:hyperlink>',
    )
    assert texts(path, body) == ["Table 1 塩 x=2 here"]


def test_styles_give_title_quotation_and_emphasis(path):
    styles = style("T", "Title") + style("Q", "Quote") + style("C", "toc 1")
    styles += style("E", "Emphasis", "<w:rPr><w:i/></w:rPr>")
    body = paragraph(run("Tides"), style="T") + paragraph(run("Ebb 7"), style="C")
    body += paragraph(run("Go", '<w:rStyle w:val="E"/>'), style="Q")
    document = docx.read(write_docx(path, body, styles=styles), Limits())
    assert document.metadata.title == "Tides"
    assert markdown_of(document.blocks) == ["Tides", "> *Go*"]


def test_an_embedded_document_is_not_lost_in_silence(path):
    write_docx(path, paragraph(run("Before.")) + '<w:altChunk r:id="a"/>')
    assert convert(path, Limits()).quality.notices[0].code == "embedded-document"


def test_a_part_that_stops_short_is_refused(path):
    with pytest.raises(Refusal, match="damaged"):
        texts(path, paragraph(run("One.")), "<w:p><w:r><w:t>Tw")


def test_no_other_file_is_read(path):
    secret = path.with_name("secret.txt")
    secret.write_text("swordfish")
    with_entity = (
        f'<!DOCTYPE d [<!ENTITY s SYSTEM "{secret.as_uri()}">]>'
        '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
        f"<w:body>{paragraph(run('Open &s;'))}</w:body></w:document>"
    )
    document = docx.read(write_zip(path, {"word/document.xml": with_entity}), Limits())
    assert "Open" in document.blocks[0].text
    assert "swordfish" not in repr(document)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 and so on", "old Word"),
        (b"PK\x03\x04 and no more", "truncated"),
        (b"PK\x05\x06" + bytes(18), "not a Word document"),
    ],
)
def test_refusals(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        docx.read(path, Limits())


def test_a_fraction_stays_a_fraction(path):
    half = "<m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f>"
    assert texts(path, paragraph(run("Row 3"), f"<m:oMath>{half}</m:oMath>")) == ["Row 3 1/2"]


def test_a_dropped_capital_joins_its_word(path):
    initial = f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("W")}</w:p>'
    assert texts(path, initial, paragraph(run("inter came."))) == ["Winter came."]


def test_large_type_makes_headings_where_no_style_does(path):
    text = paragraph(run("The tide went out and stayed out."))
    ebb, flood = (paragraph(run(name, '<w:sz w:val="36"/>')) for name in ("Ebb", "Flood"))
    kinds = [block.kind for block in blocks(path, ebb, text, flood, text)]
    assert kinds == ["heading", "paragraph"] * 2


def test_paragraph_styles_and_indents_are_classes(path):
    indented = "<w:p><w:pPr><w:ind {}/></w:pPr>" + run("Text") + "</w:p>"
    body = [
        paragraph(run("Text"), style="E"),
        indented.format('w:left="720"'),
        indented.format('w:left="720" w:hanging="720"'),
    ]
    found = blocks(path, *body, styles=style("E", "Long Extract"))
    assert [(block.classes, block.quote_depth) for block in found] == [
        ({"long-extract"}, 1),
        ({"indented"}, 0),
        (set(), 0),
    ]


def test_white_and_tiny_text_is_left_out_with_a_warning(path):
    white = '<w:color w:val="FFFFFF"/>'
    body = paragraph(
        run("One "),
        run("secret ", white),
        run("secret ", '<w:sz w:val="2"/>'),
        run("two.", f'{white}<w:shd w:fill="000080"/>'),
    )
    document = docx.read(write_docx(path, body), Limits())
    assert markdown_of(document.blocks) == ["One two."]
    assert [notice.code for notice in document.notices] == ["hidden-text"]


def test_list_items_have_the_numbers_that_word_shows(path):
    level = '<w:lvl w:ilvl="{}"><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = (
        f'<w:abstractNum w:abstractNumId="5">{level(0, "decimal", "%1.")}'
        f"{level(1, 'lowerLetter', '(%2)')}</w:abstractNum>"
        '<w:num w:numId="1"><w:abstractNumId w:val="5"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="5"/>{restart}</w:num>'
    )
    place = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr></w:pPr>'.format
    body = [paragraph(place(*at), run("Row")) for at in ((0, 1), (1, 1), (0, 1), (0, 2))]
    assert texts(path, *body, numbering=numbering) == ["1. Row", "(a) Row", "2. Row\n7. Row"]


def test_letters_in_the_symbol_font_are_greek(path):
    dose = paragraph(run("5 "), run("m", '<w:rFonts w:ascii="Symbol"/>'), run("g"))
    assert texts(path, dose) == ["5 μg"]
