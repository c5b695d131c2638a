"""Broken and fused words, in any language, as the book's own vocabulary gives them away."""

import heapq
import re
from collections import Counter
from itertools import compress, islice, pairwise
from operator import add

from .prose import Prose, Sign

SHORTEST_WHOLE = 5
COMMONEST = 12
SHORTEST_FUSED_REST = 3
# A damaged form is rare beside the sound one, where a true compound need not be.
RARER_BY = 4


def hyphenated_words(prose: Prose) -> list[Sign]:
    """Such as "har-bour", in a book that has "harbour" but no "bour"."""
    counts = prose.counts
    halves = (token.partition("-") for token in prose.punctuated if "-" in token)
    return prose.signs_of(
        [
            f"{head}-{tail}"
            for head, _, tail in halves
            if _is_whole(prose, head + tail)
            and tail.isalpha()
            and tail not in counts
            and counts[head + tail] >= counts[f"{head}-{tail}"]
        ]
    )


def split_words(prose: Prose) -> list[Sign]:
    """Such as "har bour", in a book that has "harbour" and had neither half before."""
    counts = prose.counts
    # The counts are in the order of first use, so two new words in a row are neighbours there too.
    wholes = map(add, counts, islice(counts, 1, None))
    pairs = [
        f" {head} {tail} "
        for head, tail in compress(pairwise(counts), map(counts.__contains__, wholes))
        if counts[head] == counts[tail] <= counts[head + tail] and _is_whole(prose, head + tail)
    ]
    return [Sign(at, pair) for pair in pairs if (at := prose.text.find(pair)) >= 0]


def fused_words(prose: Prose) -> list[str]:
    """Such as "theharbour": one of the commonest words, and another that often follows it."""
    counts = prose.counts
    commonest = heapq.nlargest(COMMONEST, counts, key=counts.__getitem__)
    # Korean, like other scripts without capitals, joins its particles to words.
    starts = [w for w in commonest if len(w) > 1 and w.isalpha() and w.upper() != w.lower()]
    if not starts:
        return []
    pairs = [
        (token, f"{start} {rest}")
        for token in prose.tokens_like(rf"(?:{'|'.join(starts)}).{{{SHORTEST_FUSED_REST},}}")
        if token.isalpha()
        for start in starts
        if token.startswith(start) and len(rest := token[len(start) :]) >= SHORTEST_FUSED_REST
        if counts.get(rest, 0) >= RARER_BY * counts[token]
    ]
    if not pairs:
        return []
    apart = Counter(re.findall(f" ({'|'.join(pair for _, pair in pairs)})(?= )", prose.text))
    return [token for token, pair in pairs if apart[pair] >= RARER_BY * counts[token]]


def _is_whole(prose: Prose, word: str) -> bool:
    return len(word) >= SHORTEST_WHOLE and word in prose.counts and word.isalpha()
