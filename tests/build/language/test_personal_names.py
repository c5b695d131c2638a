import pytest

from bookshelf_build.language.names import (
    family_name,
    is_among,
    is_same_person,
    name_keys,
    split_name,
)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Mary Shelley", "Mary Wollstonecraft Shelley"),
        ("Shelley, M. W.", "Mary Wollstonecraft (Godwin) Shelley"),
        ("shelley", "Mary Shelley"),
        ("TS Eliot", "T.S. Eliot"),
        ("TS Eliot", "Thomas Stearns Eliot"),
        ("А. С. Пушкин", "Александр Сергеевич Пушкин"),
        ("Пушкин А.С.", "Александр Пушкин"),
        ("Alexander Pushkin", "Александр Сергеевич Пушкин"),
        ("Leo Tolstoi", "Лев Николаевич Толстой"),
        ("Leo Tolstoy", "Tolstoy, graf Leo"),
        ("Fyodor Dostoyevsky", "Фёдор Достоевский"),
        ("Anton Tchekhoff", "Anton Pavlovich Chekhov"),
        ("Sun Tzu", "Sunzi"),
        ("Lao-tse", "Laozi"),
        ("Luo Guanzhong", "羅貫中"),
        ("夏目漱石", "夏目 漱石"),
        ("Murakami Haruki", "Haruki Murakami"),
        ("Cervantes", "Miguel de Cervantes Saavedra"),
        ("García Márquez", "Gabriel Garcia Marquez"),
        ("Conan Doyle", "Sir Arthur Conan Doyle"),
        ("Scott Fitzgerald", "F. Scott Fitzgerald"),
        ("Lord Byron", "George Gordon Byron"),
        ("J.-J. Rousseau", "Jean-Jacques Rousseau"),
        ("Stefan Mueller", "Stefan Müller"),
        ("Martin Luther King", "Martin Luther King, Jr."),
        ("青木修", "Osamu Aoki (青木 修)"),
        ("Goethe", "Johann Wolfgang von Goethe"),
    ],
)
def test_forms_of_one_name(a, b):
    assert is_same_person(a, b) and is_same_person(b, a)
    assert name_keys(a) & name_keys(b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Percy Shelley", "Mary Shelley"),
        ("P. B. Shelley", "Mary Wollstonecraft Shelley"),
        ("Mary Wollstonecraft", "Mary Wollstonecraft Shelley"),
        ("George Eliot", "TS Eliot"),
        ("Samuel Eliot", "T. S. Eliot"),
        ("James Mill", "John Stuart Mill"),
        ("Алексей Толстой", "Leo Tolstoy"),
        ("В. Л. Пушкин", "А. С. Пушкин"),
        ("James", "James Joyce"),
        ("Lao Tzu", "Sun Tzu"),
        ("Alexandre Dumas père", "Alexandre Dumas fils"),
        ("王伟", "王维"),
        ("Ann Smith", "Ann Smyth"),
        ("The Rope Society", "The Royal Society"),
        ("", ""),
    ],
)
def test_different_people(a, b):
    assert not is_same_person(a, b) and not is_same_person(b, a)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Anna van der Meer", ("van der Meer", "Anna", "")),
        ("Bo Ray, Jr.", ("Ray", "Bo", "Jr.")),
        ("Ursula K. Le Guin", ("Le Guin", "Ursula K.", "")),
        ("José Ortega y Gasset", ("Ortega y Gasset", "José", "")),
        ("The Rope Society", ("The Rope Society", "", "")),
        ("Voltaire", ("Voltaire", "", "")),
    ],
)
def test_the_parts_of_a_name(name, parts):
    assert split_name(name) == parts
    assert family_name(name) == parts[0]


def test_a_record_with_no_author_cannot_contradict_a_claim():
    assert is_among("Wilde", ["Oscar Wilde"]) is True
    assert is_among("Wilde", ["Ann Lee"]) is False
    assert is_among("Wilde", []) is None
    assert is_among("Wilde", ["Various"]) is None
