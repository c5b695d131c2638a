"""Read a formal citation: MLA, APA, a Chicago note, a Pandoc key, a line of a play, a verse.

No style is assumed. Whatever can be told by its form is taken out, and the phrases that are left
are names, which only the library can tell to be authors, titles or speakers.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bookshelf_build.language.scripture import scripture_book
from bookshelf_build.text.markup import one_line

from ..vocabulary import CAPITAL, WORD, any_of, any_pattern_of, listed, table
from .citation import Citation, Name, Place
from .places import Located, bare_places, is_year, labelled_places

MAX_CITATION_CHARACTERS = 600
MAX_WORDS_IN_NAME = 14

ITALIC = re.compile(r"(?<![\w*])(?:\*+([^*]+?)\*+|_([^_]+?)_)(?![^\W\d])")
QUOTED_TITLE = re.compile(r"[“\"«]([^“”\"«»]+)[”\"»]|(?<!\w)[‘']([^‘]+?)[’'](?!\w)")
KEY = re.compile(r"(?<![\w.])-?@\{?(\w+(?:[:./-]\w+)*)\}?")
PERSON = rf"(?:{CAPITAL}\.[ -]?|{CAPITAL}[\w'’-]+ (?:and |de |van |von )?){{0,5}}{CAPITAL}[\w'’-]+"
YEAR = re.compile(r"(?<![\d.:–-])(?:\[?\d{4}\]?[/ ])?(\d{4})[a-z]?(?![\w–-]|\.\d)")
URL = re.compile(r"<?(?:https?://|www\.|doi:)[^\s>]+>?")
_IMPRINT = re.compile(r"\((?P<imprint>[^()]*[^\W\d][^()]*[,:] ?[^()]*?)(?P<year>\d{4})\)")
_NUMBERED_BOOK = re.compile(r"(?<![\w.:])(?:[1-4]|I{1,3}) ?[^\W\d_]{2,}")
_ALL_IN_ITALICS = re.compile(r"\*(?=.*(?:,| \d+[.:]\d))[^*]+\*")
_PHRASE_END = re.compile(r"[,;:()\[\]—–―|]|--| - |(?<=\w\w\w\w)\.(?: |$)")


class Reading(NamedTuple):
    citation: Citation
    loose_words: list[str]  # those that no citation would hold, outside a marked title


def read_citations(text: str) -> list[Citation]:
    """One for each work that is cited: "Darwin 13; Mill 4" has two, "Mill 4; ch. 1" one."""
    citations: list[Citation] = []
    written = one_line(text[:MAX_CITATION_CHARACTERS])
    for part in re.split(r";(?![^(]*\d{4}\))", _unwrapped(written)):
        new = replace(read_citation(part).citation, text=written)
        is_another_work = new.key or (new.names and (new.places or new.year))
        if citations and not is_another_work:
            places = citations[-1].places + new.places
            citations[-1] = replace(citations[-1].completed_by(new), places=places)
        else:
            citations.append(new)
    return citations


def read_citation(text: str) -> Reading:
    patterns, rest = _patterns(), _Remainder(_unwrapped(one_line(text)))
    is_comparison = rest.take(patterns.comparison)
    is_secondhand = rest.take(patterns.secondhand)
    rest.take(patterns.opener)
    rest.take(URL)
    key = rest.take(KEY)
    is_ibid = rest.take(patterns.ibid)
    version = rest.take(patterns.version)
    names = [Name(title, "title") for title in rest.take_titles()]
    is_own_translation = rest.take(patterns.own_translation)
    rest.take(patterns.remark)
    translator = translator_in(rest.text)
    rest.take(patterns.translator)
    rest.take(patterns.editor)
    imprint = rest.take(_IMPRINT)
    places = rest.take_places(labelled_places(rest.text))
    books = rest.take_numbered_books()
    year = imprint["year"] if imprint else rest.take_year()
    places += rest.take_places(bare_places(rest.text))
    phrases = [each.strip(" .*_") for each in _PHRASE_END.split(rest.text)]
    phrases = [patterns.outer_links.sub("", each) for each in phrases]
    named = [_name(phrase) for phrase in [*books, *phrases] if _may_be_name(phrase)]
    # In "Hamlet 5.2, Hamlet", one is the play and the other its speaker.
    names += [Name(name.text, "title") for name in set(named) if named.count(name) > 1]
    citation = Citation(
        text=text,
        names=(*named, *names),
        places=tuple(places),
        year=year,
        translator=translator,
        version=version and version[0],
        imprint=imprint["imprint"] if imprint else "",
        key=key and key[1],
        is_ibid=bool(is_ibid),
        is_secondhand=bool(is_secondhand),
        is_own_translation=bool(is_own_translation),
    )
    loose = [word for phrase in phrases for word in loose_words(phrase)]
    return Reading(citation.as_hint() if is_comparison else citation, loose)


def with_guess_from_key(citation: Citation) -> Citation:
    """A key that nothing explains usually starts with a surname, and holds a year."""
    key = citation.key or ""
    names = [Name(word.title()) for word in re.findall("[A-Z]?[a-z]{3,}", key)[:1]]
    year = next(filter(is_year, re.findall(r"\d+", key)), None)
    return citation.completed_by(Citation(names=tuple(names), year=year))


def loose_words(phrase: str) -> list[str]:
    """The words that are in no name: those in lower case, and such as "Not" or "Never"."""
    allowed, never = listed("title_small_words", "name_particles"), listed("never_names")
    return [
        word
        for word in WORD.findall(re.sub(rf"\b{CAPITAL}\.|-\w+|\b[dl]['’]", " ", phrase))
        if word.lower() not in allowed
        and (not word[0].isupper() or (word.lower() in never and word != "I"))
    ]


def translator_in(text: str) -> str | None:
    found = _patterns().translator.search(text)
    return found and (found["after"] or found["before"])


def marked_titles(text: str) -> list[tuple[str, re.Match[str]]]:
    """Each title in quotation marks or italics, in order, with where it is."""
    found = sorted([*QUOTED_TITLE.finditer(text), *ITALIC.finditer(text)], key=re.Match.start)
    return [((each[1] or each[2]).strip(" ,.*"), each) for each in found]


def _name(phrase: str) -> Name:
    """A phrase with loose words may be a title in sentence case, or no name at all."""
    return Name(phrase, "any", "stated" if loose_words(phrase) else "cited")


def _may_be_name(phrase: str) -> bool:
    found = WORD.findall(phrase)
    has_capital = any(not word.islower() for word in found[:2])
    return has_capital and len(found) <= MAX_WORDS_IN_NAME and any(len(each) > 1 for each in found)


def _unwrapped(text: str) -> str:
    text = text.replace("**", "").strip(" —–―-~")
    # Italics mark a title, unless they are around the whole of a citation of several parts.
    is_wrapped = text[:1] + text[-1:] in ("()", "[]") or _ALL_IN_ITALICS.fullmatch(text)
    return text[1:-1] if is_wrapped else text


class _Remainder:
    """What is still unread of a citation. A comma stands for each part that has been taken."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        first = pattern.search(self.text)
        if first:
            self.text = pattern.sub(",", self.text)
        return first

    def take_titles(self) -> list[str]:
        titles = [title for title, _ in marked_titles(self.text) if WORD.search(title)]
        self.take(QUOTED_TITLE)
        self.take(ITALIC)
        return titles

    def take_places(self, found: Iterable[Located]) -> list[Place]:
        located = list(found)
        for start, end, _ in reversed(located):
            self.text = f"{self.text[:start]},{self.text[end:]}"
        return [place for _, _, place in located]

    def take_numbered_books(self) -> list[str]:
        """The 1 of "1 Timothy" is no place."""
        books = [each for each in _NUMBERED_BOOK.findall(self.text) if scripture_book(each)]
        for book in books:
            self.text = self.text.replace(book, ",", 1)
        return books

    def take_year(self) -> str | None:
        for found in YEAR.finditer(self.text):
            if is_year(found[1]):
                self.text = f"{self.text[: found.start()]},{self.text[found.end() :].lstrip(':')}"
                return found[1]
        return None


class _Patterns:
    """They are compiled on first use, since every language's lists must be read."""

    def __init__(self) -> None:
        translated = any_pattern_of("cited_translator_words")
        links = any_of("citation_links")
        versions = "|".join(
            rf"{short}|{name}(?: Version| Bible| Translation)"
            for short, name in table("bible_versions")
        )
        self.opener = re.compile(
            rf"^\W*{any_of('citation_openers', 'source_labels')}[.:]?(?! [a-z])"
        )
        self.comparison = re.compile(rf"^\W*{any_of('comparison_openers')}\.?")
        self.secondhand = re.compile(rf"^.*?{any_of('secondhand_markers')}")
        self.remark = re.compile(rf"{any_pattern_of('citation_remarks')}\.?")
        self.own_translation = re.compile(any_of("own_translation_markers"))
        self.ibid = re.compile(rf"[*_]?{any_of('ibid_words')}\.?[*_]?")
        self.translator = re.compile(
            rf"{translated}[.:]? (?P<after>{PERSON})"
            rf"|(?P<before>{PERSON})(?:,? {translated}\.?(?=\s*(?:[,;)]|$))"
            rf"|['’]s {translated}| {any_of('translating_verbs')})"
        )
        self.editor = re.compile(rf"{any_of('cited_editor_words')}(?:\.? {PERSON}|\.)")
        self.version = re.compile(rf"\b(?:{versions})\b")
        self.outer_links = re.compile(rf"^(?:(?=[a-z]){links} ?)+|(?: {links}| the|['’]s)+$")


_patterns = cache(_Patterns)
