import http.server
import random
import shutil
import struct
import subprocess
import threading

import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import kindle
from bookshelf_build.stages.convert import convert
from support.prose import PROSE
from support.sketches import chapter_texts

needs_calibre = pytest.mark.skipif(not shutil.which("ebook-convert"), reason="needs Calibre")


def palm_book(text, encryption=0, length=None):
    """A Kindle file of the oldest kind: one header record and one of text."""
    header = struct.pack(">HHIHHHH", 1, 0, length or len(text), 1, 4096, encryption, 0)
    records = struct.pack(">HI4xI4x", 2, 94, 94 + len(header))
    return b"Tides".ljust(60, b"\0") + b"BOOKMOBI" + bytes(8) + records + header + text


def texts(path):
    return [block.text for block in kindle.read(path, Limits()).blocks]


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
    assert all(PROSE["en"] in text for text in chapter_texts(body))
    assert (book.format, book.metadata.title, book.quality.status) == (suffix, "Tides", "ok")
    assert convert(path, Limits()) == book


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
    path = tmp_path / "book.mobi"
    page = f'<html><head><style>@import "{server.url}";</style></head><body>{links}</body></html>'
    path.write_bytes(palm_book(page.encode()))
    found = " ".join(texts(path))
    assert found.count("Open") == 4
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
        ("a.mobi", palm_book(b"text"), "Install Calibre"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_need_no_calibre(tmp_path, no_calibre, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        texts(tmp_path / name)


@needs_calibre
def test_calibre_is_stopped_when_time_is_up(tmp_path):
    (tmp_path / "a.mobi").write_bytes(palm_book(b"text"))
    with pytest.raises(Refusal, match="max_seconds"):
        kindle.read(tmp_path / "a.mobi", Limits(max_seconds=0.001))
