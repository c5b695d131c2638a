"""Keep what is worked out from the whole library, until the library changes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from .shelf import Shelf, Step

MOST_REMEMBERED = 64

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


@dataclass
class Memory:
    """What one connection has worked out, with the queries that each value took."""

    data_version: int | None = None
    values: "OrderedDict[Hashable, tuple[Any, list[Step]]]" = field(default_factory=OrderedDict)


def remembered(
    function: "Callable[Concatenate[Shelf, Arguments], Value]",
) -> "Callable[Concatenate[Shelf, Arguments], Value]":
    """Cache a function of a shelf and of hashable arguments. Callers must not change its result."""

    @wraps(function)
    def recall(shelf: "Shelf", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        memory, key = shelf.memory, (function, args, *kwargs.items())
        (version,) = shelf.connection.execute("pragma data_version").fetchone()
        if version != memory.data_version:
            memory.data_version = version
            memory.values.clear()
        value: Value
        if key in memory.values:
            memory.values.move_to_end(key)
            value, steps = memory.values[key]
            shelf.steps += steps  # permissions and a page's links to its SQL go by these
            return value
        earlier = len(shelf.steps)
        value = function(shelf, *args, **kwargs)
        memory.values[key] = value, shelf.steps[earlier:]
        if len(memory.values) > MOST_REMEMBERED:
            memory.values.popitem(last=False)
        return value

    return recall
