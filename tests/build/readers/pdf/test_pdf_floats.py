"""Tables, figures, side notes and other things that interrupt the text."""

import io
import shutil

import pypdf
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from bookshelf_build.limits import Limits
from bookshelf_build.readers import pdf
from support.pdfs import (
    FOOT,
    HEIGHT,
    LEADING,
    LEFT,
    TOP,
    Pdf,
    page_text,
    paged,
    printed_by_chromium,
    prose,
    read,
    texts,
    wrap,
)

STORY = prose(0, 12)
LINES = wrap(STORY)
CUT = next(index for index in range(4, 9) if LINES[index][0].islower())
ROWS = [["Boat", "Crew", "Tons"], ["Heron", "4", "12.5"], ["Little Tern", "", "3.0"]]


def interrupted(draw):
    """A story whose sentence is cut at the foot of a page. `draw` fills the top of the next."""
    book = Pdf()
    book.lines(LINES[:CUT], ends=False)
    book.turn()
    draw(book)
    book.lines(LINES[CUT:], y=300)
    return book


def rule(book, y, left=LEFT, right=350):
    book.canvas.line(left, HEIGHT - y, right, HEIGHT - y)


def draw_rows(book, rows, top):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            book.line(cell, LEFT + 5 + 100 * column, top + 14 * row, size=9)


def described(document):
    return [(block.kind, block.text) for block in document.blocks]


def test_a_ruled_table_follows_its_caption_after_the_sentence(tmp_path):
    def draw(book):
        book.line("Table 1. The fleet", y=80)
        draw_rows(book, ROWS, 104)
        for y in (92, 108, 138):
            rule(book, y)

    assert described(interrupted(draw).read(tmp_path)) == [
        ("paragraph", STORY),
        ("paragraph", "Table 1. The fleet"),
        ("table", "Boat\tCrew\tTons\nHeron\t4\t12.5\nLittle Tern\t\t3.0"),
    ]


def test_a_table_needs_no_rules(tmp_path):
    rows = [*ROWS[:2], ["Tern", "-", "3.0"], ["Gull", "-", "1.5"]]
    document = interrupted(lambda book: draw_rows(book, rows, 100)).read(tmp_path)
    assert described(document)[1:] == [("table", "\n".join("\t".join(row) for row in rows))]


def test_a_cell_on_several_lines_stays_whole(tmp_path):
    def draw(book):
        rows = [["Boat", "Fate"], ["Heron", "Sank in the great"], ["", "gale of 1887."]]
        draw_rows(book, [*rows, ["Tern", "Still afloat."]], 104)
        for y in (92, 108, 152):
            rule(book, y)

    table = interrupted(draw).read(tmp_path).blocks[1]
    assert table.text == "Boat\tFate\nHeron\tSank in the great gale of 1887.\nTern\tStill afloat."


def test_the_contents_and_ruled_columns_of_text_are_no_tables(tmp_path):
    book = Pdf()
    draw_rows(book, [["1", "Ebb", "3"], ["2", "Flood", "9"], ["3", "Neap", "14"]], 100)
    book.turn()
    lines = wrap(prose(0, 16), 33)
    for half, x in ((lines[:16], LEFT), (lines[16:], 210)):
        book.lines(half, x, measure=140, ends=x > LEFT)
    for y in (50, 65, 320):
        rule(book, y)
    document = book.read(tmp_path)
    assert "table" not in {block.kind for block in document.blocks}
    assert document.blocks[-1].text == prose(0, 16)


def chart(book):
    book.canvas.setFillColorRGB(1, 0, 0)
    book.canvas.rect(100, HEIGHT - 200, 200, 100, fill=True)
    book.canvas.setFillColorRGB(0, 0, 0)
    book.line("high water", 110, 210, size=7)
    book.line("Figure 2. Tides at the", 140, 230, size=9)
    book.line("old landing.", 140, 241, size=9)


@pytest.mark.parametrize("turned", [0, 90])
def test_a_figure_has_its_caption_and_a_picture_of_itself(tmp_path, turned):
    path = interrupted(chart).save(tmp_path)
    if turned:
        writer = pypdf.PdfWriter(clone_from=path)
        writer.pages[1].rotate(turned)
        writer.write(path)
    story, figure, labels = pdf.read(path, Limits()).blocks
    assert (story.text, labels.text) == (STORY, "[in the figure: high water]")
    assert (figure.kind, figure.text) == ("figure", "Figure 2. Tides at the old landing.")
    picture = Image.open(io.BytesIO(figure.picture.data)).convert("RGB")
    reds = sum(red > 200 > green for red, green, _ in picture.get_flattened_data())
    assert reds > 0.8 * picture.width * picture.height


def test_the_title_of_an_upright_axis_belongs_to_its_figure(tmp_path):
    def chart_with_axis(book):
        chart(book)
        book.canvas.saveState()
        book.canvas.rotate(90)
        book.canvas.setFont("Times-Roman", 7)
        book.canvas.drawString(HEIGHT - 180, -85, "Depth in feet")
        book.canvas.restoreState()

    story, _, labels = interrupted(chart_with_axis).read(tmp_path).blocks
    assert (story.text, labels.text) == (STORY, "[in the figure: high water Depth in feet]")


def test_a_book_that_has_no_budget_for_figures_keeps_its_text_and_captions(tmp_path):
    path = interrupted(chart).save(tmp_path)
    document = pdf.read(path, Limits(max_seconds=0))
    assert document.blocks == pdf.read(path, Limits(pictures=False)).blocks
    (notice,) = document.notices
    assert (notice.code, notice.hard) == ("pdf-undrawn-figures", False)
    assert "sheets (2)" in notice.message


@pytest.mark.parametrize(("side", "drawn"), [(8, [True, True]), (2000, [False, True])])
def test_the_size_of_its_pictures_decides_which_figures_are_drawn(tmp_path, side, drawn):
    def photograph(book, index):
        grey = ImageReader(Image.new("L", (8, 8) if index else (side, side), 200))
        book.canvas.drawImage(grey, 100, 200, 200, 100)
        book.line(f"Figure {index + 1}. The {'upper' if index else 'lower'} weir.", 140, 415, 9)

    document = pdf.read(paged(2, photograph).save(tmp_path), Limits(max_seconds=0.1))
    figures = [block for block in document.blocks if block.kind == "figure"]
    assert [bool(figure.picture) for figure in figures] == drawn


def test_without_pictures_only_captions_are_kept(tmp_path):
    book = interrupted(chart)
    book.turn()
    book.picture(margin=100)
    book.turn()
    book.lines(wrap(page_text(5)))
    path = book.save(tmp_path)

    def figures(limits):
        blocks = pdf.read(path, limits).blocks
        return [(bool(each.text), bool(each.picture)) for each in blocks if each.kind == "figure"]

    assert figures(Limits()) == [(True, True), (False, True)]
    assert figures(Limits(pictures=False)) == [(True, False)]


@pytest.mark.parametrize(("x", "size"), [(8, 7), (320, 7), (320, 10)])
def test_a_side_note_leaves_the_lines_that_it_stands_beside(tmp_path, x, size):
    book, lines, note = Pdf(), wrap(STORY, 55), ["", "", "Thrift of the", "millers in", "winter"]
    for row, line in enumerate(lines):
        y = TOP + row * LEADING
        book.line(line, 70, y, fill=230 if row < len(lines) - 1 else None)
        book.line("".join(note[row : row + 1]), x, y, size=size)
    story, aside = book.read(tmp_path).blocks
    assert (story.text, aside.text) == (STORY, "Thrift of the millers in winter")
    assert aside.classes == {"aside"}


def test_a_side_note_that_the_text_calls_is_a_note(tmp_path):
    book = Pdf()
    y = book.lines(wrap(STORY, 55), measure=230) + 10
    book.raised("4", book.line("They paid the toll.", y=y), y)
    book.line("Two pence.", book.raised("4", 310, y) + 1, y, size=8)
    assert texts(book.read(tmp_path))[1:] == ["They paid the toll.[^1]", "[^1]: Two pence."]


def test_speakers_in_the_margin_stay_with_their_speeches(tmp_path):
    book = Pdf()
    for turn in range(6):
        book.line(["Miller", "Ferryman"][turn % 2], 10, TOP + 30 * turn, size=8)
        book.line(prose(turn, 1), y=TOP + 30 * turn)
    assert texts(book.read(tmp_path))[:2] == [f"Miller {prose(0, 1)}", f"Ferryman {prose(1, 1)}"]


@pytest.mark.parametrize(
    "style", [{"size": 14}, {"size": 8}, {"font": "Helvetica"}], ids=["quote", "small", "sidebar"]
)
def test_a_pull_quote_or_a_sidebar_waits_for_the_end_of_the_paragraph(tmp_path, style):
    aside = prose(100, 3)

    def draw(book):
        for row, line in enumerate(wrap(aside, 40)):
            book.line(line, 80, TOP + row * 1.2 * style.get("size", 10), **style)

    found = texts(interrupted(draw).read(tmp_path))
    assert (found[0], " ".join(found[1:])) == (STORY, aside)


def test_three_columns_under_a_masthead(tmp_path):
    book, lines = Pdf(width=560), wrap(prose(0, 27), 33)
    rows = len(lines) // 3 + 1
    book.line("The Harbour Gazette, Thursday.", 370, 40, size=8)
    for column in range(3):
        part = lines[column * rows : (column + 1) * rows]
        book.lines(part, LEFT + 160 * column, measure=140, ends=column == 2)
    assert prose(0, 27) in texts(book.read(tmp_path))


def test_a_footnote_runs_over_a_page_under_a_typed_rule(tmp_path):
    book = Pdf()
    y = book.lines(wrap(page_text(0))) + 10
    book.raised("1", book.line("They paid the toll.", y=y), y)
    book.line("——————", y=508, size=8)
    book.line("Two pence.", book.raised("1", LEFT, 520) + 2, 520, size=8)
    book.line("7", 190, FOOT)
    book.turn()
    book.lines(wrap(page_text(1)), indent=15)
    book.line("——————", y=508, size=8)
    book.line("It was thought dear.", y=520, size=8)
    book.line("8", 190, FOOT)
    blocks = book.read(tmp_path).blocks
    assert [block.text for block in blocks[2:]] == ["Two pence. It was thought dear.", page_text(1)]


def test_a_page_that_may_be_out_of_order_says_so(tmp_path):
    book = Pdf()
    for index in range(3):
        book.lines(wrap(page_text(index)), indent=15)
        for row in range(5 * (index == 1)):
            book.line("and so they went on", y=300 + row * LEADING)
            book.line("but not all of them did", 260, 300 + row * LEADING)
        book.line(str(index + 11), 190, FOOT)
        book.turn()
    document = book.read(tmp_path)
    (notice,) = document.notices
    assert notice.code == "doubtful-layout"
    assert "1 of 3 pages" in notice.message and "mixed on p. 12" in notice.message
    sound = [block.text for block in document.blocks if not block.cautions]
    assert sound == [page_text(0), page_text(2)]


@pytest.mark.parametrize("is_framed", [True, False])
def test_a_box_in_the_type_of_the_text_waits_too(tmp_path, is_framed):
    def draw(book):
        book.lines(wrap(page_text(9)))
        if is_framed:
            book.canvas.rect(LEFT - 4, HEIGHT - 200, 308, 135)

    assert texts(interrupted(draw).read(tmp_path)) == [STORY, page_text(9)]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_tags_give_headings_and_tables_that_their_looks_do_not(tmp_path):
    page = (
        "<style>h1, h2 { font: inherit }</style>"
        f"<h1>Boats</h1><p>{page_text(0)}</p><h2>The fleet</h2><p>{page_text(1)}</p>"
        "<table cellpadding=9><caption>Fates</caption>"
        "<tr><td>Heron<td>sank in the gale<tr><td>Tern<td>is afloat</table>"
    )
    blocks = read(printed_by_chromium(page, tmp_path)).blocks
    assert [(each.text, each.level) for each in blocks if each.level] == [
        ("Boats", 1),
        ("The fleet", 2),
    ]
    assert (blocks[-1].kind, blocks[-1].text) == (
        "table",
        "Heron\tsank in the gale\nTern\tis afloat",
    )


def test_names_that_stand_close_go_to_their_own_columns(tmp_path):
    def draw(book):
        book.line("Boat", 55, 104, size=9)
        book.line("Length Breadth", 150, 104, size=9)
        for row, cells in enumerate([("Heron", "12", "4"), ("Tern", "9", "3"), ("Gull", "8", "2")]):
            for cell, x in zip(cells, (55, 155, 190), strict=True):
                book.line(cell, x, 118 + 14 * row, size=9)
        for y in (92, 108, 152):
            rule(book, y)

    table = interrupted(draw).read(tmp_path).blocks[1]
    assert table.text.startswith("Boat\tLength\tBreadth\nHeron\t12\t4\n")


def test_a_long_heading_is_no_pull_quote(tmp_path):
    def draw(book):
        book.line("Who owns the river,", size=18)
        book.line("and who pays?", y=TOP + 20, size=18)

    assert described(interrupted(draw).read(tmp_path))[1] == (
        "heading",
        "Who owns the river, and who pays?",
    )
