"""Research a question: plan, search, read, answer. It ends with one `done` or one `error`."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from importlib import import_module

from bookshelf_build.errors import BookshelfError

from .answer import Answer
from .draft import Draft
from .extra import how_to_install_ask
from .fitting import fitting_sources, with_recent_turns
from .inquiry import Inquiry, ModelFailed, ReplyTooLong
from .markdown import inert
from .planning import own_searches, planned_searches
from .prompts import answering_prompt, planning_prompt
from .reasoning import ReplyReader
from .settings import Provider
from .sources import Findings, Search, Source

Model = Callable[[str, str], AsyncGenerator[str, None]]

NO_PROVIDER = (
    "No model is set up, so these are the passages that match best. "
    "For a written answer, name a provider under `[ask]` in `bookshelf.toml` beside the library, "
    "or in the file that `--config` names. A running server reads it when it is started again."
)
TOO_LITTLE = "No passage has all the keywords, so the library may have nothing on this."


async def research(inquiry: Inquiry, provider: Provider | None) -> None:
    try:
        await _Research(inquiry, provider).run()
    except BookshelfError as error:
        await inquiry.emit("error", **_error_event(error))
    except ConnectionError:
        raise  # nobody is left to tell
    except Exception:
        logging.getLogger(__name__).exception("The research failed")
        failed = BookshelfError("The research failed.", hint="Bookshelf's log says why.")
        await inquiry.emit("error", **_error_event(failed))


def _error_event(error: BookshelfError) -> dict[str, object]:
    """`message` has the hint too, for clients that show nothing else."""
    return {**error.as_json(), "message": str(error), "cause": error.message}


class _Research:
    def __init__(self, inquiry: Inquiry, provider: Provider | None) -> None:
        self.inquiry = with_recent_turns(inquiry, provider.prompt_tokens) if provider else inquiry
        self.provider = provider
        self.model: Model | None = None
        # After a failure the model is left alone, and the sources are still looked for.
        self.failure: ModelFailed | None = None
        self.findings = Findings(self.inquiry)

    async def run(self) -> None:
        await self._load_model()
        await self._search()
        if self.provider:
            sources = await fitting_sources(
                self.inquiry, self.findings, self.provider.prompt_tokens
            )
        else:
            sources = await self.findings.sources(self.inquiry.tuning.max_excerpt_chars)
        for source in sources:
            await self.inquiry.emit("source", **source)
        answer = Answer(self.inquiry, sources)
        if sources and not self.findings.full_hits and all(source["ref"] for source in sources):
            await self.inquiry.trace(TOO_LITTLE, warning=True)
        if not sources:
            await answer.say(self._nothing_found())
        elif not self.provider:
            await answer.say(NO_PROVIDER)
        elif self.model and not self.failure:
            await self._write(self.model, answer, sources)
        await answer.list_books()
        if self.failure:
            raise self.failure
        await self.inquiry.emit(
            "done", answer=answer.text.strip(), sources=len(sources), quotes=dict(answer.quotes)
        )

    async def _load_model(self) -> None:
        if not self.provider:
            return
        try:
            # In a thread, as the import takes a second that a server cannot spare.
            module = await asyncio.to_thread(import_module, f"{__package__}.model")
            self.model = partial(module.reply_lines, self.provider, ReplyReader())
        except ImportError:
            self.failure = ModelFailed(
                "A model needs Bookshelf's ask extra.",
                code="ask-extra-missing",
                hint=f"Run: {how_to_install_ask()}",
            )

    async def _search(self) -> None:
        findings = self.findings
        await findings.add_question()
        for number in range(1, self.inquiry.tuning.max_search_rounds + 1):
            await self.inquiry.trace(f"Round {number}: choosing searches.", round=number)
            searches = await self._plan() or await own_searches(self.inquiry, findings)
            for search in searches:
                await findings.add(search)
            so_far = f"Hits so far: {findings.full_hits}. Books: {len(findings.books)}."
            await self.inquiry.trace(so_far, round=number)
            if findings.are_enough or not searches:
                break
        if self.model and not findings.best():  # a poor plan must not pass for an empty library
            for search in await own_searches(self.inquiry, findings):
                await findings.add(search)

    async def _plan(self) -> list[Search]:
        if self.failure or not self.model or not self.inquiry.tuning.use_model_planning:
            return []
        try:
            reply = self.model(*planning_prompt(self.inquiry, self.findings))
            searches = planned_searches(self.inquiry, "".join([lines async for lines in reply]))
        except ReplyTooLong:
            searches = []
        except ModelFailed as failure:
            self.failure = failure
            await self.inquiry.trace("The model failed, so the question's own words are used.")
            return []
        if not searches:
            message = "The model's plan was malformed, so the question's own words were used."
            await self.inquiry.trace(message, warning=True)
        self.findings.is_planned |= bool(searches)
        return [search for search in searches if search not in self.findings.tried]

    async def _write(self, model: Model, answer: Answer, sources: list[Source]) -> None:
        await self.inquiry.trace("Writing the answer.")
        draft = Draft()
        try:
            async with aclosing(model(*answering_prompt(self.inquiry, sources))) as reply:
                async for lines in reply:
                    for block in draft.add(lines):
                        await answer.add(block)
        except ModelFailed as failure:
            self.failure = failure
        for block in draft.finish():
            await answer.add(block)
        if not answer.text and not self.failure:
            self.failure = ModelFailed("The model's reply is malformed: it has no answer in it.")

    def _nothing_found(self) -> str:
        keywords = dict.fromkeys(word for search in self.findings.tried for word in search.keywords)
        return (
            "The library has nothing on this. "
            f"No passage or description matched: {inert(', '.join(keywords))}."
        )
