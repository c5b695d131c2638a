"""Places as people cite them."""

import pytest

from datasette_bookshelf.library.errors import OperationError
from datasette_bookshelf.library.places import describe_place
from datasette_bookshelf.operations.quoting import verify_quote
from datasette_bookshelf.operations.reading import get_passage
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.shelves import build_library, page

ANIMALS = ["otter", "heron", "seal", "tern", "crab", "eel"]


def scene(act, number, tag="h2", where="the weir"):
    speeches = "".join(
        f"<p>{name}.<br>In act {act} and scene {number} I saw the {animal} by {where}.</p>"
        for name, animal in zip(["IDA", "PELL"] * 3, ANIMALS, strict=True)
    )
    direction = f"<p>[The boat of {where} sinks in {act}.{number}.]</p>"
    return f"<{tag}>Scene {number}</{tag}>{direction}{speeches}"


def verses(chapter):
    return "".join(
        f"<p>{chapter}:{verse} And the {animal} came on day {chapter}, and it was fed.</p>"
        for verse, animal in enumerate(ANIMALS, 1)
    )


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    turn = '<span role="doc-pagebreak" aria-label="{}"></span>'.format
    books = {
        "play": page(
            "The Weir", "".join(f"<h1>Act {n}</h1>{scene(n, 1)}{scene(n, 2)}" for n in (1, 2, 3))
        ),
        "volume": page(
            "Two Plays",
            "".join(
                f"<h1>{title}</h1>"
                + "".join(f"<h2>Act {n}</h2>{scene(n, 1, 'h3', title)}" for n in (1, 2))
                for title in ("Low Tide", "The Ferry")
            ),
        ),
        "bible": page(
            "Holy Bible",
            "<h1>The Gospel According to Matthew</h1>" + "".join(map(verses, range(1, 6))),
        ),
        "novel": page(
            "Slack Water",
            f"<h1>I</h1><p>{turn(43)}The mill stood idle all {turn(44)}that summer. "
            f"{turn(45)}Rain came.</p>",
        ),
    }
    with open_shelf(build_library(tmp_path_factory.mktemp("places"), books)) as opened:
        yield opened


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"reference": "Matthew 5:5"}, "And the crab came on day 5"),
        ({"reference": "Matt. 2.1-3"}, "And the otter came on day 2"),
        ({"reference": "Matthew 4", "book_id": "Holy Bible"}, "And the otter came on day 4"),
        ({"reference": "The Weir 3.1"}, "sinks in 3.1"),
        ({"reference": "II.ii", "book_id": "The Weir"}, "sinks in 2.2"),
        ({"reference": "The Ferry 2.1", "book_id": "Two Plays"}, "The Ferry sinks in 2.1"),
        ({"reference": "Slack Water, p. 45"}, "Rain came"),
        ({"page": "44", "book_id": "Slack Water"}, "that summer"),
    ],
)
def test_a_passage_starts_at_its_reference_or_page(shelf, arguments, words):
    assert words in get_passage(shelf, **arguments)["text"][:60]


@pytest.mark.parametrize(
    "arguments",
    [
        {"reference": "Matthew 5:7"},
        {"reference": "Luke 1:1"},
        {"reference": "The Weir 4.1"},
        {"reference": "3.1"},
        {"reference": "Two Plays 2.1"},
        {"reference": "Slack Water 3.1", "book_id": "The Weir"},
        {"page": "4", "book_id": "Slack Water"},
        {"reference": "The Weir, p. 44", "book_id": "Slack Water"},
        {"page": "44"},
        {},
    ],
)
def test_a_place_that_is_not_marked_is_never_guessed(shelf, arguments):
    with pytest.raises(OperationError):
        get_passage(shelf, **arguments)


@pytest.mark.parametrize(
    ("quote", "place"),
    [
        ("came on day 5, and it was fed. And the heron", "Matthew 5:1–2"),
        ("In act 3 and scene 2 I saw the heron", "3.2 (Pell)"),
        ("act 2 and scene 1 I saw the eel by The Ferry", "The Ferry 2.1 (Pell)"),
        ("stood idle all that summer", "pp. 43–44"),
        ("The mill stood idle all", "p. 43"),
    ],
)
def test_a_place_says_where_it_ends(shelf, quote, place):
    assert describe_place(verify_quote(shelf, quote)["matches"][0]).endswith(place)


@pytest.mark.parametrize(
    ("fields", "described"),
    [
        ({"reference": "30", "end_reference": "31"}, "The Burial, lines 30–31"),
        ({"reference": "2", "chapter_title": "Act II", "headings": ["Act II"]}, "Act II"),
        ({"chapter_title": "III", "book_title": "Emma"}, "Chapter III"),
        ({"chapter_title": "III", "book_title": "Shakespeare’s Sonnets"}, "Sonnet III"),
        ({"chapter_title": "3", "book_title": "Odes and Sonnets"}, "No. 3"),
        ({"reference": "3.9", "headings": ["The Poems", "Canto III"]}, "3.9"),
        ({"headings": ["The Burial", "I"]}, "The Burial, I"),
        ({"page": "4", "page_from": "poems-2"}, "The Burial, p. 4 of the copy poems-2"),
    ],
)
def test_a_place_says_what_its_numbers_count(fields, described):
    place = dict.fromkeys(
        ["reference", "end_reference", "speaker", "page", "end_page", "page_from"]
    )
    place |= {"book_title": "Poems", "chapter_title": "The Burial", "headings": []}
    assert describe_place(place | fields) == described


def test_nobody_speaks_a_stage_direction(shelf):
    result = verify_quote(shelf, "The boat of Low Tide sinks")
    assert (result["cautions"], result["matches"][0]["speaker"]) == (["stage-direction"], None)


def test_an_id_chooses_between_books_of_one_title(tmp_path):
    acts = {n: "".join(f"<h1>Act {a}</h1>{scene(a, 1, where=n)}" for a in (1, 2)) for n in "ab"}
    library = build_library(tmp_path, {n: page("The Weir", body) for n, body in acts.items()})
    with open_shelf(library) as shelf:
        book_id = verify_quote(shelf, "The boat of b sinks")["matches"][0]["book_id"]
        passage = get_passage(shelf, reference="The Weir 2.1", book_id=book_id)
    assert "boat of b sinks in 2.1" in passage["text"]
