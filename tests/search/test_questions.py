import pytest

from bookshelf_build.text.tokens import count_tokens
from datasette_bookshelf.library.errors import NotFound
from datasette_bookshelf.operations.searching import find, gather
from datasette_bookshelf.operations.sql_functions import open_shelf
from datasette_bookshelf.search.books import named_books
from datasette_bookshelf.search.forms import FormFinder
from datasette_bookshelf.search.question import read_question
from datasette_bookshelf.search.syntax import parse
from support.shelves import build_library, page
from support.stories import chapter, filler, marked, story

ANSWER = "At dusk the miller vanished into the marsh."


def play():
    def speech(name, words):
        return f"<p>{name}.<br>{words}</p>"

    banter = speech("REEVE", "Warden, Warden, what would you advise?") + speech("WARDEN", "Hush.")
    long_speeches = (speech("REEVE", filler(1)), speech("WARDEN", f"Lend nothing. {filler(2)}"))
    scenes = [banter * 6, long_speeches[0] + banter * 2, long_speeches[1], banter * 6]
    body = "".join(f"<h2>SCENE {n}</h2>{scene}" for n, scene in enumerate(scenes, 1))
    return page("The Toll", f"<h1>ACT I</h1>{body}", author="Piers Lovat")


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    mill = ["The miller ate.", "The miller slept.", "The miller sang.", "The storm broke the sail."]
    books = {
        "mill": story("Grist", mill, [ANSWER, "Quillfeather wept."], author="Ines Varga"),
        "sea": story(
            "Brine", ["A storm, a storm! The storm took every sail."] * 12, author="Tom Ashby"
        ),
        "line": story("Deeds", ["Done, done, done and done."] * 3, ["What is done is done."]),
        "matter": page(
            "Herons",
            chapter("Chapter 1", "A heron stood.", "It flew.", "It fed.")
            + chapter("Chapter 2", "It slept.", "It woke.")
            + "<h1>Index</h1><p>heron, 3; heron, 9</p>",
        ).replace("</head>", '<meta name="description" content="A year on the marsh."></head>'),
        "play": play(),
        "essay": story("Reflections", ["The mind is paper."], ["Ink dries."], author="Jon Locke"),
        "doors": story(
            "Doors", ["Mind the locked slate door."] * 3, ["Locks!"] * 9, author="Odile Marr"
        ),
        "lake": story(
            "Mere", ["Odile fell at the door, and met her death.", "Odile ran.", "Odile sat."] * 2
        ),
    }
    with open_shelf(build_library(tmp_path_factory.mktemp("questions"), books)) as shelf:
        yield shelf


@pytest.mark.parametrize(
    ("query", "title", "words"),
    [
        ("What does the storm do to the sail?", "Brine", "took every sail"),
        ("What does the storm do to the sail in Grist?", "Grist", "broke the sail"),
        ("Varga on the storm and the sail", "Grist", "broke the sail"),
        ("When did the miller disappear?", "Grist", "vanished"),
        ("What is done is done", "Deeds", "What is done is done"),
        ("Who is Quilfeather?", "Grist", "Quillfeather"),
        ("Quilfeather", "Grist", "Quillfeather"),
        ("What does the Warden advise?", "The Toll", "Lend nothing"),
        ("Locke on the mind as a slate", "Reflections", "mind is paper"),
        ("How does Odile die by the door?", "Mere", "her death"),
        ("heron", "Herons", "A heron stood"),
    ],
)
def test_find_and_gather_lead_with_the_same_answer(shelf, query, title, words):
    hit, passage = find(shelf, query)["hits"][0], gather(shelf, query, 1500)["passages"][0]
    assert (hit["book_title"], passage["book_title"]) == (title, title)
    assert words in hit["snippet"] and words in passage["text"]


@pytest.mark.parametrize("budget", [50, 200, 700, 5000])
def test_each_excerpt_is_one_unbroken_piece_at_its_ref(shelf, budget):
    result = gather(shelf, "Where did the miller go at dusk in the storm?", budget)
    assert result["tokens"] == sum(count_tokens(each["text"]) for each in result["passages"])
    assert 0 < result["tokens"] <= budget
    assert ANSWER in result["passages"][0]["text"]
    for each in result["passages"]:
        sql = "select text from passages where book_id = ? order by id"
        book = "".join(text for (text,) in shelf.connection.execute(sql, [each["book_id"]]))
        assert each["text"] in book
        assert budget == 50 or book.startswith(each["text"], int(each["ref"].split("-")[1]))


def test_sentences_reach_more_places_than_whole_passages(shelf):
    def millers(**options):
        passages = gather(shelf, "What did the miller do?", 700, **options)["passages"]
        return sum(each["text"].count("miller") for each in passages)

    assert millers() > millers(whole_passages=True) > 0


def test_operators_hold_in_a_question(shelf):
    assert "took" not in str(find(shelf, "What did the storm do to the sail? -took")["hits"])
    assert marked(find(shelf, 'Where is the "miller sang" at dusk?')) == ["miller sang"]


@pytest.mark.parametrize("query", ["What is done is done?", "Was the miller in a storm?", "storms"])
def test_paging_loses_and_repeats_nothing(shelf, query):
    whole = find(shelf, query, limit=100)
    pages = [find(shelf, query, limit=2, offset=at)["hits"] for at in range(0, whole["total"], 2)]
    assert [hit for hits in pages for hit in hits] == whole["hits"]
    assert len({hit["ref"] for hit in whole["hits"]}) == whole["total"] > 3


@pytest.mark.parametrize("query", ["What did the storm do to the sail?", "the storm and the sail"])
def test_a_facet_gives_what_it_counted(shelf, query):
    counts = find(shelf, query, facets=True)["facets"]["author"]
    assert len(counts) == 2
    assert all(find(shelf, query, author=c["value"])["total"] == c["count"] for c in counts)


def test_a_filter_that_fits_no_book_says_so(shelf):
    with pytest.raises(NotFound, match="No book has the author"):
        find(shelf, "storm", author="Nobody Atall")


@pytest.mark.parametrize(
    ("query", "book"), [("What is this book about?", "Herons"), ("What's Herons about?", None)]
)
def test_a_question_about_a_whole_book_gives_its_description_and_contents(shelf, query, book):
    for result in (find(shelf, query, book), gather(shelf, query, 1000, book)):
        about = result["overview"]
        assert about["description"] == "A year on the marsh."
        assert [each["title"] for each in about["contents"]] == ["Chapter 1", "Chapter 2"]
        assert [each["n"] for each in result.get("hits") or result["passages"]] == [1, 2]


def test_a_reference_gives_its_place(shelf):
    (hit,) = find(shelf, "The Toll 1.3")["hits"]
    assert hit["reference"] == "1.3" and "Lend nothing" in hit["snippet"]
    assert "Lend nothing" in gather(shelf, "1.3", 200, "The Toll")["passages"][0]["text"]
    assert "No one book marks such a page" in find(shelf, "Grist p. 4")["note"]
    assert find(shelf, "heron 9")["hits"][0]["chapter_title"] == "Index"


def test_gather_reads_a_description_as_a_question_however_many_passages_have_its_words(shelf):
    assert "description" in gather(shelf, "sail storm took", 500)["explanation"]
    assert gather(shelf, "took every sail", 500)["explanation"] is None
    assert find(shelf, "sail storm took")["explanation"] is None


def test_a_given_name_points_to_an_author_less_than_a_family_name(shelf):
    def score(name):
        (book,) = named_books(shelf, read_question(FormFinder(shelf), name, parse(name)))
        return book.score

    assert score("Ines") < score("Varga") / 2
