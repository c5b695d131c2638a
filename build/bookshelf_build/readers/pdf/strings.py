"""Read the short strings of a PDF, such as titles and labels."""

import ctypes
from collections.abc import Callable

from ...text.markup import one_line


def string_from(getter: Callable[..., int], *arguments: object) -> str:
    """pypdfium2's own helpers raise on half a character, which a title cut to length can end in."""
    size = getter(*arguments, None, ctypes.c_ulong(0))
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, buffer, ctypes.c_ulong(size))
    return one_line(buffer.raw.decode("utf-16-le", "ignore").replace("\0", ""))
