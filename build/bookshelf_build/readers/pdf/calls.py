"""Call PDFium quickly. A page takes thousands of calls, and ctypes makes each of them slow."""

import ctypes
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

_FIELDS = 4  # of a box or a colour
_FIELD_BYTES = 4


def address(handle: Any) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value


def unchecked(function: Any, gives_address: bool = False) -> Any:
    """The same C function. Checking its arguments' types takes ctypes half of each call's time."""
    bare = type(function)(address(function))
    bare.restype = ctypes.c_void_p if gives_address else function.restype
    return bare


def four_numbers_each(
    function: Any, kind: Any, count: int, *arguments: Iterable[Any], as_struct: bool = False
) -> list[Any]:
    """Call a function that writes four numbers, `count` times in one loop that runs in C."""
    numbers, pointers = _room(kind, count.bit_length())
    deque(map(function, *arguments, *(pointers[:1] if as_struct else pointers)), 0)
    written: list[Any] = numbers[: _FIELDS * count]
    return written


@lru_cache(maxsize=32)
def _room(kind: Any, bits: int) -> tuple[Any, list[list[Any]]]:
    """An array for the results of up to 2**bits calls, and the pointers to each field of each."""
    numbers = (kind * (_FIELDS << bits))()
    pointers = [ctypes.byref(numbers, _FIELD_BYTES * index) for index in range(len(numbers))]
    return numbers, [pointers[field::_FIELDS] for field in range(_FIELDS)]
