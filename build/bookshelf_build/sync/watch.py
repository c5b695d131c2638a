"""Keep a library up to date with some folders, by looking at them every few seconds."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ..listener import Listener, Row
from ..settings import Settings, load_settings
from .converters import load_converters
from .pipeline import carry_out, start_plan
from .remembered import remember_config, remember_search, with_earlier_exclusions
from .report import failed_row
from .sources.discover import Given, Search
from .sources.hashing import stamp_of
from .sources.source import Source
from .store import open_store
from .survey import Options
from .workers.pool import Pool

INTERVAL_SECONDS = 1.5
# Between looks, so that walking a large tree takes no more than a tenth of the time.
REST_PER_SECOND_OF_LOOKING = 10
INTERVALS_AFTER_AN_ERROR = 10

# All that shows without reading a book: by origin, and the settings under their own key.
Look = dict[str, object]
_SETTINGS = "settings"
_NOT_BUILT = object()


class _Stopped(Exception):
    pass


class _WatchListener(Listener):
    """Says only what the build before did not."""

    def __init__(self, stop: threading.Event, on_note: Callable[[str], object]) -> None:
        self._stop, self._on_note = stop, on_note
        self._said_before: set[str] = set()
        self._said: set[str] = set()

    def next_build(self) -> None:
        self._said_before, self._said = self._said, set()

    def note(self, message: str) -> None:
        self._said.add(message)
        if message not in self._said_before:
            self._on_note(message)

    def check_stop(self) -> None:
        if self._stop.is_set():
            raise _Stopped


class Watcher:
    """A change counts once two looks in a row agree on it."""

    def __init__(
        self, library: Path, paths: Sequence[Given], config: Path | None, listener: Listener
    ) -> None:
        self.library, self.paths, self.config, self.listener = library, paths, config, listener
        self._seen: Look = {}
        self._built: Look = {}
        self._changing: set[str] = set()

    def has_work(self) -> bool:
        before, self._seen = self._seen, self._look()[0]
        self._changing = _differences(before, self._seen)
        return bool(_differences(self._built, self._seen) - self._changing)

    def build(self) -> list[Row]:
        """Rows for the books that were converted, and for new sources that cannot be."""
        with open_store(self.library, self.listener, create=True) as store:
            # The wait for the lock can be long, and another build may have excluded books.
            look, settings, search, found = self._look()
            changing = self._changing | _differences(self._seen, look)
            if _SETTINGS in changing:
                return []
            in_force = with_earlier_exclusions(settings, self.library, store.ledger, self.listener)
            options = Options(watching=True, unsettled=changing)
            planner = start_plan(found, search, store.ledger, in_force, options, self.listener)
            if not self.config:
                remember_config(store.ledger, self.library, settings)
            remember_search(store.ledger, (), search)
            with Pool(None, load_converters, self.listener) as pool:
                report = carry_out(store, planner, pool)
        changed = _differences(self._built, look) if self._built else set()
        self._built = look | dict.fromkeys(changing, _NOT_BUILT)
        return [
            row
            for source, row in report
            if source.origin in planner.survey.converted
            or (row["status"] in ("failed", "skipped") and source.origin in changed)
        ]

    def _look(self) -> tuple[Look, Settings, Search, list[Source]]:
        settings, search = load_settings(self.library, self.config), Search(self.library)
        # To watch a file is not to ask for it back after `rm`.
        found = [replace(source, is_named=False) for source in search.sources(self.paths)]
        look: Look = {source.origin: _appearance(source) for source in found}
        return look | {_SETTINGS: settings}, settings, search, found


def watch(
    library: Path,
    paths: Sequence[Given],
    config: Path | None,
    stop: threading.Event,
    on_report: Callable[[list[Row]], object],
    on_note: Callable[[str], object],
    interval: float = INTERVAL_SECONDS,
) -> None:
    """Until `stop` is set. An error is reported once, as a failed row, and the build is retried."""
    listener = _WatchListener(stop, on_note)
    watcher = Watcher(library, paths, config, listener)
    pause, last_error = 0.0, None
    while not stop.wait(pause):
        try:
            started = time.monotonic()
            has_work = watcher.has_work()
            pause = max(interval, REST_PER_SECOND_OF_LOOKING * (time.monotonic() - started))
            if has_work:
                listener.next_build()
                if rows := watcher.build():
                    on_report(rows)
            last_error = None
        except _Stopped:
            return
        except Exception as error:
            pause = INTERVALS_AFTER_AN_ERROR * interval
            if str(error) != last_error:
                on_report([failed_row(str(library), str(error))])
            last_error = str(error)


def _differences(one: Look, other: Look) -> set[str]:
    return {key for key in one.keys() | other.keys() if one.get(key) != other.get(key)}


def _appearance(source: Source) -> tuple[object, ...]:
    files = filter(None, [*source.files, source.cover])
    return source.record, source.problem, [stamp_of(file.path) for file in files]
