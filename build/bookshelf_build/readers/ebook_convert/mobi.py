"""Tell from its headers whether a Kindle file is whole and unlocked."""

import struct

from ...limits import MEBIBYTE, Limits, Refusal

_KIND = slice(60, 68)
_RECORD_COUNT_AT = 76
_RECORD_ENTRY = struct.Struct(">I4x")
_TEXT_HEADER = struct.Struct(">4xIH2xH")  # the text's length, its records, its encryption

_DRM_SCHEMES = (1, 2)
_DRM = "The book is locked with DRM. Bookshelf reads only DRM-free copies."
_TRUNCATED = "The Kindle file is truncated. Get a fresh copy."


def checked(data: bytes, limits: Limits) -> bytes:
    if data.startswith(b"\xeaDRMION\xee"):
        raise Refusal(_DRM)
    if data.startswith((b"TPZ", b"CONT")):
        raise Refusal("The file is in Amazon's Topaz or KFX format, which Calibre cannot read.")
    kind = data[_KIND].upper()
    if kind not in (b"BOOKMOBI", b"TEXTREAD"):
        raise Refusal("The file is not a MOBI or AZW3 book: it is damaged or misnamed.")
    try:
        (count,) = struct.unpack_from(">H", data, _RECORD_COUNT_AT)
        entries = range(_RECORD_COUNT_AT + 2, 2**32, _RECORD_ENTRY.size)[:count]
        starts = [_RECORD_ENTRY.unpack_from(data, entry)[0] for entry in entries]
        length, text_records, encryption = _TEXT_HEADER.unpack_from(data, starts[0])
    except (struct.error, IndexError) as error:
        raise Refusal(_TRUNCATED) from error
    if encryption in _DRM_SCHEMES:
        raise Refusal(_DRM)
    if max(starts) > len(data) or text_records >= count:
        raise Refusal(_TRUNCATED)
    if length > limits.max_unpacked_mib * MEBIBYTE:
        raise Refusal(
            f"Its text unpacks to more than the limit of {limits.max_unpacked_mib:g} MiB. "
            "If that is its true size, raise max_unpacked_mib in the config file."
        )
    return data
