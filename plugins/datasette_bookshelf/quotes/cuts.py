"""Judge what a quotation leaves out: in an ellipsis, before its start and after its end."""

from .difference import Kind
from .grammar import Grammar, foreign_grammar, joined
from .source import Source
from .wording import Negation, Range

# How many slight words, such as "a", "very" and "at all", may stand between a negation and the
# start of a quotation that it still governs.
MAX_WORDS_AFTER_NEGATION = 5
# How many words may stand before a negation that ends its clause, as in "He loves | her not".
MAX_WORDS_BEFORE_NEGATION = 2
LANGUAGE_SAMPLE_WORDS = 15  # on either side of a cut


def cut_kind(source: Source, first: int, stop: int) -> Kind:
    """An ellipsis is harmless inside one sentence or for whole ones, if it hides no negation."""
    if first == stop:
        return "ellipsis"
    grammars = _grammars(source, first, stop)
    if any(source.negations(first, stop, grammar) for grammar in grammars):
        return "negation"
    if source.aside_kinds(first, stop):
        return "ellipsis"
    if splits_number(source, first) or splits_number(source, stop):
        return "number"
    is_whole_sentences = source.starts_sentence(first) and source.starts_sentence(stop)
    if not is_whole_sentences and any(map(source.starts_sentence, range(first, stop + 1))):
        return "joined"
    is_checked = all(grammar.lists_negations for grammar in grammars)
    return "ellipsis" if is_checked else "unchecked cut"


def splits_number(source: Source, index: int) -> bool:
    """Whether a word continues a number, as the second word of "two hundred" does."""
    pair, grammar = source.words[max(0, index - 1) : index + 1], source.grammar
    return (
        len(pair) == 2
        and not grammar.listed("multiplying_numbers").isdisjoint(pair)
        and all(map(grammar.is_number, pair))
        and not source.joint(index).strip()
    )


def negation_before(source: Source, first: int) -> Range | None:
    """From a negation that governs the quotation's first word, up to that word."""
    if source.starts_sentence(first):
        return None
    start = max(0, first - MAX_WORDS_AFTER_NEGATION - 1)
    for grammar in _grammars(source, first, first):
        for negation in reversed(source.negations(start, first, grammar)):
            if _governs_start(source, grammar, negation, first):
                return negation.first, first
    return None


def negation_after(source: Source, stop: int) -> Range | None:
    """From the quotation's end, through a negation that governs its last words."""
    if source.starts_clause(stop):
        return None
    end = min(len(source.words), stop + MAX_WORDS_BEFORE_NEGATION + 1)
    for grammar in _grammars(source, stop, stop):
        for negation in source.negations(stop, end, grammar):
            if _governs_end(source, grammar, negation, stop):
                return stop, negation.stop
    return None


def _governs_start(source: Source, grammar: Grammar, negation: Negation, first: int) -> bool:
    if negation.stop > first:
        return True
    if negation.text in grammar.listed("backward_negations") or _affirms(source, grammar, negation):
        return False
    between = source.words[negation.stop : first]
    if between and source.words[first] in grammar.listed("clause_joiners"):
        return False
    interjected = grammar.listed("interjected_words")
    if any(map(source.starts_clause, range(negation.stop, first + 1))):
        # "Was not, however, generous" is one clause, but "No, indeed, he was generous" is not.
        is_interrupted = bool(between) and between[0] in interjected
        commas = [source.joint(index).strip() for index in range(negation.stop, first + 1)]
        if not is_interrupted or "".join(commas) != ",," or source.starts_clause(negation.first):
            return False
    # A negated subject, as in "No man | is an island", has one word of any kind.
    is_subject = negation.text in grammar.listed("negating_determiners")
    free_words = int(is_subject and source.starts_clause(negation.first))
    slight = grammar.listed("words_within_negation") | interjected
    return sum(word not in slight for word in between) <= free_words


def _governs_end(source: Source, grammar: Grammar, negation: Negation, stop: int) -> bool:
    if negation.first < stop:
        return True
    if negation.text in grammar.listed("forward_negations") or _affirms(source, grammar, negation):
        return False
    between = source.words[stop : negation.first]
    if any(map(source.starts_clause, range(stop, negation.first + 1))):
        return False
    is_same_clause = grammar.listed("clause_joiners").isdisjoint(between)
    return not between or (is_same_clause and source.starts_clause(negation.stop))


def _affirms(source: Source, grammar: Grammar, negation: Negation) -> bool:
    phrase = joined(source.words[negation.first : negation.stop + 1])
    return phrase in grammar.listed("affirming_phrases")


def _grammars(source: Source, first: int, stop: int) -> list[Grammar]:
    """The book's language, and the sentence's own if that is plainly another."""
    sentence = source.words[slice(*source.whole_sentences(first, stop, LANGUAGE_SAMPLE_WORDS))]
    foreign = foreign_grammar(sentence, source.grammar)
    if not foreign:
        return [source.grammar]
    return [source.grammar, foreign] if source.grammar.code else [foreign]
