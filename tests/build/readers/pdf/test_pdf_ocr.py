"""Scans, read with Tesseract."""

import shutil
import subprocess

import pypdfium2
import pytest

from bookshelf_build.limits import Limits, RetryableError
from bookshelf_build.readers import djvu, pdf
from support.pdfs import FOOT, Pdf, markdown, prose, remap, wrap

pytestmark = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

FRENCH = (
    "Le passeur a réparé la barque avant la marée, et il est resté près de l'écluse. "
    "Les élèves qui étaient sur le pont ne sont pas partis avec lui dans la forêt, "
    "mais ils ont regardé le bateau de leur père pendant une heure."
)


def printed(folder, *parts):
    book = Pdf()
    for number, lines in enumerate(parts, 11):
        book.lines(lines, ends=lines is parts[-1])
        book.line(str(number), 190, FOOT)
        book.turn()
    return book.save(folder)


def pictures_of(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return [page.render(scale=3, grayscale=True).to_pil() for page in document]


def scanned(folder, *parts):
    first, *rest = pictures_of(printed(folder, *parts))
    first.save(folder / "scan.pdf", save_all=True, append_images=rest, resolution=216, title="")
    return folder / "scan.pdf"


def words(document):
    return " ".join(block.text for block in document.blocks)


def test_a_scan_is_laid_out_with_progress_and_not_read_twice(tmp_path):
    lines, progress = wrap(prose(0, 9)), []
    path = scanned(tmp_path, lines[:5], lines[5:])
    cache = tmp_path / "cache"
    limits = Limits(ocr=True, ocr_cache=cache, report_pages=lambda *done: progress.append(done))
    document = pdf.read(path, limits)
    (block,) = document.blocks
    assert (block.text, block.cautions) == (prose(0, 9), {"ocr-text"})
    assert [notice.code for notice in document.notices] == ["pdf-ocr-text"]
    assert progress[-2:] == [(1, 2), (2, 2)]

    (cache / "2.eng.hocr").write_text((cache / "2.eng.hocr").read_text().replace("tide", "wind"))
    (cache / "1.eng.hocr").unlink()
    resumed = markdown(pdf.read(path, limits))
    assert "tide" in resumed[:200] and "wind" in resumed[-200:]


def test_the_language_is_found_from_the_pages(tmp_path):
    assert words(pdf.read(scanned(tmp_path, wrap(FRENCH)), Limits(ocr=True))).startswith(FRENCH)


def test_fonts_that_hide_their_letters_are_read_from_their_shapes(tmp_path):
    private = {chr(code): chr(0xE000 + code) for code in range(0x21, 0x7F)}
    path = remap(printed(tmp_path, wrap(prose(0, 4))), private)
    document = pdf.read(path, Limits(ocr=True, language="en"))
    assert words(document).startswith(prose(0, 4))
    assert [notice.code for notice in document.notices] == ["pdf-ocr-text"]


def test_what_is_missing_is_named(tmp_path, monkeypatch):
    path = scanned(tmp_path, wrap(prose(0, 2)))
    with pytest.raises(RetryableError, match="tesseract-ocr-zul"):
        pdf.read(path, Limits(ocr=True, language="zu"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RetryableError, match="Debian: tesseract-ocr;"):
        pdf.read(path, Limits(ocr=True))


@pytest.mark.skipif(not shutil.which("cjb2"), reason="needs DjVuLibre")
def test_a_djvu_without_a_text_layer(tmp_path):
    (picture,) = pictures_of(printed(tmp_path, wrap(prose(0, 4))))
    picture.point(lambda grey: 255 * (grey > 150)).convert("1").save(tmp_path / "page.pbm")
    subprocess.run(["cjb2", tmp_path / "page.pbm", tmp_path / "scan.djvu"], check=True)
    document = djvu.read(tmp_path / "scan.djvu", Limits(ocr=True, language="en"))
    assert words(document).startswith(prose(0, 4))
    assert document.blocks[0].cautions == {"ocr-text"}
