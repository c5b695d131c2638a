"""Load something large a single time, however many threads first ask for it together."""

import threading
from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import TypeVar

Loaded = TypeVar("Loaded")


def once(load: Callable[..., Loaded]) -> Callable[..., Loaded]:
    cached, lock = cache(load), threading.Lock()

    @wraps(load)
    def loaded(*arguments: Hashable) -> Loaded:
        with lock:
            return cached(*arguments)

    return loaded
