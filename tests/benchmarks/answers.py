"""Time searches and quotation checks against a bare FTS5 query, and then the worst cases.

python tests/benchmarks/answers.py FOLDER [--library FILE] [--floor FILE]
"""

import argparse
import json
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from itertools import chain
from pathlib import Path
from statistics import mean, median
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

sys.path.insert(0, str(Path(__file__).parents[1]))

from bookshelf_build.text.index import phrase
from datasette_bookshelf.search.syntax import ANY, parse, relax
from support.running import BOOKSHELF, serving

FLOOR = Path(__file__).with_name("build_floor.py")
BARE_QUERY = "select snippet(words, 0, '', '', '', 32) from words(?) order by rank limit 10"
SAMPLES = 100
QUESTIONS = Path(__file__).with_name("unseen_questions.json")
PAGES = ("-/books", "-/books?language=en", "-/books/book/{book}", "-/books/read/{book}/1")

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


class Timer:
    def __init__(self, site, floor):
        self.site, self.floor = site, floor

    def page(self, path):
        return seconds(lambda: http.open(f"{self.site}/{path}").read())

    def ask(self, operation, **arguments):
        return self.page(f"-/books/{operation}.json?{urlencode(arguments)}")

    def bare(self, expression):
        query = seconds(lambda: self.floor.execute(BARE_QUERY, [expression]).fetchall())
        return query + self.page("-/databases.json")


def against_bare_queries(timer):
    choose = random.Random(1)
    sentences = runs_of_words(timer.floor, 22, choose)
    timer.ask("verify_quote", quote="a first request pays for imports")
    timer.ask("gather", query="and what does the first question pay for?")
    times = defaultdict(list)
    for number in range(SAMPLES):
        words = next(sentences)
        telling = sorted(re.findall(r"\w+", " ".join(words).lower()), key=len)[-4:]
        query = " ".join(choose.sample(telling, 1 + number % 2))
        quote = altered(words) if number % 2 else " ".join(words)
        for operation in ("find", "gather"):
            times[operation].append((timer.ask(operation, query=query), timer.bare(query)))
        times["verify_quote"].append(
            (timer.ask("verify_quote", quote=quote), timer.bare(f'"{" ".join(words)}"'))
        )
    for asked in json.loads(QUESTIONS.read_text(encoding="utf-8"))["questions"][::3]:
        terms = relax(parse(asked["question"]), ANY).terms
        any_word = " OR ".join(phrase(term.words) for term in terms)
        times["gather, a question"].append(
            (timer.ask("gather", query=asked["question"]), timer.bare(any_word))
        )
    for name, pairs in times.items():
        ours, least = (1000 * mean(each) for each in zip(*pairs, strict=True))
        middle = 1000 * median(taken for taken, _ in pairs)
        yield f"{name} / bare query (mean {ours:.0f} ms, median {middle:.0f})", ours / least


def pages(timer):
    (book,) = json.load(http.open(f"{timer.site}/-/books/list_books.json?limit=1"))["books"]
    for page in PAGES:
        path = page.format(book=book["id"])
        yield f"ms, {page}", 1000 * median(timer.page(path) for _ in range(5))


def worst_cases(timer):
    choose, ask = random.Random(3), timer.ask
    sentences = runs_of_words(timer.floor, 22, choose)
    long = next(runs_of_words(timer.floor, 500, choose))
    essay = "\n\n".join(f"“{altered(next(sentences))}”" for _ in range(100))
    common = "it was not to be so in the end of it"
    yield "s, find: the", ask("find", query="the")
    yield "s, quotation of common words", ask("verify_quote", quote=common)
    yield "s, quotation of 500 words", ask("verify_quote", quote=" ".join(long))
    yield "s, misquotation of 500 words", ask("verify_quote", quote=altered(long))
    yield "s, essay of 100 misquotations", ask("check_quotes", text=essay)
    for query in ("time", "the", "of the"):
        yield f"s, concordance: {query}", ask("concordance", query=query)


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
    parser.add_argument("--floor", type=Path, help="the same from build_floor.py")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = arguments.library or Path(scratch, "library.db")
        least = arguments.floor or Path(scratch, "floor.db")
        if not library.exists():
            build = [BOOKSHELF, "--library", library, "build", arguments.folder]
            subprocess.run(build, capture_output=True)
        if not least.exists():
            subprocess.run([sys.executable, FLOOR, least, arguments.folder], check=True)
        with (
            closing(sqlite3.connect(least)) as floor,
            serving(library, stderr=subprocess.DEVNULL) as site,
        ):
            timer = Timer(site, floor)
            parts = against_bare_queries(timer), pages(timer), worst_cases(timer)
            for name, figure in chain(*parts, from_the_shell(library, floor)):
                print(f"{figure:8.2f}  {name}", flush=True)


if __name__ == "__main__":
    main()
