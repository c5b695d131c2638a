"""Keep what is worked out from the whole library, until the library changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from .shelf import Shelf, Step

MOST_REMEMBERED = 32  # values of each function

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


@dataclass
class Memory:
    """What one connection has worked out, with the queries that each value took."""

    data_version: int | None = None
    values: "dict[object, dict[Hashable, tuple[Any, list[Step]]]]" = field(
        default_factory=lambda: defaultdict(dict)
    )


def remembered(
    function: "Callable[Concatenate[Shelf, Arguments], Value]", most: int = MOST_REMEMBERED
) -> "Callable[Concatenate[Shelf, Arguments], Value]":
    """Cache a function of a shelf and of hashable arguments. Callers must not change its result."""

    @wraps(function)
    def recall(shelf: "Shelf", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        memory, key = shelf.memory, (args, *kwargs.items())
        (version,) = shelf.connection.execute("pragma data_version").fetchone()
        if version != memory.data_version:
            memory.data_version = version
            memory.values.clear()
        known = memory.values[function]  # from the least recently used to the most
        value: Value
        if key in known:
            value, steps = known[key] = known.pop(key)
            shelf.steps += steps  # permissions and a page's links to its SQL go by these
            return value
        if len(known) >= most:
            del known[next(iter(known))]
        earlier = len(shelf.steps)
        value = function(shelf, *args, **kwargs)
        # One step of each name is enough, and a function may run a query for every book.
        known[key] = value, list({step.name: step for step in shelf.steps[earlier:]}.values())
        return value

    return recall


def last_remembered(
    function: "Callable[Concatenate[Shelf, Arguments], Value]",
) -> "Callable[Concatenate[Shelf, Arguments], Value]":
    """For results that are too large to keep more than one of."""
    return remembered(function, most=1)
