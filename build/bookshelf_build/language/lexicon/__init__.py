"""Irregular forms and related words, from the tables in this folder. NOTICE.md credits them.

A table is sorted lines of a folded word, a tab and its entry, so it is searched as it is read.
"""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def lemmas(word: str, code: str) -> list[str]:
    """The dictionary forms of a word that does not share their stem: run, for ran."""
    return _entry("lemmas", code, word)


def irregular_forms(lemma: str, code: str) -> list[str]:
    return _entry("forms", code, lemma)


def related_words(lemma: str, code: str) -> dict[str, float]:
    """Words of like meaning, the nearest first, each with its nearness from 0 to 1."""
    return {each[1:]: int(each[0]) / 9 for each in _entry("related", code, lemma)}


def _entry(table: str, code: str, word: str) -> list[str]:
    lines, key = _lines(f"{code}-{table}.txt.gz"), f"{word}\t".encode()
    at = bisect_left(lines, key)
    if at < len(lines) and lines[at].startswith(key):
        return lines[at][len(key) :].decode().split()
    return []


@cache
def _lines(name: str) -> list[bytes]:
    files = [file for file in FOLDER.iterdir() if file.name == name]
    return gzip.decompress(files[0].read_bytes()).splitlines() if files else []
