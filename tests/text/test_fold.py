import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.text.fold import fold, spans, words
from bookshelf_build.text.index import LONGEST_PHRASE, index_texts, maybe_broken, phrase_forms


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("“Café,” said ZOË—twice.", "cafe said zoe twice"),
        ("Ёлка и йод", "елка и йод"),
        ("Straße, œuvre, ﬁn", "strasse oeuvre fin"),
        ("un*believ*able [p. 42] tale[^3]", "unbelievable tale"),
        (r"\[p. 42\] is the book's own", "p 42 is the book s own"),
        (r"2\*3, 10² and 1½", "2 3 10 2 and 1 1 2"),
        ("灯台のガス・GNU", "灯 台 の ガ ス gnu"),
        ("light\u00adhouse", "lighthouse"),
        ("كَتَبَ किताब", "كتب किताब"),
    ],
)
def test_folding(text, folded):
    assert words(text) == folded.split()


@given(st.text() | st.text("ab1 *`\\[]^p.½é\u0301\u00ad字"))
def test_each_word_has_its_span(text):
    assert [len(words(text[a:b])) > 0 for a, b in spans(text)] == [True] * len(words(text))


def test_every_character_folds_to_as_many_words_as_it_has_spans():
    text = "x".join(map(chr, range(0x1_2000)))
    assert len(spans(text)) == len(words(text))


@pytest.mark.parametrize("length", range(2, 13))
def test_a_phrase_may_be_broken_wherever_a_passage_ends_inside_it(length):
    run = [f"w{n}" for n in range(length)]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("create virtual table fts using fts5 (text, tokenize='ascii')")
        for cut in range(length + 1):
            first, _ = index_texts([" ".join(["a", *run[:cut]]), " ".join([*run[cut:], "z"])])
            db.execute("insert into fts (rowid, text) values (?, ?)", [cut, first])
        found = [cut for (cut,) in db.execute("select rowid from fts(?)", [maybe_broken(run)])]
    assert found == list(range(1, min(length, LONGEST_PHRASE)))


def test_overlap_runs_on_past_a_short_passage():
    texts = index_texts([fold("One two."), fold("Three!"), fold("a b c d e f g h i")])
    assert texts[0].split() == ["one", "two", "»three", *("»" + letter for letter in "abcdefg")]
    assert phrase_forms(["two", "three"]) == ['"two three"', '"two »three"']
