"""Hyphens, spaces, accents, ligatures and right-to-left text."""

import shutil
import subprocess

import pytest

from bookshelf_build.readers.layout.line_joining import LineJoiner
from bookshelf_build.readers.pdf.characters import readable
from bookshelf_build.readers.pdf.symbol_fonts import symbol_of
from support.pdfs import (
    HEIGHT,
    LEFT,
    TOP,
    Pdf,
    markdown,
    printed_by_chromium,
    prose,
    read,
    remap,
    texts,
    wrap,
)

CHROMIUM = shutil.which("chromium")


@pytest.mark.parametrize(
    ("above", "below", "elsewhere", "joined"),
    [
        ("the ferry-", "man", "", "the ferryman"),
        ("배포", "판의", "새 배포판을 배포판이", "배포판의"),
        ("회의가", "열렸다", "모임가 열린 회의가 열리고", "회의가 열렸다"),
        ("wait—", "no", "", "wait—no"),
        ("https://example.org/", "ferry.html", "", "https://example.org/ferry.html"),
        ("https://example.org/", "for more", "", "https://example.org/ for more"),
    ],
)
def test_line_ends(above, below, elsewhere, joined):
    joiner = LineJoiner([prose(0, 30), elsewhere, above, below])
    assert "".join(joiner.join(above, below)) + below == joined


@pytest.mark.parametrize(
    ("given", "seen"),
    [
        ("ﬁne oﬃce", "fine office"),
        ("x \u0338= y", "x ≠ y"),
        ("\ud835\udc65 \ud835", "𝑥 \ufffd"),
        ("⽂字", "文字"),
    ],
)
def test_characters(given, seen):
    assert readable(given) == seen


@pytest.mark.parametrize(
    ("code", "font", "seen"),
    [
        ("\x0c", b"ABCDEF+CMMI10", "β"),
        ("h", b"CMSY10", "⟨"),
        ("X", b"CMEX10", "∑"),
        ("\uf061", b"SymbolMT", "α"),
        ("\uf0a7", b"Wingdings", "•"),
        ("h", b"MTSY", "\ufffd"),
        ("h", b"Times-Roman", None),
    ],
)
def test_a_code_means_what_its_font_says(code, font, seen):
    assert symbol_of(code, font, is_unmapped=True) == seen


def test_an_accent_goes_to_the_letter_under_it(tmp_path):
    book = Pdf()
    x = book.line("The `caf")
    book.line("e' is shut.", x)
    book.line("´", x + 0.5)
    assert texts(book.read(tmp_path)) == [r"The \`café' is shut."]


def test_an_unnamed_ligature_is_worked_out_from_its_words(tmp_path):
    sentence = "At the station the patient waited until the meeting, with a notion of time."
    book = Pdf()
    book.lines(wrap(sentence.replace("ti", "#")))
    document = read(remap(book.save(tmp_path), {"#": "\ue001"}))
    assert (texts(document), document.notices) == ([sentence], [])


def test_letters_that_cannot_be_worked_out_make_their_page_doubtful(tmp_path):
    book = Pdf()
    book.lines(wrap(f"{prose(0, 4)} The Zq#vx sank."))
    document = read(remap(book.save(tmp_path), {"#": "\ue001"}))
    assert document.blocks[0].text.endswith("Zq\ufffdvx sank.")
    assert document.blocks[0].cautions == {"doubtful-page"}
    assert [(each.code, each.hard) for each in document.notices] == [("doubtful-layout", True)]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_mathematics_as_tex_sets_it(tmp_path):
    source = (
        r"\documentclass{article}\pdfgentounicode=0\pagestyle{empty}\begin{document}\noindent "
        r"The na\"ive O\u{g}uz first found that "
        r"$x_i \neq 2^n$, so $\langle x\rangle \mapsto e^{qx}$ "
        r"holds for every boat on the river, and the whole of the toll is"
        r"\[ T = \frac{a + b}{c} \] in the end.\end{document}"
    )
    (tmp_path / "page.tex").write_text(source)
    subprocess.run(["pdflatex", "page"], cwd=tmp_path, check=True, capture_output=True, input=b"")
    sentence, formula, _ = read(tmp_path / "page.pdf").blocks
    assert sentence.text.startswith(
        "The naïve Oğuz first found that xᵢ ≠ 2ⁿ, so ⟨x⟩ ↦ e^(qx) holds"
    )
    assert formula.text == "[formula: T = a + b c]"


def test_spaces_made_by_letter_spacing_and_kerns_made_by_spaces(tmp_path):
    book = Pdf()
    book.canvas.setProducer("GPL Ghostscript")
    text = book.canvas.beginText(LEFT, HEIGHT - TOP)
    text.setFont("Times-Roman", 10)
    for piece, letters, words in [
        ("Ho", 0, 0),
        ("wt", 2, 0),
        ("he tides ", 0, 0),
        ("mo ve", 0, -2.6),
    ]:
        text.setCharSpace(letters)
        text.setWordSpace(words)
        text.textOut(piece)
        if letters:
            text._code.append(
                f"[{letters * 100}] TJ"
            )  # takes back the spacing after the last letter
    book.canvas.drawText(text)
    assert texts(book.read(tmp_path)) == ["How the tides move"]


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_right_to_left_text_as_a_browser_prints_it(tmp_path):
    paragraphs = [
        "בשנת 1931 חצתה המעבורת (הישנה) את הנהר, ועל דופנה נכתב River Queen באותיות לבנות. "
        "המחיר היה 2.50 לנוסע, ואיש לא התלונן עליו עד סוף הקיץ.",
        "عبر القارب النهر في عام 1931، ولا يزال الملاح يذكر ذلك اليوم (الطويل) لأن المطر لم يتوقف "
        "حتى المساء.",
        "تُدعَى السفينة نجمة، وتتمكّن من العبور لأنّ الملّاح يتحكّم في الشراع ويشكّل العقدة جيّدًا.",
    ]
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    printed = printed_by_chromium(
        f'<body dir="rtl" style="font: 14pt DejaVu Sans">{body}', tmp_path
    )
    assert markdown(read(printed)).split() == " ".join(paragraphs).split()


@pytest.mark.parametrize(
    ("rise", "overhang", "cautions"),
    [(3, 0, {"struck-text"}), (-1.5, 0, set()), (3, 200, set())],
    ids=["struck through", "underlined", "on a grid"],
)
def test_struck_words_give_their_paragraph_a_caution(tmp_path, rise, overhang, cautions):
    book = Pdf()
    start = book.line("The tenant shall ")
    end = book.line("not ", start)
    book.line("pay the toll.", end)
    book.canvas.line(start, HEIGHT - TOP + rise, end + overhang, HEIGHT - TOP + rise)
    book.line("The owner shall mend the boat.", y=TOP + 40)
    document = book.read(tmp_path)
    first, second = document.blocks
    assert {notice.code for notice in document.notices} == cautions
    assert first.text == "The tenant shall not pay the toll."
    assert (first.cautions, second.cautions) == (cautions, set())


def test_a_fraction_within_a_line_is_doubtful(tmp_path):
    book = Pdf()
    x = book.line("The toll is ")
    book.line("3", x + 1, TOP - 4, size=7)
    book.canvas.rect(x, HEIGHT - TOP + 2.3, 5.5, 0.4, fill=True, stroke=False)
    book.line("4", x + 1, TOP + 3.5, size=7)
    book.line("of a penny for each sheep.", x + 8)
    (block,) = book.read(tmp_path).blocks
    assert block.cautions == {"doubtful-page"}
