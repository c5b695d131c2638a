"""Small books, Calibre libraries and real processes, for the tests of the builder."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from bookshelf_build.sync import pipeline

build = partial(pipeline.build, jobs=1)  # each worker takes half a second to start

BOOKSHELF = Path(sys.executable).with_name("bookshelf")

_PEOPLE = ["the miller", "her brother", "a stranger", "the old pilot", "our neighbour", "the clerk"]
_DEEDS = ["carried", "mended", "had forgotten", "was looking for", "painted", "would not sell"]
_THINGS = ["the lantern", "a wooden boat", "the garden gate", "his letters", "that small clock"]
_TIMES = ["in the morning", "before the rain", "at the end of winter", "when they came home"]

_CALIBRE_SCHEMA = """
create table books (
    id integer primary key, title, timestamp default '2020-01-01 10:00:00+00:00', pubdate,
    series_index default 1.0, author_sort, path, uuid
);
create table data (book, format, name);
create table authors (id integer primary key, name unique);
create table tags (id integer primary key, name unique);
create table books_authors_link (id integer primary key, book, author);
create table books_tags_link (id integer primary key, book, tag);
"""


def story(title, mark="harbour", author="Ada Wren", chapters=2, paragraphs=6):
    """An HTML book in which `mark` is a word of every chapter."""
    choose = random.Random(title).choice

    def paragraph():
        parts = (_PEOPLE, _DEEDS, _THINGS, _TIMES)
        sentences = (" ".join(map(choose, parts)).capitalize() + "." for _ in range(6))
        return f"<p>{' '.join(sentences)}</p>\n"

    body = "".join(
        f"<h2>Chapter {n}</h2>\n<p>Nobody in the town had heard of the {mark} until that day.</p>\n"
        + "".join(paragraph() for _ in range(paragraphs))
        for n in range(1, chapters + 1)
    )
    return (
        f'<html lang="en"><head><meta charset="utf-8"><title>{title}</title>'
        f'<meta name="author" content="{author}"></head><body>\n{body}</body></html>'
    )


def write_story(path, title=None, **details):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(story(title or path.stem.title(), **details), encoding="utf-8")
    return path


def sql(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def column(database, statement, *values):
    return [row[0] for row in sql(database, statement, *values)]


def books_with(library, word):
    """Ids of the books in which the index finds a word."""
    return column(
        library,
        "select distinct book_id from passages_fts join passages on id = passages_fts.rowid"
        " where passages_fts match ? order by 1",
        word,
    )


class Calibre:
    """A library with the tables that Calibre's earliest versions had."""

    def __init__(self, root):
        self.root = root
        self.database = root / "metadata.db"
        root.mkdir(parents=True)
        with closing(sqlite3.connect(self.database)) as connection:
            connection.executescript(_CALIBRE_SCHEMA)

    def add(self, number, title, files=None, author="Ada Wren", tags=()):
        """`files` has the text of each format."""
        sql(
            self.database,
            "insert into books (id, title, path, uuid) values (?, ?, ?, ?)",
            *(number, title, f"Books/{number}", f"uuid-{number}"),
        )
        self.link(number, "author", author)
        for tag in tags:
            self.link(number, "tag", tag)
        for kind, text in (files or {}).items():
            self.add_format(number, kind, text)

    def add_format(self, number, kind, text):
        sql(self.database, "insert into data values (?, ?, 'book')", number, kind.upper())
        self.file(number, kind).parent.mkdir(parents=True, exist_ok=True)
        self.file(number, kind).write_text(text, encoding="utf-8")

    def link(self, number, kind, name):
        sql(self.database, f"insert or ignore into {kind}s (name) values (?)", name)
        link = f"insert into books_{kind}s_link select null, ?, id from {kind}s where name = ?"
        sql(self.database, link, number, name)

    def file(self, number, kind):
        return self.root / "Books" / str(number) / f"book.{kind}"


def start(library, *arguments, **options):
    return subprocess.Popen(
        [BOOKSHELF, "--library", library, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **options,
    )


def run(library, *arguments, **options):
    process = start(library, *arguments, **options)
    stdout, stderr = process.communicate()
    assert "Traceback" not in stderr, stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def run_json(library, *arguments, **options):
    return json.loads(run(library, *arguments, "--json", **options).stdout)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def is_running(pid):
    """A zombie has ended, even if nothing has collected it."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def stuck_converter(folder):
    """An environment whose `djvutxt` hangs, and the file where it notes who ran it."""
    folder.mkdir()
    pids = folder / "pids"
    program = folder / "djvutxt"
    program.write_text(
        f'#!/bin/sh\necho $$ $PPID > "{pids}.new"\nmv "{pids}.new" "{pids}"\nexec sleep 600\n'
    )
    program.chmod(0o755)
    return os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}, pids
