from hypothesis import given
from hypothesis import settings as effort
from hypothesis import strategies as st

from bookshelf_build.store.passages import LONG_BLOCK, cut_chapter, pages_of
from bookshelf_build.text.fold import words
from bookshelf_build.text.markdown_reader import read_block
from bookshelf_build.text.markup import MARKER

SENTENCE = "The tide came in over the flats and the boats began to lift. "


def written(markdown):
    return [read_block(block) for block in markdown.split("\n\n")]


def texts(markdown):
    return [text for _, text in cut_chapter(written(markdown))]


pieces = st.sampled_from(
    ["word ", "End. ", "[p. 12] ", "[p. A. 3] ", "note[^4] ", "*an aside. Yes* ", "山", "川。", "ก็",
     "line  \nnext ", "- ", "`a b. c` ", r"\[sic\] ", "x" * 300, "Why?” ", "[p. 一二] "]
)  # fmt: skip
blocks = st.builds(
    lambda opening, parts, times: (opening + "".join(parts) * times).strip(),
    st.sampled_from(["", "", "## ", "[^1]: ", "> "]),
    st.lists(pieces, min_size=1, max_size=12),
    st.integers(1, 120),
)


@effort(max_examples=60)
@given(st.lists(blocks, min_size=1, max_size=5).map("\n\n".join))
def test_passages_keep_every_character_word_and_marker(markdown):
    passages = list(cut_chapter(written(markdown)))
    before = ""
    for block, text in passages:
        assert block == before.count("\n\n") + 1
        assert not text[0].isspace()
        before += text
    assert before == markdown + "\n\n"
    assert [word for _, text in passages for word in words(text)] == words(markdown)
    assert [m for _, text in passages for m in MARKER.findall(text)] == MARKER.findall(markdown)


def test_short_paragraphs_are_gathered_and_never_cut():
    passages = texts("\n\n".join([(SENTENCE * 4).strip()] * 40))
    assert all(text.endswith("lift.\n\n") and 800 < len(text) < 1200 for text in passages)


def test_a_long_paragraph_is_cut_at_sentence_ends():
    passages = texts((SENTENCE * 200).strip())
    assert len(passages) > 10
    assert all(text.startswith("The tide") and len(text) <= LONG_BLOCK for text in passages)


def test_text_without_sentences_is_cut_at_spaces_or_between_ideographs():
    for text in ("lift " * 3000, "山川" * 3000):
        assert max(map(len, texts(text.strip()))) <= LONG_BLOCK


def test_a_heading_stays_with_what_follows():
    for length in range(10, 22):
        paragraph = (SENTENCE * length).strip()
        passages = texts(f"{paragraph}\n\n## Low Water\n\n### Morning\n\n{paragraph}")
        assert any("## Low Water\n\n### Morning\n\nThe tide" in text for text in passages)


def test_fenced_code_notes_and_tables_stay_whole():
    code = "```\n" + "print(tide)\n" * 800 + "```"
    note = "[^1]: " + (SENTENCE * 50).strip()
    table = "| tide | hour |\n" * 150 + "| ebb | six |"
    for block in (code, note, table):
        assert texts(block) == [block + "\n\n"]


def test_a_huge_table_is_cut_between_rows():
    passages = texts("| tide. Yes | hour |\n" * 900 + "| ebb | six |")
    assert len(passages) > 10
    assert all(text.startswith("| ") and text.endswith("\n") for text in passages)


def test_emphasis_is_not_cut_where_there_is_another_place():
    passages = texts(f"*{SENTENCE * 4}Then it turned.* {SENTENCE}" * 30 + "End.")
    assert len(passages) > 5
    assert all(text.count("*") % 2 == 0 for text in passages)


def test_no_cut_makes_a_dash_look_like_a_list():
    assert not any(text.startswith("-") for text in texts("She left. - " * 900 + "End."))


def test_one_endless_word_is_left_whole():
    assert texts("x" * 50_000 + " " + SENTENCE * 20 + "End.")[0] == "x" * 50_000 + " "


def test_the_page_is_that_of_the_first_word():
    assert pages_of("plain words", "7") == ("7", "7")
    assert pages_of("words [p. 8] more", "7") == ("7", "8")
    assert pages_of("## [p. 8] Title\n\n[p. 9] Words", "7") == ("8", "9")
    assert pages_of("[p. 8] [p. 9] “Words", "7") == ("9", "9")
    assert pages_of("[p. ?] A plate [p. 8] words", "7") == (None, "8")
    assert pages_of("words [p. ?] more", "7") == ("7", None)


def test_a_page_marker_stays_with_its_word_unless_there_is_none():
    assert not any(text.endswith("] ") for text in texts("[p. 4] tide " * 900 + "End."))
    assert max(map(len, texts("[p. 4] " * 900 + "End."))) <= LONG_BLOCK
