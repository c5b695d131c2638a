"""Keep a library up to date with some folders, by looking at them every few seconds."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ..listener import Listener, Row
from ..settings import Settings
from .pipeline import calibre_libraries
from .run import Options, Run, failed_row
from .sources.discover import Given, Search
from .sources.hashing import stamp_of
from .sources.source import Source
from .store import open_store

Look = dict[str, tuple[object, ...]]  # by origin, all that shows of a source without reading it


class _Stopped(Exception):
    pass


class _Stoppable(Listener):
    def __init__(self, stop: threading.Event) -> None:
        self.stop = stop

    def check_stop(self) -> None:
        if self.stop.is_set():
            raise _Stopped


class Watcher:
    def __init__(self, library: Path, paths: Sequence[Given], options: Options) -> None:
        self.library = library
        self.paths = paths
        self.options = options
        self.seen: Look = {}
        self.built: Look = {}

    def look(self) -> list[Source]:
        """The sources that have changed since they were built, but not since the last look."""
        found = Search(self.library).sources(self.paths)
        before, self.seen = self.seen, {source.origin: _appearance(source) for source in found}
        self.built = {origin: look for origin, look in self.built.items() if origin in self.seen}
        # A Calibre library is built whole, so that its records can take books from each other.
        moving = {s.path for s in found if self.seen[s.origin] != before.get(s.origin)}
        changed = {s.path for s in found if self.seen[s.origin] != self.built.get(s.origin)}
        return [source for source in found if source.path in changed and source.path not in moving]

    def build(self, sources: list[Source]) -> list[Row]:
        """Rows for the books that were converted, and for sources that cannot be."""
        with open_store(self.library, self.options.listener, create=True) as store:
            run = Run(store, sources, self.options, calibre_libraries(sources))
            report = run.execute()
        self.built |= {source.origin: self.seen[source.origin] for source in sources}
        return [row for s, row in report if s.origin in run.attempted or s.obstacle]


def watch(
    library: Path,
    paths: Sequence[Given],
    settings: Settings,
    stop: threading.Event,
    on_report: Callable[[list[Row]], object],
    interval: float = 1.5,
) -> None:
    """Until `stop` is set. An error is reported once, as a failed row, and the build is retried."""
    watcher = Watcher(library, paths, Options(settings, listener=_Stoppable(stop)))
    pause, last_error = 0.0, None
    while not stop.wait(pause):
        try:
            started = time.monotonic()
            ready = watcher.look()
            pause = max(interval, 10 * (time.monotonic() - started))  # a large tree is slow to walk
            if ready and (rows := watcher.build(ready)):
                on_report(rows)
            last_error = None
        except _Stopped:
            return
        except Exception as error:
            pause = 10 * interval
            if str(error) != last_error:
                on_report([failed_row(str(library), str(error))])
            last_error = str(error)


def _appearance(source: Source) -> tuple[object, ...]:
    files = filter(None, [*source.files, source.cover])
    return source.record, source.problem, [stamp_of(file.path) for file in files]
