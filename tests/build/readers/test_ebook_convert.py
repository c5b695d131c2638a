import http.server
import random
import shutil
import struct
import subprocess
import threading

import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import ebook_convert
from bookshelf_build.stages.convert import convert
from support.office import write_odt
from support.prose import PROSE

needs_calibre = pytest.mark.skipif(not shutil.which("ebook-convert"), reason="needs Calibre")


def palm_book(text, encryption=0, length=None):
    """A Kindle file of the oldest kind: one header record and one of text."""
    header = struct.pack(">HHIHHHH", 1, 0, length or len(text), 1, 4096, encryption, 0)
    records = struct.pack(">HI4xI4x", 2, 94, 94 + len(header))
    return b"Tides".ljust(60, b"\0") + b"BOOKMOBI" + bytes(8) + records + header + text


def texts(path):
    return [block.text for block in ebook_convert.read(path, Limits()).blocks]


@pytest.fixture
def no_calibre(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *args, **options: None)


@needs_calibre
@pytest.mark.parametrize("suffix", ["mobi", "azw3"])
def test_kindle_books(tmp_path, suffix):
    chapters = "".join(f"<h1>Chapter {n}</h1><p>{PROSE['en']}</p>" for n in (1, 2, 3))
    page, path = tmp_path / "page.html", tmp_path / f"book.{suffix}"
    page.write_text(f'<meta charset="utf-8"><title>Tides</title>{chapters}', "utf-8")
    subprocess.run(["ebook-convert", page, path], check=True, capture_output=True)
    book = convert(path, Limits())
    body = [chapter for chapter in book.chapters if chapter.kind == "body"]
    assert [chapter.title for chapter in body] == ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert all(PROSE["en"] in chapter.text for chapter in body)
    assert (book.format, book.metadata.title, book.quality.status) == (suffix, "Tides", "ok")
    assert convert(path, Limits()) == book


@needs_calibre
def test_rtf_is_what_a_reader_sees(tmp_path):
    path = tmp_path / "book.rtf"
    path.write_bytes(
        rb"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204 Times;}}"
        rb"{\header\pard Running head\par}\pard The man{\chftn}{\footnote\pard{\chftn} A note.\par "
        rb"More.} walked {\deleted away }{\revised home}\v  secretly\v0 .{\*\annotation Why?}\par "
        rb"Caf\'e9 {\f1 \'f1\'ee\'eb\'fc} \u945\'3f\uc0\u946  \u-10174\u-8265  \{it\rquote s\}\par}"
    )
    assert texts(path) == [
        "The man[^1] walked home.",
        "Café соль αβ 𠮷 {it’s}",
        "[^1]: A note.\nMore.",
    ]


@needs_calibre
def test_odt_is_what_a_reader_sees(tmp_path):
    hidden = (
        '<style:style style:name="H" style:family="text">'
        '<style:text-properties text:display="none"/></style:style>'
    )
    text = (
        "<text:tracked-changes><text:changed-region><text:deletion><text:p>Cut.</text:p>"
        "</text:deletion></text:changed-region></text:tracked-changes>"
        '<text:h text:outline-level="1">'
        "Ebb</text:h><text:p>Salt<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Coarse.</text:p></text:note-body></text:note>, "
        '<text:span text:style-name="H">secret </text:span>and fish.</text:p>'
    )
    document = ebook_convert.read(write_odt(tmp_path / "book.odt", text, hidden), Limits())
    assert [block.text for block in document.blocks] == [
        "Ebb",
        "Salt[^1], and fish.",
        "[^1]: Coarse.",
    ]
    assert (document.metadata.cover, document.metadata.identifiers) == (None, {})
    assert not any(block.entries for block in document.blocks)


@pytest.fixture
def server():
    """A server of this test's own, which notes what it is asked for."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests = []
        running.url = f"http://127.0.0.1:{running.server_port}/a.css"
        threading.Thread(target=running.serve_forever).start()
        yield running
        running.shutdown()


@needs_calibre
def test_a_book_reaches_no_other_file_or_server(tmp_path, server):
    secret = tmp_path / "secret.html"
    secret.write_text("<p>swordfish</p>")
    places = [str(secret), secret.as_uri(), "../" * 12 + secret.as_posix(), server.url]
    links = "".join(f'<a href="{place}">Open</a><img src="{place}">' for place in places)
    kindle = tmp_path / "book.mobi"
    page = f'<html><head><style>@import "{server.url}";</style></head><body>{links}</body></html>'
    kindle.write_bytes(palm_book(page.encode()))
    style = (
        '<style:style style:name="S" style:family="paragraph"><style:text-properties xmlns:fo='
        '"urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0" '
        f'fo:color="red}} @import url({server.url}); a{{"/></style:style>'
    )
    text = write_odt(tmp_path / "book.odt", '<text:p text:style-name="S">Open</text:p>', style)
    found = " ".join(texts(kindle) + texts(text))
    assert found.count("Open") == 5
    assert "swordfish" not in found
    assert server.requests == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mobi", palm_book(b"text", encryption=2), "DRM"),
        ("a.azw", b"\xeaDRMION\xee", "DRM"),
        ("a.mobi", palm_book(b"text")[:100], "truncated"),
        ("a.mobi", palm_book(b"text", length=2**31), "max_unpacked_mib"),
        ("a.azw3", random.Random(0).randbytes(500), "not a MOBI"),
        ("a.rtf", random.Random(0).randbytes(500), "not RTF"),
        ("a.rtf", rb"{\rtf1 It stops {\b here}", "truncated"),
        ("a.rtf", rb"{\rtf1" + b"{" * 300, "256 levels"),
        ("a.odt", b"PK\x03\x04", "truncated"),
        ("a.mobi", palm_book(b"text"), "Install Calibre"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_need_no_calibre(tmp_path, no_calibre, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        texts(tmp_path / name)


def test_an_odt_with_a_password_is_refused(tmp_path, no_calibre):
    manifest = {"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}
    with pytest.raises(Refusal, match="password"):
        texts(write_odt(tmp_path / "a.odt", "", files=manifest))


@needs_calibre
def test_calibre_is_stopped_when_time_is_up(tmp_path):
    (tmp_path / "a.mobi").write_bytes(palm_book(b"text"))
    with pytest.raises(Refusal, match="max_seconds"):
        ebook_convert.read(tmp_path / "a.mobi", Limits(max_seconds=0.001))
