"""Work out which sources and stored books the config keeps out of the library."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..document import Metadata
from ..settings import Settings
from ..store.catalog import Stored
from ..store.record import Record
from .ledger import ExcludedSource, Ledger
from .rules import Verdict, check_rules, judge, matching_values, values_of
from .sources.source import Source
from .survey import Survey


class Sighting(NamedTuple):
    """A source as this build has seen it, or as the ledger remembers it."""

    origin: str
    path: Path
    record: Record | None
    hashes: Collection[str]
    places: Sequence[Path]


class Verdicts:
    """What some settings make of each source. A file that is excluded is so wherever it lies."""

    def __init__(self, sightings: Collection[Sighting], settings: Settings) -> None:
        self.by_origin: dict[str, Verdict] = {}
        self._by_hash: dict[str, Verdict] = {}
        for each in sightings:
            if verdict := judge(each.record, each.places, settings):
                self.by_origin[each.origin] = verdict
                for sha256 in each.hashes:
                    if verdict.is_explicit or sha256 not in self._by_hash:
                        self._by_hash[sha256] = verdict

    def reason(self, origins: Iterable[str], hashes: Iterable[str], is_record: bool) -> str | None:
        for verdict in filter(None, map(self.by_origin.get, origins)):
            return f"It is excluded, as {verdict.clause}."
        for verdict in filter(None, map(self._by_hash.get, hashes)):
            # A record that is included may share its file with one that merely is not.
            if verdict.is_explicit or not is_record:
                return f"It has the file of a book that is excluded, as {verdict.clause}."
        return None


class Exclusions:
    def __init__(self, survey: Survey, ledger: Ledger, settings: Settings) -> None:
        self._survey, self._ledger, self._settings = survey, ledger, settings
        self._seen = [*survey.sources, *survey.other_records]
        sightings: list[Sighting] = []
        if settings.keeps_books_out or settings.columns:
            sightings = [*self._of_entries(), *self._remembered(), *map(self._sighting, self._seen)]
        self._records = [each.record for each in sightings if each.record]
        self._latest = {each.origin: each for each in sightings}
        self._for_sources = Verdicts(self._latest.values(), settings)
        self._removing = self._without_empty_inclusions()
        self._for_books = (
            self._for_sources
            if self._removing == settings
            else Verdicts(self._latest.values(), self._removing)
        )

    def warnings(self) -> list[str]:
        """Raises an error if a rule looks misspelt."""
        places = {place for each in self._latest.values() for place in each.places}
        return check_rules(self._settings, self._records, places)

    def of_source(self, source: Source) -> str | None:
        return self._for_sources.reason([source.origin], source.hashes, bool(source.record))

    def of_book(self, book: Stored) -> str | None:
        """For a book that no wanted source stands for."""
        if not self._latest and not self._removing.rules:
            return None
        is_record = book.calibre_id is not None
        entries = self._ledger.entries_of(book)
        origins = [entry.origin for entry in entries if entry.record or not is_record]
        if is_record and not origins:  # the ledger was lost
            origins = [source.origin for source in self._seen if source.may_describe(book)]
            as_stored = Record(0, Metadata(tags=json.loads(book.tags)))
            if not origins and (verdict := judge(as_stored, (), self._removing)):
                return f"It is excluded, as {verdict.clause}."
        sighted = filter(None, map(self._latest.get, origins))
        hashes = [book.sha256 or "", *(sha256 for each in sighted for sha256 in each.hashes)]
        return self._for_books.reason(origins, hashes, is_record)

    def to_remember(self) -> Iterator[ExcludedSource]:
        for origin in self._for_sources.by_origin:
            _, path, record, hashes, _ = self._latest[origin]
            if record or hashes:
                described = record.to_json() if record else None
                yield ExcludedSource(origin, path, described, " ".join(sorted(hashes)))

    def to_forget(self) -> set[str]:
        admitted = {source.origin for source in self._seen} - self._for_sources.by_origin.keys()
        lapsed = filter(self._has_lapsed, self._ledger.exclusions.values())
        return admitted | {each.origin for each in lapsed}

    def _sighting(self, source: Source) -> Sighting:
        """A record answers for its stored book, and for each file that it had while excluded."""
        hashes = set(source.hashes)
        if source.record and (earlier := self._ledger.exclusions.get(source.origin)):
            hashes.update(earlier.hashes.split())
        if source.record and (book := self._ledger.book_of(source.origin)) and book.sha256:
            hashes.add(book.sha256)
        return Sighting(source.origin, source.path, source.record, hashes, source.places)

    def _of_entries(self) -> Iterator[Sighting]:
        for entry in self._ledger.live_entries():
            record = Record.from_json(entry.record) if entry.record else None
            has_moved = not record and entry.origin in self._survey.gone_origins
            hashes = [entry.sha256] if entry.sha256 and not has_moved else []
            yield Sighting(entry.origin, entry.path, record, hashes, [entry.path])

    def _remembered(self) -> Iterator[Sighting]:
        for each in self._ledger.exclusions.values():
            if not self._has_lapsed(each):
                record = Record.from_json(each.record) if each.record else None
                yield Sighting(each.origin, each.path, record, each.hashes.split(), [each.path])

    def _has_lapsed(self, excluded: ExcludedSource) -> bool:
        """A file has left its excluded folder, or the owner insists on a deleted record's file."""
        if excluded.origin not in self._survey.gone_origins:
            return False
        if not excluded.record:
            return True
        named = (source for source in self._survey.sources if source.is_named)
        return self._survey.options.force and any(
            sha256 in excluded.hashes for source in named for sha256 in source.hashes
        )

    def _without_empty_inclusions(self) -> Settings:
        """A list to include that matches no record, now or when last built, is taken for a slip."""
        rules = tuple(
            rule
            for rule in self._settings.rules
            if not rule.includes
            or any(matching_values(rule, values_of(each, rule.column)) for each in self._records)
        )
        return replace(self._settings, rules=rules)
