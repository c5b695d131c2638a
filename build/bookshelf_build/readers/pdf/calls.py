"""Call PDFium quickly. A page takes thousands of calls, and ctypes makes each of them slow."""

import ctypes
from collections import deque
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any

_FIELDS = 4  # of a box or a colour
_BATCH = 256  # calls; a map may draw a million shapes, and each call needs its own pointers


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
    """Call a function that writes four numbers, `count` times in loops that run in C."""
    room, pointers = _room(kind)
    outputs, inputs = pointers[:1] if as_struct else pointers, list(map(iter, arguments))
    written = bytearray()
    for _ in range(0, count, _BATCH):
        calls = map(function, *inputs, *outputs)
        deque(islice(calls, _BATCH), 0)
        written += room
    return memoryview(written).cast(kind._type_)[: _FIELDS * count]


@cache
def _room(kind: Any) -> tuple[Any, list[list[Any]]]:
    """An array for the results of a batch of calls, and the pointers to each field of each."""
    room = (kind * (_FIELDS * _BATCH))()
    offsets = range(0, ctypes.sizeof(room), ctypes.sizeof(kind))
    return room, [
        [ctypes.byref(room, offset) for offset in offsets[field::_FIELDS]]
        for field in range(_FIELDS)
    ]
