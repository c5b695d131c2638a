"""Time searches and quotation checks against a bare FTS5 query, and then the worst cases.

python tests/benchmarks/answers.py FOLDER [--library FILE]
"""

import argparse
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.running import BOOKSHELF, serving

FLOOR = Path(__file__).with_name("build_floor.py")
BARE_QUERY = "select snippet(words, 0, '', '', '', 32) from words(?) order by rank limit 10"
SAMPLES = 100

http = build_opener(ProxyHandler({}))


def seconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def runs_of_words(floor, length, choose):
    (last,) = floor.execute("select max(rowid) from passages").fetchone()
    while True:
        first = choose.randint(1, last)
        rows = floor.execute("select text from passages where rowid >= ? limit 6", [first])
        words = re.findall(r"[\w’'.,]+", " ".join(text for (text,) in rows))
        if len(words) > 2 * length:
            yield words[length // 2 :][:length]


def altered(words):
    return " ".join([*words[: len(words) // 2], "meanwhile", *words[len(words) // 2 + 1 :]])


def over_http(site, floor):
    def ask(operation, **arguments):
        return seconds(
            lambda: http.open(f"{site}/-/books/{operation}.json?{urlencode(arguments)}").read()
        )

    def bare(expression):
        round_trip = seconds(lambda: http.open(f"{site}/-/databases.json").read())
        return round_trip + seconds(lambda: floor.execute(BARE_QUERY, [expression]).fetchall())

    choose = random.Random(1)
    sentences = runs_of_words(floor, 22, choose)
    ask("verify_quote", quote="a first request pays for imports")
    finds, checks = [], []
    for number in range(SAMPLES):
        words = next(sentences)
        telling = sorted(re.findall(r"\w+", " ".join(words).lower()), key=len)[-4:]
        query = " ".join(choose.sample(telling, 1 + number % 2))
        finds.append((ask("find", query=query), bare(query)))
        quote = altered(words) if number % 2 else " ".join(words)
        checks.append((ask("verify_quote", quote=quote), bare(f'"{" ".join(words)}"')))
    for name, times in (("find", finds), ("verify_quote", checks)):
        ours, least = map(sum, zip(*times, strict=True))
        yield f"{name} / bare query ({ours / SAMPLES * 1000:.0f} ms)", ours / least

    long = next(runs_of_words(floor, 500, choose))
    essay = "\n\n".join(f"“{altered(next(sentences))}”" for _ in range(100))
    yield "s, find: the", ask("find", query="the")
    yield "s, find: a question", ask("find", query="why does the captain hate the king?")
    yield (
        "s, quotation of common words",
        ask("verify_quote", quote="it was not to be so in the end of it"),
    )
    yield "s, quotation of 500 words", ask("verify_quote", quote=" ".join(long))
    yield "s, misquotation of 500 words", ask("verify_quote", quote=altered(long))
    yield "s, essay of 100 misquotations", ask("check_quotes", text=essay)


def from_the_shell(library, floor):
    def started(*command):
        return median(seconds(subprocess.run, command, capture_output=True) for _ in range(9))

    words = next(runs_of_words(floor, 15, random.Random(2)))
    least = started(sys.executable, "-c", "import sqlite3, click, rapidfuzz")
    for command, text in (("find", max(words, key=len)), ("verify", " ".join(words))):
        ours = started(BOOKSHELF, "--library", library, command, text)
        yield f"bookshelf {command} / three imports ({ours * 1000:.0f} ms)", ours / least


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of EPUBs")
    parser.add_argument("--library", type=Path, help="a library of that folder, to save building")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = arguments.library or Path(scratch, "library.db")
        subprocess.run(
            [BOOKSHELF, "--library", library, "build", arguments.folder], capture_output=True
        )
        subprocess.run(
            [sys.executable, FLOOR, Path(scratch, "floor.db"), arguments.folder], check=True
        )
        floor = sqlite3.connect(Path(scratch, "floor.db"))
        with serving(library, stderr=subprocess.DEVNULL) as site:
            figures = [*over_http(site, floor), *from_the_shell(library, floor)]
        floor.close()
    for name, figure in figures:
        print(f"{figure:8.2f}  {name}")


if __name__ == "__main__":
    main()
