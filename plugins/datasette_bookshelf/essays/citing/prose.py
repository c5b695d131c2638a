"""Read the sentence around a quotation: "In Act 1, as Polonius tells Laertes, …"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bookshelf_build.language import words_of_any_language
from bookshelf_build.language.scripture import scripture_book
from bookshelf_build.text.markup import one_line

from ..vocabulary import (
    CAPITAL,
    WORD,
    alternatives,
    any_of,
    any_pattern_of,
    ends_with,
    has_any,
    listed,
    saying_verbs,
)
from .citation import Citation, Name, Place, Role, Strength
from .formal import ITALIC, KEY, QUOTED_TITLE, marked_titles, read_citation, translator_in
from .places import bare_places, cited_unit, labelled_places

# After more words than this, what follows a verb of saying may be somebody else's.
MAX_WORDS_AFTER_VERB = 14
WORDS_GOVERNED_BY_CONTRAST = 6
# A manuscript has no acts or cantos of its own, but it has these.
_UNITS_OF_A_MANUSCRIPT = ("chapter", "section", "part", "page", "paragraph")
_VERSE = re.compile(
    rf"(?<!\w)((?:[1-4] |I{{1,3}} |First |Second )?{CAPITAL}\w+(?: of \w+)?)\.? (?=\d)"
)
_DOTTED_PLACE = re.compile(r"(?:\b(?:in|at) |\*,? )(?=\w+\.\w+)")


class _Subject(NamedTuple):
    name: str
    role: Role
    end: int  # of the words that make it the subject
    is_possessive: bool = False


def read_lead_in(text: str) -> Citation:
    """What the words before a quotation claim. Italics are between asterisks."""
    text = one_line(text.replace("**", ""))
    label, loose_words = read_citation(text.strip(" :—–-"))
    is_label = text.rstrip("* ").endswith((":", "—", "–", "-")) and not loose_words
    if is_label and label.names and label.places and not has_any(text, "title_introducers"):
        return label  # such as "Hamlet 3.1:"
    dated = _dated_citation(text)
    titles = list(_titles(text))
    places, books = _places(text)
    bare = ITALIC.sub(_hidden, QUOTED_TITLE.sub(_hidden, text))
    people = [
        each for each in _patterns().name.finditer(bare) if not cited_unit(each[0].split()[0])
    ]
    subjects = [found for person in people if (found := _subject(person))]
    names, mentions, rest = [*books, *titles], [], ""
    if subjects:
        subject = subjects[-1]
        is_firm = _governs_quotation(bare, subject)
        names.append(Name(subject.name, subject.role, "stated" if is_firm else "hinted"))
        mentions = [person[0] for person in people if person.start() >= subject.end]
        if subject.is_possessive:
            # In "Macduff answers Macbeth's boast", either may be about to speak.
            mentions += [each.name for each in subjects[:-1]]
        rest = text[subject.end :].strip()
    names += [Name(person[0], "any", "hinted") for person in people]
    stated = Citation(
        text=text.strip(" ,:;—.") if places or any(n.strength != "hinted" for n in names) else "",
        names=tuple(names),
        places=places,
        translator=translator_in(text),
        mentions=tuple(mentions),
        is_woven_in=rest[-1:].isalpha() and not ends_with(rest, "that_words"),
        is_pointed_to=ends_with(rest, "saying_nouns", "passage_nouns"),
    )
    return replace(dated, text=text.strip(" ,:;—.")).completed_by(stated) if dated else stated


def read_tag(text: str) -> Citation:
    """What the words after a quotation claim, if they are such as "says Hamlet in Act 3"."""
    text = one_line(text).lstrip(" ,—")
    if credit := _patterns().credit.match(text):
        return replace(read_lead_in(f"{credit['name']} {credit['verb']}"), text=credit[0])
    opening = _patterns().opening_of_tag.match(text)
    if not opening:
        return Citation()
    clause = re.split(rf"[,;—] ?(?!{any_of('title_introducers')}|\w+ [\dIVX])", text)[0]
    if opening["inverted"]:
        clause = f"{opening['inverted']} {opening['verb']}{clause[opening.end() :]}"
    citation = read_lead_in(clause)
    return replace(citation, text=citation.text and text[: len(clause)].strip(" ,:;."))


def _subject(person: re.Match[str]) -> _Subject | None:
    """The person, if the sentence says that they said or wrote something."""
    patterns, text, name = _patterns(), person.string, person[0]
    before = text[: person.start()]
    if patterns.introducer.search(before):
        return _Subject(name, "sayer", person.end())
    after = text[person.end() :]
    if before.strip().lower() in listed("viewpoint_words") and after.startswith(","):
        return _Subject(name, "writer", person.end())
    is_label = after.strip() == ":" and len(before.split()) < 2
    if is_label and not patterns.verb_before.search(before):
        return _Subject(name, "owner", person.end())
    if has_words := patterns.has_words.match(text, person.end()):
        return _Subject(name, "owner", has_words.end())
    if owned := patterns.owned_words.match(text, person.end()):
        addressee = patterns.addressee.match(text, owned.end())
        end = (addressee or owned).end()
        return _Subject(name, "sayer" if owned["saying"] else "owner", end, is_possessive=True)
    verb = patterns.verb_after.match(text, person.end())
    is_object = patterns.title_introducer.search(before) or patterns.verb_before.search(before)
    # "Critics say" names nobody.
    is_plural = verb and verb[0].strip() in listed("saying_verbs") and name.endswith("s")
    if verb and not is_plural and not (is_object and verb["apart"]):
        addressee = patterns.addressee.match(text, verb.end())
        role: Role = "writer" if verb["verb"] in listed("writing_verbs") else "sayer"
        if verb["verb"] in listed("verbs_of_books") or patterns.title_introducer.search(before):
            role = "any"
        return _Subject(name, role, (addressee or verb).end())
    return None


def _governs_quotation(text: str, subject: _Subject) -> bool:
    """Whether nothing between the subject and the quotation may bring in another speaker."""
    between = WORD.findall(text[subject.end :])
    participle = tuple(listed("participle_ending"))
    has_other_verb = any(
        word in saying_verbs()
        and not word.endswith(participle)
        and before not in listed("verb_joiners", "title_small_words")
        for before, word in zip(["", *between], between, strict=False)
    )
    is_borrowed = has_any(text, "borrowing_words")
    is_reported = _patterns().reported.search(text, subject.end)
    is_near = len(between) <= MAX_WORDS_AFTER_VERB
    return is_near and not (has_other_verb or is_borrowed or is_reported)


def _titles(text: str) -> Iterator[Name]:
    patterns = _patterns()
    for title, found in marked_titles(text):
        before = text[: found.start()]
        is_source = (
            patterns.title_introducer.search(before)
            or ends_with(before.rstrip(), "verbs_of_books")
            or patterns.verb_after.match(text, found.end())
        )
        if title[:1].isupper():
            yield Name(title, "title", _strength(text, found.start()) if is_source else "hinted")
    for found in patterns.unmarked_title.finditer(text):
        if not cited_unit(found["title"].split()[0]):
            # "The murder of Duncan" names no work, but "chapter 3 of Emma" does.
            before = text[: found.start()].rstrip().rpartition(" ")[2] or " "
            is_named = found["source"] or re.search(r"[\dIVX]$", before) or cited_unit(before)
            strength = _strength(text, found.start()) if is_named else "hinted"
            yield Name(found["title"], "any", strength)


def _strength(text: str, position: int) -> Strength:
    governing = WORD.findall(text[:position].rpartition(",")[2])[-WORDS_GOVERNED_BY_CONTRAST:]
    is_aside = has_any(" ".join(governing), "contrast_words") or has_any(text, "borrowing_words")
    is_in_earlier_clause = _patterns().new_clause.search(text, position)
    return "hinted" if is_aside or is_in_earlier_clause else "stated"


def _places(text: str) -> tuple[tuple[Place, ...], list[Name]]:
    """The places that the sentence gives, and the books of scripture that they are in."""
    speaks_of_itself = has_any(text, "self_references")
    located = [
        each
        for each in labelled_places(text)
        if each[2].unit != "piece"
        and not (speaks_of_itself and each[2].unit in _UNITS_OF_A_MANUSCRIPT)
    ]
    numbers = {each[0]: each for each in bare_places(text)}
    books = []
    for verse in _VERSE.finditer(text):
        if scripture_book(verse[1]) and verse.end() in numbers:
            located.append(numbers[verse.end()])
            books.append(Name(verse[1], "any", _strength(text, verse.start())))
    dotted = (numbers.get(found.end()) for found in _DOTTED_PLACE.finditer(text))
    located += [each for each in dotted if each and each[2].unit == "reference"]
    places = (place for start, _, place in located if _strength(text, start) == "stated")
    return tuple(dict.fromkeys(places)), books


def _dated_citation(text: str) -> Citation | None:
    """The last such as "Darwin (1859, p. 62)" or "@darwin1859 [p. 62]"."""
    found = list(_patterns().dated.finditer(text))
    return read_citation(found[-1][0]).citation if found else None


def _hidden(found: re.Match[str]) -> str:
    return "_" * len(found[0])


class _Patterns:
    """They are compiled on first use. In each example, the brackets hold what is matched."""

    def __init__(self) -> None:
        never, small = any_of("never_names"), any_of("title_small_words")
        particles = "|".join(words_of_any_language("name_particles")) or "(?!)"
        word = rf"(?!{never}){CAPITAL}[^\W_]+(?:-[^\W_]+|['’]{CAPITAL}\w+)*"
        initial = rf"(?:{CAPITAL}|{any_of('honorifics', 'name_particles')})\. ?"
        name = rf"(?<![\w'’-])(?:{initial})*{word}(?: (?:{initial}|(?:{particles}) )*{word})*"
        verbs = "|".join(sorted(saying_verbs() | listed("verbs_of_books"), key=len, reverse=True))
        verb = rf"(?:{verbs})\b"
        helpers = rf"(?: {any_pattern_of('words_before_verb')}){{0,4}}"
        owner = rf"(?:{'|'.join(listed('possessive_endings'))})"
        nouns = alternatives(listed("saying_nouns", "saying_verbs"))
        introducers = any_of("title_introducers", "weak_title_introducers")
        passage = any_of("passage_nouns")
        determiner, scripture = any_of("determiners_before_names"), any_of("scripture_nouns")
        title_word = rf"{CAPITAL}[\w'’-]*"
        self.name = re.compile(name)
        # Mill[, who knew, once wrote]
        self.verb_after = re.compile(
            r"(?: et al\.)?(?: \([^()]*\))?"
            rf"(?P<apart>,(?= who )|, [^,]{{1,80}},|(?: [a-z]+){{1,6}} {any_of('verb_joiners')})??"
            rf"{helpers} (?P<verb>{verb})"
        )
        self.verb_before = re.compile(rf"\b(?:{verb}|{any_of('addressee_links')}) $")
        # Polonius tells[ his son Laertes]
        self.addressee = re.compile(
            rf"(?: (?!{never})[a-z]+| {small}| {determiner}){{0,4}}? {name}(?!\w|{owner})"
        )
        # Mill[’s famous dictum]
        self.owned_words = re.compile(
            rf"{owner}(?:(?: [a-z-]+){{0,2}} (?:{passage}|(?P<saying>{nouns}))"
            r"|(?: [a-z]+)? ?$)"
        )
        # Horatio[ has the best line]
        self.has_words = re.compile(
            rf" {any_of('having_verbs')}(?: {name})?(?: [a-z]+){{1,3}} (?:{nouns}|{passage})"
        )
        # Hamlet recalls [the promise that]
        self.reported = re.compile(
            rf"{any_of('articles')}(?: [a-z]+)? {nouns} {any_of('clause_openers')}"
            rf"|{any_of('clause_breaks')}|\w{owner} ?$"
        )
        self.new_clause = re.compile(
            rf"; |, {any_of('turning_words')}|, {any_of('verb_joiners')}(?!{helpers} {verb})"
        )
        self.introducer = re.compile(rf"{any_of('sayer_introducers')} $")
        self.title_introducer = re.compile(
            rf"(?:{introducers}(?: {determiner})?(?: [a-z]+)?|\w{owner}) $"
        )
        # [in Bleak House], [Luke’s Gospel], [tells the Romans]
        self.unmarked_title = re.compile(
            rf"(?:(?P<source>{any_of('title_introducers')}|{scripture} {small}"
            rf"|{verb}(?: {small})?(?= {determiner} {CAPITAL}\w+s\b))|{introducers})"
            rf"(?: {determiner})? (?!{scripture} )"
            rf"(?P<title>(?:[1-3] )?{word}(?={owner} {scripture})"
            rf"|(?:[1-3] )?{title_word}(?:(?: {small})* {title_word})*)"
        )
        # [Darwin (1859, p. 62)]
        self.dated = re.compile(
            rf"{name}(?:(?:,| and| &) {name})*(?: et al\.)?{owner}? \((?:\d{{4}}|n\.d\.)[^()]*\)"
            rf"|{KEY.pattern}(?: \[[^\[\]]*\]|,[^\[\]]*(?=\]))?"
        )
        # "…," [says Hamlet]; "…" [comes from] *Macbeth*
        self.opening_of_tag = re.compile(
            rf"(?:as )?(?:(?P<verb>{verb}) (?:{determiner} )?(?P<inverted>{name})"
            rf"|(?:{determiner} )?(?:{name}|[a-z]+)(?: \([^()]*\))?{helpers} {verb}(?! that)"
            rf"|{any_of('sayer_introducers')}|{any_of('linking_verbs')} {name}{owner}"
            rf"|(?:{any_of('occurring_verbs')} )?{any_of('title_introducers')} "
            r"(?=[*\dA-Z]|\w+ [\dIVX]))"
        )
        # "…" [is spoken by Gertrude]
        self.credit = re.compile(
            rf"(?:{any_of('linking_verbs')}{helpers} )?(?P<verb>{verb}) {any_of('agent_links')}"
            rf" (?:{determiner} )?(?P<name>{name})(?!\w|{owner})"
        )


_patterns = cache(_Patterns)
