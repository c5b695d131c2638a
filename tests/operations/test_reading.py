import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookshelf_build.text.fold import words
from bookshelf_build.text.tokens import count_tokens
from datasette_bookshelf.library.errors import BadArgument, NotFound
from datasette_bookshelf.operations.budget import head
from datasette_bookshelf.operations.catalogue import list_chapters
from datasette_bookshelf.operations.reading import get_chapters, get_passage
from datasette_bookshelf.operations.searching import find
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.shelves import build_library, page

BOOK = "odo-quill-the-long-tide"


def follow(shelf, book, budget, **start):
    results = [get_chapters(shelf, book, budget=budget, **start)]
    while cursor := results[-1]["cursor"]:
        results.append(get_chapters(shelf, book, budget=budget, cursor=cursor))
    assert all(0 < each["tokens"] == count_tokens(each["text"]) <= budget for each in results)
    return results


def stored(shelf, book, chapters=range(100)):
    rows = shelf.connection.execute("select n, text from chapter_text where book_id = ?", [book])
    return "\n\n".join(text for n, text in sorted(rows) if n in chapters)


@settings(max_examples=40)
@given(st.integers(50, 120) | st.integers(50, 9000), st.sets(st.integers(1, 5)))
def test_following_the_cursor_yields_each_word_once(shelf, budget, chapters):
    start = {"spec": ",".join(map(str, chapters))} if chapters else {"from_chapter": 0}
    texts = [each["text"] for each in follow(shelf, BOOK, budget, **start)]
    expected = stored(shelf, BOOK, chapters or range(100))
    assert " ".join(texts).split() == expected.split()
    assert [word for text in texts for word in words(text)] == words(expected)


def test_text_without_spaces_is_cut_with_nothing_lost(tmp_path):
    chinese = "摆渡的老人修好了𠮷色的Linux渔网" * 60
    body = f"<p>{chinese}</p><p>{'The ferry waits. ' * 900}{'zq' * 200} end</p>"
    with open_shelf(build_library(tmp_path, {"book": page("Dense", body)})) as shelf:
        texts = [each["text"] for each in follow(shelf, "Dense", 50, from_chapter=0)]
        assert "".join("".join(texts).split()) == "".join(
            stored(shelf, shelf.book_id("Dense")).split()
        )
        assert sum(text.count("Linux") for text in texts) == 60


def test_whole_chapters_come_while_they_fit(shelf):
    tokens = {each["n"]: each["tokens"] for each in list_chapters(shelf, BOOK)["chapters"]}
    result = get_chapters(shelf, BOOK, from_chapter=3, budget=tokens[3] + tokens[4] + 20)
    assert (result["chapters"], result["next_from"]) == ([3, 4], 5)
    assert result["text"] == stored(shelf, BOOK, [3, 4])
    assert get_chapters(shelf, BOOK, "5", budget=tokens[5])["cursor"] is None


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"spec": "one"}, "spec"),
        ({"spec": "3-1"}, "backwards"),
        ({"spec": "9"}, "1 to 5"),
        ({"from_chapter": 9}, "from_chapter"),
        ({"budget": 49}, "budget"),
        ({"cursor": "00000000.5"}, "cursor"),
    ],
)
def test_a_bad_value_is_named(shelf, arguments, named):
    with pytest.raises(BadArgument, match=named):
        get_chapters(shelf, BOOK, **arguments)


@settings(max_examples=30)
@given(st.integers(50, 1000), st.integers(0, 20))
def test_a_passage_holds_its_hit_within_the_budget(shelf, budget, offset):
    (hit,) = find(shelf, "ledger", book_id=BOOK, limit=1, offset=offset)["hits"]
    passage = get_passage(shelf, hit["ref"], budget)
    assert "ledger" in words(passage["text"])
    assert passage["tokens"] == count_tokens(passage["text"]) <= budget
    assert (passage["page"], passage["n"]) == (hit["page"], hit["n"])
    assert passage["text"] in stored(shelf, BOOK, [hit["n"]])


def test_a_ref_from_elsewhere_is_not_found(shelf):
    with pytest.raises(NotFound):
        get_passage(shelf, "0123456789ab-5")


@pytest.mark.parametrize(
    ("sentence", "rest"),
    [
        (
            "The ferry had waited at the quay all *morning.*",
            "Then Mr. Pell came down the road",
        ),
        ("नाव सुबह से घाट पर खड़ी इंतज़ार कर रही थी।", "फिर वह धीरे धीरे सड़क से नीचे आया"),
    ],
)
def test_a_cut_comes_at_the_end_of_a_sentence(sentence, rest):
    text = f"{sentence} {rest}"
    assert head(text, count_tokens(text) - 2) == sentence
