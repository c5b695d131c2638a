"""Reading order, paragraphs, headings, the outline and notes."""

import pytest

from bookshelf_build.document import Entry
from bookshelf_build.limits import Limits
from bookshelf_build.stages.convert import convert
from support.pdfs import (
    CHINESE,
    FOOT,
    HEIGHT,
    LEADING,
    LEFT,
    TOP,
    Pdf,
    page_text,
    prose,
    read,
    remap,
    texts,
    wrap,
)

RIGHT = 210
COLUMN = 140


def two_columns(text, y=TOP):
    """Each line with its place, in reading order."""
    lines = wrap(text, 33)
    rows = (len(lines) + 1) // 2
    return [
        (line, RIGHT if index >= rows else LEFT, y + index % rows * LEADING, index < len(lines) - 1)
        for index, line in enumerate(lines)
    ]


def draw(book, placed):
    for line, x, y, is_full in placed:
        book.line(line, x, y, fill=COLUMN if is_full else None)


@pytest.mark.parametrize(
    "order",
    [lambda _: 0, lambda each: each[2], lambda each: -each[1]],
    ids=["down", "across", "back"],
)
def test_columns_are_read_in_turn_however_they_are_drawn(tmp_path, order):
    book = Pdf()
    book.line("A Year on the Water", 120, 50, size=18)
    draw(book, sorted(two_columns(prose(0, 16)), key=order))
    assert texts(book.read(tmp_path)) == ["A Year on the Water", prose(0, 16)]


def test_a_short_heading_parts_two_sets_of_columns(tmp_path):
    book = Pdf()
    draw(book, two_columns(prose(0, 10)))
    book.line("Winter", y=270, size=14)
    draw(book, two_columns(prose(20, 10), 300))
    assert texts(book.read(tmp_path)) == [prose(0, 10), "Winter", prose(20, 10)]


def test_text_drawn_from_the_bottom_up_is_read_from_the_top(tmp_path):
    book = Pdf()
    book.lines(wrap(page_text(1)), y=300)
    book.lines(wrap(page_text(0)))
    assert texts(book.read(tmp_path)) == [page_text(0), page_text(1)]


def test_a_page_stored_on_its_side(tmp_path):
    book = Pdf(width=600)
    book.canvas.translate(600, 0)
    book.canvas.rotate(90)
    book.lines(wrap(page_text(1)), y=book.lines(wrap(page_text(0))), indent=15)
    assert texts(book.read(tmp_path)) == [page_text(0), page_text(1)]


def test_kinds_of_block(tmp_path):
    book = Pdf()
    book.line("CHAPTER IV", y=40, size=16)
    book.line("The Crossing", y=58, size=16)
    y = book.lines(wrap(page_text(0))) + 10
    for text in ["The river keeps no ledger,", "the rain forgets its sum"]:
        y = book.lines([text], 80, y)
    book.line("Stores", y=y + 20, font="Times-Bold")
    book.line("• tar", y=y + 40)
    book.line("• rope", y=y + 52)
    book.line("if tide:", y=y + 80, font="Courier")
    book.line("sail(*crew)", LEFT + 24, y + 92, font="Courier")
    book.line("# of *boats* [p. 3]", y=y + 120)
    book.line("Afterword . . . . . . . . . . . . 88", y=y + 150)
    assert [(block.kind, block.level, block.text) for block in book.read(tmp_path).blocks] == [
        ("heading", 1, "CHAPTER IV"),
        ("heading", 1, "The Crossing"),
        ("paragraph", 0, page_text(0)),
        ("verse", 0, "The river keeps no ledger,\nthe rain forgets its sum"),
        ("heading", 2, "Stores"),
        ("list", 0, "tar\nrope"),
        ("code", 0, "if tide:\n    sail(*crew)"),
        ("paragraph", 0, "# of *boats* [p. 3]"),
        ("list", 0, "Afterword ... 88"),
    ]


def test_outline_entries_reach_their_blocks(tmp_path):
    book = Pdf()
    book.bookmark("Spring")
    book.line("Chapter 1", y=40, size=14)
    book.line("Spring", y=62, size=18)
    y = book.lines(wrap(page_text(0)))
    book.bookmark("An unprinted title", y + 5, level=1)
    y = book.lines(wrap(page_text(1)), y=y + 15)
    book.bookmark("Summer", y + 50)
    book.turn()
    book.line("2. Summer", y=50)
    book.lines(wrap(page_text(2)))
    assert [
        (block.text, block.entries) for block in book.read(tmp_path).blocks if block.entries
    ] == [
        ("Chapter 1", (Entry("Spring", 1),)),
        (page_text(1), (Entry("An unprinted title", 2),)),
        ("2. Summer", (Entry("Summer", 1),)),
    ]


def test_a_footnote_leaves_the_sentence_that_it_interrupts(tmp_path):
    book = Pdf()
    y = book.lines(wrap(prose(0, 5)), ends=False)
    x = book.raised("7", book.line("They paid the toll", y=y), y)
    book.line("at the landing and then they waited on the bank for", x + 3, y, fill=347 - x)
    book.line("Two pence, which was thought", book.raised("7", LEFT, 520) + 2, 520, size=8)
    book.line("21", 190, FOOT)
    book.turn()
    book.line("the ferry to return.")
    book.line("dear.", y=520, size=8)
    book.line("22", 190, FOOT)
    sentence, note = texts(book.read(tmp_path))
    assert sentence.endswith(
        "toll[^1] at the landing and then they waited on the bank for [p. 22] the ferry to return."
    )
    assert note == "[^1]: [p. 21] Two pence, which was thought [p. 22] dear."


def test_endnotes_are_called_and_exponents_stay_apart(tmp_path):
    book = Pdf()
    y = book.lines(wrap(page_text(0))) + 10
    book.raised("1", book.line("The pond measures 10", y=y), y)
    book.raised("1", book.line("Nobody has sounded it.", y=y + 30), y + 30)
    book.turn()
    book.line("Notes", y=50, size=16)
    book.line("1. Not with a line long enough.")
    assert texts(book.read(tmp_path))[1:] == [
        "The pond measures 10¹",
        "Nobody has sounded it.[^1]",
        "Notes",
        "[^1]: Not with a line long enough.",
    ]


def test_a_caption_waits_for_the_end_of_the_sentence(tmp_path):
    book = Pdf()
    lines = wrap(prose(0, 8))
    cut = next(index for index in range(3, 9) if lines[index][0].islower())
    book.lines(lines[:cut], ends=False)
    book.turn()
    book.line("Figure 2: The landing", 140, 200)
    book.lines(lines[cut:], y=240)
    assert texts(book.read(tmp_path)) == [prose(0, 8), "Figure 2: The landing"]


@pytest.mark.parametrize(
    ("cap", "rest", "joined"), [("T", "he", "The"), ("A", "miller", "A miller")]
)
def test_drop_caps(tmp_path, cap, rest, joined):
    book = Pdf()
    lines = wrap(f"{rest} boy came. {prose(0, 6)}", 60)
    x = book.line(cap, y=TOP + LEADING, size=30) + 2
    y = book.lines(lines[:2], x, measure=350 - x, ends=False)
    book.lines(lines[2:], y=y)
    assert texts(book.read(tmp_path)) == [f"{joined} boy came. {prose(0, 6)}"]


SAYING = (
    "渡船每天清晨离开码头，傍晚才回到河的这一边，船夫从来不问客人要去哪里，也不问他们为什么走。"
)


def test_chinese_lines_join_without_a_space(tmp_path):
    book = Pdf()
    for row, start in enumerate(range(0, len(SAYING), 16)):
        book.line(SAYING[start : start + 16], y=TOP + row * 14, font=CHINESE)
    assert texts(book.read(tmp_path)) == [SAYING]


def test_vertical_writing_with_ruby(tmp_path):
    """Latin letters stand in for the characters, so that no Chinese font need be installed."""
    book = Pdf()
    for index in range(len(SAYING)):
        x, y = 300 - index // 16 * 18, TOP + index % 16 * 10
        if index == 3:
            book.line("z", x + 10, y, size=5)
        book.line(chr(ord("A") + index), x, y)
    characters = {chr(ord("A") + index): character for index, character in enumerate(SAYING)}
    document = read(remap(book.save(tmp_path), characters | {"z": "て"}))
    assert [block.text for block in document.blocks] == [SAYING]


def test_a_numbered_heading_alone_on_its_page_is_no_line_of_the_contents(tmp_path):
    book = Pdf()
    y = book.lines(wrap(page_text(0))) + 30
    book.line("Spring", y=y, font="Times-Bold")
    book.line("3", 345, y, font="Times-Bold")
    book.turn()
    book.line("Part 2", 180, 250, size=16)
    assert [(block.kind, block.text) for block in book.read(tmp_path).blocks[1:]] == [
        ("list", "Spring 3"),
        ("heading", "Part 2"),
    ]


@pytest.mark.parametrize(
    ("sentence", "stored"),
    [
        ("In 1901 it took 1 hour and half of the crew1.", "half of the crew[^1]."),
        ("It took half of the crew. 1", "half of the crew.[^1]"),
        ("It took the boat1 and the crew1.", "the boat1 and the crew1."),
    ],
)
def test_a_call_that_is_not_raised_counts_if_it_is_the_only_one(tmp_path, sentence, stored):
    book = Pdf()
    book.line(sentence, y=book.lines(wrap(page_text(0))) + 10)
    book.line("1The rest were ashore.", y=520, size=8)
    assert texts(book.read(tmp_path))[1].endswith(stored)


def test_a_page_of_verse_alone_keeps_its_lines(tmp_path):
    book = Pdf()
    verses = [prose(n, 1).rstrip(".") for n in range(8)]
    for row, verse in enumerate(verses):
        book.line(verse, y=TOP + row * LEADING, size=8)
    (block,) = book.read(tmp_path).blocks
    assert block.text.split("\n") == verses


INDEX = ["bell, 2", "ferry, 1, 3", "lantern, 2"]


@pytest.mark.parametrize(
    ("closing", "back"),
    [
        ([("Tolls", "Appendix A", None)], ["Appendix A: Tolls"]),
        ([("A A toll", "Appendix A A toll", None)], ["Appendix A: A toll"]),
        ([("Tolls", "A Tolls", None), ("Oars", "B Oars", None)], ["A Tolls", "B Oars"]),
        ([("Concept Index", "Concept Index", INDEX)], ["Concept Index"]),
        ([("The Price Index", "The Price Index", None)], []),
        ([("A Last Crossing", "A Last Crossing", None)], []),
    ],
)
def test_the_page_tells_back_matter_that_the_outline_does_not(tmp_path, closing, back):
    book = Pdf()
    chapters = [(name, f"{n} {name}", None) for n, name in enumerate(["Ebb", "Flood", "Neap"], 1)]
    for index, (entry, heading, lines) in enumerate(chapters + closing):
        book.bookmark(entry)
        book.line(heading, y=50, size=18)
        book.lines(lines or wrap(prose(index * 43, 43)))
        book.turn()
    found = convert(book.save(tmp_path), Limits()).chapters
    assert [chapter.title for chapter in found if chapter.kind == "back"] == back


def test_a_part_gets_the_label_that_its_page_prints(tmp_path):
    book = Pdf()
    book.bookmark("II Winter")
    book.line("Part II", y=40, size=14)
    book.line("Winter", y=62, size=18)
    book.lines(wrap(page_text(0)))
    assert book.read(tmp_path).blocks[0].entries == (Entry("Part II: Winter", 1),)


def test_a_plain_label_joins_its_bold_title_and_ranks_it(tmp_path):
    book = Pdf()
    for page, labels in enumerate(
        [["CHAPTER I", "Article 1"], ["Article 2"], ["CHAPTER II", "Article 3"]]
    ):
        for row, label in enumerate(labels):
            book.line(label, 170, 50 + 50 * row)
            book.line(
                f"On {prose(page * 3 + row, 1).split()[2]} {page}",
                160,
                70 + 50 * row,
                font="Times-Bold",
            )
        book.lines(wrap(page_text(page)), y=160)
        book.turn()
    headings = [block for block in book.read(tmp_path).blocks if block.kind == "heading"]
    assert [(block.text.split(" On ")[0], block.level) for block in headings[:4]] == [
        ("CHAPTER I", 1),
        ("Article 1", 2),
        ("Article 2", 2),
        ("CHAPTER II", 1),
    ]


def test_a_footnote_in_the_size_of_the_text_is_told_by_its_rule(tmp_path):
    book = Pdf()
    y = book.lines(wrap(page_text(0))) + 10
    book.raised("1", book.line("They paid the toll.", y=y), y)
    book.canvas.line(LEFT, HEIGHT - 508, LEFT + 80, HEIGHT - 508)
    book.line("1 Two pence.", y=520)
    assert texts(book.read(tmp_path))[1:] == ["They paid the toll.[^1]", "[^1]: Two pence."]


def test_raised_verse_numbers_are_no_notes(tmp_path):
    book = Pdf()
    book.line("Matthew 2", y=50)
    for number in (1, 2):
        y = 50 + 30 * number
        book.line(prose(number, 1), book.raised(str(number), LEFT, y), y)
    assert texts(book.read(tmp_path)) == ["Matthew 2", f"¹{prose(1, 1)}", f"²{prose(2, 1)}"]
