"""What a worker sends back to the build."""

import pickle
import threading
from typing import IO, NamedTuple

from ...limits import Refusal

Answer = bytes | Refusal  # a pickled result, or why there is none


class PagesRead(NamedTuple):
    done: int
    total: int


class Outbox:
    pipe: IO[bytes]  # a worker sets it as it starts

    def __init__(self) -> None:
        self._lock = threading.Lock()  # a reader may report from several threads

    def send(self, message: Answer | PagesRead) -> None:
        with self._lock:
            pickle.dump(message, self.pipe, pickle.HIGHEST_PROTOCOL)
            self.pipe.flush()


outbox = Outbox()


def report_pages(done: int, total: int) -> None:
    outbox.send(PagesRead(done, total))
