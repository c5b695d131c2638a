"""Run functions in worker processes, so that a crash or a hang costs only that call."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from typing import IO, Generic, Self, TypeVar, cast

from ...errors import BookshelfError
from ...limits import MEBIBYTE, Refusal, RetryableError
from ...listener import Listener
from .messages import Answer, PagesRead
from .process_group import ProcessGroup

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_DEFAULT_WORKERS = 8  # one writer cannot keep up with more
START_SECONDS = 300
# While a slow book holds up the queue, this many may wait behind it, the large ones on disk.
MOST_WAITING = 48
LARGEST_IN_MEMORY = MEBIBYTE

OnPages = Callable[[int, int], None]


class Spooled(Generic[Result]):
    """A result that waits for its turn, on disk if it is large."""

    def __init__(self, pickled: bytes) -> None:
        self._file = tempfile.SpooledTemporaryFile(LARGEST_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        if len(pickled) > LARGEST_IN_MEMORY:
            self._file.rollover()  # or it would be copied in memory first
        self._file.write(pickled)

    def open(self) -> Result:
        self._file.seek(0)
        return cast(Result, pickle.load(self._file))


class Worker:
    def __init__(self, verbose: bool) -> None:
        self._scratch = tempfile.mkdtemp(prefix="bookshelf-")
        self._group = ProcessGroup(
            [sys.executable, "-P", "-m", __package__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if verbose else subprocess.DEVNULL,
            env=os.environ | {"TMPDIR": self._scratch, "PYTHONHASHSEED": "0"},
        )
        self._calls = cast(IO[bytes], self._group.process.stdin)
        self._answers = cast(IO[bytes], self._group.process.stdout)
        self.alive = True
        pickle.dump(sys.path, self._calls)

    def call(
        self, function: Callable[[], object], seconds: float, on_pages: OnPages | None = None
    ) -> bytes:
        try:
            pickle.dump(pickle.dumps(function), self._calls)
            self._calls.flush()
            while isinstance(answer := self._next_message(seconds), PagesRead):
                if on_pages:
                    on_pages(*answer)
        except (EOFError, OSError, pickle.UnpicklingError):
            answer = RetryableError(_CRASHED if self.alive else _TOO_SLOW.format(seconds))
            self.kill()
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def _next_message(self, seconds: float) -> Answer | PagesRead:
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self.kill)
        timer.start()
        try:
            return cast(Answer | PagesRead, pickle.load(self._answers))
        finally:
            timer.cancel()
            timer.join()

    def kill(self) -> None:
        self.alive = False
        self._group.kill()

    def close(self) -> None:
        self.kill()
        self._group.reap()
        with suppress(OSError):
            self._calls.close()
        self._answers.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


_CRASHED = "Its converter crashed. The file may be damaged, or too large for the memory."
_TOO_SLOW = (
    "Converting it took longer than the limit of {:g} s. "
    "Raise max_seconds under [limits] in the config file."
)


class Pool:
    """Threads that each drive one worker, which starts when it is first needed."""

    def __init__(self, size: int | None, warm_up: Callable[[], None], listener: Listener) -> None:
        self._size = size or min(_processors(), MOST_DEFAULT_WORKERS)
        self._warm_up = warm_up
        self._listener = listener
        self._threads = ThreadPoolExecutor(self._size)
        self._workers: dict[int, Worker] = {}
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers.values():
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()

    def start_early(self, most: int | None = None) -> None:
        """Have workers warm up while the caller finds out what to give them."""
        for _ in range(min(self._size, self._size if most is None else most)):
            self._threads.submit(self._worker)

    def in_order(
        self,
        task: Callable[[Item], Result],
        items: Iterable[Item],
        first: Mapping[int, Item] | None = None,
    ) -> Iterator[Result]:
        """`task` of each item. It runs in a thread, and does its heavy work through `call`.

        `first` has items to start on before the others, by their places among them all.
        """
        submit = self._threads.submit
        started = {place: submit(task, item) for place, item in (first or {}).items()}
        submitted = (
            started.pop(place) if place in started else submit(task, item)
            for place, item in enumerate(items)
        )
        waiting: deque[Future[Result]] = deque(islice(submitted, self._size + MOST_WAITING))
        while waiting:
            self._listener.check_stop()
            if wait([waiting[0]], timeout=0.1).done:
                waiting.extend(islice(submitted, 1))
                yield waiting.popleft().result()

    def call(
        self, function: Callable[[], Result], seconds: float, on_pages: OnPages | None = None
    ) -> Spooled[Result]:
        """Raises the function's Refusal, or a RetryableError. `seconds` restarts with each page."""
        return Spooled(self._worker().call(function, seconds, on_pages))

    def _worker(self) -> Worker:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise BookshelfError("The build was stopped.", code="stopped")
            if thread in self._workers:
                if self._workers[thread].alive:
                    return self._workers[thread]
                self._workers.pop(thread).close()
            worker = self._workers[thread] = Worker(self._listener.verbose)
        try:
            worker.call(self._warm_up, START_SECONDS)
        except Refusal as refusal:
            worker.kill()
            raise BookshelfError(
                "A converter process could not start.",
                code="worker-failed",
                hint="Run with --verbose to see why.",
            ) from refusal
        return worker


def _processors() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
