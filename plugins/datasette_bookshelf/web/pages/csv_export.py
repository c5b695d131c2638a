"""Correct Datasette's CSV of a library. It has no hook for that, but sends each row whole."""

import csv
import io
import re

from datasette import Request, Response
from starlette.types import Message, Send

from ..table_queries import PageQuery

_FIELD = re.compile(rb'"(?:[^"]+|"")*+"|[^,\r\n]+')
_FORMULA = re.compile(rb"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(rb"-\d+(?:\.\d+)?(?:e[-+]\d+)?")


class CsvSender:
    """Stands in for `send`: reports a failed query, disarms formulas, and marks a cut."""

    def __init__(self, send: Send, request: Request, query: PageQuery, max_rows: int) -> None:
        self._send = send
        self._request = request
        self._query = query
        self._max_rows = max_rows
        self._is_csv = self._has_failed = False
        self._last_row = b""

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            await self._start(message)
        elif self._is_csv:
            await self._send_rows(message)
        elif not self._has_failed:
            await self._send(message)

    async def _start(self, message: Message) -> None:
        if message["status"] == 200 and self._query.error:
            self._has_failed = True
            await Response.text(self._query.error, status=400).asgi_send(self._send)
            return
        self._is_csv = message["status"] == 200
        if self._is_csv and self._is_cut:
            message = {**message, "headers": [*message["headers"], (b"x-truncated", b"true")]}
        await self._send(message)

    async def _send_rows(self, message: Message) -> None:
        body = as_text_cells(message.get("body", b""))
        self._last_row = body or self._last_row
        if not message.get("more_body") and self._is_cut and not self._is_size_chosen:
            body += self._closing_row()
        await self._send({**message, "body": body})

    @property
    def _is_cut(self) -> bool:
        is_streamed = self._query.table and self._request.args.get("_stream")
        return self._query.stopped_at is not None and not is_streamed

    @property
    def _is_size_chosen(self) -> bool:
        """Someone who asks for a table's first ten rows needs no telling that there are more."""
        size = self._request.args.get("_size") or ""
        return bool(self._query.table) and size.isdecimal() and int(size) < self._max_rows

    def _closing_row(self) -> bytes:
        """It has as many cells as the other rows, so that strict readers still accept the file."""
        cure = "Add _stream=on to the address" if self._query.table else "Use LIMIT and OFFSET"
        notice = (
            f"Truncated: this file stops at {self._query.stopped_at:,} rows. {cure} for the rest."
        )
        commas = _FIELD.sub(b"", self._last_row).count(b",")
        row = io.StringIO()
        csv.writer(row).writerow([notice, *[""] * commas])
        return row.getvalue().encode()


def as_text_cells(rows: bytes) -> bytes:
    """Put an apostrophe before each cell that a spreadsheet would run as a formula."""

    def cell(found: re.Match[bytes]) -> bytes:
        field = found[0]
        opening = 1 if field.startswith(b'"') else 0
        if _FORMULA.match(field, opening) and not _NUMBER.fullmatch(field):
            return field[:opening] + b"'" + field[opening:]
        return field

    return _FIELD.sub(cell, rows)
