"""Call PDFium quickly. A page takes thousands of calls, and ctypes makes each of them slow."""

import ctypes
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

_FIELDS = 4  # of a box or a colour
_FIELD_BYTES = 4


def address(handle: Any) -> int | None:
    return ctypes.c_void_p.from_buffer(handle).value  # twice as fast as ctypes.cast


def unchecked(function: Any, gives_address: bool = False) -> Any:
    """The same C function, without the check of its arguments' types and the release of the GIL.

    Those take more than half of the time of a short call.
    """
    result_type = ctypes.c_void_p if gives_address else function.restype
    return ctypes.PYFUNCTYPE(result_type)(address(function) or 0)


def four_numbers_each(
    function: Any, kind: Any, count: int, *arguments: Iterable[Any], as_struct: bool = False
) -> memoryview:
    """Call a function that writes four numbers, `count` times in one loop that runs in C.

    The next call overwrites the result.
    """
    numbers, pointers = _room(kind, count.bit_length())
    deque(map(function, *arguments, *(pointers[:1] if as_struct else pointers)), 0)
    return numbers[: _FIELDS * count]


@lru_cache(maxsize=32)
def _room(kind: Any, bits: int) -> tuple[memoryview, list[list[Any]]]:
    """An array for the results of up to 2**bits calls, and the pointers to each field of each."""
    numbers = (kind * (_FIELDS << bits))()
    pointers = [ctypes.byref(numbers, _FIELD_BYTES * index) for index in range(len(numbers))]
    view = memoryview(numbers).cast("B").cast(kind._type_)
    return view, [pointers[field::_FIELDS] for field in range(_FIELDS)]
