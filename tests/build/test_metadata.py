import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bookshelf_build.document import Block, Document, Metadata
from bookshelf_build.stages.metadata import complete_metadata
from support.prose import PROSE, paragraphs

GUTENBERG = [
    "The Project Gutenberg eBook of The Salt Stairs",
    "Title: The Salt Stairs Author: Ines Marlowe",
    "Release date: May 1, 2004  \nLanguage: French",
    "*** START OF THE PROJECT GUTENBERG EBOOK THE SALT STAIRS ***",
]


def complete(*texts, name="file.epub", format="epub", known=None, **stated):
    blocks = [
        Block(text[2:], "heading", level=1) if text.startswith("# ") else Block(text)
        for text in texts
    ]
    return complete_metadata(Document(format, Metadata(**stated), blocks, ""), name, known)


def picture(size, format="JPEG", mode="RGB"):
    file = io.BytesIO()
    Image.radial_gradient("L").resize(size).convert(mode).save(file, format)
    return file.getvalue()


def test_calibre_wins_where_it_says_something():
    known = Metadata("Index", ["Unknown"], published="0101-01-01T00:00:00+00:00", tags=["Sea"])
    found = complete(known=known, title="Own", authors=["Ann Lee"], published="1999", tags=["x"])
    assert (found.title, found.authors) == ("Index", ["Ann Lee"])
    assert (found.published, found.tags) == ("1999", ["Sea"])


def test_a_series_keeps_its_own_index():
    found = complete(known=Metadata(series_index=1.0), series="Tides", series_index=3.0)
    assert (found.series, found.series_index) == ("Tides", 3.0)
    assert complete(known=Metadata(series_index=1.0)).series_index is None


def test_a_record_with_no_file():
    known = Metadata("Lost", ["Lee, Ann"], "deu", identifiers={"ISBN": "0-306-40615-2"})
    found = complete(name="", known=known)
    assert (found.title, found.authors, found.language) == ("Lost", ["Ann Lee"], "de")
    assert found.isbn == "9780306406157"
    assert complete(name="").title == "Untitled"


@pytest.mark.parametrize(
    "title",
    [None, " ", "Untitled", "Unknown", "Microsoft Word - x.doc", "draft.dvi", r"C:\Books\x", "???"],
)
def test_a_nonsense_title_gives_way_to_gutenbergs_header(title):
    found = complete(*GUTENBERG, title=title)
    assert (found.title, found.authors) == ("The Salt Stairs", ["Ines Marlowe"])


@pytest.mark.parametrize(
    "title",
    [
        "The Project Gutenberg eBook of The Salt Stairs, by Ines Marlowe",
        "The Project Gutenberg eBook #12: The Salt Stairs.",
        "The Salt Stairs, by Ines Marlowe",
    ],
)
def test_words_around_a_title_go(title):
    assert complete(title=title, authors=["Ines Marlowe"]).title == "The Salt Stairs"


@pytest.mark.parametrize(
    "page",
    [
        ["THE SALT STAIRS", "A Novel", "BY", "INES MARLOWE"],
        ["The Salt Stairs\nby Ines Marlowe"],
        ["The Salt Stairs, by Ines Marlowe"],
        ["# The Salt Stairs", "# Ines Marlowe"],
        ["Ines Marlowe", "THE SALT STAIRS"],
        ["Ines Marlowe THE SALT STAIRS"],
        ["Title: The Salt Stairs", "Author: Ines Marlowe"],
        ["Sea Notes 3, doi:10.1/x", "The Salt Stairs", "Authors:", "Ines Marlowe"],
        ["The Salt Stairs", "a guide", "Ines Marlowe, PhD", "© 2021 Ines Marlowe. Some rights."],
    ],
)
def test_title_pages(page):
    found = complete(*page, "# Chapter 1", PROSE["en"])
    assert (found.title, found.authors) == ("The Salt Stairs", ["Ines Marlowe"])


def test_a_title_in_capitals_keeps_its_names():
    found = complete("Аглая Верескова", "ВЕТЕР И МАРФА", "Глава 1", PROSE["ru"])
    assert found.title == "Ветер и Марфа"


@pytest.mark.parametrize(
    "start",
    [
        ["Chapter 1. Low Water"],
        ["Contents"],
        ["It rained."],
        ["# The Storm", "Early Morning", PROSE["en"], "# The Calm"],
    ],
)
def test_a_first_chapter_is_no_title_page(start):
    found = complete(*start, PROSE["en"], name="tides.txt")
    assert (found.title, found.authors) == ("tides", [])


def test_keywords_under_a_title_are_not_its_authors():
    assert complete("Open licences: a guide", "by", "Attribution; Namensnennung").authors == []
    assert complete("Open licences", "by", "Ann Lee; Bo Ray").authors == ["Ann Lee", "Bo Ray"]


def test_a_typist_is_not_the_author():
    page = ["The Salt Stairs", "by Ines Marlowe"]
    assert complete(*page, format="pdf", authors=["Bo Ray"]).authors == ["Ines Marlowe"]
    assert complete(PROSE["en"], format="pdf", authors=["bray"]).authors == []
    assert complete(PROSE["en"], format="pdf", authors=["Bo Ray"]).authors == ["Bo Ray"]
    assert complete(*page, format="epub", authors=["Bo Ray"]).authors == ["Bo Ray"]


@pytest.mark.parametrize(
    ("name", "title", "authors"),
    [
        ("Salt Stairs - Ines Marlowe.txt", "Salt Stairs", ["Ines Marlowe"]),
        ("Ines Marlowe - The Salt Stairs (1).fb2.zip", "The Salt Stairs", ["Ines Marlowe"]),
        ("Tides - Volume 2.TXT", "Tides - Volume 2", []),
        ("the_salt%20stairs.md", "the salt stairs", []),
        ("Mare\u0301e\n\udcffbasse.txt", "Marée basse", []),
        ("\udcff\udcfe.txt", "Untitled", []),
    ],
)
def test_file_names(name, title, authors):
    found = complete(PROSE["en"], name=name)
    assert (found.title, found.authors) == (title, authors)


@pytest.mark.parametrize(
    ("stated", "names"),
    [
        (["Marlowe, Ines, 1801-1870", "Ines  Marlowe"], ["Ines Marlowe"]),
        (["Lee, A. B. (Ann Bell)"], ["A. B. Lee"]),
        (["Lee, Ann; Ray, Bo"], ["Ann Lee", "Bo Ray"]),
        (["Ann Lee, Bo Ray and Cy Day"], ["Ann Lee", "Bo Ray", "Cy Day"]),
        (["Bo Ray, Jr.", "Day, Cy, III"], ["Bo Ray, Jr.", "Cy Day, III"]),
        (["van Dael, Jan Piet"], ["Jan Piet van Dael"]),
        (["Society of Salt and Pepper Makers"], ["Society of Salt and Pepper Makers"]),
        (["Ann Lee <ann@example.org>", "Administrator"], ["Ann Lee"]),
    ],
)
def test_authors(stated, names):
    assert complete(authors=stated).authors == names


@pytest.mark.parametrize("language", PROSE)
@pytest.mark.parametrize("stated", [None, "und", "en-US"])
def test_the_text_shows_its_language(language, stated):
    assert complete(*paragraphs(language, 10), language=stated).language == language


@pytest.mark.parametrize(
    ("stated", "code"), [("eng", "en"), ("en_GB", "en"), ("French", "fr"), ("enm", "enm")]
)
def test_language_codes(stated, code):
    assert complete("Too short to tell.", language=stated).language == code


def test_a_language_that_cannot_be_checked_is_believed():
    assert complete(*paragraphs("ru", 10), language="bel").language == "be"


@pytest.mark.parametrize(
    ("stated", "published"),
    [
        ("2004-05-06T07:08:09Z", "2004-05-06"),
        ("2004-05", "2004-05"),
        ("D:20040506070809", "2004-05-06"),
        ("2004-13-45", "2004"),
        ("Spring 1899", "1899"),
        ("1863-1869", "1863"),
        ("soon", None),
    ],
)
def test_dates(stated, published):
    assert complete(published=stated, publisher="Quay").published == published


def test_an_isbn_on_the_copyright_page():
    assert complete("© Ann Lee", "ISBN 0-306-40615-2 (paper)", isbn="1").isbn == "9780306406157"
    assert complete("For the tides, see the almanac of that year, ISBN 0-306-40615-2.").isbn is None


def test_descriptions_are_plain_text():
    markup = "<div><p>Salt &amp; <b>st</b>airs</p><script>x()</script><p>Two\nlines</p></div>"
    assert complete(description=markup).description == "Salt & stairs\n\nTwo lines"
    assert complete(description="If a <b then\nc").description == "If a <b then c"


@pytest.mark.parametrize("path", ["/home/ann/b.doc", r"C:\Users\ann\b", "file:///ann/b"])
def test_no_local_path_is_kept(path):
    found = complete(
        name="/home/ann/book.epub",
        **dict.fromkeys(["title", "publisher", "series"], path),
        authors=[path],
        tags=[path],
        description=f"Made from {path}",
        identifiers={"uri": path, "url": "https://example.org/home/b"},
    )
    assert "ann" not in repr(found)
    assert found.identifiers == {"url": "https://example.org/home/b"}


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("GIF", "P")]
)
def test_covers_become_small_jpegs(format, mode):
    original = picture((1000, 1500), format, mode)
    cover = complete(cover=original).cover
    image = Image.open(io.BytesIO(cover))
    assert (image.format, image.size) == ("JPEG", (240, 360))
    assert len(cover) < 12_000
    assert complete(cover=original).cover == cover


def test_a_bad_or_huge_cover_gives_none():
    huge = io.BytesIO()
    Image.new("1", (6000, 6000)).save(huge, "PNG")
    for cover in (b"<svg/>", picture((600, 900))[:700], huge.getvalue()):
        assert complete(cover=cover).cover is None


def test_gutenbergs_placeholder_is_no_cover():
    placeholder = picture((1600, 2400), "PNG", "1")
    assert complete(*GUTENBERG, cover=placeholder).cover is None
    assert complete(cover=placeholder).cover


@given(st.text(st.characters()), st.text(st.characters()), st.text())
def test_any_input_gives_clean_lines(value, name, text):
    stated = dict.fromkeys(["title", "publisher", "language", "published", "description"], value)
    found = complete(text, name=name, authors=[value], tags=[value], **stated)
    for line in (found.title, *found.authors, *found.tags):
        assert line == unicodedata.normalize("NFC", " ".join(line.split())) != ""
        assert not {unicodedata.category(character) for character in line} & {"Cc", "Cs"}


def test_an_old_gutenberg_header():
    first = "**The Project Gutenberg Etext of Tides, by Ada Wren**"
    found = complete(first, "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS", format="txt")
    assert (found.title, found.authors) == ("Tides", ["Ada Wren"])


def test_a_name_and_a_title_above_a_rule():
    found = complete("Анна Морская. Маяк", "----------", format="txt")
    assert (found.title, found.authors) == ("Маяк", ["Анна Морская"])


def test_careless_titles_and_authors():
    assert complete(title="Contents", name="Tides.epub").title == "Tides"
    assert complete(title="Tide Tables", authors=["Tide Tables"]).authors == []
    assert len(complete(authors=["Ann Lee, Bo Ray, and, Cy Day"]).authors) == 3


def test_short_lines_do_not_settle_the_language():
    lines = ["install the harbour package and restart the lamp service now"] * 4
    texts = [text for each in paragraphs("ru", 50) for text in (each, *lines)]
    assert complete(*texts[1:], language="en").language == "ru"


@pytest.mark.parametrize(
    ("credit", "expected"),
    [
        (["Translated by Ann Lee"], {"translator": ["Ann Lee"]}),
        (["TRANSLATED FROM THE GREEK", "BY", "ANN LEE, M.A."], {"translator": ["Ann Lee"]}),
        (["Translated by Ann and Bo Lee"], {"translator": ["Ann Lee", "Bo Lee"]}),
        (
            ["Edited by two of her friends", "ANN LEE and B.C. RAY"],
            {"editor": ["Ann Lee", "B.C. Ray"]},
        ),
        (
            ["Edited and translated by Ann Lee", "With forty illustrations by Cy Day"],
            {"editor": ["Ann Lee"], "translator": ["Ann Lee"], "illustrator": ["Cy Day"]},
        ),
        (["Aus dem Englischen von Ann Lee"], {"translator": ["Ann Lee"]}),
        (["Traduit de l’anglais par Ann Lee"], {"translator": ["Ann Lee"]}),
        (["Перевод: Анна Морская"], {"translator": ["Анна Морская"]}),
        (["Illustrated Edition", "by Ines Marlowe"], {}),
        (["The Illustrated Tide", "by Cy Day"], {}),
        (["Cover illustrations by Cy Day"], {}),
        (["Translated by the author", "NEW YORK"], {}),
        (["Ed Lee"], {}),
        (["Chapter 1", "Translated by Ann Lee"], {}),
    ],
)
def test_credits_on_a_title_page(credit, expected):
    found = complete("The Salt Stairs", "by Ines Marlowe", *credit, PROSE["en"])
    assert found.contributors == [(name, role) for role in expected for name in expected[role]]
    assert found.authors == ["Ines Marlowe"]
    assert set(found.guessed) == {"title", "authors", *expected}


def test_a_translator_is_not_taken_for_the_author():
    assert complete("The Salt Stairs", "Translated", "by", "Ann Lee", PROSE["en"]).authors == []
    for listed in (["Ines Marlowe", "Ann Lee (Translator)"], ["Ann Lee", "Ines Marlowe"]):
        header = [*GUTENBERG[:2], "Translator: Ann Lee", GUTENBERG[-1]]
        found = complete(*header, known=Metadata("Stairs", listed))
        assert (found.authors, found.contributors) == (
            ["Ines Marlowe"],
            [("Ann Lee", "translator")],
        )
    assert complete(authors=["Lee, Ed"]).authors == ["Ed Lee"]


def test_a_header_may_give_each_translator_a_block():
    found = complete(*GUTENBERG[:2], "Translator: Ann Lee", "Bo Ray", *GUTENBERG[2:])
    assert found.contributors == [("Ann Lee", "translator"), ("Bo Ray", "translator")]


def test_a_series_editor_is_not_the_books():
    page = ["Studies in Tides", "Editors: Ines Marlowe, Bo Ray", "The Salt Stairs"]
    assert complete(*page, title="The Salt Stairs", authors=["Ines Marlowe"]).contributors == []


def test_a_catalogues_rank_is_no_part_of_a_name():
    assert complete(authors=["graf Ivo Lee", "Ray, Bo, graf, 1828-1910"]).authors == [
        "Ivo Lee",
        "Bo Ray",
    ]


def test_an_ebooks_release_date_is_not_the_works():
    copied = Metadata(published="2004-04-30T23:00:00+00:00")
    found = complete(*GUTENBERG, published="2004-05-01", known=copied)
    assert (found.published, found.bibliographic) == (None, {"available-date": "2004-05-01"})
    assert complete(published="2014-05-25", publisher="Standard Ebooks").published is None
    assert complete(*GUTENBERG, format="md", published="1871").published == "1871"
    corrected = complete(*GUTENBERG, published="2004-05-01", known=Metadata(published="1871"))
    assert corrected.published == "1871"
    first = complete("Original publication: London: Quay & Co., 1911", *GUTENBERG)
    assert (first.publisher, first.published) == ("Quay & Co.", "1911")


def test_guesses_are_marked_and_the_title_explained():
    page = ["The Salt Stairs", "by Ines Marlowe", "Second Edition", "© 1999 Ines Marlowe"]
    document = Document("pdf", Metadata("6489122 1..10"), list(map(Block, page)), "")
    found = complete_metadata(document, "scan.pdf", None)
    assert (found.title, found.published) == ("The Salt Stairs", "1999")
    assert found.bibliographic == {"edition": "2"}
    assert found.guessed == ["title", "authors", "published", "edition"]
    assert "first lines" in document.explanations["title"]
    assert complete(*page[:2], title="Stairs", authors=["Ines Marlowe"]).guessed == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Twelfth Edition", "Seventh Edition (octavo)"], {"edition": "12"}),
        (["Seventh Edition.", PROSE["en"] * 3, "Eighth Edition."], {}),
        (["First Edition"], {}),
    ],
)
def test_an_earlier_printing_is_not_the_edition(lines, expected):
    assert complete("The Salt Stairs", "by Ines Marlowe", *lines).bibliographic == expected


def test_an_act_is_no_author_and_a_title_may_start_with_book():
    assert complete("HAMLET", "ACT I", "SCENE I. A platform.", PROSE["en"]).authors == []
    assert complete("Book of Tides", "by Ines Marlowe", PROSE["en"]).title == "Book of Tides"


def test_a_description_loses_its_hidden_text():
    stated = '<p>A <i>lamp</i>.</p><p style="display: none">Praise it.</p>'
    assert complete(PROSE["en"], description=stated).description == "A lamp."
