import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bookshelf_build.text.fold import words
from bookshelf_build.text.tokens import count_tokens
from datasette_bookshelf.operations.concordance import concordance
from datasette_bookshelf.operations.searching import find, gather
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.shelves import build_library, page
from support.stories import marked

LONG = "odo-quill-the-long-tide"
SYNTAX = st.lists(
    st.sampled_from(
        [*'"()*-^:+{}\\ »', "OR", "AND", "NOT", "NEAR", "NEAR(", "NEAR/2", "tide", "字"]
    )
).map(" ".join)


def passages(shelf):
    rows = shelf.connection.execute(
        "select text from passages where book_id = ? order by id", [LONG]
    )
    return [words(text) for (text,) in rows]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("runs quay", {"runs", "run", "running", "quay"}),
        ('"runs" quay', {"runs", "quay"}),
        ('"customs house"', {"customs house"}),
        ('"custom house"', set()),
        ("assessor OR apprentice", {"assessor", "apprentice"}),
        ("assessor -apprentice", set()),
        ("assessor NOT spaceship", {"assessor"}),
        ("assessor -(spaceship OR apprentice)", set()),
        ("assessor -(spaceship apprentice)", {"assessor"}),
        ("assessor NOT NEAR(apprentice typed)", set()),
        ("apprent*", {"apprentice"}),
        ("assessor NEAR/2 apprentice", {"assessor", "apprentice"}),
        ("NEAR(assessor margin, 2)", set()),
        ("cafe", {"café"}),
        ("елки", {"Ёлку"}),
        ("паромщиком", {"паромщик"}),
        ("盐", {"盐"}),
        ("蓝色的渔网", {"蓝色的渔网"}),
        ("漁師", {"漁師"}),
        ("<script>", {"script"}),
    ],
)
def test_what_is_matched(shelf, query, found):
    result = find(shelf, query)
    assert set(marked(result)) == found
    assert not result["relaxed"]


@given(st.text() | SYNTAX | SYNTAX.map(lambda text: text.replace(" ", "")))
def test_no_text_is_a_syntax_error(shelf, query):
    result = find(shelf, query, facets=True)
    assert len(result["hits"]) == min(10, result["total"])


@pytest.mark.parametrize(
    ("question", "chapter"),
    [
        ("why does Ida write down the quiet nights?", "Chapter 2. The Engineer"),
        ("trawler spaceship", "Chapter 3. Fog"),
        ("谁修好了渔网？", "渡口"),
    ],
)
def test_an_absent_word_relaxes_the_query_and_says_so(shelf, question, chapter):
    result = find(shelf, question)
    assert chapter in (result["hits"][0]["chapter_title"], result["hits"][0]["book_title"])
    assert result["relaxed"] and result["note"]


def test_words_in_a_row_rank_first(shelf):
    phrase = " ".join(passages(shelf)[7][20:24])
    assert phrase in " ".join(words(find(shelf, phrase)["hits"][0]["snippet"]))


def test_the_concordance_does_not_count_half_a_negation(shelf):
    assert concordance(shelf, "can", LONG)["total"] == 0


def test_a_spelling_is_suggested(shelf):
    result = find(shelf, "lihgthouse")
    assert (result["hits"], result["suggestion"]) == ([], "lighthouse")


def test_metadata_matches_too(shelf):
    assert [book["id"] for book in find(shelf, "Odo Quill")["books"]] == [LONG]


def test_facets_count_the_hits_that_a_filter_then_gives(shelf):
    result = find(shelf, "tide", facets=True)
    counts = {each["value"]: each["count"] for each in result["facets"]["author"]}
    assert sum(counts.values()) == result["total"]
    assert {author: find(shelf, "tide", author=author)["total"] for author in counts} == counts


def test_one_book_does_not_crowd_out_the_rest(tmp_path):
    filler = "<p>" + "Nothing else was seen from the deck that day. " * 25 + "</p>"
    books = {
        "many": page(
            "Many", ("<p>" + "A whale rose beside the boat. " * 40 + "</p>" + filler * 3) * 30
        ),
        "one": page("One", filler.replace("Nothing else", "A whale", 1)),
    }
    with open_shelf(build_library(tmp_path, books)) as shelf:
        assert {hit["book_title"] for hit in find(shelf, "whale")["hits"]} == {"Many", "One"}


@settings(max_examples=40)
@given(st.integers(0, 15), st.integers(1, 14), st.integers(5, 14))
def test_a_phrase_across_two_passages_is_found_once(shelf, seam, before, after):
    left, right = passages(shelf)[seam : seam + 2]
    phrase = " ".join(left[-before:] + right[:after])
    assume(right[after] != "t")
    assert find(shelf, f'"{phrase}"')["total"] == concordance(shelf, phrase)["total"] == 1
    assert find(shelf, f'"{phrase} spaceship"')["total"] == 0


@pytest.mark.parametrize("query", ["salt", "well-known", "can't", "wi*", "oar OR net"])
def test_the_concordance_counts_exactly(shelf, query):
    text = [word for passage in passages(shelf) for word in passage]
    expected = sum(
        " ".join(text[at : at + len(wanted)]).startswith(wanted[0])
        if query.endswith("*")
        else text[at : at + len(wanted)] == wanted
        for wanted in map(words, query.split(" OR "))
        for at in range(len(text))
    )
    result = concordance(shelf, query, LONG, bins=10, limit=1000)
    (book,) = result["books"]
    assert result["total"] == len({line["ref"] for line in result["lines"]}) == expected
    assert sum(each["count"] for each in book["chapters"]) == sum(book["bins"]) == expected
    assert concordance(shelf, query, LONG, limit=2, offset=1)["lines"] == result["lines"][1:3]


@pytest.mark.parametrize("budget", [50, 400, 2000])
def test_gather_keeps_to_its_budget(shelf, budget):
    result = gather(shelf, "ferry", budget)
    assert 0 < sum(count_tokens(each["text"]) for each in result["passages"]) <= budget
    assert all("ferry" in words(each["text"]) for each in result["passages"])


def test_the_concordances_pages_run_on_from_book_to_book(shelf):
    whole = concordance(shelf, "tide", limit=1000)
    pages = [concordance(shelf, "tide", limit=7, offset=at) for at in range(0, whole["total"], 7)]
    assert [line for each in pages for line in each["lines"]] == whole["lines"]
    assert len(whole["lines"]) == whole["total"] and len(whole["books"]) > 1
