"""Hyphens, spaces, accents, ligatures and right-to-left text."""

import shutil
import subprocess

import pytest

from bookshelf_build.readers.layout.line_joining import LineJoiner
from bookshelf_build.readers.pdf.characters import readable
from bookshelf_build.readers.pdf.tex_fonts import with_codes_named
from support.pdfs import HEIGHT, LEFT, TOP, Pdf, markdown, prose, read, texts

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
        ("caf´e na¨ıve fa¸cade apr`es", "café naïve façade après"),
        ("`a word' it´s", "`a word' it´s"),
        ("\uf0b7 tar", "• tar"),
        ("\ud835\udc65 \ud835", "𝑥 \ufffd"),
        ("⽂字", "文字"),
    ],
)
def test_characters(given, seen):
    assert readable(given) == seen


def test_a_code_means_what_its_tex_font_says():
    assert with_codes_named("the \x0crst\r\n", lambda _: b"") == "the ﬁrst\r\n"
    assert with_codes_named("the \x0crst", lambda _: b"CMMI10") == "the βrst"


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
    page, printed = tmp_path / "page.html", tmp_path / "page.pdf"
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    style = "font: 14pt DejaVu Sans"
    page.write_text(f'<meta charset="utf-8"><body dir="rtl" style="{style}">{body}', "utf-8")
    options = [
        "--headless",
        "--no-sandbox",
        "--no-pdf-header-footer",
        f"--user-data-dir={tmp_path}",
    ]
    subprocess.run(
        [CHROMIUM, *options, f"--print-to-pdf={printed}", page], check=True, capture_output=True
    )
    assert markdown(read(printed)).split() == " ".join(paragraphs).split()
