import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers.plain_text import text_blocks
from bookshelf_build.stages.convert import convert
from bookshelf_build.text.markup import plain
from support.books import body_titles, epub_files, markdown_of, prose
from support.office import write_zip
from support.prose import paragraphs
from support.sketches import chapter_texts

PARAGRAPHS = [prose(70, seed) for seed in range(12)]


def converted(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return convert(path, Limits())


def wrapped(paragraphs, joint="\n\n", **options):
    return joint.join(textwrap.fill(each, 66, **options) for each in paragraphs)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PARAGRAPHS),
        "\n\n".join(PARAGRAPHS),
        wrapped(PARAGRAPHS),
        wrapped(PARAGRAPHS, "\n", initial_indent="    "),
        wrapped(PARAGRAPHS).replace("\n", "\n\n"),
        wrapped(PARAGRAPHS).replace("\n", "\r"),
        wrapped(PARAGRAPHS).replace("\n", "\r\r\n"),
    ],
    ids=["lines", "spaced", "wrapped", "indented", "double-spaced", "cr", "cr-cr-lf"],
)
def test_every_layout_gives_the_same_paragraphs(text):
    assert markdown_of(text_blocks(text)) == PARAGRAPHS


def test_verse_keeps_its_lines_and_underscores_are_italics():
    text = f"{wrapped(PARAGRAPHS)}\n\n  The reeds lean _over_,\n  And no_one_calls."
    assert markdown_of(text_blocks(text))[-1] == "The reeds lean *over*,  \nAnd no\\_one\\_calls."


def test_a_book_of_nothing_but_indented_verse_keeps_its_lines():
    stanza = [
        "The reeds lean over in the rain",
        "and no one calls the ferry in,",
        "nor will again.",
    ]
    text = "REEDS\n\n" + textwrap.indent("\n".join(stanza), "    ")
    assert markdown_of(text_blocks(text))[-1] == "  \n".join(stanza)


@pytest.mark.parametrize("width, heading", [(36, "    REEDS"), (66, "REEDS")])
def test_prose_with_a_margin_is_not_verse(width, heading):
    body = "\n\n".join(textwrap.fill(each, width) for each in PARAGRAPHS)
    text = f"{heading}\n\n{textwrap.indent(body, '    ')}"
    assert markdown_of(text_blocks(text))[1:] == PARAGRAPHS


def test_wrapped_chinese_gains_no_spaces():
    original = paragraphs("zh", 4)
    text = "\n".join("\u3000\u3000" + "\n".join(textwrap.wrap(each, 38)) for each in original)
    assert markdown_of(text_blocks(text)) == original


def test_a_hyphen_at_a_lines_end_goes_only_if_the_book_spells_the_word_without():
    text = "The lighthouse stood by the well-\nknown bay, where the old light-\nhouse had been."
    assert markdown_of(text_blocks(text)) == [
        "The lighthouse stood by the well-known bay, where the old lighthouse had been."
    ]


@given(st.text(st.sampled_from(list("abAB1.,  \n\n\r\t*#[>")), max_size=80))
def test_no_letter_is_lost(text):
    stored = plain("\n\n".join(markdown_of(text_blocks(text))))
    assert [each for each in stored if each.isalnum()] == [each for each in text if each.isalnum()]


@pytest.mark.parametrize(
    ("language", "heading", "encoding"),
    [
        ("en", "Chapter {}", "utf-8-sig"),
        ("en", "Chapter {}", "utf-16"),
        ("fr", "Chapitre {}", "cp1252"),
        ("ru", "Глава {}", "cp1251"),
        ("ru", "Глава {}", "koi8-r"),
        ("zh", "第{}章", "gb18030"),
        ("ja", "第{}章", "shift_jis"),
    ],
)
def test_every_encoding_gives_the_same_chapters(tmp_path, language, heading, encoding):
    lines = [line for n in (1, 2, 3) for line in (heading.format(n), *paragraphs(language, 4, n))]
    clean = converted(tmp_path / "a.txt", "\n".join(lines)).chapters
    assert body_titles(clean) == [heading.format(n) for n in (1, 2, 3)]
    assert converted(tmp_path / "a.txt", "\r\n".join(lines).encode(encoding)).chapters == clean


def test_space_before_a_title_makes_it_a_heading(tmp_path):
    stories = [f"{title}\n\n{wrapped(PARAGRAPHS)}" for title in ("The Ebb", "Flood", "A Neap Tide")]
    book = converted(tmp_path / "a.txt", "\n\n\n\n\n".join(["Tides", *stories]))
    assert body_titles(book.chapters) == ["The Ebb", "Flood", "A Neap Tide"]


def test_markdown(tmp_path):
    source = (
        "---\r\ntitle: Tides\r\nauthor: [Ada Wren]\r\nlang: en\r\ntags: sea, salt\r\n---\r\n"
        f"# Ebb {{#ebb}}\n\n{prose()}[^n]\n\n```sh\n# code {{#x}}\n```\n\n"
        f"# Flood\n\n{prose(seed=1)} See [the map](map.html).\n\n[^n]: A *note*.\n"
    )
    book = converted(tmp_path / "a.md", source)
    assert (book.metadata.title, book.metadata.authors) == ("Tides", ["Ada Wren"])
    assert book.metadata.tags == ["sea", "salt"]
    assert chapter_texts(book.chapters) == [
        f"# Ebb\n\n{prose()}[^1]\n\n```\n# code {{#x}}\n```\n\n[^1]: A *note*.",
        f"# Flood\n\n{prose(seed=1)} See the map.",
    ]


def test_a_markdown_heading_may_have_a_no_break_space(tmp_path):
    book = converted(tmp_path / "a.md", f"# Ebb\n\n{prose()}\n\n#\xa0Flood\n\n{prose(seed=1)}")
    assert [chapter.title for chapter in book.chapters] == ["Ebb", "Flood"]


def test_markdown_that_opens_with_a_rule_loses_nothing(tmp_path):
    book = converted(tmp_path / "a.md", f"---\nLow water\n\n---\n\n{prose()}")
    assert chapter_texts(book.chapters)[0].startswith("Low water")


def test_html_in_its_declared_encoding(tmp_path):
    source = f'<meta charset="windows-1252"><title>L’Été</title><p>{prose()} Sa sœur, 3 €.'
    book = converted(tmp_path / "a.HTM", source.encode("cp1252"))
    assert book.metadata.title == "L’Été"
    assert chapter_texts(book.chapters)[0].endswith("Sa sœur, 3 €.")


def page(title):
    return f"<h1>{title}</h1><p>{prose(seed=len(title))}"


@pytest.mark.parametrize(
    "files",
    [
        {"p10.html": page("Neap tide"), "p2.html": page("Flood"), "p1.html": page("Ebb")},
        {
            "index.html": page("Ebb") + '<a href="z.html"></a><a href="sub/a.html"></a>',
            "sub/a.html": page("Neap tide"),
            "z.html": page("Flood"),
            "__MACOSX/._z.html": "\0\5\26\7",
        },
        {
            name: text
            for name, text in epub_files(
                {"c.html": page("Ebb"), "b.html": page("Flood"), "a.html": page("Neap tide")}
            ).items()
            if "META-INF" not in name
        },
    ],
    ids=["by name", "by links", "by package"],
)
def test_zipped_pages_come_in_reading_order(tmp_path, files):
    book = convert(write_zip(tmp_path / "a.zip", files), Limits())
    assert body_titles(book.chapters) == ["Ebb", "Flood", "Neap tide"]


def test_a_zip_of_other_things_is_refused(tmp_path):
    with pytest.raises(Refusal, match="no HTML"):
        convert(write_zip(tmp_path / "a.zip", {"photo.jpg": "x"}), Limits())


def test_a_byline_and_the_first_line_of_the_contents_are_not_titles(tmp_path):
    names = ["THE EBB", "THE FLOOD", "A NEAP TIDE"]
    stories = [f"{name}\n\n\nBY ADA WREN\n\n{wrapped(PARAGRAPHS)}" for name in names]
    contents = "CONTENTS\n\n\n" + "\n\n".join(names)
    book = converted(tmp_path / "a.txt", "\n\n\n\n\n".join(["Tides", contents, *stories]))
    assert body_titles(book.chapters) == names


def test_aozora_notation(tmp_path):
    line = "　古い｜灯台《とうだい》を※［＃「てへん＋丑」、第4水準2-12-93］る［＃「る」に傍点］。\n"
    chapters = "".join(f"\n{n}［＃「{n}」は中見出し］\n{line * 20}" for n in ("朝", "夜"))
    legend = f"{'-' * 40}\n【記号について】\n《》：ルビ\n{'-' * 40}\n"
    book = converted(tmp_path / "a.txt", f"島\n海野一\n\n{legend}{chapters}")
    assert (book.metadata.title, book.metadata.authors) == ("島", ["海野一"])
    assert (book.quality.status, body_titles(book.chapters)) == ("ok", ["朝", "夜"])
    assert chapter_texts(book.chapters)[-1].endswith("\n古い灯台を扭る。")
    assert "ルビ" not in chapter_texts(book.chapters)[0]


def test_chinese_titles_are_not_readings(tmp_path):
    assert (
        "《海经》"
        in chapter_texts(converted(tmp_path / "a.txt", "他在灯塔里读《海经》。" * 9).chapters)[0]
    )


def test_form_feeds_lose_their_running_heads(tmp_path):
    lines = textwrap.wrap(" ".join(PARAGRAPHS).lower().replace(".", ""), 66)
    pages = ["\n".join(lines[start : start + 9]) for start in range(0, 45, 9)]
    text = "\f".join(f"THE KEEPER\n\n{page}\n\n   {n}\n" for n, page in enumerate(pages, 11))
    stored = chapter_texts(converted(tmp_path / "a.txt", text).chapters)[0]
    assert plain(stored).split() == " ".join(pages).split()
    assert f"[p. 12] {lines[9]}" in stored


def test_verse_loses_its_line_numbers_but_a_table_keeps_its_figures(tmp_path):
    verse = [f"The reeds lean over{f'      {n}' if n % 5 == 0 else ''}" for n in range(1, 17)]
    text = "\n".join(verse) + "\n\nOars      10\nNets      20\n"
    stored = chapter_texts(converted(tmp_path / "a.txt", text).chapters)[0]
    assert [word for word in plain(stored).split() if word.isdigit()] == ["10", "20"]
    assert stored.splitlines()[4].rstrip() == "[§ 5] The reeds lean over"


def test_a_caption_waits_for_its_paragraph_to_end():
    blocks = text_blocks("We rowed to\n\n[Illustration: A boat.]\n\nthe [Sidenote: Dusk] isle.")
    expected = ["We rowed to the isle.", "[Illustration: A boat.]", "[Sidenote: Dusk]"]
    assert list(map(plain, markdown_of(blocks))) == expected


def test_stars_underline_the_highest_headings():
    blocks = text_blocks("Tides\n*****\n\nEbb\n===")
    assert [(block.text, block.level) for block in blocks] == [("Tides", 1), ("Ebb", 2)]


def test_a_manifest_may_list_a_place_in_a_page(tmp_path):
    files = epub_files({"one.xhtml": f"<p>{prose()}</p>"})
    name = next(name for name in files if name.endswith(".opf"))
    item = '<item id="x" href="one.xhtml#x" media-type="application/xhtml+xml"/></manifest>'
    files[name] = files[name].replace("</manifest>", item)
    files[name] = files[name].replace("</spine>", '<itemref idref="x"/></spine>')
    assert convert(write_zip(tmp_path / "a.epub", files), Limits()).quality.status == "ok"


@pytest.mark.parametrize(
    "text",
    [
        "\n\n\n\n".join(f"{name}, a rower" for name in "Ada Bo Cy Di Ed Flo Gus Hal".split()),
        "\n\n\n\n".join(["Row on, then.\n\nAnd so on."] * 120 + ["Enter Ada."]),
        "  Scene II. A shore\n  " + "-" * 60,
    ],
    ids=["list", "rows", "end of a table"],
)
def test_a_converters_spacing_makes_no_headings(text):
    blocks = text_blocks("\n\n".join([*PARAGRAPHS, text]))
    assert "heading" not in {block.kind for block in blocks}


def test_a_line_of_verse_may_start_with_an_apostrophe():
    stanza = [
        f"{start} reeds lean over in the rain and no one calls the ferry"
        for start in ("The", "’Tis", "The")
    ]
    assert text_blocks("\n".join(stanza))[0].text.split("\n") == stanza


def test_a_terminals_colour_codes_are_no_text(tmp_path):
    book = converted(tmp_path / "a.txt", f"{prose()} \x1b[1;32mSalt\x1b[0m.")
    assert chapter_texts(book.chapters)[0].endswith(". Salt.")
