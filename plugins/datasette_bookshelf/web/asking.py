"""`/-/books/ask`: the page, and the endpoint that streams an answer.

The guard lets only the owner come here, and not from another site's page.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl

from datasette import Request, Response
from datasette.utils.asgi import AsgiStream, AsgiWriter

from bookshelf_build.errors import BookshelfError

from ..library.errors import BadArgument, status_of
from ..research.inquiry import Event, Inquiry
from ..research.loop import research
from ..research.question import Question, Turn, read_question
from ..research.settings import TUNING, Provider, Tuning, read_ask_table
from ..research.transcript import Transcript
from .api import error_response, json_body, read_body, run_operation, wrong_method
from .pages.render import render_page
from .served import ServedDatasette

KEEP_ALIVE_SECONDS = 15

_ARGUMENTS = ("question", "history", "settings")
_STREAM_HEADERS = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-accel-buffering": "no",  # or nginx would hold the whole answer back
}


async def ask(datasette: ServedDatasette, request: Request) -> Response | AsgiStream:
    if request.method not in ("GET", "HEAD", "POST"):
        return wrong_method("Use POST with a JSON body.")
    is_form = "text/html" in request.headers.get("accept", "") and (
        request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded")
    )
    if request.method != "POST" or is_form:
        return await _page(datasette, request)
    try:
        return _stream(_read(datasette, request, await json_body(request)))
    except BookshelfError as error:
        return error_response(error)


@dataclass
class _Asking:
    """A question that is fit to be researched."""

    datasette: ServedDatasette
    request: Request
    question: Question
    provider: Provider | None
    tuning: Tuning

    async def answer(self, listener: Callable[[Event], Awaitable[None]]) -> None:
        run = partial(run_operation, self.datasette, self.request.actor)
        inquiry = Inquiry(self.question, self.tuning, run, listener)
        await _while_connected(self.request, research(inquiry, self.provider))


def _read(datasette: ServedDatasette, request: Request, body: Mapping[str, object]) -> _Asking:
    if unknown := sorted(body.keys() - _ARGUMENTS):
        takes = ", ".join(_ARGUMENTS)
        raise BadArgument(f"ask has no argument {unknown[0][:80]!r}. It takes {takes}.")
    settings = body.get("settings") or {}
    if not isinstance(settings, dict):
        raise BadArgument("settings must be a JSON object.")
    question = read_question(body.get("question"), body.get("history"))
    provider, tuning = read_ask_table(datasette.ask)
    return _Asking(datasette, request, question, provider, tuning.changed(settings))


def _stream(asking: _Asking) -> AsgiStream:
    async def write_events(writer: AsgiWriter) -> None:
        async def keep_alive() -> None:
            """A proxy cuts a silent stream. JSON allows spaces before the next event."""
            while True:
                await asyncio.sleep(KEEP_ALIVE_SECONDS)
                await writer.write(" ")

        beating = asyncio.ensure_future(keep_alive())
        try:
            await asking.answer(lambda event: writer.write(json.dumps(event) + "\n"))
        finally:
            beating.cancel()

    return AsgiStream(write_events, headers=_STREAM_HEADERS, content_type="application/x-ndjson")


async def _page(datasette: ServedDatasette, request: Request) -> Response:
    """A GET shows the form. The form's POST, made without JavaScript, waits for the answer."""
    context: dict[str, object] = {"fields": TUNING.values(), "typed": request.args.get("question")}
    status = 200
    try:
        provider, tuning = read_ask_table(datasette.ask)
        context |= {"provider": provider and (provider.model, provider.host), "tuning": tuning}
        if request.method == "POST":
            body = await _form_body(request)
            context |= {"typed": body["question"], "history": body["history"]}
            context |= await _answered(_read(datasette, request, body))
    except BookshelfError as error:
        context["error"], status = str(error), status_of(error)
    return await render_page(datasette, request, "bookshelf/ask.html", context, status)


async def _form_body(request: Request) -> dict[str, object]:
    """The form's fields, as the JSON body that would ask the same."""
    fields = (await read_body(request)).decode(errors="replace")
    form = dict(parse_qsl(fields, keep_blank_values=True))
    try:
        history = json.loads(form.get("history") or "[]")
    except (ValueError, RecursionError) as error:
        raise BadArgument("history is not JSON. Start a new conversation.") from error
    settings = {name: form.get(name) for name in TUNING}
    return {"question": form.get("question"), "history": history, "settings": settings}


async def _answered(asking: _Asking) -> dict[str, object]:
    transcript, question = Transcript(), asking.question
    await asking.answer(transcript.record)
    turns = question.earlier + (
        [] if transcript.error else [Turn(question.text, transcript.answer)]
    )
    return {
        "asked": question,
        "result": transcript,
        "history": [turn._asdict() for turn in turns],
        "tuning": asking.tuning,
        "typed": question.text if transcript.error else None,
    }


async def _while_connected(request: Request, work: Awaitable[None]) -> None:
    """Stop spending the owner's credit once nobody is listening."""

    async def disconnection() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.ensure_future(disconnection())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        watching.cancel()
        await asyncio.wait([working, watching])
    if not working.cancelled():
        working.result()
