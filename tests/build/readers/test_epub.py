import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import epub
from bookshelf_build.stages.convert import convert
from support.books import (
    body_titles,
    epub_files,
    markdown_of,
    nav,
    prose,
    story_pages,
    write_epub,
    xhtml,
)
from support.office import write_zip
from support.sketches import chapter_texts


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.epub"


def chapters(path):
    return convert(path, Limits()).chapters


def encryption(name):
    listing = f'<encryption><CipherReference URI="book/{name}"/></encryption>'
    return {"META-INF/encryption.xml": listing}


def test_chapters_follow_the_contents_and_not_the_files(path):
    pages = {
        "b.xhtml": f'<p id="x"><b>Low Water</b></p><p>{prose()}<a id="y"/></p><p>Frost</p>',
        "a%20a.xhtml": f"<p>{prose(seed=1)}</p>",
    }
    files = epub_files(pages, nav("toc", [("Low Water", "b.xhtml#x"), ("Frost", "b.xhtml#y")]))
    files["book/a a.xhtml"] = files.pop("book/a%20a.xhtml")
    assert chapter_texts(chapters(write_zip(path, files))) == [
        f"# Low Water\n\n{prose()}",
        f"# Frost\n\n{prose(seed=1)}",
    ]


def test_an_ncx_gives_contents_and_pages(path):
    pages = {f"{n}.xhtml": f"<p>{prose(seed=n)}</p>" for n in (1, 2)}

    def points(tag, labels):
        return "".join(
            f'<{tag}><navLabel><text>{label}</text></navLabel><content src="{n}.xhtml"/></{tag}>'
            for n, label in enumerate(labels, 1)
        )

    ncx = f"<ncx>{points('navPoint', ['Ebb', 'Flood'])}{points('pageTarget', ['7', '9'])}</ncx>"
    item = '<item id="ncx" href="toc.ncx" media-type="text/xml"/>'
    found = chapters(write_epub(path, pages, {"book/toc.ncx": ncx}, manifest=item))
    assert [text[:16] for text in chapter_texts(found)] == [
        "[p. 7]\n\n# Ebb\n\nT",
        "[p. 9]\n\n# Flood\n",
    ]


def test_a_page_list_replaces_the_numbers_in_the_text(path):
    pages = {"1.xhtml": f'<p>{prose()} Along <span id="x">14</span>its crease.</p>'}
    navs = nav("toc", []) + nav("page-list", [("Page 14", "1.xhtml#x")])
    assert chapter_texts(chapters(write_epub(path, pages, navs=navs)))[0].endswith(
        "Along [p. 14] its crease."
    )


def test_a_cover_with_no_words_does_not_make_the_first_story_front_matter(path):
    pages = {"cover.xhtml": '<section epub:type="cover"><img alt=""/></section>'}
    pages |= {
        f"{name}.xhtml": f"<h1>{name}</h1><p>{prose()}</p>" for name in ("Ebb", "Flood", "Neap")
    }
    guide = '<guide><reference type="cover" href="cover.xhtml"/></guide>'
    navs = nav("toc", [(name[:-6], name) for name in pages])
    found = chapters(write_epub(path, pages, navs=navs, guide=guide))
    assert body_titles(found) == ["Ebb", "Flood", "Neap"]


def test_endnotes_stay_a_chapter_of_their_own(path):
    pages = story_pages()
    pages["1.xhtml"] += '<p>Salt<a epub:type="noteref" href="n.xhtml#x">1</a> sold.</p>'
    note = f'<h1>Remarks</h1><p id="x">{prose(9)}</p>'
    pages["n.xhtml"] = f'<section epub:type="endnotes">{note}</section>'
    found = chapters(write_epub(path, pages))
    first, *_, last = chapter_texts(found)
    assert first.endswith("Salt[^1] sold.")
    assert (found[-1].kind, last) == ("notes", f"# Remarks\n\n[^1]: {prose(9)}")


def test_a_linked_style_sheet_hides_text(path):
    page = xhtml(
        f'<p>{prose()}</p><p class="x">Hidden.</p>', '<link rel="stylesheet" href="s.css"/>'
    )
    files = {"book/1.xhtml": page, "book/s.css": ".x { display: none }"}
    assert chapter_texts(chapters(write_epub(path, {"1.xhtml": ""}, files)))[0] == prose()


def test_metadata(path):
    metadata = (
        '<dc:title>A Tale</dc:title><dc:title id="t">The Keeper</dc:title>'
        '<meta refines="#t" property="title-type">main</meta>'
        '<dc:creator>Ada Wren</dc:creator><dc:creator id="i">Bo Ink</dc:creator>'
        '<meta refines="#i" property="role">ill</meta>'
        "<dc:identifier>urn:isbn:0-306-40615-2</dc:identifier>"
        "<dc:date>1999-04-01T00:00:00Z</dc:date>"
        "<dc:subject>Tides</dc:subject>"
        "<dc:description>&lt;p>A &lt;i>lamp&lt;/i>.&lt;/p></dc:description>"
        '<meta name="calibre:series" content="Lights"/>'
        '<meta name="calibre:series_index" content="2"/>'
        '<meta name="cover" content="c"/>'
    )
    item = '<item id="c" href="c.png" media-type="image/png"/>'
    write_epub(path, story_pages(), {"book/c.png": "picture"}, metadata=metadata, manifest=item)
    found = epub.read(path, Limits()).metadata
    assert (found.title, found.authors, found.isbn) == ("The Keeper", ["Ada Wren"], "9780306406157")
    assert (found.series, found.series_index, found.published) == ("Lights", 2, "1999-04-01")
    assert (found.tags, found.cover) == (["Tides"], b"picture")
    assert found.description == "<p>A <i>lamp</i>.</p>"


def test_an_unzipped_folder_is_the_same_book(path, tmp_path):
    for name, text in epub_files(story_pages()).items():
        file = tmp_path / "open.epub" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    assert chapters(tmp_path / "open.epub") == chapters(write_epub(path, story_pages()))


@pytest.mark.parametrize("left", [{}, {"book/2.xhtml": ""}])
def test_a_missing_or_empty_page_is_never_ok(path, left):
    files = epub_files(story_pages())
    del files["book/2.xhtml"]
    files |= left
    quality = convert(write_zip(path, files), Limits()).quality
    assert quality.status == "review"
    assert "missing-part" in [notice.code for notice in quality.notices]


@pytest.mark.parametrize(("lost", "status"), [("none", "ok"), ("book/2.xhtml", "review")])
def test_zipped_html_is_never_ok_without_a_page_of_its_package(tmp_path, lost, status):
    files = epub_files(story_pages())
    kept = {name: files[name] for name in files if name not in (lost, "META-INF/container.xml")}
    book = convert(write_zip(tmp_path / "book.htmlz", kept), Limits())
    assert (book.format, book.quality.status) == ("htmlz", status)


@pytest.mark.parametrize(
    ("written", "miswritten", "is_missing"),
    [('idref="p1"', 'idref="p01"', True), ("</spine>", '<itemref idref="old"/></spine>', False)],
)
def test_an_unknown_id_in_the_spine_counts_if_a_page_is_left_unread(
    path, written, miswritten, is_missing
):
    files = epub_files(story_pages()) | {"book/cover.xhtml": xhtml("<p>Cover</p>")}
    files["book/package.opf"] = files["book/package.opf"].replace(written, miswritten)
    notices = epub.read(write_zip(path, files), Limits()).notices
    assert [(each.code, each.hard) for each in notices] == [("missing-part", True)] * is_missing


def test_a_missing_image_and_an_obfuscated_font_do_no_harm(path):
    item = '<item id="i" href="lost.jpg" media-type="image/jpeg"/>'
    write_epub(path, story_pages(), encryption("serif.otf"), manifest=item)
    assert convert(path, Limits()).quality.status == "ok"


@pytest.mark.parametrize(
    "files", [encryption("2.xhtml"), {"rights.xml": "<kdrm/>", "book/2.xhtml": bytes(range(256))}]
)
def test_drm_is_refused(path, files):
    with pytest.raises(Refusal, match="DRM"):
        chapters(write_epub(path, story_pages(), files))


def test_a_truncated_file_is_refused(path):
    path.write_bytes(write_epub(path, story_pages()).read_bytes()[:900])
    with pytest.raises(Refusal, match="truncated"):
        chapters(path)


def test_contributors_and_edition(path):
    def person(tag, name, *roles):
        refined = "".join(f'<meta refines="#{name}" property="role">{r}</meta>' for r in roles)
        return f'<dc:{tag} id="{name}">{name}</dc:{tag}>{refined}'

    metadata = (
        person("creator", "Ada", "ann", "aut")
        + person("creator", "Bo", "trl")
        + person("contributor", "Cy", "trc")
        + '<dc:contributor role="aui">Di</dc:contributor>'
        '<dc:date event="original-publication">1859</dc:date>'
        '<meta property="schema:bookEdition">2</meta>'
    )
    found = epub.read(write_epub(path, story_pages(1), metadata=metadata), Limits()).metadata
    assert found.authors == ["Ada"]
    assert found.contributors == [("Bo", "translator"), ("Di", "author of introduction")]
    assert found.bibliographic == {"edition": "2", "original-date": "1859"}


@pytest.mark.parametrize(
    ("fallback", "texts", "codes"),
    [("p1", ["Ebb", "Flood"], []), ("plate", ["Ebb"], ["picture-pages"])],
)
def test_a_picture_in_the_spine_is_read_from_its_fallback(path, fallback, texts, codes):
    item = f'<item id="plate" href="a.jpg" media-type="image/jpeg" fallback="{fallback}"/>'
    files = epub_files({"1.xhtml": "<p>Ebb</p>", "2.xhtml": "<p>Flood</p>"}, manifest=item)
    files["book/package.opf"] = files["book/package.opf"].replace('idref="p1"', 'idref="plate"')
    document = epub.read(write_zip(path, files), Limits())
    assert [block.text for block in document.blocks] == texts
    assert [notice.code for notice in document.notices] == codes


def test_a_link_in_the_contents_does_not_turn_the_page(path):
    pages = {"1.xhtml": '<p>Ebb <span id="c"><a href="#p">9</a></span></p><p id="p">Mud.</p>'}
    navs = nav("toc", []) + nav("page-list", [("9", "1.xhtml#c"), ("9", "1.xhtml#p")])
    blocks = epub.read(write_epub(path, pages, navs=navs), Limits()).blocks
    assert markdown_of(blocks) == ["Ebb 9", "[p. 9]", "Mud."]


def test_a_book_of_pictured_pages_is_never_ok(path):
    pages = {f"p{n}.xhtml": f'<img src="{n}.jpg"/>' for n in range(6)} | story_pages(1)
    quality = convert(write_epub(path, pages), Limits()).quality
    assert (quality.status, quality.notices[0].code) == ("review", "picture-pages")


@pytest.mark.parametrize(
    "title", ["<x:title>Tides</x:title>", '<title xmlns="urn:other">Tides</title>']
)
def test_metadata_with_careless_namespaces(path, title):
    write_epub(path, story_pages(1), metadata=title)
    assert epub.read(path, Limits()).metadata.title == "Tides"
