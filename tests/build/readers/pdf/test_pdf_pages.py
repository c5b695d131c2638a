"""Running heads, folios, page labels and sheets with two pages."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookshelf_build.text.markup import PAGE_MARKER, page_at, plain
from support.pdfs import (
    FOOT,
    HEAD,
    LEFT,
    WIDTH,
    Pdf,
    markdown,
    page_text,
    paged,
    prose,
    texts,
    wrap,
)


def numbered(labels):
    return [f"[p. {label}] {page_text(index)}" for index, label in enumerate(labels)]


def folios(labels):
    return lambda book, index: labels[index] and book.line(labels[index], 190, FOOT)


@pytest.mark.parametrize(
    "form",
    ["{}", "- {} -", "Page {} of 90", "{} / 90", "The Ferry  {}", "P a g e | {}", "{} | Page"],
)
def test_folios_become_markers(tmp_path, form):
    book = paged(5, folios([form.format(number) for number in range(41, 46)]))
    assert texts(book.read(tmp_path)) == numbered(range(41, 46))


@pytest.mark.parametrize("form", ["L 119/{}", "2-{}", "A–{}", "S{}"])
def test_a_folio_keeps_its_series(tmp_path, form):
    labels = [form.format(number) for number in range(17, 21)]
    assert texts(paged(4, folios(labels)).read(tmp_path)) == numbered(labels)


def test_labels_that_tell_the_front_matter_apart_are_page_numbers(tmp_path):
    book = paged(3)
    book.canvas.addPageLabel(0, "ROMAN_LOWER", 1)
    book.canvas.addPageLabel(1, "ARABIC", 2)
    document = book.read(tmp_path)
    assert texts(document) == numbered(["i", 2, 3])
    assert "3 take the file's label" in document.explanations["pages"]


def test_heads_go_even_when_they_change_with_each_page(tmp_path):
    topics = ["Tides", "Ropes", "Bells", "Gulls", "Storms"]

    def dress(book, index):
        book.line(topics[index // 2] if index % 2 else "A HISTORY OF THE FERRY", 150, HEAD, size=8)
        book.line(str(index + 7), 190, FOOT)

    document = paged(10, dress).read(tmp_path)
    assert texts(document) == numbered(range(7, 17))


def test_the_text_that_coverage_is_checked_against_has_no_running_heads(tmp_path):
    head = "A very long running head about the history of the ferry"
    document = paged(9, lambda book, _: book.line(head, y=HEAD)).read(tmp_path)
    assert " ".join(document.crude_text.split()) == " ".join(map(page_text, range(9)))


def test_a_chapter_on_each_page_keeps_its_heading(tmp_path):
    book = paged(6, lambda book, index: book.line(f"Chapter {index + 1}", y=HEAD))
    assert texts(book.read(tmp_path))[::2] == [f"Chapter {n}" for n in range(1, 7)]


def test_a_speaker_who_opens_every_page_is_kept(tmp_path):
    book = Pdf()
    for page in range(5):
        for turn in range(4):
            book.line("FERRYMAN", y=60 + 60 * turn)
            book.line(prose(page * 4 + turn, 1), y=80 + 60 * turn)
        book.turn()
    assert markdown(book.read(tmp_path)).count("FERRYMAN") == 20


def test_a_lone_year_is_no_folio(tmp_path):
    document = paged(4, folios(["1887", "", "", ""])).read(tmp_path)
    assert "1887" in texts(document)
    assert "[p." not in markdown(document)


def test_numbering_changes_style_skips_an_opening_page_and_lapses(tmp_path):
    book = paged(9, folios(["ii", "iii", "iv", "", "2", "3", "", "5", ""]))
    assert texts(book.read(tmp_path)) == numbered(["ii", "iii", "iv", 1, 2, 3, 4, 5, "?"])


@pytest.mark.parametrize(
    ("first_label", "printed", "expected"),
    [
        (1, ["", "", "", ""], []),
        (1, ["11", "12", "13", "14"], ["11", "12", "13", "14"]),
        (71, ["", "", "", ""], ["71", "72", "73", "74"]),
        (71, ["11", "12", "13", "14"], ["11", "12", "13", "14"]),
    ],
)
def test_labels_yield_to_print_and_never_count_sheets(tmp_path, first_label, printed, expected):
    book = paged(4, folios(printed))
    book.canvas.addPageLabel(0, "ARABIC", first_label)
    assert PAGE_MARKER.findall(markdown(book.read(tmp_path))) == expected


def test_a_page_turn_follows_the_word_that_it_falls_in(tmp_path):
    book = Pdf()
    book.lines(
        [*wrap(prose(0, 4)), "and so they went down to the water to look for the lan-"], ends=False
    )
    book.line("8", 190, FOOT)
    book.turn()
    book.line("tern again.")
    book.line("9", 190, FOOT)
    assert markdown(book.read(tmp_path)).endswith("for the lantern [p. 9] again.")


@pytest.mark.parametrize("order", [[1, 2, 3, 4, 5, 6, 7, 8], [8, 1, 2, 7, 6, 3, 4, 5]])
def test_two_pages_on_a_sheet_are_read_in_the_order_of_their_folios(tmp_path, order):
    book = Pdf(width=2 * WIDTH)
    for place, number in enumerate(order):
        book.lines(wrap(page_text(number - 1)), LEFT + place % 2 * WIDTH, indent=15)
        book.line(str(number), 190 + place % 2 * WIDTH, FOOT)
        if place % 2:
            book.turn()
    assert texts(book.read(tmp_path)) == numbered(range(1, 9))


def test_a_booklet_sheet_with_no_folios_is_doubtful(tmp_path):
    book = Pdf(width=2 * WIDTH)
    for place, number in enumerate([8, 1, 2, 7, 6, 3, 4, 5]):
        book.lines(wrap(page_text(number - 1)), LEFT + place % 2 * WIDTH, indent=15)
        if number not in (4, 5):
            book.line(str(number), 190 + place % 2 * WIDTH, FOOT)
        if place % 2:
            book.turn()
    document = book.read(tmp_path)
    doubtful = [block.text for block in document.blocks if "doubtful-page" in block.cautions]
    assert doubtful == [page_text(3), page_text(4)]
    assert "its place in the booklet is not known" in document.notices[0].message


def test_a_watermark_goes_and_a_sideways_remark_stays(tmp_path):
    def dress(book, index):
        book.canvas.rotate(45)
        book.line("REVIEW COPY", 200, 560, size=40)
        if index == 3:
            book.line("Drawn from life", 200, 600)

    assert texts(paged(4, dress).read(tmp_path)) == [*map(page_text, range(4)), "Drawn from life"]


@settings(max_examples=25)
@given(st.integers(5, 30), st.integers(1, 900), st.integers(0, 150), st.booleans())
def test_every_word_is_kept_once_and_on_its_page(tmp_path_factory, rows, first, start, has_head):
    lines = wrap(prose(start, 110))
    pages = [lines[top : top + rows] for top in range(0, len(lines), rows)]
    book = Pdf()
    for number, page in enumerate(pages, first):
        book.line("The Ferry" * has_head, 170, HEAD)
        book.lines(page, ends=page is pages[-1])
        book.line(str(number), 190, FOOT)
        book.turn()
    (text,) = texts(book.read(tmp_path_factory.mktemp("pdf")))
    assert plain(text) == " ".join(lines)
    position = 0
    for number, page in enumerate(pages, first):
        position = text.index(" ".join(page), position)
        assert page_at(text, position, None) == str(number)
        position += len(" ".join(page))


@pytest.mark.parametrize("numbers", [["I", "II", "III", "IV"], ["", "4", "5", ""]])
def test_the_numbers_of_poems_are_no_folios(tmp_path, numbers):
    document = paged(4, lambda book, index: book.line(numbers[index], 190, HEAD)).read(tmp_path)
    assert [text for text in texts(document) if len(text) < 9] == list(filter(None, numbers))


def test_a_folio_at_both_edges_goes_from_both(tmp_path):
    def dress(book, index):
        book.line(f"The Ferry {index + 7}", y=HEAD)
        book.line(str(index + 7), 190, FOOT)

    assert texts(paged(4, dress).read(tmp_path)) == numbered(range(7, 11))


SECTIONS = "Tides Ropes Bells Gulls Storms Tolls Oars Nets Lamps Fog Ice Eels".split()


def test_heads_in_two_parts_go_though_no_two_are_alike(tmp_path):
    def dress(book, index):
        book.line(f"CHAPTER {index // 4 + 1}. THE RIVER", y=HEAD)
        book.line(f"{index + 1}. {SECTIONS[index].upper()}", 300, HEAD)
        book.line(str(index + 7), 190, FOOT)

    assert texts(paged(12, dress).read(tmp_path)) == numbered(range(7, 19))


def test_heads_that_echo_a_heading_go(tmp_path):
    def dress(book, index):
        book.line(f"On {SECTIONS[index]}".upper(), y=HEAD)
        book.line(f"On {SECTIONS[index]}", y=300, size=14)

    assert texts(paged(12, dress).read(tmp_path))[::2] == list(map(page_text, range(12)))


def test_a_head_on_two_rows_goes(tmp_path):
    def dress(book, index):
        rows = ["A RATHER LONG HEAD THAT", "TAKES TWO ROWS"] if index == 9 else ["THE FERRY"]
        for row, text in enumerate(rows):
            book.line(text, y=HEAD + 12 * row)

    assert texts(paged(22, dress).read(tmp_path)) == list(map(page_text, range(22)))


def test_titles_that_begin_alike_are_kept(tmp_path):
    titles = [f"The Fable of the Miller and the {name}" for name in SECTIONS]
    book = paged(12, lambda book, index: book.line(titles[index], y=HEAD))
    assert texts(book.read(tmp_path))[::2] == titles


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("x", [25, 365])
@pytest.mark.parametrize("drawn_apart", [False, True])
def test_line_numbers_leave_the_margin(tmp_path, step, x, drawn_apart):
    book, lines = Pdf(), wrap(prose(0, 24))
    rows = [(line, LEFT, n, 10) for n, line in enumerate(lines, 1)]
    rows += [(str(n), x, n, 7) for n in range(step, len(lines) + 1, step)]
    for text, left, n, size in rows if drawn_apart else sorted(rows, key=lambda r: (r[2], r[1])):
        book.line(text, left, 60 + 12 * n, size, fill=300 if len(text) > 55 else None)
    assert texts(book.read(tmp_path)) == [prose(0, 24)]


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("cell", ["barrels of tar", prose(0, 1), prose(0, 1).lower()])
def test_the_numbers_of_a_list_or_a_table_are_kept(tmp_path, step, cell):
    book, numbers = Pdf(), [str(step * n) for n in range(1, 13)]
    for row, number in enumerate(numbers):
        book.line(number, y=80 + 12 * row)
        book.line(cell, 80, 80 + 12 * row)
    assert list(filter(str.isdecimal, markdown(book.read(tmp_path)).split())) == numbers


def test_the_line_numbers_of_a_bill_go_from_its_short_pages_too(tmp_path):
    book, lines = Pdf(), wrap(prose(0, 30), 60)
    pages = [lines[:16], lines[16:32], lines[32:]]
    for page in pages:
        for row, line in enumerate(page, 1):
            book.line(str(row), 44 - 5 * len(str(row)), 60 + 20 * row)
            book.line(line, y=60 + 20 * row, fill=300 if line is not lines[-1] else None)
        book.turn()
    assert texts(book.read(tmp_path)) == [prose(0, 30)]


def test_a_poem_keeps_its_lines_and_their_printed_numbers_over_a_page(tmp_path):
    book, verses = Pdf(), [prose(n, 1).replace(".", ",") for n in range(28)]
    for number, verse in enumerate(verses, 1):
        y = 80 + 12 * ((number - 1) % 12)
        book.line(verse, y=y, fill=300)
        if number % 5 == 0:
            book.line(str(number), 370, y, size=7)
        if number % 12 == 0:
            book.turn()
    (poem,) = book.read(tmp_path).blocks
    assert (poem.kind, poem.text.split("\n")) == ("verse", verses)
    lines = {mark.label: poem.text.count("\n", 0, mark.position) + 1 for mark in poem.marks}
    assert lines == {str(number): number for number in range(5, 28, 5)}
