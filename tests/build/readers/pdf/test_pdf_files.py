"""Metadata, passwords, scans and damage."""

import io
import random
import subprocess
import sys

import pypdf
import pytest
from PIL import Image

from bookshelf_build.limits import Refusal
from support.pdfs import FOOT, Pdf, page_text, paged, read, remap, texts, wrap


def encrypted(folder, user_password):
    book = paged(1)
    book.canvas.setTitle("The Ferry")
    path = book.save(folder)
    writer = pypdf.PdfWriter(clone_from=path)
    writer.encrypt(user_password, "owner", algorithm="AES-128")
    writer.write(path)
    return path


def with_pictures(count, pictures):
    book = Pdf()
    for index in range(count):
        if index in pictures:
            book.picture()
            book.line("Scanned at the town library", y=FOOT)
        else:
            book.lines(wrap(page_text(index)))
        book.turn()
    return book


def test_metadata_and_cover(tmp_path):
    book = paged(1, lang="en-GB")
    book.canvas.setTitle("The Ferry")
    book.canvas.setAuthor("Ada Marsh; Tom Weir")
    book.canvas.setKeywords("rivers, boats")
    metadata = book.read(tmp_path).metadata
    assert (metadata.title, metadata.language) == ("The Ferry", "en-GB")
    assert (metadata.authors, metadata.tags) == (["Ada Marsh", "Tom Weir"], ["rivers", "boats"])
    assert Image.open(io.BytesIO(metadata.cover)).size == (320, 480)


def test_an_owner_password_is_no_obstacle(tmp_path):
    document = read(encrypted(tmp_path, ""))
    assert (document.metadata.title, texts(document)) == ("The Ferry", [page_text(0)])


def test_a_user_password_is_named(tmp_path):
    with pytest.raises(Refusal, match="password"):
        read(encrypted(tmp_path, "secret"))


def test_drm_is_named(tmp_path):
    path = encrypted(tmp_path, "")
    path.write_bytes(path.read_bytes().replace(b"/Filter /Standard", b"/Filter /EBX_HAND"))
    with pytest.raises(Refusal, match="DRM"):
        read(path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) * 3 // 4], "truncated"),
        (lambda data: random.Random(1).randbytes(4000), "not a PDF"),
        (lambda data: b"%PDF-1.4\nnothing\nstartxref\n9\n%%EOF", "damaged"),
    ],
)
def test_damage_is_named(tmp_path, damage, cause):
    path = paged(5).save(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(Refusal, match=cause):
        read(path)


def test_junk_after_the_end_is_no_damage(tmp_path):
    path = paged(2).save(tmp_path)
    path.write_bytes(path.read_bytes() + b"<html><p>Your object was downloaded.</p></html>" * 200)
    assert texts(read(path)) == [page_text(0), page_text(1)]


def test_a_flaw_that_can_be_mended_prints_nothing(tmp_path):
    path = paged(2).save(tmp_path)
    path.write_bytes(path.read_bytes().rpartition(b"startxref")[0] + b"startxref\n77\n%%EOF\n\0\0")
    script = (
        "import pathlib, sys; from bookshelf_build import limits, readers;"
        "print(len(readers.read(pathlib.Path(sys.argv[1]), limits.Limits()).blocks))"
    )
    result = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert (result.stdout.strip(), result.stderr) == ("2", "")


def test_a_stamped_scan_is_refused(tmp_path):
    with pytest.raises(Refusal, match="--ocr"):
        with_pictures(4, range(4)).read(tmp_path)


@pytest.mark.parametrize(
    ("pictures", "hard"), [([0, 29], []), ([0, 9, 20], [False]), ([11, 12, 13], [True])]
)
def test_covers_plates_and_scanned_pages(tmp_path, pictures, hard):
    assert [notice.hard for notice in with_pictures(30, pictures).read(tmp_path).notices] == hard


def test_fonts_that_map_to_no_text_are_a_hard_trigger(tmp_path):
    private = {chr(code): chr(0xE000 + code) for code in range(0x21, 0x7F)}
    path = remap(paged(3).save(tmp_path), private)
    assert ("pdf-unmapped-fonts", True) in [(each.code, each.hard) for each in read(path).notices]


def write_invisibly(book, lines, y):
    for row, line in enumerate(lines):
        book.canvas.setFont("Times-Roman", 10)
        book.canvas.drawString(50, y - 12 * row, line, mode=3)


def test_hidden_text_is_left_out(tmp_path):
    book = paged(1, lambda book, _: write_invisibly(book, ["Buy cheap rope today."], 100))
    assert texts(book.read(tmp_path)) == [page_text(0)]


def test_the_text_of_a_recognised_scan_is_read_and_said_to_be_so(tmp_path):
    book = Pdf()
    book.picture()
    write_invisibly(book, wrap(page_text(0)), 500)
    document = book.read(tmp_path)
    assert " ".join(texts(document)) == page_text(0)
    assert [(notice.code, notice.hard) for notice in document.notices] == [("pdf-ocr-text", False)]


def test_half_a_character_in_a_title_or_a_label_costs_no_text(tmp_path):
    book = paged(1, lambda book, _: book.bookmark("XXXXXXXXXXXX"))
    book.canvas.setProducer("XXXXXXXXXXXX")
    book.canvas.addPageLabel(0, prefix="XXXXXXXXXXXX")
    path = book.save(tmp_path)
    path.write_bytes(path.read_bytes().replace(b"(XXXXXXXXXXXX)", b"<FEFF0041D83D>"))
    assert texts(read(path)) == [page_text(0)]


@pytest.mark.parametrize(("margin", "codes"), [(50, []), (0, ["pdf-scanned-pages"])])
def test_figures_on_numbered_pages_are_no_scans(tmp_path, margin, codes):
    book = Pdf()
    for index in range(20):
        if 8 <= index < 12:
            book.picture(margin)
        else:
            book.lines(wrap(page_text(index)))
        book.line(str(index + 1), 190, FOOT)
        book.turn()
    assert [notice.code for notice in book.read(tmp_path).notices] == codes
