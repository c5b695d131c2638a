"""Tell a harmless bracket from one that may change the sense."""

import re

from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import NOTE_CALL

from .difference import Kind
from .grammar import grammar_of, joined
from .quotation import MAX_BRACKET_WORDS, Edit
from .source import Source
from .wording import Range, Wording

MAX_PRONOUN_WORDS = 4  # as each character of Chinese or Japanese is a word

_NOT_IN_A_NAME = re.compile("[,;:!?，、；：！？]")
_POSSESSIVE = re.compile(r"['’]s?(?!\w)")


def harmless_words(bracket: Edit, source: Source, room: Range, at_end: bool) -> int | None:
    """How many words at the start or the end of `room` a bracket harmlessly stands for.

    It is harmless if it has the book's own words, changes an ending, names a pronoun, or is a
    note call or a verse number. Otherwise the answer is None.
    """
    first, stop = room
    written = bracket.written.words

    def taken(count: int) -> Range:
        return (stop - count, stop) if at_end else (first, first + count)

    if len(written) <= stop - first and source.words[slice(*taken(len(written)))] == written:
        return len(written)
    if bracket.is_in_word or len(written) == 1:
        if first < stop and _changes_only_ending(bracket, source, taken(1)[0]):
            return 1
        if bracket.is_in_word:
            return None
    edge = stop if at_end else first
    if all(map(str.isdigit, written)):
        is_call = NOTE_CALL.search(source.raw_joint(edge))
        return 0 if is_call or source.is_numbered(edge, written) else None
    if not _could_be_a_name(bracket, source):
        return None
    for count in range(min(MAX_PRONOUN_WORDS, stop - first), 0, -1):
        if _is_pronoun(source, *taken(count), bracket.possessive):
            return count
    before = range(max(0, edge - MAX_PRONOUN_WORDS), edge)
    follows_pronoun = bracket.follows_word and any(_is_pronoun(source, at, edge) for at in before)
    return 0 if follows_pronoun and _is_plainly_a_name(bracket, source) else None


def bracket_fault(brackets: list[Edit], source: Source, hidden: Range) -> Kind:
    """What is wrong with brackets that are not harmless."""
    grammar, cut = source.grammar, source.words[slice(*hidden)]
    written = [word for bracket in brackets for word in bracket.written.words]
    if not all(_keeps_letters(bracket, cut) for bracket in brackets if bracket.is_in_word):
        return "replaced"
    added = sum(_count_negations(bracket.written, source) for bracket in brackets)
    is_reversed = any(grammar.are_opposites(new, old) for new in written for old in cut)
    if is_reversed or added != len(source.negations(*hidden) if cut else []):
        return "negation"
    return "number" if any(grammar.is_number(w) and w not in cut for w in written) else "reworded"


def _keeps_letters(bracket: Edit, cut: list[str]) -> bool:
    """Whether the letters that touch a bracket, which claim to be the book's, are so."""
    head, tail = ("".join(words(part)) for part in (bracket.head, bracket.tail))
    return any(word.startswith(head) and word.endswith(tail) for word in cut)


def _changes_only_ending(bracket: Edit, source: Source, index: int) -> bool:
    written, word, grammar = bracket.written, source.words[index], source.grammar
    return (
        len(written.words) == 1
        and _keeps_letters(bracket, [word])
        and grammar.differ_in_ending(written.words[0], word)
        and grammar.listed("pronouns").isdisjoint([word, *written.words])
        and not (grammar.is_number(word) or grammar.is_number(written.words[0]))
        and _count_negations(written, source) == len(source.negations(index, index + 1))
    )


def _is_pronoun(source: Source, first: int, stop: int, possessive: str = "") -> bool:
    if possessive and source.words[stop - 1] == "s" and source.is_glued(stop - 1):
        stop -= 1
    return joined(source.words[first:stop]) in source.grammar.listed("pronouns")


def _could_be_a_name(bracket: Edit, source: Source) -> bool:
    written, grammar = bracket.written, source.grammar
    if len(written.words) > MAX_BRACKET_WORDS or _NOT_IN_A_NAME.search(written.text):
        return False
    if _count_negations(written, source) or any(map(grammar.is_number, written.words)):
        return False
    if joined(written.words) in grammar.listed("pronouns"):
        return False
    return len(written.words) == 1 or _is_plainly_a_name(bracket, source)


def _is_plainly_a_name(bracket: Edit, source: Source) -> bool:
    """As "the stranger", "Captain Ahab" and "Ahab's crew" are, and "Ahab hates" is not."""
    written = bracket.written
    determiners = source.grammar.listed("determiners") | grammar_of("en").listed("determiners")
    return (
        written.words[0] in determiners
        or not written.spelled(len(written.words) - 1)[0].islower()
        or bool(written.text[0].isupper() and _POSSESSIVE.search(written.text))
    )


def _count_negations(written: Wording, source: Source) -> int:
    """A bracket may be in the book's language or, as editors often write theirs, in English."""
    return len(
        {
            negation.first
            for grammar in (source.grammar, grammar_of("en"))
            for negation in written.negations(0, len(written.words), grammar)
            if not source.grammar.only_looks_negative(written.spelled(negation.first))
        }
    )
