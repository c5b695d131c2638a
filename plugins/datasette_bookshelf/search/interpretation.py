"""Decide how to read a query: as words that must all be there, or as a question.

The decision never depends on how many passages a filter leaves, unless it leaves none. So a
facet's count is what choosing it gives.
"""

from dataclasses import dataclass, replace

from ..library.filters import Scope
from ..library.shelf import Shelf
from .books import named_books
from .forms import FormFinder
from .matches import Matches
from .matching import in_a_row_expression
from .question import read_question
from .suggestions import is_surely_misspelt, respelled, respellings, with_nearest_phrases
from .syntax import ANY, KEYWORDS, LEAST_QUESTION_WORDS, Query, is_question, parse, relax

# A description that fewer passages of the library match word for word is read as a question.
ENOUGH_FOR_A_DESCRIPTION = 10


@dataclass(frozen=True)
class Search:
    finder: FormFinder
    text: str
    typed: Query
    query: Query  # what is looked for. If it has optional terms, it is ranked as a question.
    matches: Matches
    suggestion: str | None = None
    is_respelled: bool = False  # whether the suggestion was searched for, and not what was typed

    @property
    def is_relaxed(self) -> bool:
        return self.is_respelled or self.query != self.typed

    @property
    def explanation(self) -> str | None:
        """How the query was read, if not just as it was typed."""
        looked_for = ", ".join(term.typed.strip("?¿,.!") for term in self.query.terms)
        sentences = []
        if self.is_respelled:
            sentences.append(f"No book has that spelling, so this is for: {self.text}")
        if not self.query.terms:
            sentences.append("The query has no words to look for.")
        elif self.query != self.typed and is_question(self.text):
            sentences.append(f"Read as a question, and searched for: {looked_for}.")
        elif self.query.optional:
            sentences.append(f"Read as a description, and searched for any of: {looked_for}.")
        if len(sentences) > 1 and sentences[0][-1].isalnum():
            sentences[0] += "."
        return " ".join(sentences) or None


def interpret(shelf: Shelf, text: str, scope: Scope, *, wants_many: bool = False) -> Search:
    """With `wants_many`, any three words or more that no book has in a row are a description."""
    finder = FormFinder(shelf)
    search = _read(finder, text, scope, wants_many)
    if search.matches.total and not search.query.optional:
        return search
    meant = respellings(finder, search.query)
    sure = {
        term: word
        for term, word in meant.items()
        if is_surely_misspelt(term) and (search.query.optional or term.typed.istitle())
    }
    if sure and (again := _read(finder, respelled(text, sure), scope, wants_many)).matches.total:
        return replace(again, suggestion=again.text, is_respelled=True)
    suggestion = respelled(text, meant)
    if not search.matches.total:
        suggestion = with_nearest_phrases(shelf, suggestion, search.query, scope)
    return replace(search, suggestion=suggestion if suggestion != text else None)


def _read(finder: FormFinder, text: str, scope: Scope, wants_many: bool) -> Search:
    typed = parse(text)

    def search_for(query: Query) -> Search:
        return Search(finder, text, typed, query, Matches(finder, query, scope))

    if is_question(text):
        return search_for(relax(typed, ANY))
    exact = search_for(typed)
    if exact.matches.total and not _is_description(exact, wants_many):
        return exact
    loosest = relax(typed, ANY)
    if loosest.optional and (wider := search_for(loosest)).matches.total > exact.matches.total:
        return wider
    return exact


def _is_description(search: Search, wants_many: bool) -> bool:
    """Such as "the storm in King Lear": in the asker's own words, and not in a book's."""
    finder, typed = search.finder, search.typed
    in_a_row = in_a_row_expression(finder, typed)
    if not in_a_row or len(typed.required) < LEAST_QUESTION_WORDS:
        return False

    def count(expression: str) -> int:
        return int(finder.shelf.rows("count_matches", expressions=[expression])[0]["passages"])

    if wants_many:
        return not count(in_a_row)
    if search.matches.total >= ENOUGH_FOR_A_DESCRIPTION or count(in_a_row):
        return False
    if count(search.matches.expression) >= ENOUGH_FOR_A_DESCRIPTION:
        return False
    has_small_word = relax(typed, KEYWORDS) != typed
    return has_small_word or bool(
        named_books(finder.shelf, read_question(finder, search.text, typed))
    )
