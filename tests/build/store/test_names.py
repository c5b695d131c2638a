import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.document import Metadata
from bookshelf_build.store.names import author_sort, new_id, title_sort

DIGEST = "0123456789abcdef" * 4


def id_of(title, authors, taken=()):
    return new_id(Metadata(title, authors), DIGEST, lambda name: name in taken)


@pytest.mark.parametrize(
    ("title", "authors", "expected"),
    [
        ("The Pilot’s Café: A Tale", ["Zoë Wren", "Bo Lark"], "zoe-wren-the-pilots-cafe-a-tale"),
        ("Тихий берег", ["Анна Лебедь"], "анна-лебедь-тихий-берег"),
        ("山の道", ["森 一郎"], "森一郎-山の道"),
        ("../../?", [], "book"),
    ],
)
def test_an_id_is_a_slug(title, authors, expected):
    assert id_of(title, authors) == expected


def test_a_collision_adds_digits_of_the_hash():
    assert id_of("Tide", [], {"tide"}) == "tide-012345"
    assert id_of("Tide", [], {"tide", "tide-012345"}) == "tide-01234567"


@given(st.text(max_size=150), st.lists(st.text(max_size=80), max_size=2))
def test_an_id_is_short_and_safe_as_a_file_name(title, authors):
    slug = id_of(title, authors)
    assert 0 < len(slug) <= 60
    assert slug == slug.strip("-")
    assert not set(slug) & set(' /\\:*?"<>|.#%\n\0')


def test_titles_sort_without_their_own_language_s_article():
    assert title_sort("The Tide", "en") == "tide"
    assert title_sort("L’Été", "fr") == "ete"
    assert title_sort("Die Flut", "de") == "flut"
    assert title_sort("Die Trying", "en") == "die trying"
    assert title_sort("A", None) == "a"


def test_authors_sort_by_family_name():
    assert author_sort("Ada M. Wren, Jr.") == "wren ada m"
    assert author_sort("Wren, Ada") == "wren ada"
    assert author_sort("森 一郎") == "森 一 郎"
    assert author_sort("Ada de la Mare", "de la Mare, Ada") == "de la mare ada"
