import pytest

from bookshelf_build.document import Block, Entry
from bookshelf_build.stages.tidy import clean_characters, tidy
from support.books import prose
from support.sketches import sketch, texts

STARS = r"\*\*\*"
LICENCE = ["Section 1. General Terms of Use", "Subscribe to hear about new eBooks."]


def tidied(*items):
    return texts(tidy(clean_characters(sketch(*items)))[0])


def test_characters():
    assert tidied("light\xadhouse ﬁre\u200b cafe\u0301   x²") == ["lighthouse fire café x²"]


def test_joiners_that_spell_a_word_stay():
    assert tidied("می\u200cروم") == ["می\u200cروم"]


def test_a_block_that_was_invisible_passes_on_its_entry():
    blocks = clean_characters([Block("\ufeff", entries=(Entry("E\xadbb", 1),)), Block("\u200b# 1")])
    assert blocks == [Block("# 1", entries=(Entry("Ebb", 1),))]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        (
            f"{STARS} START OF THE PROJECT GUTENBERG EBOOK TIDES {STARS}",
            f"{STARS} END OF THE PROJECT GUTENBERG EBOOK TIDES {STARS}",
        ),
        (
            f"{STARS}START OF THIS PROJECT GUTENBERG EBOOK TIDES,  \nVOLUME 2{STARS}",
            "End of Project Gutenberg's Tides, by Ada Wren",
        ),
        (
            r"\*END\*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS\*Ver.04.29.93\*END\*",
            "End of The Project Gutenberg Etext of Tides",
        ),
    ],
)
def test_gutenbergs_header_and_licence_go(start, end):
    blocks = sketch("Title: Tides", start, "Produced by volunteers", "The tale.", end, *LICENCE)
    kept, dropped = tidy(blocks)
    assert texts(kept) == ["The tale."]
    assert texts(dropped)[-2:] == LICENCE


def test_gutenbergs_lines_are_cut_out_of_the_blocks_that_they_share():
    head = "```\nTitle: Tides\n*** START OF THIS PROJECT GUTENBERG EBOOK ***\nTIDES\n```"
    last = f"The tale. {STARS} END OF THIS PROJECT GUTENBERG EBOOK {STARS} Updated editions"
    assert tidied(head, last, *LICENCE) == ["```\nTIDES\n```", "The tale."]


def test_a_book_that_quotes_gutenbergs_lines_keeps_its_text():
    items = [
        prose(9000),
        "It says START OF THE PROJECT GUTENBERG EBOOK.",
        "End of Project Gutenberg's",
    ]
    assert tidied(*items, prose(9000, 1)) == [*items, prose(9000, 1)]


def test_long_code_becomes_several_fenced_blocks():
    lines = [f"line {n} of the tide table" for n in range(350)]
    *pieces, _ = tidied(Block("\n".join(lines), "code"), 50)
    assert len(pieces) == 3
    assert [line for piece in pieces for line in piece.split("\n")[1:-1]] == lines


def test_a_book_that_is_all_preformatted_is_read_as_text():
    expected = [prose(500, seed) for seed in range(8)]
    assert tidied(Block("\n\n".join(expected), "code")) == expected


def test_typed_notes_are_linked():
    assert tidied(
        r"Salt \[1\] and tar\[A\], \[9\].", r"\[1\] Dear.", r"\[Footnote A: Black,", r"hot.\]"
    ) == [
        r"Salt[^1] and tar[^2], \[9\].",
        "[^1]: Dear.",
        "[^2]: Black,\nhot.",
    ]


def test_notes_gathered_at_the_end_meet_their_calls_in_order():
    found = tidied(r"Ebb\[1\].", r"Flood\[1\].", "# Notes", r"\[1\] Out.", r"\[1\] In.")
    assert found == ["Ebb[^1].", "Flood[^2].", "# Notes", "[^1]: Out.", "[^2]: In."]


def test_a_bibliography_is_not_notes():
    assert tidied(r"See \[1\].", "# References", r"\[1\] Wren.")[-1] == r"\[1\] Wren."


@pytest.mark.parametrize(
    ("call", "note"),
    [
        ("{{{}}}", "{{{}}} Pine."),
        (" ({})", "({}) Pine."),
        (r"\[{}\]", r"\[Footnote {}\] Pine."),
        ("{}", r"{} (return) \[ Pine.\]"),
    ],
)
def test_other_styles_of_typed_notes(call, note):
    typed = [text for n in (1, 2, 3) for text in (f"Tar{call.format(n)}.", note.format(n))]
    assert tidied(*typed) == [text for n in (1, 2, 3) for text in (f"Tar[^{n}].", f"[^{n}]: Pine.")]


def test_a_list_that_is_taken_up_again_has_no_notes():
    typed = [
        "Bring (1) tar, (2) rope and (3) oars.",
        "(1) Tar seals.",
        "(2) Rope ties.",
        "(3) Row.",
    ]
    assert tidied(*typed) == typed


def test_braced_numbers_turn_pages_unless_they_open_sections():
    pages = tidied(*(f"{prose(99)} and {{{n}}} so on" for n in range(4, 9)))
    assert pages[1].endswith("and [p. 5] so on")
    sections = [f"{{{n}}} {prose(99)}" for n in range(4, 9)]
    assert tidied(*sections) == sections


def test_menus_and_inner_licences_go():
    menu, licence = "Next: Ebb, Up: Tides", r"<\<THIS ELECTRONIC VERSION OF TIDES IS COPYRIGHT>>"
    assert tidied(menu, "Next: the oars.", licence) == ["Next: the oars."]
