"""How often does `gather` bring back the answer to a question, and how often does plain BM25?

python tests/benchmarks/questions.py LIBRARY QUESTIONS.json [--budget 2000] [--book-given]

The file is {"questions": [{"question": "…", "evidence": ["words of the answer", …]}, …]}. A
question is answered if the text that comes back has any one of its runs of evidence. The books must
be in LIBRARY already. With --book-given, each search is kept to the book that has the
evidence. The first, third, fifth… questions are the tuning half, and the others the held-out half.
"""

import json
import sqlite3
import time
from pathlib import Path

import click

from bookshelf_build.text.fold import words
from bookshelf_build.text.format import PASSAGES_PER_BOOK
from bookshelf_build.text.index import phrase_forms
from bookshelf_build.text.tokens import count_tokens
from datasette_bookshelf.operations.searching import gather
from datasette_bookshelf.operations.sql_functions import open_shelf

HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2)}


class PlainBM25:
    """FTS5's own ranking of the same passages, for any of the question's words, Porter-stemmed."""

    def __init__(self, shelf):
        self.index = sqlite3.connect("")
        self.index.execute("create virtual table search using fts5 (text, tokenize='porter')")
        passages = shelf.connection.execute("select id, text from passages")
        self.index.executemany("insert into search (rowid, text) values (?, ?)", passages)

    def gather(self, question, budget, book):
        first = book["number"] * PASSAGES_PER_BOOK if book else 0
        rows = self.index.execute(
            "select text from search(?) where rowid between ? and ? order by rank limit 50",
            [
                " OR ".join(f'"{word}"' for word in words(question)),
                first,
                first + PASSAGES_PER_BOOK - 1 if book else 2**62,
            ],
        )
        for (text,) in rows:
            if (tokens := count_tokens(text.strip())) <= budget:
                budget -= tokens
                yield text


def bookshelf(shelf, **options):
    def texts(question, budget, book):
        found = gather(shelf, question, budget, book and book["id"], **options)
        return [passage["text"] for passage in found["passages"]]

    return texts


def book_with(shelf, evidence):
    """The book that has the most runs of the evidence."""
    expression = " OR ".join(form for run in evidence for form in phrase_forms(words(run)))
    found = shelf.connection.execute(
        "select book_id from passages where id in (select rowid from passages_fts(?))"
        " group by 1 order by count(*) desc limit 1",
        [expression],
    ).fetchone()
    return found and shelf.book(found[0])


def is_answered(texts, evidence):
    lines = [f" {' '.join(words(text))} " for text in texts]
    return any(f" {' '.join(words(run))} " in line for run in evidence for line in lines)


@click.command(help=__doc__)
@click.argument("library", type=click.Path(exists=True, path_type=Path))
@click.argument("questions", type=click.File(encoding="utf-8"))
@click.option("--budget", default=2000, help="Tokens for each question.")
@click.option("--book-given", is_flag=True)
@click.option("--half", type=click.Choice(list(HALVES)), help="Ask only these.")
@click.option("--misses", is_flag=True, help="List the questions that were not answered.")
def main(library, questions, budget, book_given, half, misses):
    cases = json.load(questions)["questions"]
    with open_shelf(library) as shelf:
        methods = {
            "plain BM25": PlainBM25(shelf).gather,
            "Bookshelf, whole passages": bookshelf(shelf, whole_passages=True),
            "Bookshelf": bookshelf(shelf),
        }
        for name in [half] if half else HALVES:
            asked = cases[HALVES[name]]
            books = [book_with(shelf, case["evidence"]) if book_given else None for case in asked]
            for method, texts in methods.items():
                start = time.process_time()
                missed = [
                    case["question"]
                    for case, book in zip(asked, books, strict=True)
                    if not is_answered(texts(case["question"], budget, book), case["evidence"])
                ]
                each = (time.process_time() - start) / len(asked) * 1000
                share = 1 - len(missed) / len(asked)
                print(f"{name:9} {method:26} {share:6.1%} of {len(asked)}, {each:.0f} ms each")
            if misses:
                print("".join(f"  {question}\n" for question in missed))


if __name__ == "__main__":
    main()
