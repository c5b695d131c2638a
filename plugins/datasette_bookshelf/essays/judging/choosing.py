"""Use a citation to choose the books in which to look for its quotation."""

import re
from dataclasses import replace
from typing import NamedTuple

from bookshelf_build.language.scripture import scripture_book

from ...library.lookup import books_meant
from ...quotes.verification import Scope
from ..citing.citation import Citation, Name
from ..vocabulary import any_of
from .holdings import Holdings


class Choice(NamedTuple):
    scope: Scope | None = None
    is_firm: bool = False  # the citation says so; otherwise these books are only tried first
    lacking: str | None = None  # a work that is cited, and is not in the library


def with_names_apart(holdings: Holdings, citation: Citation) -> Citation:
    """Divide "Shakespeare's Hamlet" or "Polonius to Laertes", but not "Alice's Adventures"."""
    names = (part for name in citation.names for part in _parts(holdings, name))
    return replace(citation, names=tuple(dict.fromkeys(names)))


def claimed_scope(holdings: Holdings, book_id: str | None, author: str | None) -> Scope | None:
    """The books that a caller's own arguments allow."""
    by_author = holdings.by(author) if author else []
    if not book_id:
        name = f"this library’s books by {author}" if by_author else f"the author {author}"
        return Scope(by_author, name) if author else None
    books = books_meant(holdings.shelf, book_id)
    ids = [b["id"] for b in books if not author or b["id"] in by_author or not b["authors"]]
    return Scope(ids, f"“{books[0]['title']}”" + (f" by {author}" if author else ""))


def choose_books(holdings: Holdings, citation: Citation) -> Choice:
    scope = _scope(holdings, citation, citation.cited_names)
    scope = scope or _scope(holdings, citation, citation.firm_names)
    lacking = _lacking(holdings, citation, scope)
    if scope or lacking:
        return Choice(scope, True, lacking)
    return Choice(_scope(holdings, citation, list(citation.names)))


def _parts(holdings: Holdings, name: Name) -> list[Name]:
    text = name.text
    if name.role == "title" and not holdings.titled(text) and holdings.by(text):
        return [name._replace(role="any")]  # a web page sets an author in italics too
    if name.role == "title" or name.strength == "hinted" or " " not in text:
        return [name]
    if holdings.knows(text) or scripture_book(text):
        return [name]
    speaker, *addressee = re.split(rf" {any_of('addressee_links')} ", text, maxsplit=1)
    link = re.search(rf"['’]s |(?<=s)['’] | (?:{any_of('citation_links')}|&) ", text)
    divisions = [(text[: link.start()], text[link.end() :])] if link and link[0] != " of " else []
    first, _, rest = text.partition(" ")
    # "Novelist Jane Austen" is Jane Austen, but Percy Shelley is not just any Shelley.
    if name.is_subject and " " in rest and holdings.by(rest):
        return [name._replace(text=rest)]
    if holdings.by(first) and set(holdings.by(first)) & set(holdings.titled(rest)):
        divisions.append((first, rest))
    for halves in divisions:
        if halves[0] == halves[1]:  # as in "Hamlet in Hamlet"
            return [name._replace(text=halves[0]), Name(halves[0], "title", name.strength)]
        parts = [part for half in halves for part in _parts(holdings, name._replace(text=half))]
        if any(holdings.knows(part.text) or scripture_book(part.text) for part in parts):
            return parts
    if addressee and holdings.plays_with(speaker):
        return [Name(speaker, "sayer", name.strength)]
    return [name]


def _scope(holdings: Holdings, citation: Citation, names: list[Name]) -> Scope | None:
    if any(_is_scripture(citation, name) for name in names) and holdings.scriptures:
        if citation.version and (bibles := holdings.bibles(citation.version)):
            return Scope(bibles, f"the {citation.version}")
        return Scope(holdings.scriptures, "this library’s scripture")
    author = next((n for n in names if n.role != "title" and holdings.by(n.text)), None)
    by_author = holdings.by(author.text) if author else []
    # A speaker's name may be a title too, so what is plainly a title comes first.
    for name in sorted(names, key=lambda name: (name.role != "title", name.is_subject)):
        titled = [] if author and name.text == author.text else holdings.titled(name.text)
        is_sure = name.role == "title" or name.strength == "cited" or not author
        if chosen := [each for each in titled if each in by_author] or (titled if is_sure else []):
            return Scope(chosen, f"“{holdings.book(chosen[0])['title']}”")
    return author and _scope_of_author(holdings, author)


def _scope_of_author(holdings: Holdings, name: Name) -> Scope:
    """In a large library, some author shares a name with most titles and speakers."""
    own = holdings.by(name.text)
    plays = holdings.plays_with(name.text) if name.role in ("sayer", "owner") else []
    books = list(dict.fromkeys([*own, *holdings.titled(name.text), *plays]))
    if books == own:
        return Scope(own, f"this library’s books by {name.text}")
    return Scope(books, f"the books that “{name.text}” may mean")


def _is_scripture(citation: Citation, name: Name) -> bool:
    has_verse = any(place.unit == "reference" for place in citation.places)
    return bool(has_verse and not name.is_subject and scripture_book(name.text))


def _lacking(holdings: Holdings, citation: Citation, scope: Scope | None) -> str | None:
    """What the citation names that the library does not have."""
    if citation.version and not holdings.bibles(citation.version):
        return f"the {citation.version}"
    names = citation.firm_names
    if any(_is_scripture(citation, name) for name in names) and holdings.scriptures:
        return None
    titles = [name for name in names if name.role == "title"]
    if any(_is_held(holdings, name, scope) for name in titles):
        return None
    if scope and any(holdings.titled(name.text) for name in citation.cited_names):
        return None
    unknown = [name.text for name in titles] or [
        name.text
        for name in names
        if (name.strength == "cited" or (name.is_subject and not scope))
        and not _is_held(holdings, name, scope)
        and not _may_be_character(holdings, citation, name, scope)
    ]
    if unknown:
        return f"“{unknown[-1]}”"
    return f"the work cited as {citation.key}" if citation.key and not scope else None


def _is_held(holdings: Holdings, name: Name, scope: Scope | None) -> bool:
    books = scope.book_ids if scope else ()
    is_known = holdings.titled(name.text) if name.role == "title" else holdings.knows(name.text)
    return bool(is_known) or any(holdings.sections_titled(each, name.text) for each in books)


def _may_be_character(
    holdings: Holdings, citation: Citation, name: Name, scope: Scope | None
) -> bool:
    if scope:
        return any(holdings.mentions(name.text, book_id) for book_id in scope.book_ids)
    if holdings.plays_with(name.text):
        return True
    return not citation.has_details and holdings.mentions(name.text)
