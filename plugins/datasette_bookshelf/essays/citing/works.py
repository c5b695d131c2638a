"""A manuscript's list of works, which says what a key, a surname or a short title stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from bookshelf_build.language.titles import is_titled
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import one_line

from ..vocabulary import CAPITAL, any_of, listed
from .citation import Citation, Name, Strength, Work
from .formal import PERSON, URL, YEAR, marked_titles, translator_in, with_guess_from_key
from .places import is_year

MAX_ENTRY_CHARACTERS = 1000
MAX_WORDS_OF_AUTHORS = 24
MAX_LOWER_CASE_WORDS_OF_AUTHORS = 2  # as in "et al."
MAX_WORKS_MEANT = 8

_SAME_AUTHOR = re.compile(r"[-—–_]{2,}[.,]?|—[.,]")
_DATE = re.compile(r"\s*(?:\((?:[^()]*\d{4}[^()]*|n\.d\.)\)|\d{4}[a-z]?(?=[.,]))[.,:]?\s*")
_END_OF_AUTHORS = re.compile(
    rf"{_DATE.pattern}|(?<=\w\w)\.\s|(?<=\b{CAPITAL})\.\s(?!{CAPITAL}\.|\(|&|and |\d)"
    r"|\s(?=[*_“\"‘])"
)
_GIVEN_NAME_FIRST = re.compile(
    rf"((?:{CAPITAL}\.[ -]?)+{PERSON}|{CAPITAL}\w+ {PERSON}(?=, \W?\w+ \w+ [a-z]))"
    rf"(?:(?:,| and|, and) (?:{CAPITAL}\. ?)+{CAPITAL}\w+)*[,.:] "
)
_END_OF_TITLE = re.compile(r"(?<=\w\w)[.?!](?:\s|$)|\s\(")


def heads_list_of_works(title: str) -> bool:
    return title.lower() in listed("work_list_titles") or is_titled(title, "bibliography")


def read_entry(text: str, previous: Work | None = None) -> Work | None:
    """An entry in MLA, APA, Harvard or Chicago style, or None if the text is not one."""
    text = URL.sub("", one_line(text))
    if len(text) > MAX_ENTRY_CHARACTERS:
        return None
    authors: tuple[str, ...] = ()
    if same := _SAME_AUTHOR.match(text):
        authors, rest = previous.authors if previous else (), text[same.end() :]
    elif text.startswith(tuple('*_“"‘')):
        rest = text
    elif named_first := _GIVEN_NAME_FIRST.match(text):
        authors, rest = (named_first[1],), text[named_first.end() :]
    elif end := _END_OF_AUTHORS.search(text):
        named, rest = text[: end.start()], text[end.start() :].lstrip(". ")
        if len(named.split()) > MAX_WORDS_OF_AUTHORS or not _is_list_of_names(named):
            return None
        authors = _authors(named)
    else:
        return None
    date = _DATE.match(rest)
    titles, imprint = _titles(rest[date.end() if date else 0 :].strip())
    years = [year for year in YEAR.findall(date[0] if date else imprint) if is_year(year)]
    return Work(authors, titles, years[-1] if years else None, translator_in(imprint), imprint)


def _is_list_of_names(text: str) -> bool:
    text = re.sub(any_of("title_small_words", "name_particles", "cited_editor_words"), "", text)
    lower_case = [word for word in text.split() if word.islower()]
    return text.strip()[:1].isupper() and len(lower_case) <= MAX_LOWER_CASE_WORDS_OF_AUTHORS


def _authors(text: str) -> tuple[str, ...]:
    """The first author, whose name is inverted, as "Charles Darwin"."""
    family, _, rest = text.partition(",")
    given = re.split(r",| and | &|\(", rest)[0]
    return (one_line(f"{given} {family}"),)


def _titles(text: str) -> tuple[tuple[str, ...], str]:
    """The titles at the start of a text, and what follows them."""
    marked = marked_titles(text)
    titles = [title for title, _ in marked[:2]]  # a piece, and the book that holds it
    if marked and (opening := marked[0][1]).start() == 0:
        return tuple(titles), text[opening.end() :]
    end = _END_OF_TITLE.search(text)
    first, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
    return tuple(filter(None, [first, *titles])), rest


class Works:
    def __init__(self, works: Iterable[Work] = ()) -> None:
        self._by_key: dict[str, Work] = {}
        self._by_word: dict[str, list[Work]] = defaultdict(list)
        for work in works:
            self.add(work)

    def add(self, work: Work) -> None:
        if work.key:
            self._by_key[work.key.lower()] = work
        for word in set(words(" ".join(work.authors + work.titles[:1]))):
            self._by_word[word].append(work)

    def learn_from(self, citation: Citation) -> None:
        """A full note describes a work for the short notes that follow it."""
        names = [name.text for name in citation.firm_names]
        if citation.imprint and len(names) > 1 and not self._meant_by(citation):
            facts = citation.year, citation.translator, citation.imprint
            self.add(Work((names[0],), tuple(names[1:]), *facts))

    def expand(self, citation: Citation) -> list[Citation]:
        """The citation with what the list adds to it: one for each work that it may mean."""
        if citation.key:
            work = self._by_key.get(citation.key.lower())
            return [_with_work(citation, work, "cited") if work else with_guess_from_key(citation)]
        uncited: Strength = "stated" if citation.places else "hinted"
        strength = "cited" if citation.cited_names else uncited
        meant = self._meant_by(citation)[:MAX_WORKS_MEANT]
        return [_with_work(citation, work, strength) for work in meant] or [citation]

    def _meant_by(self, citation: Citation) -> list[Work]:
        cited = citation.cited_names
        names = cited or citation.firm_names
        last_words = [folded[-1] for name in names if (folded := words(name.text))]
        candidates = dict.fromkeys(w for word in last_words for w in self._by_word.get(word, ()))
        fits = {work: [name for name in names if _fits(name, work)] for work in candidates}
        most = max(map(len, fits.values()), default=0)
        # "Darwin, Descent" does not mean the list's only other book by Darwin.
        if not most or (most < len(cited) and (most == 1 or cited[-1].role == "title")):
            return []
        meant = [work for work in fits if len(fits[work]) == most]
        return [work for work in meant if work.year == citation.year] or meant


def _fits(name: Name, work: Work) -> bool:
    folded = words(name.text)
    in_title = any(set(folded) <= set(words(title)) for title in work.titles)
    return bool(folded) and (in_title or _is_author(name, work))


def _is_author(name: Name, work: Work) -> bool:
    family_names = [words(author)[-1:] for author in work.authors]
    return name.role != "title" and any([word] in family_names for word in words(name.text))


def _with_work(citation: Citation, work: Work, strength: Strength) -> Citation:
    """Its full titles take the place of a short one. A speaker who shares the title stays."""
    kept = [
        name
        for name in citation.names
        if name.is_subject or _is_author(name, work) or not _fits(name, work)
    ]
    authors = [Name(author, "any", strength) for author in work.authors[:1] if citation.key]
    titles = [Name(title, "title", strength) for title in work.titles]
    described = Citation(year=work.year, translator=work.translator, imprint=work.imprint)
    return replace(citation, names=(*authors, *kept, *titles)).completed_by(described)
