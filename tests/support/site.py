"""A library with something for every page to show, and a way to read those pages."""

from html import escape

import lxml.html
from PIL import Image
from starlette.testclient import TestClient

from support.building import Calibre, sql
from support.running import EXAMPLES
from support.shelves import build_library, invented_prose, page

MARKUP = """<img src=x onerror="alert(1)"><script>alert(2)</script>[a](javascript:alert(3))"""
FERRY = "odo-quill-the-ferry-book"
KEEPER = "bookshelf-examples-the-keeper-of-gannet-rock"
TRAP = "eve-trap"


def _turn(number):
    return f'<span role="doc-pagebreak" aria-label="{number}"></span>'


_FERRY = f"""\
{_turn(7)}<h1>Chapter 1. Casting Off</h1>
<p>The ferryman kept <em>two</em> ledgers, one for the passengers and one for the weather,
and he trusted {_turn(8)}the second more.<a role="doc-noteref" href="#n1">1</a></p>
<p>{invented_prose("filler", 260)} A heron stood in the shallows at the very end of it all.</p>
<p>The reeds lean over<br>water gone to slate</p>
<table><tr><th>Load</th><th>Toll</th></tr><tr><td>One goat</td><td>2 pence</td></tr></table>
<ol><li>Untie the rope.</li><li>Push.</li></ol>
<h1>Chapter 2. The Far Bank</h1>
<p>Nobody was waiting on the far bank, which was how the ferryman liked it best of all.</p>
<p>=SUM(A1:A9) was chalked on the hut, and nobody in the village could say what it meant.</p>
<section role="doc-endnotes"><h1>Notes</h1>
<ol><li role="doc-endnote" id="n1">It had fewer complaints in it.</li></ol></section>
"""
_ARABIC = "<h1>الفصل الأول</h1><p>عبر الملاح النهر في الصباح الباكر وكان الماء هادئا.</p>"


def site_library(folder):
    markup = escape(MARKUP)
    books = {
        "ferry": page("The Ferry Book", _FERRY, author="Odo Quill"),
        "arabic": page("العبارة", _ARABIC, author="سلمى", language="ar"),
        "trap": page("Trap", f"<h1>{markup}</h1><p>The decoy said {markup} twice.</p>", "Eve"),
    }
    calibre = Calibre(folder / "calibre")
    calibre.add(1, "=Lost Atlas")
    library = build_library(folder, books, EXAMPLES, calibre.root)
    _doubt(library)
    cover = folder / "cover.jpg"
    Image.new("RGB", (40, 60), "teal").save(cover)
    sql(library, "insert into covers values (?, ?)", FERRY, cover.read_bytes())
    return library


def _doubt(library):
    """Put markup wherever a book can put text, and mark that book for review."""
    fields = "title = ?1, series = ?1, description = ?1, publisher = ?1, tags = json_array(?1)"
    sql(library, f"update books set {fields}, status = 'review' where id = ?2", MARKUP, TRAP)
    sql(library, "update books set authors = json_array(?) where id = ?", MARKUP, TRAP)
    sql(library, "update quality set score = 0.7, encoding = 0.4 where book_id = ?", TRAP)
    sql(library, "insert into warnings values (?, 'doubt', ?, 1)", TRAP, f"Beware {MARKUP}")


def client_of(datasette, actor=None):
    app = datasette.app()

    async def as_actor(scope, receive, send):
        await app(scope | {"actor": actor}, receive, send)

    return TestClient(as_actor)


def parsed(response, status=200):
    assert response.status_code == status, response.text
    return lxml.html.fromstring(response.text)


def texts(document, xpath):
    return [" ".join(element.text_content().split()) for element in document.xpath(xpath)]
