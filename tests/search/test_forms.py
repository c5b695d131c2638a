import pytest

from datasette_bookshelf.operations.concordance import concordance
from datasette_bookshelf.operations.searching import find
from datasette_bookshelf.operations.sql_functions import open_shelf
from datasette_bookshelf.search import counting
from support.shelves import build_library, page
from support.stories import filler, marked, story

TEXTS = {
    "en": "The geese swam past the grey sea-side inn. She walk'd home, and to-night she will not "
    "lose the note. We were not able to go. The pale horse came. It was pale. Horse and cart left. "
    "He can swim, but she can't. The café sold a habit, a habit and a habit.",
    "fr": "Il note où elle va, ou bien il note la lettre cachée. Le mot not est anglais. "
    "Où est le thé, et où sont les notes qu'ils avaient perdues ?",
    "es": "Los niños y los perros cantan en los campos, y el sol es de todos.",
    "ru": "Вчера он шёл домой, и дети бежали за ним.",
    "zh": "漁夫在燈塔下看見一個人。馬在河邊喝水。人馬都累了。他用iPhone。Android不用。",
    "ko": "어부는 아침마다 바다에서 고기를 잡았다.",
    "he": "הַדַּיָּג ישב ליד המגדל ובספינה לא היה איש.",
}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    books = {code: page(code, f"<p>{text}</p>", language=code) for code, text in TEXTS.items()}
    books["run"] = story(
        "Errands", ["They ran, ran and ran."], ["A rabbit made a hole."], ["I run, I do not walk."]
    )
    with open_shelf(build_library(tmp_path_factory.mktemp("forms"), books)) as shelf:
        yield shelf


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("goose", ["geese"]),
        ("swum", ["swam"]),
        ("gray", ["grey"]),
        ("seaside", ["sea-side"]),
        ("tonight", ["to-night"]),
        ("walked", ["walk'd", "walk"]),
        ("notable", []),
        ("cachees", ["cachée"]),
        ("идти", ["шёл"]),
        ("ребёнок", ["дети"]),
        ("灯塔", ["燈塔"]),
        ("바다", ["바다에서"]),
        ("고기가", ["고기를"]),
        ("ספינה", ["ובספינה"]),
        ("דיג", ["הַדַּיָּג"]),
        ('"goose"', []),
        ("lose", ["lose"]),
    ],
)
def test_other_forms_are_found(shelf, query, found):
    assert set(marked(find(shelf, query))) == set(found)


def test_one_languages_form_is_not_sought_in_anothers_books(shelf):
    assert marked(find(shelf, "note", language="en")) == ["note"]
    assert find(shelf, "note", "Errands")["total"] == 0
    assert find(shelf, "notes", language="fr")["total"] == 1


@pytest.mark.parametrize("larger", ["en", "fr"])
def test_a_shared_form_is_kept_to_its_language_whichever_has_more_books(tmp_path, larger):
    texts = {"en": "His pains, his pain. A pained look.", "fr": "Il vend du pain et des pains."}
    texts[larger] += f" {filler(1)}"
    books = {code: page(code, f"<p>{text}</p>", language=code) for code, text in texts.items()}
    with open_shelf(build_library(tmp_path, books)) as shelf:
        found = find(shelf, "pained")
    assert [hit["book_title"] for hit in found["hits"]] == ["en"]
    assert marked(found) == ["pains", "pain", "pained"]


def test_the_form_typed_ranks_first(shelf):
    assert marked(find(shelf, "run")) == ["run", "ran", "ran", "ran"]
    assert marked(find(shelf, "ran")) == ["ran", "ran", "ran", "run"]


def test_a_respelling_fits_the_other_words(shelf):
    result = find(shelf, "rabit hole")
    assert (result["suggestion"], marked(result)) == ("rabbit hole", ["rabbit", "hole"])
    assert result["relaxed"] and "rabbit hole" in result["note"]


def test_a_phrase_with_one_wrong_word_finds_nothing_but_is_offered_the_nearest(shelf):
    result = find(shelf, '"the geese flew past the grey"')
    assert (result["total"], result["suggestion"]) == (0, '"The geese swam past the grey"')
    assert find(shelf, '"seven purple submarines sank"')["suggestion"] is None


@pytest.mark.parametrize("passages_read", [0, 1000], ids=["from the index", "from the text"])
@pytest.mark.parametrize(
    ("query", "total", "other_forms"),
    [
        ("où", 3, ["ou"]),
        ("ou", 1, ["où"]),
        ("the", 5, ["thé"]),
        ("cafe", 0, ["café"]),
        ("can", 1, []),
        ("run", 1, ["ran"]),
        ("hab* OR habit", 3, []),
        ("人馬", 1, []),
        ("灯塔", 0, ["燈塔"]),
        ("pale horse", 1, []),
        ("iphone android", 0, []),
        ("דיג", 0, ["הַדַּיָּג"]),
        ("הדיג", 1, []),
    ],
)
def test_the_concordance_counts_the_form_typed(
    shelf, monkeypatch, passages_read, query, total, other_forms
):
    monkeypatch.setattr(counting, "MOST_PASSAGES_READ", passages_read)
    result = concordance(shelf, query, bins=4)
    assert (result["total"], result["other_forms"]) == (total, other_forms)
    assert len(result["lines"]) == sum(sum(book["bins"]) for book in result["books"]) == total
