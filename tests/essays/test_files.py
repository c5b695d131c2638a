import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from support.cited import outcomes
from support.office import paragraph, run, write_docx, write_odt, write_zip

SPLICE = "Every splice is a promise made to a stranger"
FALSE = "Every splice is a threat made to a stranger"
SLIPWAY = "Here lies the slipway to pedantry"
BIB = """@book{knots, author = {Whitlock, Alma North}, year = 1911,
  title = {An Introduction to {Knots}}}
@book{sails, author = "Harold Bl{\\"o}m", title = "Sails"}"""


@pytest.fixture
def checked(check):
    return lambda *arguments: json.loads(check("--json", *arguments).stdout)


def placed(result):
    return [(each["place"], each["problem"]) for each in result["results"]]


def row(*cells):
    return f"<w:tr>{''.join(f'<w:tc>{paragraph(run(cell))}</w:tc>' for cell in cells)}</w:tr>"


def test_word_with_notes_tables_styles_and_tracked_changes(checked, tmp_path):
    call = '<w:r><w:footnoteReference w:id="7"/></w:r>'
    changed = (
        run("She says “Every splice is a ")
        + "<w:del><w:r><w:delText>threat</w:delText></w:r></w:del>"
        + f"<w:ins>{run('promise')}</w:ins>{run(' made to a stranger”.')}"
    )
    indented = f'<w:p><w:pPr><w:ind w:left="720"/></w:pPr>{run(FALSE)}</w:p>'
    body = (
        paragraph(changed, call)
        + paragraph(run(FALSE), style="Ext")
        + paragraph(run("As she says,"))
        + indented
        + f"<w:tbl>{row('Who', 'What')}{row('She', f'“{FALSE}”')}</w:tbl>"
    )
    note = run("Whitlock, ") + run("Knots", "<w:i/>") + run(f", ch. 2. She adds “{FALSE}”.")
    file = write_docx(
        tmp_path / "essay.docx",
        body,
        footnotes=f'<w:footnote w:id="7">{paragraph(note)}</w:footnote>',
        styles='<w:style w:type="paragraph" w:styleId="Ext"><w:name w:val="Extract"/></w:style>',
    )
    assert placed(checked(file)) == [
        ("paragraph 1", "citation"),
        ("footnote 1", "wording"),
        ("paragraph 2", "wording"),
        ("paragraph 4", "wording"),
        ("table 1", "wording"),
    ]


def test_html_odt_and_rtf(checked, tmp_path):
    (tmp_path / "essay.html").write_text(
        f"<p>So <q>{FALSE}</q>.</p><blockquote><p>{SLIPWAY}.</p><footer>— Whitlock, "
        f"<cite>Knots</cite>, ch. 1</footer></blockquote><p>She writes:</p><pre>{FALSE}</pre>"
        '<pre>print("one two three")</pre>',
        encoding="utf-8",
    )
    assert outcomes(checked(tmp_path / "essay.html")) == "wording right wording"
    odt = write_odt(tmp_path / "essay.odt", f"<text:p>“{SLIPWAY}” (Mildmay 1.3)</text:p>")
    assert outcomes(checked(odt)) == "citation"
    (tmp_path / "essay.rtf").write_text(rf'{{\rtf1 She writes, "{FALSE}".\par}}', encoding="ascii")
    assert outcomes(checked(tmp_path / "essay.rtf")) == "wording"


def test_a_citation_in_a_caption_or_another_cell(checked, tmp_path):
    (tmp_path / "essay.html").write_text(
        f"<figure><blockquote>{SLIPWAY}.</blockquote><figcaption>Jonas Mildmay</figcaption>"
        f"</figure><table><tr><td>Knots, ch. 2</td><td>“{SLIPWAY}”</td></tr>"
        f"<tr><td>“{SPLICE}”</td><td>Whitlock</td></tr></table>"
        f"<p>As she has it, <em>{FALSE}</em>.</p>",
        encoding="utf-8",
    )
    assert outcomes(checked(tmp_path / "essay.html")) == "citation citation right wording"
    (tmp_path / "essay.tex").write_text(
        rf"\begin{{tabular}}{{ll}} ``{SLIPWAY}'' & Mildmay \\ ``{SPLICE}'' & Whitlock "
        r"\end{tabular}"
    )
    assert outcomes(checked(tmp_path / "essay.tex")) == "citation right"


def test_block_quotations_side_by_side_are_not_one(checked, tmp_path):
    quotes = [f"{SLIPWAY}.", "You sink my heart.<br><cite>Whitlock</cite>", f"{SPLICE}."]
    html = "".join(f"<blockquote>{quote}</blockquote>" for quote in quotes)
    (tmp_path / "essay.html").write_text(html, encoding="utf-8")
    assert outcomes(checked(tmp_path / "essay.html")) == "unchecked citation unchecked"


def test_a_pdf_gives_pages_and_paragraphs(checked, tmp_path):
    canvas = Canvas(str(tmp_path / "essay.pdf"))
    lines = ["This page quotes nobody.", f'She says that "{FALSE}".', "Nor does the last."]
    for line in lines:
        canvas.drawString(72, 600, line)
        canvas.showPage()
    canvas.save()
    assert placed(checked(tmp_path / "essay.pdf")) == [("page 2, paragraph 1", "wording")]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (f"\\begin{{quote}}\n{FALSE}. \\cite{{knots}}\n\\end{{quote}}", "wording"),
        (f"\\enquote{{{SLIPWAY}}} \\parencite[3]{{knots}}", "right"),
        (f"``{SLIPWAY}''~\\cite[see][p.~30]{{knots}}", "citation"),
        (f"\\textcite[30]{{knots}} says `{SLIPWAY}'.", "citation"),
        (f"\\blockcquote[ch.~2]{{knots}}{{{SLIPWAY}}}", "citation"),
        (f"\\epigraph{{{SLIPWAY}}}{{Jonas Mildmay}}", "citation"),
        (f"``{SLIPWAY}''\\footnote{{Whitlock, \\emph{{Knots}}, 3. ``{FALSE}''}}", "right wording"),
        ("``Penguins adore a waltz'' \\cite{sails}", "not_in_library"),
        (
            "\\begin{verse}\nBetter to row in fog than sit in port,\\\\\n"
            "And bail the \\emph{bitter} sea \\ldots{} (Mildmay 1.63--64)\n\\end{verse}",
            "right",
        ),
        (rf"\glqq {FALSE}\grqq{{}}, \og {FALSE}\fg{{}}, <<{FALSE}>>", "wording wording wording"),
        (rf"\hyphenquote{{french}}{{{FALSE}}}", "wording"),
        (rf"\foreignblockcquote{{french}}[30]{{knots}}{{{SLIPWAY}}}", "citation"),
        (
            rf"\begin{{foreigndisplayquote}}{{french}}[Mildmay]{SLIPWAY}\end{{foreigndisplayquote}}",
            "citation",
        ),
        (rf"\begin{{description}}\item[``{FALSE}''] So.\end{{description}}", "wording"),
        (f"% ``{FALSE}''\nSo $x'' = 0$.", ""),
        (
            f"``{SLIPWAY}'' \\cite[p.~30]{{w}}\n\\begin{{thebibliography}}{{9}}\n\\bibitem{{w}} "
            "A.~N. Whitlock, \\emph{An Introduction to Knots}, 1911.\n\\end{thebibliography}",
            "citation",
        ),
    ],
)
def test_latex(checked, tmp_path, latex, expected):
    (tmp_path / "works.bib").write_text(BIB)
    source = f"\\addbibresource{{works.bib}}\n\\begin{{document}}\n{latex}\n\\end{{document}}"
    (tmp_path / "essay.tex").write_text(source)
    assert outcomes(checked(tmp_path / "essay.tex")) == expected


def test_latex_includes_only_files_beside_it(checked, tmp_path):
    (folder := tmp_path / "paper").mkdir()
    (tmp_path / "private.tex").write_text("``A private remark of mine''")
    (folder / "one.tex").write_text(f"\\input{{one}}\n``{SPLICE}''")
    (folder / "main.tex").write_text("\\input{one}\\input{../private}")
    result = checked(folder / "main.tex")
    assert placed(result) == [("one.tex, line 2", None)]
    assert result["summary"]["problems"] == 1 and "../private" in result["summary"]["unread"][0]


def test_latex_imports_a_file_from_a_folder(checked, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/one.tex").write_text(f"``{FALSE}''")
    (tmp_path / "main.tex").write_text(r"\import{parts/}{one}")
    assert placed(checked(tmp_path / "main.tex")) == [("one.tex, line 1", "wording")]


def test_a_bib_file_explains_pandoc_keys(checked, tmp_path):
    (tmp_path / "works.bib").write_text(BIB)
    text = f"“{SLIPWAY}” [@knots, p. 30]."
    (tmp_path / "named.md").write_text(f"---\nbibliography: works.bib\n---\n\n{text}", "utf-8")
    (tmp_path / "bare.md").write_text(text, "utf-8")
    assert outcomes(checked(tmp_path / "named.md")) == "citation"
    assert outcomes(checked(tmp_path / "bare.md", "--bib", tmp_path / "works.bib")) == "citation"
    assert outcomes(checked(tmp_path / "bare.md")) == "unchecked"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.docx", b"PK\x03\x04 and no more", "not a whole zip"),
        ("old.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "not text"),
        ("long.txt", b"word " * 500_000, "2 MB"),
        ("marks.txt", b'"' * 50_000, "40,000 quotation marks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_oversized_file_is_refused(check, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    result = check(tmp_path / name)
    assert result.exit_code == 1 and cause in result.stderr


def test_a_small_archive_of_huge_markup_is_refused(check, tmp_path):
    file = write_zip(tmp_path / "huge.docx", {"word/document.xml": bytes(41 * 2**20)})
    assert "past the limit of 40 MB" in check(file).stderr


def test_verbatim_fails_on_small_differences(check):
    essay = "“Every splice is a Promise made to a stranger; and it must be kept”"
    assert check("-", input=essay).exit_code == 0
    assert check("--verbatim", "-", input=essay).exit_code == 1
