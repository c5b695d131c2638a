import base64
import random
from io import BytesIO

import pytest
from PIL import Image

from bookshelf_build import readers
from bookshelf_build.limits import Limits
from bookshelf_build.readers.pictures import LONGEST_SIDE, MOST_BYTES, bounded_picture
from support.books import markdown_of, nav, walked, write_epub
from support.office import paragraph, run, write_docx, write_odt


def encoded(image, image_format="PNG", **options):
    file = BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()


PNG = encoded(Image.new("RGB", (60, 40), "teal"))


def test_a_small_picture_is_kept_as_it_is():
    assert bounded_picture(PNG) == (PNG, "image/png")


def test_a_large_picture_is_bounded():
    noise = Image.frombytes("L", (1500, 900), random.Random(0).randbytes(1500 * 900))
    picture = bounded_picture(noise)
    assert len(picture.data) <= MOST_BYTES
    assert max(Image.open(BytesIO(picture.data)).size) <= LONGEST_SIDE


def test_a_photograph_loses_its_exif():
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    photograph = encoded(Image.new("RGB", (60, 40)), "JPEG", exif=exif)
    assert b"home" in photograph
    assert b"home" not in bounded_picture(photograph).data


@pytest.mark.parametrize("data", [b"junk", b"<svg/>", encoded(Image.new("L", (300, 2)))], ids=len)
def test_what_is_no_picture_gives_none(data):
    assert bounded_picture(data) is None


@pytest.mark.parametrize(
    "figure",
    [
        '<figure><img src="a.png" alt="Water"/><figcaption>The <i>weir</i></figcaption></figure>',
        '<figure><figcaption>The <i>weir</i></figcaption><img src="a.png"/></figure>',
        '<div><img src="a.png"/><br/><span class="caption">The <i>weir</i></span></div>',
    ],
)
def test_a_figure_has_its_caption_and_leaves_the_sentence_whole(figure):
    assert walked(f"<p>We rowed to</p>{figure}<p>the isle.</p>") == [
        "We rowed to the isle.",
        "![The *weir*](figure:1)",
    ]


def test_ornaments_and_pictures_that_show_nothing_are_left_out():
    body = '<p>Ebb</p><img src="rose.png" alt="A rose"/>' * 3 + '<img src="b.png" alt="img_02"/>'
    assert walked(body) == ["Ebb"] * 3


def epub(folder):
    body = '<p>Ebb</p><figure><img src="a.png"/><figcaption>The weir</figcaption></figure>'
    return write_epub(folder / "a.epub", {"1.xhtml": body}, {"book/a.png": PNG})


def docx(folder):
    styles = '<w:style w:type="paragraph" w:styleId="C"><w:name w:val="caption"/></w:style>'
    body = paragraph(run("Ebb")) + paragraph(
        '<w:r><w:drawing><blip r:embed="r1"/></w:drawing></w:r>'
    )
    links = '<Relationships><Relationship Id="r1" Target="a.png"/></Relationships>'
    files = {"word/_rels/document.xml.rels": links, "word/a.png": PNG}
    body += paragraph(run("The weir"), style="C")
    return write_docx(folder / "a.docx", body, files, styles=styles)


def odt(folder):
    frame = '<frame><image href="a.png"/><desc>The weir</desc></frame>'
    body = f"<text:p>Ebb</text:p><text:p>{frame}</text:p>"
    return write_odt(folder / "a.odt", body, files={"a.png": PNG})


def typed(name, text):
    def write(folder):
        (folder / name).write_text(text, "utf-8")
        return folder / name

    write.__name__ = name
    return write


BASE64 = base64.b64encode(PNG).decode()
BOOKS = [
    epub,
    docx,
    odt,
    typed("a.md", f"Ebb\n\n![The weir](data:image/png;base64,{BASE64})"),
    typed(
        "a.fb2",
        '<FictionBook><body><p>Ebb</p><image href="#a" title="The weir"/></body>'
        f'<binary id="a">{BASE64}</binary></FictionBook>',
    ),
    typed(
        "a.rtf",
        r"{\rtf1{\stylesheet{\s1 caption;}}Ebb\par{\*\shppict{\pict\pngblip "
        + PNG.hex()
        + r"}}\par\s1 The weir\par}",
    ),
]


@pytest.mark.parametrize("write", BOOKS)
def test_every_format_gives_its_pictures_unless_they_are_turned_off(write, tmp_path, monkeypatch):
    path, expected = write(tmp_path), ["Ebb", "![The weir](figure:1)"]
    blocks = readers.read(path, Limits()).blocks
    assert (markdown_of(blocks), blocks[-1].picture.data) == (expected, PNG)
    monkeypatch.setattr(Image, "open", lambda *args, **options: pytest.fail("It was opened."))
    blocks = readers.read(path, Limits(pictures=False)).blocks
    assert (markdown_of(blocks), blocks[-1].picture) == (expected, None)


def test_the_picture_above_a_heading_is_in_that_chapter(tmp_path):
    pages = {"1.xhtml": '<div><img src="a.png" alt="A weir"/></div><h1>Ebb</h1><p>Mud.</p>'}
    path = write_epub(tmp_path / "a.epub", pages, navs=nav("toc", [("Ebb", "1.xhtml")]))
    blocks = readers.read(path, Limits()).blocks
    assert markdown_of(blocks) == ["# Ebb", "![A weir](figure:1)", "Mud."]
