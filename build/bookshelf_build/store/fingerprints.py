"""A small sample of a book's wording, by which other files of the same text are recognised."""

import heapq
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import compress
from zlib import crc32

FINGERPRINTS_PER_BOOK = 64
WORDS_PER_FINGERPRINT = 5
# A shorter text is a form letter or a placeholder as often as it is a work.
LEAST_DISTINCT_WORDS = 100


def fingerprints(
    folded: Sequence[str], words_so_far: Sequence[int], counts: Mapping[str, int]
) -> list[int]:
    """Checksums of the runs of words that start at some of the book's rarest words.

    The words are chosen by their own checksums, so two files of one text choose the same ones,
    however each is divided into passages. `counts` is in the order of first use, and
    `words_so_far` says how many of its words there were at the end of each passage.
    """
    if len(counts) < LEAST_DISTINCT_WORDS:
        return []
    rare = [word for word, passages in counts.items() if passages == 1]
    pool = rare if len(rare) >= FINGERPRINTS_PER_BOOK else list(counts)
    chosen = heapq.nsmallest(FINGERPRINTS_PER_BOOK, map(str.encode, pool), key=crc32)
    wanted = set(map(bytes.decode, chosen))
    found = set()
    for place, word in compress(enumerate(counts), map(wanted.__contains__, counts)):
        index = bisect_right(words_so_far, place)
        words = " ".join(folded[index : index + 2]).split()
        start = words.index(word)
        found.add(crc32(" ".join(words[start : start + WORDS_PER_FINGERPRINT]).encode()))
    return sorted(found)
