"""The fields and files of a posted form. A file is held in memory, for this request only."""

from collections.abc import AsyncGenerator
from typing import NamedTuple
from urllib.parse import parse_qs

from datasette import Request
from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from ...library.errors import BadArgument
from ..api import MAX_BODY_BYTES, read_body

MAX_PARTS = 20


class Upload(NamedTuple):
    name: str
    data: bytes


async def posted_form(request: Request) -> tuple[dict[str, str], dict[str, Upload]]:
    if request.method != "POST":
        return {}, {}
    body = await read_body(request)
    if request.headers.get("content-type", "").startswith("multipart/form-data"):
        fields, files = await _multipart(Headers(request.headers), body)
    else:
        parsed = parse_qs(body.decode(errors="replace"))
        fields, files = {name: values[-1] for name, values in parsed.items()}, {}
    # A browser sends each line end of a text box as CR LF.
    return {name: value.replace("\r\n", "\n") for name, value in fields.items() if value}, files


async def _multipart(headers: Headers, body: bytes) -> tuple[dict[str, str], dict[str, Upload]]:
    async def stream() -> AsyncGenerator[bytes, None]:
        yield body

    parser = MultiPartParser(
        headers, stream(), max_files=MAX_PARTS, max_fields=MAX_PARTS, max_part_size=MAX_BODY_BYTES
    )
    parser.spool_max_size = MAX_BODY_BYTES
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise BadArgument("The form is damaged. Send it again.", code="damaged-form") from error
    files = {
        name: Upload(value.filename, await value.read())
        for name, value in form.items()
        if isinstance(value, UploadFile) and value.filename
    }
    await form.close()
    return {name: value for name, value in form.items() if isinstance(value, str)}, files
