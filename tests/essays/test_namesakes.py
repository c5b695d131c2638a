"""In a large library, most names in a citation are also some other book's title or author."""

import pytest

from datasette_bookshelf.operations.checking import check_quotes
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.cited import PLAY, outcomes
from support.shelves import build_library, invented_prose, page

DRY = "Dry households are all alike in their dullness"
LEND = "Lend nothing to a man who owns a boat"
FOG = "The fog came in like an unpaid bill"


def _novel():
    about = (f"<p>Then Irina and Lev spoke. {invented_prose(n, 20)}</p>" for n in range(5))
    far_from_them = f"<p>{invented_prose('far', 40)}</p><p>{DRY}.</p>"
    return f"<h1>Chapter 1</h1>{''.join(about)}{far_from_them}"


def _anthology():
    pieces = {"Nora Vance": FOG, "Owen Pratt": "It rained", "Edith Cole": "It snowed"}
    return "".join(
        f"<h1>Tale of {text.split()[1].title()}</h1><p>By {author}</p>"
        f"<p>{text}. {invented_prose(author, 30)}</p>"
        for author, text in pieces.items()
    )


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    books = {
        "novel": page("Wet Years", _novel(), "Lev Tolmachev"),
        "play": page("Orla", PLAY, "Wystan Shaw"),
        "anthology": page("Sea Tales", _anthology(), "Hugh Marsh"),
    }
    namesakes = {"Irina": "Harold Bloom", "Salt": "Anne Irina", "Tar": "Jack London"}
    namesakes |= {"Pitch": "Mary Bran", "Oakum": "Henry Wystan"}
    for title, author in namesakes.items():
        books[title] = page(title, f"<p>{invented_prose(title, 5)}</p>", author)
    with open_shelf(build_library(tmp_path_factory.mktemp("crowded"), books)) as shelf:
        yield shelf


@pytest.mark.parametrize(
    ("essay", "expected"),
    [
        # A character or a city, or else the namesake
        (f'"{DRY}" (Irina, Wet Years).', "unchecked"),
        (f"> {DRY}.\n> — Irina", "unchecked"),
        (f'Irina says, "{DRY}".', "unchecked"),
        (f'"{DRY}" (Tolmachev, 1877, London).', "unchecked"),
        (f'"{DRY}" (*Irina* 12).', "citation"),
        (f'"{DRY}" (London, Wet Years).', "citation"),
        (f'London says, "{DRY}".', "citation"),
        # A critic
        (f'Bloom stresses the line "{LEND}".', "unchecked"),
        (f'Bloom writes, "{LEND}".', "citation"),
        # A speaker in another book
        (f'"{DRY}" (King 12).', "unchecked"),
        (f'The King says, "{DRY}".', "citation"),
        (f'Bran says, "{LEND}".', "right"),
        # An author's first name
        (f'Lev says, "{DRY}".', "unchecked"),
        (f'"{LEND}" (Wystan).', "unchecked"),
        # The compiler of an anthology
        (f'Vance writes, "{FOG}".', "right"),
        (f'Marsh writes, "{FOG}".', "citation"),
        (f'"{FOG}" (Marsh, 1920).', "right"),
    ],
)
def test_a_namesake_is_no_evidence(crowded, essay, expected):
    assert outcomes(check_quotes(crowded, essay)) == expected


def test_a_speakers_words_are_sought_in_the_play_as_well_as_in_a_namesakes_books(crowded):
    (result,) = check_quotes(crowded, f'Bran says, "{LEND.replace("boat", "goat")}".')["results"]
    assert (result["verdict"], result["matches"][0]["book_title"]) == ("distorted", "Orla")
