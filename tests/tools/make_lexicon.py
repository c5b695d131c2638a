"""Write the tables of bookshelf_build/language/lexicon again.

uv run python tests/tools/make_lexicon.py WORDNET_FOLDER

The folder holds WordNet 3.0's data.*, *.exc and index.sense files. Debian's packages wordnet-base
and wordnet-sense-index put them in /usr/share/wordnet.
"""

import gzip
import sys
from collections import defaultdict
from pathlib import Path

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spellchecker import SpellChecker

from bookshelf_build.language.lexicon import FOLDER
from bookshelf_build.text.fold import words
from bookshelf_build.text.stems import stems

LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt", "ru")
# Irregular words are common ones. The stemmer is left to deal with the rest.
COMMON_WORDS = 4000
ENGLISH_WORDS = 50_000
MOST_RELATED = 10
LEAST_NEARNESS = 0.2
PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# WordNet's pointers: words derived from each other, and broader, narrower or similar meanings.
DERIVED, NEIGHBOURING = ("+", "\\", "="), ("@", "~", "&", "^", "$", ">", "*")
NEIGHBOURING_WEIGHT = 0.5


def commonest(code, count):
    frequencies = SpellChecker(language=code).word_frequency.dictionary
    return set(sorted(frequencies, key=lambda word: (-frequencies[word], word))[:count])


def irregular_pairs(code, wordnet):
    """Each form with its lemma, where the two have different stems."""
    pairs = list(DefaultDictionaryFactory().get_dictionary(code).items())
    if code == "en":
        for part in ("noun", "verb"):
            rows = map(str.split, (wordnet / f"{part}.exc").read_text().splitlines())
            pairs += [(form, lemma) for form, *lemmas in rows for lemma in lemmas]
        known = commonest(code, ENGLISH_WORDS)
        pairs = [pair for pair in pairs if known.issuperset(pair)]
    else:
        common = commonest(code, COMMON_WORDS)
        wanted = {lemma for form, lemma in pairs if form.lower() in common}
        pairs = [(form.lower(), lemma.lower()) for form, lemma in pairs if lemma in wanted]
    for form, lemma in pairs:
        is_plain = (form + lemma).isalpha() and min(len(form), len(lemma)) > 1
        if is_plain and len(set(stems([form, lemma], code))) == 2:
            yield "".join(words(form)), "".join(words(lemma))


def read_synsets(wordnet):
    """Each meaning's words, and its pointers as (symbol, meaning, from word, to word)."""
    synsets = {}
    for part, letter in PARTS_OF_SPEECH.items():
        for line in (wordnet / f"data.{part}").read_text().splitlines():
            if line.startswith(" "):
                continue
            offset, _, _, count, *rest = line.split()
            size = 2 * int(count, 16)
            members = [word.partition("(")[0] for word in rest[:size:2]]
            fields = rest[size + 1 : size + 1 + 4 * int(rest[size])]
            pointers = [
                (symbol, (kind.replace("s", "a"), target), int(ends[:2], 16), int(ends[2:], 16))
                for symbol, target, kind, ends in zip(*[iter(fields)] * 4, strict=True)
            ]
            synsets[letter, offset] = members, pointers
    return synsets


def read_sense_shares(wordnet):
    """For each word, the share of its uses that has each meaning."""
    uses = defaultdict(dict)
    for line in (wordnet / "index.sense").read_text().splitlines():
        key, offset, rank, count = line.split()
        word, _, kind = key.partition("%")
        uses[word]["nvara"[int(kind[0]) - 1], offset] = int(count) + 1 / int(rank)
    return {
        word: {sense: count / sum(senses.values()) for sense, count in senses.items()}
        for word, senses in uses.items()
    }


def links(word, sense, synsets):
    """The words that one meaning of a word leads to, as (weight, other word, its meaning)."""
    members, pointers = synsets[sense]
    yield from ((1, other, sense) for other in members)
    for symbol, target, source, index in pointers:
        others = synsets[target][0]
        if symbol in NEIGHBOURING:
            yield from ((NEIGHBOURING_WEIGHT, other, target) for other in others)
        elif symbol in DERIVED and (not source or members[source - 1] == word):
            yield from ((1, other, target) for other in ([others[index - 1]] if index else others))


def related_words(wordnet):
    """Two words are near if the meanings that link them are their usual ones."""
    synsets, shares = read_synsets(wordnet), read_sense_shares(wordnet)
    known = {word for word in commonest("en", ENGLISH_WORDS) & shares.keys() if word.isalpha()}
    for word in known:
        sums = defaultdict(float)
        for sense, share in shares[word].items():
            for weight, other, other_sense in links(word, sense, synsets):
                if other in known and len(set(stems([word, other], "en"))) == 2:
                    sums[other, weight] += (share * shares[other].get(other_sense, 0)) ** 0.5
        nearness = defaultdict(float)
        for (other, weight), total in sums.items():
            if total > LEAST_NEARNESS:
                nearness[other] = max(nearness[other], weight * min(1, total) ** 0.5)
        # Of words that are equally near, those with more meanings are the more used.
        order = sorted(nearness, key=lambda w: (-round(9 * nearness[w]), -len(shares[w]), w))
        if order:
            yield word, [f"{round(9 * nearness[other])}{other}" for other in order[:MOST_RELATED]]


def write(name, entries):
    lines = sorted(f"{word}\t{' '.join(entry)}\n".encode() for word, entry in entries)
    (FOLDER / f"{name}.txt.gz").write_bytes(gzip.compress(b"".join(lines), mtime=0))


def main(wordnet):
    write("en-related", related_words(wordnet))
    for code in LANGUAGES:
        lemmas, forms = defaultdict(list), defaultdict(list)
        for form, lemma in sorted(set(irregular_pairs(code, wordnet))):
            if form != lemma:
                lemmas[form].append(lemma)
                forms[lemma].append(form)
        write(f"{code}-lemmas", lemmas.items())
        write(f"{code}-forms", forms.items())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
