"""The least that a build of EPUBs can do: unpack, parse, count tokens and index.

python tests/benchmarks/build_floor.py NEW.db FOLDER
"""

import sqlite3
import sys
import zipfile
from multiprocessing import Pool
from pathlib import Path

from lxml import etree

from bookshelf_build.store.passages import TARGET
from bookshelf_build.text.tokens import count_tokens, encoding

BLOCKS = [f"{{*}}{name}" for name in ("p", "h1", "h2", "h3", "td", "pre")]


def paragraphs(epub):
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    with zipfile.ZipFile(epub) as archive:
        pages = [
            archive.read(name) for name in archive.namelist() if ".htm" in name or ".xhtm" in name
        ]
    for page in pages:
        for block in etree.fromstring(page, parser).iter(BLOCKS):
            yield " ".join("".join(block.itertext()).split())


def rows_of(epub):
    texts = [""]
    for paragraph in paragraphs(epub):
        if len(texts[-1]) > TARGET:
            texts.append("")
        texts[-1] += f"{paragraph}\n\n"
    return [(text, count_tokens(text)) for text in texts]


def main(database, folder):
    connection = sqlite3.connect(database)
    connection.execute("create table passages (text, tokens)")
    connection.execute("create virtual table words using fts5 (text, content = passages)")
    encoding()  # once for all workers, where they are forked
    with connection, Pool() as workers:
        for rows in workers.imap(rows_of, sorted(Path(folder).rglob("*.epub"))):
            (last,) = connection.execute("select ifnull(max(rowid), 0) from passages").fetchone()
            connection.executemany("insert into passages values (?, ?)", rows)
            connection.execute(
                "insert into words (rowid, text) select rowid, text from passages where rowid > ?",
                [last],
            )
        connection.execute("insert into words (words) values ('optimize')")
    connection.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
