"""Decide what a build does, and why. Nothing here reads a file or writes anything.

Some things show only once a source is converted: which of its files can be read, and whether it
is a version of the book that it would replace. A plan expects the best, and the build plans that
source again when it has the `Reading`.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..limits import Limits
from ..settings import Settings
from ..store.catalog import Stored
from .deletions import for_absent_source
from .exclusions import Exclusions
from .fingerprint import fingerprint, refusal_fingerprint
from .ledger import Entry, Ledger
from .sources.calibre import format_rank
from .sources.source import Source
from .steps import Cause, Step
from .survey import Reading, Survey


class Planner:
    """Holds what a plan is made from, so that a build can ask again as it learns and writes."""

    def __init__(self, survey: Survey, ledger: Ledger, settings: Settings) -> None:
        self.survey, self.ledger, self.settings = survey, ledger, settings
        self.catalog, self.options = ledger.catalog, survey.options
        self.exclusions = Exclusions(survey, ledger, settings)
        self._wanted = {
            source.origin: source
            for source in sorted(survey.sources, key=lambda source: source.is_named)
            if not self.exclusions.of_source(source)
        }
        self._loose_hashes = {each.digest for each in self._wanted.values() if not each.record}
        # Calibre's books whose records the ledger has lost, by their ids in Calibre.
        self._unowned: dict[int, list[Stored]] = defaultdict(list)
        for book in self.catalog:
            if book.calibre_id is not None and not ledger.owner_of(book):
                self._unowned[book.calibre_id].append(book)

    def steps(self) -> list[Step]:
        """A step for each source, then one for each other book that goes or has lost its source."""
        steps = list(self._source_steps())
        held = {book.id for step in steps for book in self._books_held_by(step)}
        others = [book for book in self.catalog if book.id not in held]
        return [*steps, *filter(None, map(self._for_book, others))]

    def for_source(self, source: Source) -> Step:
        """For a source that is not excluded."""
        if source.origin in self.options.unsettled:
            return Step(Cause.UNSETTLED, source, self.ledger.book_of(source.origin))
        if obstacle := source.obstacle:
            return Step(Cause.REFUSED, source, self.ledger.book_of(source.origin), obstacle)
        return self._for_record(source) if source.record else self._for_file(source)

    def limits_for(self, source: Source) -> Limits:
        """A plain build neither loses what OCR read, nor publishes pictures that were left out."""
        limits = self.settings.limits
        book = self.catalog.by_hash(source.digest) or self.ledger.book_of(source.origin)
        for entry in self.ledger.entries_of(book) if book else ():
            if entry.ocr:
                limits = replace(limits, ocr=True)
            if limits.pictures and not (entry.pictures or self.settings.restores_pictures):
                limits = replace(limits, pictures=False)
        return limits

    def former_id(self, source: Source) -> str | None:
        """The id that this very book had, before it was removed or its library was deleted."""
        keys = (*source.hashes, source.origin)
        ids = [removal.book_id for removal in filter(None, map(self.ledger.removals.get, keys))]
        entry = self.ledger.entries.get(source.origin)
        is_same = entry and (entry.record or entry.sha256 == source.digest)
        if entry and is_same and entry.book_id in self.ledger.corrections:
            ids.append(entry.book_id)
        return next((each for each in ids if each and not self.catalog.by_id(each)), None)

    def _source_steps(self) -> Iterator[Step]:
        """Of several sources with one file, only the first is converted. Records come first."""
        claimed: set[str] = set()
        steps = map(self.for_source, sorted(self._wanted.values(), key=self._precedence))
        for step in sorted(steps, key=lambda step: not (step.source and step.source.record)):
            if step.converts and (source := step.source):
                if source.digest in claimed:
                    yield Step(Cause.COPY, source)
                    continue
                claimed.update(source.hashes)
            yield step
        excluded = {
            each.origin: each for each in self.survey.sources if each.origin not in self._wanted
        }
        for source in excluded.values():
            yield Step(Cause.LEFT_OUT, source, detail=self.exclusions.of_source(source) or "")

    def _precedence(self, source: Source) -> tuple[object, ...]:
        """An order that owes nothing to how the sources were given. One that has a book leads."""
        is_new = self.ledger.book_of(source.origin) is None
        if source.record:
            return source.digest, 0, is_new, source.record.id, source.origin
        rank = min(map(format_rank, source.files), default=0)
        return source.digest, 1, is_new, rank, source.path.name

    def _for_file(self, source: Source) -> Step:
        earlier = self.ledger.book_of(source.origin)
        same = self.catalog.by_hash(source.digest)
        if same and (
            same.calibre_id is not None
            or any(self._is_current(entry, source) for entry in self.ledger.entries_of(same))
        ):
            return Step(Cause.UNCHANGED if same == earlier else Cause.COPY, source, same)
        if step := self._held_back(source, same, earlier):
            return step
        if same:
            cause = Cause.FORCED if self.options.force else Cause.SETTINGS_CHANGED
            return Step(cause, source, same)
        if not earlier or earlier.calibre_id is not None:
            return self._addition(source)
        if earlier.sha256 in self._loose_hashes or earlier.sha256 in self.survey.other_copies:
            return Step(Cause.VERSION_HAS_COPY, source, detail=earlier.id)
        if not self._reading(source).is_version:
            return Step(Cause.ANOTHER_BOOK, source, detail=earlier.id)
        return Step(Cause.FILE_CHANGED, source, earlier)

    def _for_record(self, source: Source) -> Step:
        """A record stands for one book, whatever files the owner gives it in Calibre."""
        linked = self.ledger.book_of(source.origin)
        entry = self.ledger.entries.get(source.origin)
        if linked and entry and self._is_current(entry, source):
            if entry.record:
                return Step(Cause.UNCHANGED, source, linked)
            if self._is_another_records(linked, source):
                return Step(Cause.COPY, source, linked)
        own = (linked if entry and entry.record else None) or self._book_to_adopt(source)
        sha256 = self._reading(source).sha256
        same = self.catalog.by_hash(sha256)
        if step := self._held_back(source, same, own):
            return step
        if same and self._is_another_records(same, source):
            return Step(Cause.COPY, source, same, superseded=own)
        if own and own.sha256 and not sha256:
            return Step(Cause.TEXT_KEPT, source, own)
        if book := own or same:
            cause = Cause.FORCED if self.options.force else Cause.RECORD_CHANGED
            return Step(cause, source, book, superseded=same if same != book else None)
        return self._addition(source)

    def _held_back(
        self, source: Source, same: Stored | None, earlier: Stored | None
    ) -> Step | None:
        """A step for a source that was removed or refused before, if that still stands."""
        if not same and self._was_removed(source) and not (source.is_named or self.options.force):
            return Step(Cause.REMOVED_BEFORE, source, earlier)
        failure = self.ledger.failures.get(source.origin)
        if failure and (
            source.origin in self.survey.converted or self._matches(failure.fingerprint, source)
        ):
            return Step(Cause.REFUSED, source, earlier or same, failure.reason)
        return None

    def _addition(self, source: Source) -> Step:
        return Step(Cause.ASKED_BACK if self._was_removed(source) else Cause.NEW, source)

    def _reading(self, source: Source) -> Reading:
        return self.survey.readings.get(source.origin) or Reading(next(iter(source.hashes), None))

    def _was_removed(self, source: Source) -> bool:
        removals = map(self.ledger.removals.get, (source.origin, *source.hashes))
        return any(removal and removal.stays_out for removal in removals)

    def _is_current(self, entry: Entry, source: Source) -> bool:
        if entry.origin in self.survey.converted:
            return entry.origin not in self.ledger.failures
        return self._matches(entry.fingerprint, source)

    def _matches(self, recorded: str | None, source: Source) -> bool:
        """Whether converting the source again would give what it gave with this fingerprint."""
        limits = self.limits_for(source)
        return not self.options.force and (
            recorded == fingerprint(source, limits)
            or recorded == refusal_fingerprint(source, limits)
        )

    def _book_to_adopt(self, source: Source) -> Stored | None:
        assert source.record
        for book in self._unowned.get(source.record.id, ()):
            is_free = self.catalog.by_id(book.id) == book and not self.ledger.owner_of(book)
            if is_free and source.may_describe(book):
                return book
        return None

    def _is_another_records(self, book: Stored, source: Source) -> bool:
        owner = self.ledger.owner_of(book)
        if not owner or owner.origin == source.origin:
            return False
        if owner.origin in self._wanted:
            return book.sha256 in self._wanted[owner.origin].hashes
        return owner.path not in self.survey.whole_libraries

    def _books_held_by(self, step: Step) -> Iterator[Stored]:
        """Those that a wanted source stands for, or may turn out to."""
        source = step.source
        if not source or step.cause is Cause.LEFT_OUT or source.obstacle:
            return
        yield from filter(None, [step.book, step.superseded])
        if step.cause is not Cause.UNCHANGED:
            yield from filter(None, map(self.catalog.by_hash, source.hashes))

    def _for_book(self, book: Stored) -> Step | None:
        if reason := self.exclusions.of_book(book):
            return Step(Cause.EXCLUDED, book=book, detail=reason)
        return for_absent_source(book, self.survey, self.ledger)
