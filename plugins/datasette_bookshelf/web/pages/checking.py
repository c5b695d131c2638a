"""Check a manuscript that is pasted or uploaded."""

from base64 import b64encode
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from datasette import Response

from ...citations import WRITTEN_STYLES
from ...essays.checker import check_manuscript
from ...essays.manuscript import Manuscript
from ...essays.reading.files import manuscript_of_text
from ...essays.reading.upload import manuscript_of_upload
from ...essays.reports import FORMATS, write_report
from ...essays.reports.page import marked_text
from ...essays.reports.report import Report, make_report
from ...essays.results import held_to
from ...library.errors import BadArgument
from ...library.shelf import Shelf
from ...operations.checking import check_quotes
from ..api import json_response
from .visit import Context, Visit, page

_LABELS = {"docx": "Word, with comments", "html": "HTML", "csv": "CSV"}


class Download(NamedTuple):
    label: str
    name: str
    url: str


@page("check", sql=("quotation_candidates",), form=True)
def check_page(shelf: Shelf, visit: Visit) -> Context | Response:
    as_json = visit.arguments.pop("_json", None)
    upload, bib = visit.files.get("file"), visit.files.get("bib")
    given = check_quotes.check(visit.known_to(check_quotes))
    if not (upload or given["text"] or given["quotes"]):
        return {}
    if as_json and not upload:
        return json_response(visit.run(shelf, check_quotes))
    if upload or bib:
        name, data = upload or ("pasted.md", (given["text"] or "").encode())
        manuscript = manuscript_of_upload(name, data, bib and bib.data)
        if not manuscript.text.strip() and not manuscript.unread:
            raise BadArgument(f"{name} has no text to check.", code="manuscript-empty")
    else:
        manuscript = manuscript_of_text(given["text"]) if given["text"] else Manuscript()
        visit.json_url = visit.site.url("check_quotes.json", **visit.known_to(check_quotes))
    if manuscript.text or manuscript.unread:
        check = check_manuscript(shelf, manuscript, given["book_id"], given["author"])
    else:
        check = visit.run(shelf, check_quotes)
    check = held_to(check, strict=False, verbatim="verbatim" in visit.arguments)
    style = next(
        (each for each in WRITTEN_STYLES if each == visit.arguments.get("style")), "chicago"
    )
    word_file = upload.data if upload and upload.name.lower().endswith(".docx") else None
    report = make_report(
        shelf, upload.name if upload else "Pasted text", manuscript, check, style, word_file
    )
    return {
        "report": report,
        "marked": list(marked_text(report)),
        "downloads": list(_downloads(report)),
        "json_by_post": "text" in visit.arguments,
    }


def _downloads(report: Report) -> Iterator[Download]:
    """The server keeps nothing, so each report travels inside the page."""
    for suffix, (_, media_type) in FORMATS.items():
        try:
            content = b64encode(write_report(report, suffix)).decode()
        except BadArgument:
            continue
        name = f"{PurePath(report.name).stem} (checked).{suffix}"
        yield Download(_LABELS[suffix], name, f"data:{media_type};base64,{content}")
