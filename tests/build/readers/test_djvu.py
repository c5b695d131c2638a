import shutil
import struct
import subprocess
import textwrap

import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import djvu
from bookshelf_build.stages.convert import convert
from bookshelf_build.text.fold import words
from support.pdfs import prose as sentences
from support.sketches import chapter_texts


def chunk(name, content):
    return name + struct.pack(">I", len(content)) + content + bytes(len(content) % 2)


def one_page(*chunks):
    info = chunk(b"INFO", struct.pack(">HHBBHBB", 1200, 1800, 24, 0, 0x2C01, 22, 1))
    return b"AT&T" + chunk(b"FORM", b"DJVU" + info + b"".join(chunks))


def text_layer(number, lines):
    placed = [(100, 1700, "THE LIGHTHOUSE"), (580, 100, str(number))]
    placed[1:1] = [(100, 1600 - 40 * n, line) for n, line in enumerate(lines)]
    zones = (f'(line {x} {y} {x + 16 * len(text)} {y + 30} "{text}")' for x, y, text in placed)
    return f"set-txt\n(page 0 0 1200 1800 {' '.join(zones)})\n.\n"


@pytest.mark.skipif(not shutil.which("djvused"), reason="needs DjVuLibre")
def test_a_text_layer_is_read_as_pages_of_a_book(tmp_path):
    prose = sentences(0, 50).replace("miller", "maître")
    lines = textwrap.wrap(prose, 60, break_on_hyphens=False)
    pages = [lines[start : start + 10] for start in range(0, len(lines), 10)]
    sheets = [tmp_path / f"{n}.djvu" for n in range(len(pages))]
    for number, (sheet, page) in enumerate(zip(sheets, pages, strict=True), 11):
        sheet.write_bytes(one_page())
        script = f"select 1\n{text_layer(number, page)}".encode()
        subprocess.run(["djvused", sheet, "-s"], input=script, check=True)
    path = tmp_path / "Phare - Ann Lee.djvu"
    subprocess.run(["djvm", "-c", path, *sheets], check=True)

    book = convert(path, Limits())
    text = "\n\n".join(chapter_texts(book.chapters))
    assert " ".join(words(prose)) in " ".join(words(text))
    assert "[p. 12]" in text
    assert all("ocr-text" in block.cautions for block in book.chapters[0].blocks if block.text)
    assert "LIGHTHOUSE" not in text
    assert (book.metadata.title, book.quality.status) == ("Phare", "ok")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (one_page(), "no text layer"),
        (one_page(chunk(b"TXTa", b"words")), "Install DjVuLibre"),
        (one_page()[:-3], "truncated"),
        (b"AT&T" + chunk(b"FORM", b"DJVM" + chunk(b"DIRM", b"\x01\0\x01")), "other files"),
        (b"Something else altogether", "not a DjVu"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_need_no_outside_program(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(shutil, "which", lambda *args, **options: None)
    (tmp_path / "a.djvu").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        djvu.read(tmp_path / "a.djvu", Limits())
