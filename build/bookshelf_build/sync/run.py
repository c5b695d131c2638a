"""One build: bring the library up to date with some sources, and report on each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..listener import Listener, Row
from ..settings import Settings
from ..store.catalog import Stored
from . import exclusion
from .claims import Claims, recipe_of, refusal_recipe
from .ledger import Entry, Failure
from .sources.calibre import DATABASE_NAME, format_rank
from .sources.hashing import Hasher, stamp_of
from .sources.source import Source
from .store import Store


@dataclass(frozen=True)
class Options:
    settings: Settings = field(default_factory=Settings)
    force: bool = False
    jobs: int | None = None
    keep_source: bool = False
    listener: Listener = field(default_factory=Listener)


class Run:
    def __init__(
        self, store: Store, found: Sequence[Source], options: Options, whole: Collection[Path]
    ) -> None:
        self.store = store
        self.options = options
        self.limits = options.settings.limits
        self.listener = options.listener
        self.attempted: set[str] = set()  # origins
        self.written: set[str] = set()  # hashes
        tags = options.settings.calibre
        hasher = Hasher(store.ledger, self.limits, trust_stamps=not options.force)
        self.excluded = [source for source in found if not exclusion.is_wanted(source, tags)]
        self.sources = []
        for source in found:
            self.listener.check_stop()
            if exclusion.is_wanted(source, tags):
                self.sources.append(hasher.source(source))
        self.claims = Claims(store, hasher, self.sources, whole)

    def execute(self) -> list[tuple[Source, Row]]:
        self._exclude()
        # One source for each origin, in an order that owes nothing to how they were given.
        ordered = sorted(self.sources, key=self._precedence)
        chosen = {source.origin: source for source in reversed(ordered)}
        queue = [source for source in ordered if chosen[source.origin] is source]
        while due := self._due(queue):
            self._convert(due)
        for source in queue:
            self._record(source)
        return [(source, self._row(source)) for source in self.sources]

    def _exclude(self) -> None:
        tags = self.options.settings.calibre
        hashes = exclusion.excluded_hashes(self.claims, self.excluded)
        wanted = [s for s in self.sources if s.record or s.digest not in hashes]
        if left_out := len(self.excluded) + len(self.sources) - len(wanted):
            self.listener.note(f"Left out by the config's tags: {left_out}.")
        self.sources = wanted
        for book in exclusion.excluded_books(self.claims, tags, self.excluded, hashes):
            self.store.remove(book)
            self.listener.note(f"Removed {book.id}, which the config's tags exclude.")

    def _precedence(self, source: Source) -> tuple[object, ...]:
        """By hash. Of equal files, a Calibre record leads, then one that already has a book."""
        is_new = self.claims.linked(source) is None
        if source.record:
            return source.digest, 0, is_new, source.record.id, recipe_of(source, self.limits)
        return (
            source.digest,
            1,
            is_new,
            min(map(format_rank, source.files), default=0),
            source.path.name,
        )

    def _due(self, queue: list[Source]) -> list[Source]:
        """The sources to convert now. A copy of one waits a round, and is then seldom needed."""
        stale = [source for source in queue if self._is_stale(source)]
        taken = {sha256 for source in stale if source.record for sha256 in source.hashes}
        due = []
        for source in stale:
            if source.record or source.digest not in taken:
                taken.add(source.digest)
                due.append(source)
        return due

    def _is_stale(self, source: Source) -> bool:
        if source.obstacle:
            return False
        if source.origin in self.attempted:  # its book can have gone to another record since
            return not self.claims.linked(source) and not self.store.ledger.failure(source.origin)
        current = self.claims.current(source)
        if not self.options.force:
            return not current and not self._was_refused(source)
        if source.record or not current:
            return True
        return current.calibre_id is None and source.digest not in self.written

    def _was_refused(self, source: Source) -> bool:
        failure = self.store.ledger.failure(source.origin)
        return failure is not None and failure.recipe == refusal_recipe(source, self.limits)

    def _convert(self, due: list[Source]) -> None:
        # Imported here, so that a build with nothing to do starts quickly.
        from ..store.prepare import load_converters
        from .attempt import attempt
        from .batch import Batch
        from .shelving import Shelver
        from .workers.pool import Pool

        batch = Batch(self.store, len(due))
        shelver = Shelver(batch, self.claims, self.limits, self._report)
        self.listener.planned(len(due))
        with Pool(self.options.jobs, load_converters, self.listener) as pool:
            for result in pool.in_order(partial(attempt, pool, self.limits), due):
                if result.book and not self.written:
                    self.store.expect(len(due))
                shelver.shelve(result)
                self.attempted.add(result.source.origin)
                if result.book:
                    self.written.add(result.sha256 or result.source.digest)
                self.listener.advanced()
                if batch.is_full():
                    batch.commit()
            batch.commit()

    def _report(self, source: Source) -> None:
        self.listener.converted(self._row(source))

    def _record(self, source: Source) -> None:
        """Note where a source lies now, as it may have moved or be a new copy."""
        ledger = self.store.ledger
        if problem := source.obstacle:
            if source.path.is_file():
                ledger.fail(Failure(source.origin, source.path, None, problem))
            return
        if source.record:
            ledger.clear_failure((source.path / DATABASE_NAME).as_uri())
        if source.origin not in self.attempted and (book := self.claims.current(source)):
            old = ledger.entry(source.origin)
            recipe = recipe_of(source, self.limits)
            entry = Entry(source.origin, source.path, book.id, book.sha256, recipe, None)
            entry = old._replace(path=source.path) if old and source.record else entry
            if entry != old or ledger.failure(source.origin):
                ledger.enter(entry)
        if self.options.keep_source and (book := self.claims.linked(source)):
            self._keep(source, book)

    def _keep(self, source: Source, book: Stored) -> None:
        for file in source.files:
            if file.sha256 == book.sha256 and stamp_of(file.path) == file.stamp:
                self.store.kept.keep(file.path, file.sha256)

    def _row(self, source: Source) -> Row:
        book = self.claims.linked(source)
        failure = self.store.ledger.failure(source.origin)
        reason = source.obstacle or (failure.reason if failure else None)
        if reason or not book:
            stays = " The earlier version stays in the library." if book else ""
            return failed_row(_label(source, None), f"{reason}{stays}", book)
        return Row(
            file=_label(source, book.sha256),
            id=book.id,
            status=book.status,
            score=book.score,
            reason=self.store.catalog.reason(book),
        )


def failed_row(file: str, reason: str, stays: Stored | None = None) -> Row:
    return Row(
        file=file, id=stays.id if stays else None, status="failed", score=None, reason=reason
    )


def _label(source: Source, sha256: str | None) -> str:
    """The file that was stored, else the best that is there, else the record's folder."""
    present = [file for file in source.files if file.sha256]
    used = [file for file in present if file.sha256 == sha256]
    return next((file.label for file in used + present), source.label)
