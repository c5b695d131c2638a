"""Write a query as an FTS5 expression. Only folded words go in, so none can be a syntax error."""

from collections.abc import Iterable
from itertools import product

from bookshelf_build.text.index import (
    LONGEST_PHRASE,
    language_label,
    maybe_broken,
    phrase,
    phrase_form,
    phrase_forms,
)
from bookshelf_build.text.isbn import isbn13

from ..library.memory import remembered
from ..library.shelf import Shelf
from .forms import Form, FormFinder
from .occurrences import occurrences, range_for
from .syntax import KEYWORDS, Near, Query, Term, is_question, parse, relax

NOTHING = '""'
MAX_NEAR_COMBINATIONS = 64
LEAST_WORDS_ASKED_ABOUT = 4
MIN_TITLE_PREFIX = 3


def passage_expression(finder: FormFinder, query: Query, *, as_typed: bool = False) -> str:
    """With `as_typed`, no other form of a word will do, though any of them still excludes."""

    def written(item: Term | Near, as_typed: bool = as_typed) -> str:
        if isinstance(item, Near):
            return _near(finder, item, as_typed)
        return term_expression(finder.shelf, item, [] if as_typed else finder.forms(item))

    parts = [any_of(dict.fromkeys(map(written, choice))) for choice in query.required]
    if query.optional:
        # Repeating a required part lets the optional ones raise the rank without being needed.
        parts.append(any_of([*parts[:1], *map(written, query.optional)]))
    return _joined(parts, [written(item, as_typed=False) for item in query.excluded])


def in_a_row_expression(finder: FormFinder, query: Query) -> str | None:
    """Matches the passages that have a plain query's words side by side, just as typed."""
    if len(query.required) < 2 or not query.plain_words:
        return None
    if not query.excluded:
        return phrase(query.plain_words)
    in_a_row = Term(tuple(query.plain_words), "", quoted=True)
    return passage_expression(finder, Query([[in_a_row]], query.excluded))


def book_expression(finder: FormFinder, text: str) -> str:
    """For titles, names and descriptions, where the start of a word is enough."""
    if isbn := isbn13(text):
        return f'"{isbn}"'
    query = relax(parse(text), KEYWORDS if is_question(text) else "")

    def written(item: Term | Near) -> str:
        if isinstance(item, Near):
            return _near(finder, item, as_typed=False)
        begun = item.is_loose and len(item.words[-1]) >= MIN_TITLE_PREFIX
        others = (phrase(form.words) for form in finder.forms(item) if not form.not_in)
        return any_of([_exact(item) + ("*" if begun else ""), *others])

    parts = [any_of(map(written, choice)) for choice in query.required]
    return _joined(parts, list(map(written, query.excluded)))


def term_expression(shelf: Shelf, term: Term, forms: Iterable[Form] = ()) -> str:
    """Matches each passage in which the term begins, wherever it ends, or that has a form of it."""
    broken = _broken_forms(shelf, term) if len(term.words) > 1 else []
    # bm25 takes each broken form for a rarity. Counting the whole one twice evens that out.
    whole = [_exact(term)] * (2 if broken else 1)
    return any_of([*whole, *broken, *map(form_expression, forms)])


def any_of(parts: Iterable[str]) -> str:
    return f"({' OR '.join(parts)})"


def without(expression: str, unwanted: list[str]) -> str:
    return (
        f"({expression}) NOT {any_of(f'({each})' for each in unwanted)}" if unwanted else expression
    )


def _joined(required: list[str], excluded: list[str]) -> str:
    return without(" AND ".join(dict.fromkeys(required)), excluded) if required else NOTHING


def _exact(term: Term) -> str:
    return phrase(term.words) + "*" * term.prefix


def form_expression(form: Form) -> str:
    """bm25 counts every passage that has a label, so this names the languages with fewer."""
    if not form.not_in:
        return phrase(form.words)
    labels = any_of(phrase([language_label(code)]) for code in form.only_in or form.not_in)
    return f"({phrase(form.words)} {'AND' if form.only_in else 'NOT'} {labels})"


def _near(finder: FormFinder, near: Near, as_typed: bool) -> str:
    """FTS5's NEAR takes no alternatives, so the commonest combinations of forms are spelled out."""
    each = 1 if as_typed else int(MAX_NEAR_COMBINATIONS ** (1 / len(near.terms)))
    choices = [
        [_exact(term), *(phrase(form.words) for form in finder.forms(term) if not form.not_in)]
        for term in near.terms
    ]
    combinations = product(*(choice[:each] for choice in choices))
    return any_of(f"NEAR({' '.join(chosen)}, {near.within})" for chosen in combinations)


@remembered
def _broken_forms(shelf: Shelf, term: Term) -> list[str]:
    """The phrases that find a term where it runs from one passage into the next."""
    if len(term.words) > LONGEST_PHRASE:
        return [phrase_form(term.words, cut) for cut in _cuts_of_long_phrase(shelf, term)]
    # The forms have many terms between them, so it pays to ask first whether any is needed.
    is_worth_asking = len(term.words) >= LEAST_WORDS_ASKED_ABOUT and not term.prefix
    if is_worth_asking and not shelf.rows("first_match", expression=maybe_broken(term.words)):
        return []
    return [form + "*" * term.prefix for form in phrase_forms(term.words)[1:]]


def _cuts_of_long_phrase(shelf: Shelf, term: Term) -> list[int]:
    """After how many words a passage ends, wherever the library has this phrase in two."""
    opening = f"{phrase(term.words[:LONGEST_PHRASE])} OR {maybe_broken(term.words)}"
    (found,) = shelf.rows(
        "passages_matching", expressions=[without(opening, [_exact(term)])], limit=-1
    )
    cuts = set()
    for passage_id in found["ids"]:
        text = range_for(shelf, passage_id, [term])
        own = text.words_in_first
        cuts |= {own - at.first for at in occurrences(text.words, term) if at.first < own < at.stop}
    return sorted(cuts)
