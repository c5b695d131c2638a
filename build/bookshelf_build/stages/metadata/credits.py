"""Who translated, edited or illustrated a book, by the credits on its title page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...document import Contributor
from ...language.names import is_organisation
from .people import names_on_line
from .vocabulary import any_role_word, any_word, caseless, roles_by_word

LONGEST_CREDIT_LINE = 160
MOST_LINES_IN_CREDIT = 4
LEAST_WORDS_UNDER_DESCRIPTION = 3
LONGEST_ABBREVIATION = 5
# As in "Translated from the Russian, with an introduction and notes, by".
MOST_CHARACTERS_BEFORE_PREPOSITION = 80
# As in "With forty-two illustrations by" and "Selected and edited by".
_LEAD_IN = r"\W?(?:(?:with|avec|mit) [^\n]{0,30}?|\w+,? and |\w+ly )??"


class Credit(NamedTuple):
    people: list[Contributor]
    line_count: int


def credit_at(lines: Sequence[str], start: int) -> Credit | None:
    """The credit that starts on this line. It may run over the next few."""
    if len(lines[start]) > LONGEST_CREDIT_LINE:
        return None
    text = "\n".join(lines[start : start + MOST_LINES_IN_CREDIT])
    for roles, end in _credit_openings(text):
        same_line, next_line, *_ = [*text[end:].split("\n"), ""]
        names, line_count = _credited_names(same_line), text.count("\n", 0, end) + 1
        # The names may stand under a description, as in "by two of her friends". So may a city.
        is_long_enough = len(next_line.split()) >= LEAST_WORDS_UNDER_DESCRIPTION
        if not names and (not same_line or (is_long_enough and not is_organisation(next_line))):
            names, line_count = _credited_names(next_line), line_count + 1
        if names:
            return Credit([Contributor(name, role) for role in roles for name in names], line_count)
    return None


def _credited_names(line: str) -> list[str]:
    """The names before any further credit on the same line."""
    next_credit = caseless(rf"[,.;]? (?:with|{any_role_word('credit_words')}) ")
    return names_on_line(next_credit.split(line)[0]) if len(line) <= LONGEST_CREDIT_LINE else []


def _credit_openings(text: str) -> Iterator[tuple[list[str], int]]:
    """The roles that the start of a text credits, and where the names may begin."""
    verbs, labels = roles_by_word("credit_words"), roles_by_word("role_labels")
    verb = rf"\b{any_role_word('credit_words')}\b"
    between = rf"[\s\S]{{0,{MOST_CHARACTERS_BEFORE_PREPOSITION}}}?"
    preposition = rf"\b{any_word('credit_prepositions')}\b:? ?"
    found = caseless(f"{_LEAD_IN}{verb}{between}{preposition}").match(text)
    # In "Illustrated Edition, by Ann Lee", the name is the author's.
    if found and not caseless(rf"{verb} {any_word('edition_words')}").search(found[0]):
        named = (verbs[word.lower()] for word in caseless(verb).findall(found[0]))
        yield list(dict.fromkeys(named)), found.end()
    found = caseless(rf"({any_role_word('role_labels')})([.:：] ?| )").match(text)
    # An abbreviation needs its full stop: "Ed Lee" is a name.
    if found and (found[2] != " " or len(found[1]) > LONGEST_ABBREVIATION):
        yield [labels[found[1].lower()]], found.end()
