import pytest

from bookshelf_build.language.numerals import word_value
from bookshelf_build.language.scripture import scripture_book_in


@pytest.mark.parametrize(
    ("word", "value"),
    [("семь", 7), ("седьмая", 7), ("druga", 2), ("nono", 9), ("nonus", 9), ("الأولى", 1)],
)
def test_a_number_in_words(word, value):
    assert word_value(word) == value


@pytest.mark.parametrize("word", ["Семья", "Drug", "Non"])
def test_a_word_that_only_starts_as_a_number_does_is_none(word):
    assert word_value(word) is None


def test_esdras_is_ezra_unless_it_has_a_number():
    assert scripture_book_in("Le livre d’Esdras") == "Ezra"
    assert scripture_book_in("The Second Book of Esdras") == "2 Esdras"
