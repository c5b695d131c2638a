import csv
import zipfile

import docx
import lxml.html
import pytest
from docx.oxml.ns import qn
from lxml import etree

from datasette_bookshelf.quotes.search import Search
from support.office import paragraph, run, write_docx

SLIPWAY = "Here lies the slipway to pedantry"
FALSE = "Every splice is a threat made to a stranger"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def _links(kind, target):
    link = f'<Relationship Id="r1" Type="{_OFFICE}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{link}</Relationships>'


@pytest.fixture
def manuscript(tmp_path):
    def call(number):
        return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'

    body = paragraph(
        run(f"First “{SLIPWAY}” (Whitlock, ch. 1)."),
        call(1),
        run(f" Again “{SLIPWAY}” (Whitlock, ch. 2). Then “Every splice is a "),
        run("threat", "<w:b/>"),
        run(" made to a stranger”, she says."),
        call(2),
    )
    notes = "".join(
        f'<w:footnote w:id="{number}">{paragraph(run(text))}</w:footnote>'
        for number, text in enumerate(
            ["A remark.", "She adds “Nobody goes to market to sell half a rope”."], 1
        )
    )
    types = (
        f'<Types xmlns="{_PACKAGE}/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{_TYPE}.document.main+xml"/>'
        f'<Override PartName="/word/footnotes.xml" ContentType="{_TYPE}.footnotes+xml"/></Types>'
    )
    files = {
        "[Content_Types].xml": types,
        "_rels/.rels": _links("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": _links("footnotes", "footnotes.xml"),
    }
    return write_docx(tmp_path / "essay.docx", body, files, footnotes=notes)


def commented(path):
    """The text under each comment, with a caret for a note's call, and the comment's own text."""
    document, under, current = docx.Document(path), {}, set()
    for element in document.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            current ^= {int(element.get(qn("w:id")))}
        text = {qn("w:t"): element.text, qn("w:footnoteReference"): "^"}.get(element.tag) or ""
        for number in current:
            under[number] = under.get(number, "") + text
    return [(under[each.comment_id], each.text) for each in document.comments]


def styled_characters(path):
    runs = docx.Document(path).paragraphs[0].runs
    return [(character, each.bold) for each in runs for character in each.text]


def test_a_word_copy_has_a_comment_at_each_problem_and_the_same_text(check, manuscript, tmp_path):
    report = tmp_path / "report.docx"
    assert check(manuscript, "--report", report).exit_code == 1
    (_, summary), *comments = commented(report)
    assert summary.startswith("3 of 4 quotations need attention.")
    assert [words for words, _ in comments] == [SLIPWAY, FALSE, "^"]
    assert "Cited as ch. 2; it is chapter 1." in comments[0][1] and "p. 3" in comments[0][1]
    assert "“threat” stands for “promise”." in comments[1][1]
    assert "In footnote 2" in comments[2][1] and "to buy half a rope" in comments[2][1]
    assert styled_characters(report) == styled_characters(manuscript)
    with zipfile.ZipFile(report) as copy, zipfile.ZipFile(manuscript) as original:
        assert copy.read("word/footnotes.xml") == original.read("word/footnotes.xml")
        body = etree.fromstring(copy.read("word/document.xml"))
    # The right one of two equal quotations has the comment.
    start = body.findall(f".//{qn('w:commentRangeStart')}")[1]
    assert "".join(start.getprevious().itertext()) == " Again “"
    # LibreOffice 7.4 would lose the notes if a comment were referred to between these calls.
    order = [each.tag for each in body.iter(qn("w:footnoteReference"), qn("w:commentReference"))]
    assert order[1:3] == [qn("w:footnoteReference")] * 2


def test_another_format_gets_a_word_copy_of_its_text(check, tmp_path):
    check("-", "--report", tmp_path / "report.docx", input=f"One.\x01\n\nShe says “{FALSE}”.")
    assert commented(tmp_path / "report.docx")[1][0] == FALSE


def test_html_is_self_contained_and_text_stays_text(check, tmp_path):
    markup = "<script>alert(1)</script> <img src=x>"
    report = tmp_path / "report.html"
    check("-", "--report", report, "--bibliography", "mla", input=f"“{FALSE}” “{markup} it is”")
    page = lxml.html.fromstring(report.read_text("utf-8"))
    assert not page.xpath("//script | //img | //link | //a[not(starts-with(@href, '#'))]")
    text = page.body.text_content()
    assert markup in text and "Every splice is a promise" in text
    assert "Whitlock, Alma North. An Introduction to Knots" in text


def test_csv_is_safe_in_a_spreadsheet(check, tmp_path):
    check("-", "--report", tmp_path / "report.csv", input=f"“=SUM(A1:A9) + 2 more”\n“{FALSE}”")
    with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        first, second = csv.DictReader(file)
    assert first["quotation"] == "'=SUM(A1:A9) + 2 more"
    assert (second["place"], second["status"]) == ("line 2", "Misquoted")
    assert "promise" in second["true_wording"] and second["right_citation"].endswith("p. 2")


def test_every_report_gives_the_cautions_of_confirmed_words(check, tmp_path):
    paths = [tmp_path / f"report.{suffix}" for suffix in ("docx", "html", "csv")]
    essay = "“Rust never hurries and is never late” (Tolmachev 12)."
    result = check("-", *(f"--report={path}" for path in paths), input=essay)
    written = [commented(paths[0])[1][1], *(path.read_text("utf-8") for path in paths[1:])]
    assert all("not by the book’s author" in each for each in [result.stdout, *written])
    assert "citation unchecked" in result.stdout


def test_the_bibliography_lists_each_book_once(check):
    output = check("-", "--bibliography", "bibtex", input=f"“{FALSE}” “{SLIPWAY}”").stdout
    assert output.count("@book{") == 1


def test_a_report_never_overwrites_the_manuscript(check, manuscript, tmp_path):
    before = manuscript.read_bytes()
    assert check(manuscript, "--report", manuscript).exit_code == 2
    assert check(manuscript, "--report", tmp_path / "report.pdf").exit_code == 2
    assert manuscript.read_bytes() == before


def test_a_search_that_was_cut_short_is_not_reported_as_not_found(check, tmp_path, monkeypatch):
    monkeypatch.setattr(Search, "is_finished", lambda *_: False)
    essay = "She says “a stranger is the promise of every market”."
    result = check("-", "--report", tmp_path / "report.csv", input=essay)
    with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["status"], row["problem"]) == ("Neither confirmed nor ruled out", "yes")
    assert result.exit_code == 1


def test_a_misquotation_is_reported_with_its_search_cut_short(check, tmp_path, monkeypatch):
    monkeypatch.setattr(Search, "is_finished", lambda *_: False)
    check("-", "--report", tmp_path / "report.csv", input=f"She says “{FALSE}”.")
    with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["status"] == "Misquoted"
    assert "The search was cut short" in row["cautions"]
