"""`/-/books/ask`: the page, and the endpoint that streams an answer."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from datasette import Request, Response
from datasette.utils.asgi import AsgiStream, AsgiWriter

from bookshelf_build.text.errors import BookshelfError

from ..errors import BadArgument, Denied, OperationError
from ..research.inquiry import Event, Inquiry
from ..research.loop import research
from ..research.question import Question, Turn, read_question
from ..research.settings import TUNING, read_ask_table
from ..research.transcript import Transcript
from .api import error_response, json_body, json_response, read_body, run_operation
from .pages.render import render_page
from .served import ServedDatasette, is_owner

_ARGUMENTS = ("question", "history", "settings")
_STREAM_HEADERS = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-accel-buffering": "no",  # or nginx would hold the whole answer back
}


async def ask(datasette: ServedDatasette, request: Request) -> Response | AsgiStream:
    if request.method not in ("GET", "HEAD", "POST"):
        refusal = {"ok": False, "error": "Use POST with a JSON body.", "status": 405}
        return json_response(refusal, 405, {"Allow": "GET, HEAD, POST"})
    is_form = "text/html" in request.headers.get("accept", "") and (
        request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded")
    )
    if request.method != "POST" or is_form:
        return await _page(datasette, request)
    try:
        _require_owner(datasette, request)
        return _stream(datasette, request, await json_body(request))
    except BookshelfError as error:
        return error_response(error)


ASK_ROUTES: list[tuple[str, Callable[..., Any]]] = [(r"^/-/books/ask$", ask)]


def _require_owner(datasette: ServedDatasette, request: Request) -> None:
    if not is_owner(request.actor):
        raise Denied("Only the library's owner can ask, as it spends their credit. Use the token.")
    if request.method == "POST" and _is_from_another_site(datasette, request):
        raise Denied("A question cannot be sent from another site's page.")


def _is_from_another_site(datasette: ServedDatasette, request: Request) -> bool:
    """Browsers send at least one of these headers with a POST. Another port is another site."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site not in (None, "same-origin", "none"):
        return True
    ours = {request.headers.get("host"), urlsplit(datasette.public_url or "").netloc} - {""}
    return origin is not None and origin.partition("://")[2] not in ours


def _stream(datasette: ServedDatasette, request: Request, body: dict[str, object]) -> AsgiStream:
    for name in body.keys() - _ARGUMENTS:
        raise BadArgument(f"ask has no argument {name[:80]!r}. It takes {', '.join(_ARGUMENTS)}.")
    settings = body.get("settings") or {}
    if not isinstance(settings, dict):
        raise BadArgument("settings must be a JSON object.")
    question = read_question(body.get("question"), body.get("history"))
    provider, tuning = read_ask_table(datasette.ask)
    tuning = tuning.changed(settings)

    async def write_events(writer: AsgiWriter) -> None:
        async def write(event: Event) -> None:
            await writer.write(json.dumps(event) + "\n")

        inquiry = Inquiry(question, tuning, partial(run_operation, datasette, request.actor), write)
        await _while_connected(request, research(inquiry, provider))

    return AsgiStream(write_events, headers=_STREAM_HEADERS, content_type="application/x-ndjson")


async def _page(datasette: ServedDatasette, request: Request) -> Response:
    """A GET shows the form. The form's POST, made without JavaScript, waits for the answer."""
    context: dict[str, object] = {"fields": TUNING.values(), "typed": request.args.get("question")}
    status = 200
    try:
        _require_owner(datasette, request)
        provider, tuning = read_ask_table(datasette.ask)
        context |= {"provider": provider and (provider.model, provider.host), "tuning": tuning}
        if request.method == "POST":
            body = (await read_body(request)).decode(errors="replace")
            form = dict(parse_qsl(body, keep_blank_values=True))
            context["typed"] = form.get("question")
            question = read_question(form.get("question"), _history(form.get("history")))
            context["history"] = [turn._asdict() for turn in question.earlier]
            tuning = tuning.changed({name: form[name] for name in TUNING if name in form})
            transcript = Transcript()
            run = partial(run_operation, datasette, request.actor)
            inquiry = Inquiry(question, tuning, run, transcript.record)
            await _while_connected(request, research(inquiry, provider))
            context |= _answered(question, transcript) | {"tuning": tuning, "typed": None}
    except BookshelfError as error:
        context["error"] = str(error)
        status = error.status if isinstance(error, OperationError) else 500
    return await render_page(datasette, request, "bookshelf/ask.html", context, status)


def _history(field: str | None) -> object:
    try:
        return json.loads(field or "[]")
    except (ValueError, RecursionError) as error:
        raise BadArgument("history is not JSON. Start a new conversation.") from error


def _answered(question: Question, transcript: Transcript) -> dict[str, object]:
    turns = [*question.earlier, Turn(question.text, transcript.answer)]
    return {"asked": question, "result": transcript, "history": [each._asdict() for each in turns]}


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
