"""Run users' SQL in another process, where it can always be stopped. See `sql_worker`."""

import atexit
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, Full, LifoQueue
from typing import Literal, NamedTuple

MAX_WORKERS = 8  # each may take 128 MiB, and a public server has many more threads
MAX_IDLE_WORKERS = 4


class Job(NamedTuple):
    address: str  # the library, as a read-only SQLite URI
    sql: str
    parameters: Mapping[str, object] | Sequence[object]
    seconds: float
    max_rows: int | None
    max_bytes: int


class Result(NamedTuple):
    columns: list[str]
    rows: list[tuple[object, ...]]
    limit_reached: Literal["rows", "bytes"] | None


class Failure(NamedTuple):
    kind: Literal["too-slow", "invalid", "error"]  # invalid SQL is that which does not compile
    message: str = ""


Outcome = Result | Failure


class _Worker:
    def __init__(self) -> None:
        # With -P, no module is taken from the current folder.
        command = [sys.executable, "-P", "-m", f"{__package__}.sql_worker"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def run(self, job: Job) -> Outcome:
        assert self.process.stdin and self.process.stdout
        pickle.dump(job, self.process.stdin)
        self.process.stdin.flush()
        outcome: Outcome = pickle.load(self.process.stdout)
        return outcome

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


_idle: LifoQueue[_Worker] = LifoQueue(MAX_IDLE_WORKERS)
_places = threading.Semaphore(MAX_WORKERS)


def run_in_worker(job: Job) -> Outcome:
    """A worker is kept for the next job. Between jobs it does not hold the library open."""
    with _places:
        return _run(job)


def _run(job: Job) -> Outcome:
    worker, started = _take_worker(), time.monotonic()
    try:
        outcome = worker.run(job)
    except (EOFError, OSError, pickle.UnpicklingError):
        worker.end()
        if time.monotonic() - started >= job.seconds:
            return Failure("too-slow")
        return Failure("error", "The process that was running this SQL ended unexpectedly.")
    try:
        _idle.put_nowait(worker)
    except Full:
        worker.end()
    return outcome


def _take_worker() -> _Worker:
    with suppress(Empty):
        while (worker := _idle.get_nowait()).process.poll() is not None:
            worker.end()
        return worker
    return _Worker()


@atexit.register
def _end_idle_workers() -> None:
    with suppress(Empty):
        while True:
            _idle.get_nowait().end()
