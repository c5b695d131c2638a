"""Write a query as an FTS5 expression. Only folded words go in, so none can be a syntax error."""

from collections.abc import Iterable
from itertools import islice, product

from bookshelf_build.text.index import LONGEST_PHRASE, phrase, phrase_form, phrase_forms
from bookshelf_build.text.isbn import isbn13

from ..library.shelf import Shelf
from .occurrences import occurrences, stretch_for
from .syntax import KEYWORDS, Near, Query, Term, is_question, parse, relax
from .vocabulary import forms

NOTHING = '""'
MAX_NEAR_COMBINATIONS = 64
MAX_LONG_PHRASE_PLACES = 200
MAX_EXPANDED_TERMS = 32
MIN_TITLE_PREFIX = 3


def passage_expression(shelf: Shelf, query: Query) -> str:
    expand = len(query.terms) <= MAX_EXPANDED_TERMS

    def written(item: Term | Near) -> str:
        if isinstance(item, Near):
            return _near(shelf, item)
        if len(item.words) > 1:
            return phrase_expression(shelf, item)
        return _word(item, forms(shelf, item) if expand else {})

    parts = [any_of(dict.fromkeys(map(written, choice))) for choice in query.required]
    if query.optional:
        # Repeating a required part lets the optional ones raise the rank without being needed.
        parts.append(any_of([*parts[:1], *map(written, query.optional)]))
    elif len(parts) > 1 and (as_typed := _as_phrase(query)):
        # This admits no further passage, but ranks first those that have the words in a row.
        parts = [any_of([f"({_joined(parts, [])})", as_typed, as_typed])]
    return _joined(parts, list(map(written, query.excluded)))


def book_expression(shelf: Shelf, text: str) -> str:
    """For titles, names and descriptions, where the start of a word is enough."""
    if isbn := isbn13(text):
        return f'"{isbn}"'
    query = relax(parse(text), KEYWORDS if is_question(text) else "")

    def written(item: Term | Near) -> str:
        if isinstance(item, Near):
            return _near(shelf, item)
        begun = item.is_loose and len(item.words[-1]) >= MIN_TITLE_PREFIX
        others = (f'"{form}"' for form in forms(shelf, item) if form != item.words[0])
        return any_of([_exact(item) + ("*" if begun else ""), *others])

    parts = [any_of(map(written, choice)) for choice in query.required]
    return _joined(parts, list(map(written, query.excluded)))


def phrase_expression(shelf: Shelf, term: Term) -> str:
    """Matches each passage in which the term begins, wherever it ends."""
    if len(term.words) > LONGEST_PHRASE:
        broken = [phrase_form(term.words, cut) for cut in _cuts_of_long_phrase(shelf, term)]
    else:
        broken = [form + "*" * term.prefix for form in phrase_forms(term.words)[1:]]
    # bm25 takes each broken form for a rarity. Counting the whole one twice evens that out.
    return any_of([_exact(term), _exact(term), *broken] if broken else [_exact(term)])


def any_of(parts: Iterable[str]) -> str:
    return f"({' OR '.join(parts)})"


def _joined(required: list[str], excluded: list[str]) -> str:
    if not required:
        return NOTHING
    wanted = " AND ".join(dict.fromkeys(required))
    return f"({wanted}) NOT {any_of(excluded)}" if excluded else wanted


def _as_phrase(query: Query) -> str | None:
    terms = query.terms
    if len(terms) != len(query.required) or not all(term.is_loose for term in terms):
        return None
    return phrase([word for term in terms for word in term.words])


def _exact(term: Term) -> str:
    return phrase(term.words) + "*" * term.prefix


def _word(term: Term, counts: dict[str, int]) -> str:
    """bm25 favours rare words, so the typed form is repeated until rare forms can't outrank it."""
    word = term.words[0]
    commoner_by = counts.get(word, 0) / min(counts.values(), default=1)
    repeats = 1 + (commoner_by > 4) + (commoner_by > 100)
    return any_of([_exact(term)] * repeats + [f'"{form}"' for form in counts if form != word])


def _near(shelf: Shelf, near: Near) -> str:
    """FTS5's NEAR takes no alternatives, so the commonest combinations of forms are spelled out."""
    each = int(MAX_NEAR_COMBINATIONS ** (1 / len(near.terms)))
    choices = [
        [f'"{form}"' for form in islice(forms(shelf, term), each)] or [_exact(term)]
        for term in near.terms
    ]
    return any_of(f"NEAR({' '.join(chosen)}, {near.within})" for chosen in product(*choices))


def _cuts_of_long_phrase(shelf: Shelf, term: Term) -> list[int]:
    """After how many words a passage ends, wherever the library has this phrase in two."""
    opening = any_of(phrase_forms(term.words))
    (found,) = shelf.rows("passages_matching", expressions=[opening], limit=MAX_LONG_PHRASE_PLACES)
    cuts = set()
    for passage_id in found["ids"]:
        stretch = stretch_for(shelf, passage_id, [term])
        own = stretch.words_in_first
        cuts |= {
            own - at.first for at in occurrences(stretch.words, term) if at.first < own < at.stop
        }
    return sorted(cuts)
