"""The records of a Kindle file: whether it is whole and unlocked, and the markup that it holds."""

import struct
from itertools import pairwise

from ...limits import Limits, Refusal
from ..refusals import check_unpacked_size, damaged, locked_with_drm, not_of_format

_KIND = slice(60, 68)
_RECORD_COUNT_AT = 76
_RECORD_ENTRY = struct.Struct(">I4x")
# The first record has the compression, the text's length, its records and its encryption.
_TEXT_HEADER = struct.Struct(">H2xIH2xH")
# It may go on with "MOBI", its length, the code page, the version, the record that lists
# the flows, and flags for what trails each record of text.
_MOBI_HEADER = struct.Struct(">16x4sI4xI4xI152xI46xH")
_SHORTEST_HEADER_WITH_FLAGS = 0xE4
_FIRST_VERSION_WITH_FLOWS = 8
_FIRST_FLOW_END = slice(16, 20)
_UTF8 = 65001
_UNCOMPRESSED, _PALMDOC = 1, 2
_DRM_SCHEMES = (1, 2)
_TRUNCATED = "The Kindle file is truncated."


def checked_records(data: bytes, limits: Limits) -> list[bytes]:
    """Refuse a file that is locked, truncated or too large, without starting Calibre."""
    if data.startswith(b"\xeaDRMION\xee"):
        raise locked_with_drm()
    if data.startswith((b"TPZ", b"CONT")):
        message = "The file is in Amazon's Topaz or KFX format, which Calibre cannot read."
        raise Refusal(message, code="wrong-format", hint="Use another format of the book.")
    if data[_KIND].upper() not in (b"BOOKMOBI", b"TEXTREAD"):
        raise not_of_format("a MOBI or AZW3 book")
    try:
        (count,) = struct.unpack_from(">H", data, _RECORD_COUNT_AT)
        entries = (_RECORD_COUNT_AT + 2 + n * _RECORD_ENTRY.size for n in range(count))
        starts = [_RECORD_ENTRY.unpack_from(data, entry)[0] for entry in entries]
        _, length, text_records, encryption = _TEXT_HEADER.unpack_from(data, starts[0])
    except (struct.error, IndexError) as error:
        raise damaged(_TRUNCATED) from error
    if encryption in _DRM_SCHEMES:
        raise locked_with_drm()
    if starts != sorted(starts) or starts[-1] > len(data) or text_records >= count:
        raise damaged(_TRUNCATED)
    check_unpacked_size(length, limits)
    return [data[start:end] for start, end in pairwise([*starts, len(data)])]


def stored_markup(records: list[bytes]) -> str | None:
    """The book's HTML, read without Calibre. None if it has Amazon's Huffman compression."""
    header = records[0].ljust(_MOBI_HEADER.size, b"\0")
    compression, length, text_records, _ = _TEXT_HEADER.unpack_from(header)
    name, header_length, code_page, version, flows_at, flags = _MOBI_HEADER.unpack_from(header)
    if name != b"MOBI" or compression not in (_UNCOMPRESSED, _PALMDOC):
        return None
    flags = flags if header_length >= _SHORTEST_HEADER_WITH_FLAGS else 0
    texts = (_without_trailers(record, flags) for record in records[1 : text_records + 1])
    markup = b"".join(map(_unpacked, texts) if compression == _PALMDOC else texts)
    has_flows = version >= _FIRST_VERSION_WITH_FLOWS and flows_at < len(records)
    if has_flows and records[flows_at].startswith(b"FDST"):  # the later flows are CSS and SVG
        length = int.from_bytes(records[flows_at][_FIRST_FLOW_END])
    return markup[:length].decode("utf-8" if code_page == _UTF8 else "cp1252", "replace")


def _without_trailers(record: bytes, flags: int) -> bytes:
    """Each trailer ends in its own size, seven bits to a byte. The lowest flag's has two bits."""
    for _ in range((flags >> 1).bit_count()):
        size = 0
        for byte in record[-4:]:
            size = (0 if byte & 0x80 else size << 7) | byte & 0x7F
        record = record[: len(record) - size]
    return record[: -1 - (record[-1] & 3)] if flags & 1 and record else record


def _unpacked(record: bytes) -> bytes:
    """Undo PalmDOC's compression, which is a kind of LZ77."""
    text, position = bytearray(), 0
    while position < len(record):
        code = record[position]
        position += 1
        if 1 <= code <= 8:  # so many bytes follow as they are
            text += record[position : position + code]
            position += code
        elif code < 0x80:
            text.append(code)
        elif code >= 0xC0:  # a space and a letter
            text += bytes([0x20, code ^ 0x80])
        else:  # eleven bits of distance and three of length
            pair = int.from_bytes(record[position - 1 : position + 1]) & 0x3FFF
            position += 1
            length = (pair & 7) + 3
            start = max(0, len(text) - (pair >> 3))
            text += (text[start : start + length] * length)[:length]
    return bytes(text)
