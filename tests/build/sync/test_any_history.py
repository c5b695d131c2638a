"""Whatever an owner does, and wherever a build is killed, no book is lost and none leaks."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest

from bookshelf_build.store import erasing, segments
from bookshelf_build.store.writer import Writer
from bookshelf_build.sync.doctor import diagnose
from bookshelf_build.sync.ledger import Ledger, Table
from bookshelf_build.sync.pipeline import remove
from support.building import Calibre, sql, story
from support.upkeep import build, configure, in_process, published_bytes  # noqa: F401

STEPS = 30
KILL_POINTS = [
    *((Writer, name) for name in ("add", "remove", "commit", "merge_indexes")),
    (Ledger, "confirm"),
    (Table, "put"),
    (erasing.Eraser, "erase"),
]


class Killed(BaseException):
    pass


@dataclass
class Work:
    """One book. Its word is in every version, and each version has a secret of its own."""

    number: int
    path: Path | None  # None once its file is gone
    record: bool = False
    version: int = 0
    is_removed: bool = False
    is_excluded: bool = False
    must_stay: bool = False
    is_built_as_it_is: bool = False
    deleted_secrets: list[str] = field(default_factory=list)

    @property
    def word(self):
        return f"work{self.number}x"

    @property
    def secret(self):
        return f"secret{self.number}x{self.version}y"

    def write(self):
        text = story(f"Tale {self.number % 3}", f"{self.word} {self.secret}", paragraphs=0)
        own = "".join(f"<p>Line {line} is in {self.word} alone.</p>" for line in range(30))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(text.replace("</body>", f"{own}</body>"))
        self.is_built_as_it_is = False


class Owner:
    def __init__(self, folder, seed, monkeypatch):
        self.random, self.monkeypatch = random.Random(seed), monkeypatch
        self.library, self.books = folder / "library.db", folder / "books"
        self.calibre = Calibre(self.books / "calibre")
        self.calibre.add(999, "Always Private", tags=["Private"])
        self.numbers = count(1)
        self.works, self.work_by_id = [], {}
        rules = '[calibre]\nexclude_tags = ["Private"]\n[build]\nexclude_paths = ["Hidden"]'
        configure(self.library, rules)
        build(self.library, [])

    def act(self):
        acts = [self.add, self.add_record, self.edit, self.edit, self.rename, self.overwrite]
        self.random.choice([*acts, self.remove, self.retag, self.hide, self.delete])()

    def pick(self, condition=lambda work: True):
        fitting = [work for work in self.works if work.path and condition(work)]
        return self.random.sample(fitting, min(1, len(fitting)))

    def pick_built_file(self):
        """A file that is both edited and moved between two builds cannot be recognised."""
        return self.pick(lambda work: not work.record and work.is_built_as_it_is)

    def add(self, path=None):
        number = next(self.numbers)
        self.works.append(Work(number, path or self.books / f"{number}.html"))
        self.works[-1].write()

    def add_record(self):
        number = next(self.numbers)
        self.calibre.add(number, f"Record {number}", {"html": ""})
        self.works.append(Work(number, self.calibre.file(number, "html"), record=True))
        self.works[-1].write()

    def edit(self):
        for work in self.pick(lambda work: work.record or work.path.stem.isdigit()):
            work.deleted_secrets.append(work.secret)
            work.version += 1
            work.write()

    def rename(self):
        for work in self.pick_built_file():
            work.path = work.path.rename(work.path.with_name(f"moved{next(self.numbers)}.html"))

    def overwrite(self):
        for work in self.pick_built_file():
            if not work.is_removed and not work.is_excluded:
                path, work.path = work.path, None
                self.add(path)

    def delete(self):
        for work in self.pick_built_file():
            work.path.unlink()
            work.path = None

    def hide(self):
        for work in self.pick_built_file():
            (self.books / "Hidden").mkdir(exist_ok=True)
            work.path = work.path.rename(self.books / f"Hidden/moved{next(self.numbers)}.html")
            work.is_excluded, work.must_stay, work.is_built_as_it_is = True, False, False

    def retag(self):
        for work in self.pick(lambda work: work.record):
            work.is_excluded, work.must_stay = not work.is_excluded, False
            sql(self.calibre.database, "delete from books_tags_link where book = ?", work.number)
            if work.is_excluded:
                self.calibre.link(work.number, "tag", "Private.Own")

    def remove(self):
        stored = self.stored()
        for work in self.pick(lambda work: work.word in stored.values()):
            remove(self.library, [book for book, word in stored.items() if word == work.word])
            work.is_removed, work.must_stay = True, False
            assert work.word.encode() not in published_bytes(self.library)

    def stored(self):
        rows = sql(self.library, "select book_id, text from passages")
        return {book: found[0] for book, text in rows if (found := re.search(r"work\d+x", text))}

    def killed_build(self):
        calls, fatal = count(), self.random.randrange(5)

        def mortal(function):
            def call(*arguments):
                if next(calls) == fatal:
                    raise Killed
                return function(*arguments)

            return call

        with self.monkeypatch.context() as patch, suppress(Killed):
            for holder, name in self.random.sample(KILL_POINTS, 3):
                patch.setattr(holder, name, mortal(getattr(holder, name)))
            build(self.library, [self.books])

    def whole_build(self):
        build(self.library, [self.books])
        published = published_bytes(self.library)
        stored = list(self.stored().values())
        for work in self.works:
            work.is_built_as_it_is = True
            if work.is_removed or work.is_excluded:
                assert work.word.encode() not in published
            elif work.path:
                work.must_stay = True
                assert work.secret.encode() in published
                assert stored.count(work.word) == 1
            assert not [each for each in work.deleted_secrets if each.encode() in published]

    def check(self):
        stored = self.stored()
        assert {work.word for work in self.works if work.must_stay} <= set(stored.values())
        for book, word in stored.items():
            assert self.work_by_id.setdefault(book, word) == word


@pytest.mark.parametrize("seed", range(4))
def test_no_book_is_lost_and_no_removed_text_stays(tmp_path, monkeypatch, seed):
    if seed % 2:  # as a large library is treated
        monkeypatch.setattr(segments, "BOOKS_PER_GROUP", 3)
        monkeypatch.setattr(erasing, "LARGEST_REWRITTEN", 0)
        monkeypatch.setattr(erasing, "LARGEST_READ_THROUGH", 0)
    owner = Owner(tmp_path, seed, monkeypatch)
    for _ in range(STEPS):
        owner.act()
        owner.random.choice([owner.whole_build, owner.killed_build, owner.act])()
        owner.check()
    owner.whole_build()
    owner.check()
    assert diagnose(owner.library)["problems"] == []
    sql(owner.library, "insert into passages_fts (passages_fts) values ('integrity-check')")
