"""Gather from the disk all that a plan needs to know, so that the plan itself reads nothing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os.path import normpath, realpath
from pathlib import Path
from typing import NamedTuple

from ..errors import BookshelfError
from ..listener import Listener
from ..settings import Settings
from .absences import Absence, Kind, find_absences, is_gone
from .ledger import Entry, ExcludedSource, Ledger
from .rules import judge
from .sources.calibre import DATABASE_VARIABLE, database_of, read_calibre
from .sources.discover import Search
from .sources.hashing import Hasher
from .sources.source import File, Source

_NO_DATABASE = (
    "It lies in a Calibre library whose metadata.db was not found, so its tags are unknown. "
    f"Restore that file, or set {DATABASE_VARIABLE} to where it is."
)


@dataclass(frozen=True)
class Options:
    force: bool = False
    prune: bool = False
    keep_source: bool = False
    watching: bool = False  # a file that is deleted takes its book with it
    unsettled: Collection[str] = ()  # origins that are changing at this moment


class Reading(NamedTuple):
    """What only converting a source can tell."""

    sha256: str | None  # of the first of its files that can be read
    is_version: bool = True  # of the book that its file held before


@dataclass
class Survey:
    sources: list[Source]  # hashed, in the order given
    options: Options = field(default_factory=Options)
    # The records of Calibre libraries that were built before, as rules apply to them as well.
    other_records: list[Source] = field(default_factory=list)
    whole_libraries: Collection[Path] = ()  # those whose every record is among the sources
    absences: dict[str, Absence] = field(default_factory=dict)  # by origin
    gone_origins: Collection[str] = ()  # of excluded files and of records, that are no more
    other_copies: Collection[str] = ()  # hashes of known files that are not among the sources
    # These grow as the build goes on. Both are by origin.
    readings: dict[str, Reading] = field(default_factory=dict)
    converted: set[str] = field(default_factory=set)

    def is_deleted(self, origin: str) -> bool:
        absence = self.absences.get(origin)
        return absence is not None and absence.kind in (Kind.DELETED, Kind.EMPTIED)


def take_survey(
    found: Sequence[Source],
    search: Search,
    ledger: Ledger,
    settings: Settings,
    options: Options,
    listener: Listener,
) -> Survey:
    hasher = Hasher(ledger, settings.limits, trust_stamps=not options.force)
    if settings.exclude_paths:
        found = list(map(_with_places, found))
    libraries = {entry.path for entry in ledger.live_entries() if entry.is_from_calibre}
    libraries |= {each.path for each in ledger.exclusions.values() if each.record}
    has_loose_files = any(not source.record for source in found) or any(
        book.calibre_id is None for book in ledger.catalog
    )

    def hashed(source: Source, *, if_wanted: bool) -> Source:
        """Hashing is slow, and an excluded source needs it only so that its copies stay out."""
        listener.check_stop()
        verdict = judge(source.record, source.places, settings)
        matters = (verdict.is_explicit or has_loose_files) if verdict else if_wanted
        return hasher.source(source) if matters else source

    if settings.rules:
        lost = [root for root in libraries if not database_of(root)]
        found = [_refused_without_tags(source, lost) for source in found]
    sources = [hashed(_with_published_columns(each, settings), if_wanted=True) for each in found]
    origins = {source.origin for source in sources}
    libraries |= {source.path for source in sources if source.record}
    others = _records_of(libraries - search.whole_libraries) if settings.keeps_books_out else []
    others = list(map(_with_places, others)) if settings.exclude_paths else others
    return Survey(
        sources,
        options,
        [hashed(each, if_wanted=False) for each in others if each.origin not in origins],
        search.whole_libraries,
        find_absences(sources, search, ledger),
        set(_gone_origins([*sources, *others], ledger, settings)),
        _other_copies(origins, ledger, hasher),
    )


def _with_places(source: Source) -> Source:
    """A pattern applies to a file as it was reached, and also to where links lead."""
    files = [Path(file.label) for file in source.files] or [Path(source.label)]
    places = [place for file in files for place in (normpath(file.absolute()), realpath(file))]
    return replace(source, places=tuple(map(Path, dict.fromkeys(places))))


def _with_published_columns(source: Source, settings: Settings) -> Source:
    record = source.record
    if not record or record.columns is None:
        return source
    published = {
        name.removeprefix("#"): values
        for name in settings.columns
        if (values := record.columns.get(name))
    }
    metadata = replace(record.metadata, custom=published)
    return replace(source, record=replace(record, metadata=metadata))


def _refused_without_tags(source: Source, lost_libraries: Collection[Path]) -> Source:
    """Taken as a loose file, a book would escape the rules that apply to its record."""
    is_stray = source.lacks_its_record or any(map(source.path.is_relative_to, lost_libraries))
    is_loose_file = source.files and not source.record
    return replace(source, problem=_NO_DATABASE) if is_stray and is_loose_file else source


def _records_of(libraries: Iterable[Path]) -> list[Source]:
    records: list[Source] = []
    for root in sorted(libraries):
        with suppress(BookshelfError):  # then the ledger's memory of them must do
            records += read_calibre(str(root)) or []
    return records


def _gone_origins(seen: Sequence[Source], ledger: Ledger, settings: Settings) -> Iterator[str]:
    origins = {source.origin for source in seen}
    libraries = {source.path for source in seen if source.record}
    remembered: list[ExcludedSource | Entry] = [
        *ledger.exclusions.values(),
        *ledger.entries.values(),
    ]
    for each in remembered:
        if each.origin in origins:
            continue
        is_excluded_file = not each.record and judge(None, [each.path], settings)
        if each.path in libraries or (is_excluded_file and is_gone(each.path, ledger)):
            yield each.origin


def _other_copies(origins: Collection[str], ledger: Ledger, hasher: Hasher) -> set[str]:
    """Only a book with several files can lose one and still have another."""
    return {
        book.sha256
        for book in ledger.catalog
        if book.sha256 and len(entries := ledger.entries_of(book)) > 1
        for entry in entries
        if entry.origin not in origins and not entry.is_from_calibre
        if hasher.file(File("", entry.path)).sha256 == book.sha256
    }
