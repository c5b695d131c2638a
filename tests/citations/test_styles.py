import json

import pytest

from datasette_bookshelf.citations import bibliography, cite, cite_in_text, cite_place

IN_NOVEL = {"book_title": "The Salt Stairs", "chapter_title": "Half-Tide", "headings": []}


def book(title, authors=(), contributors=(), **fields):
    unknown = dict.fromkeys(["published", "publisher", "isbn", "series"])
    return unknown | {
        "id": title.lower().replace(" ", "-"),
        "title": title,
        "authors": list(authors),
        "contributors": [{"name": name, "role": role} for name, role in contributors],
        "language": "en",
        "identifiers": {},
        "bibliographic": {},
        "guessed": [],
        **fields,
    }


NOVEL = book(
    "The Salt Stairs",
    ["Ines Marlowe"],
    [("Ann Lee", "translator")],
    publisher="Quay",
    published="1999-04",
    bibliographic={"edition": "2"},
)
ARTICLE = book(
    "Do Tides Turn?",
    ["Bo Ray"],
    published="2014",
    identifiers={"doi": "10.1/t_1"},
    bibliographic={"container-title": "Sea Notes", "volume": "3", "issue": "2", "page": "5-13"},
)
COLLECTION = book("Harbour Tales", ["Cy Day"], [("Cy Day", "editor")], published="1917")
ANONYMOUS = book("The Almanac", ["Anonymous"])


@pytest.mark.parametrize(
    ("style", "entries"),
    [
        (
            "mla",
            [
                "The Almanac.",
                "Day, Cy, editor. Harbour Tales. 1917.",
                "Marlowe, Ines. The Salt Stairs. Translated by Ann Lee, 2nd ed., Quay, 1999.",
                "Ray, Bo. “Do Tides Turn?” Sea Notes, vol. 3, no. 2, 2014, pp. 5–13, "
                "https://doi.org/10.1/t_1.",
            ],
        ),
        (
            "apa",
            [
                "The Almanac. (n.d.).",
                "Day, C. (Ed.). (1917). Harbour Tales.",
                "Marlowe, I. (1999). The Salt Stairs (A. Lee, Trans.; 2nd ed.). Quay.",
                "Ray, B. (2014). Do Tides Turn? Sea Notes, 3(2), 5–13. https://doi.org/10.1/t_1",
            ],
        ),
        (
            "chicago",
            [
                "The Almanac. n.d.",
                "Day, Cy, ed. Harbour Tales. 1917.",
                "Marlowe, Ines. The Salt Stairs. 2nd ed. Translated by Ann Lee. Quay, 1999.",
                "Ray, Bo. “Do Tides Turn?” Sea Notes 3, no. 2 (2014): 5–13. "
                "https://doi.org/10.1/t_1.",
            ],
        ),
    ],
)
def test_a_bibliography_is_sorted_and_has_each_edition_once(style, entries):
    books = [ARTICLE, NOVEL, ANONYMOUS, COLLECTION, NOVEL | {"id": "copy"}]
    assert bibliography(books, style).splitlines() == entries


def test_places_are_cited_by_page_or_by_reference():
    assert cite_in_text(NOVEL, "apa", page="43-44") == "(Marlowe, 1999, pp. 43–44)"
    assert cite_in_text(NOVEL, "apa", reference="3.1.56") == "(Marlowe, 1999, 3.1.56)"
    assert cite_in_text(NOVEL, "mla", page="43") == "(Marlowe 43)"
    place = dict.fromkeys(["reference", "end_reference", "speaker", "page_from"]) | IN_NOVEL
    place |= {"page": "43", "end_page": "44"}
    assert cite_place(NOVEL, place, "mla") == "(Marlowe 43–44)"
    assert cite_place(NOVEL, place) == (
        "Ines Marlowe, The Salt Stairs, 2nd ed., trans. Ann Lee (Quay, 1999), Half-Tide, pp. 43–44."
    )


def test_an_article_is_exported_as_an_article():
    assert bibliography([ARTICLE], "ris").splitlines() == [
        "TY  - JOUR", "AU  - Ray, Bo", "TI  - Do Tides Turn?", "JO  - Sea Notes", "VL  - 3",
        "IS  - 2", "LA  - en", "SP  - 5", "EP  - 13", "DO  - 10.1/t_1", "PY  - 2014", "ER  - ",
    ]  # fmt: skip
    bibtex = bibliography([ARTICLE], "bibtex")
    assert bibtex.startswith("@article{")
    assert "pages = {5--13}" in bibtex and "doi = {10.1/t_1}" in bibtex
    assert json.loads(bibliography([ARTICLE], "csl-json"))[0]["type"] == "article-journal"


def test_names_and_special_characters():
    nets = book("Nets & {Knots}", ["Anna van der Meer", "The Rope Society"], isbn="9780306406157")
    citation = cite(nets | {"publisher": "Quay", "published": "1999-04"})
    assert citation["text"] == (
        "Meer, Anna van der, and The Rope Society. Nets & {Knots}. Quay, 1999. ISBN 9780306406157."
    )
    assert "author = {van der Meer, Anna and {The Rope Society}}" in citation["bibtex"]
    assert r"title = {Nets \& \textbraceleft{}Knots\textbraceright{}}" in citation["bibtex"]
    assert citation["csl"]["issued"] == {"date-parts": [[1999, 4]]}


@pytest.mark.parametrize("style", ["mla", "apa", "chicago", "bibtex", "ris", "csl-json"])
def test_every_style_marks_guesses(style):
    guessed = NOVEL | {"guessed": ["title", "published"]}
    assert "Guessed, so check: title, date." in bibliography([guessed], style)
    assert "Guessed" not in bibliography([NOVEL], style)


def test_title_case_leaves_a_particle_alone():
    play = book("The fall of Anne de Quay", ["Bo Ray"])
    assert bibliography([play], "mla") == "Ray, Bo. The Fall of Anne de Quay."
    assert bibliography([play | {"authors": []}], "mla") == "The Fall of Anne de Quay."


def test_a_page_of_another_copy_is_not_cited_as_this_editions():
    place = dict.fromkeys(["reference", "end_reference", "speaker", "end_page"]) | IN_NOVEL
    place |= {"page": "43", "page_from": "other"}
    assert cite_place(NOVEL, place, "mla") == "(Marlowe, Half-Tide)"
    assert "43" not in cite_place(NOVEL, place)


def test_italics_are_marked_up_and_a_title_stays_text():
    odd = book("Nets & <b>*Knots*?", ["Bo Ray"], published="1999")
    assert cite(odd, "apa")["html"] == "Ray, B. (1999). <i>Nets &amp; &lt;b&gt;*Knots*?</i>"
    assert bibliography([odd], "apa", "markdown") == r"Ray, B. (1999). *Nets & \<b\>\*Knots\*?*"
    assert "“Do Tides Turn?” <i>Sea Notes</i>, vol. 3" in bibliography([ARTICLE], "mla", "html")


def test_apa_tells_an_authors_works_of_one_year_apart():
    dates = {
        "Bays": "1999-01",
        "The Anchor": "1999-06",
        "Coves": "2001",
        "Dunes": None,
        "Eels": None,
    }
    books = [book(title, ["Bo Ray"], published=date) for title, date in dates.items()]
    assert bibliography([*books, books[0] | {"id": "copy"}], "apa").splitlines() == [
        "Ray, B. (n.d.-a). Dunes.",
        "Ray, B. (n.d.-b). Eels.",
        "Ray, B. (1999a). The Anchor.",
        "Ray, B. (1999b). Bays.",
        "Ray, B. (2001). Coves.",
    ]
