"""Talk to an OpenAI-compatible provider. Only this module needs the `ask` extra."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Any
from urllib.parse import urlsplit

import openai
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from bookshelf_build.text.markup import one_line

from ..operations.operation import clean_text
from .draft import visible
from .fitting import tokens_of
from .inquiry import ModelFailed, ReplyTooLong
from .reasoning import ReplyReader
from .settings import KEY_VARIABLE, Provider

MAX_REPLY_CHARACTERS = 40_000
_SHORTEST_KEY = 12
_PART_OF_A_KEY = 6
_HEADERS_SENT = {
    "accept",
    "accept-encoding",
    "content-length",
    "content-type",
    "host",
    "user-agent",
}
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}
_LONGEST_REASON = 60
_LONGEST_MESSAGE = 300
_MESSAGE_CHARACTERS_READ = 2000  # more than are shown, so that a key is not cut in two and missed
# Only a known good ending is a success.
_GOOD_ENDINGS = {"stop", "end_turn", "stop_sequence", "eos", "eos_token"}
_OUT_OF_ROOM = {"length", "max_tokens", "model_length"}


class _Stream(openai.AsyncStream[ChatCompletionChunk]):
    """Some servers give no finish_reason, and the client does not say whether [DONE] came."""

    is_done = False

    async def _iter_events(self) -> AsyncIterator[Any]:
        events: Any = super()._iter_events()
        async with aclosing(events):
            async for event in events:
                self.is_done = event.data.startswith("[DONE]")
                yield event


async def reply_lines(
    provider: Provider, reply: ReplyReader, system: str, user: str
) -> AsyncGenerator[str, None]:
    """The reply in whole lines, as they come. What came before a failure is given first."""
    reply.start_next()
    failure = None
    try:
        async with aclosing(_pieces(provider, system, user)) as pieces:
            async for piece in pieces:
                reply.text += piece
                if len(reply.text) > MAX_REPLY_CHARACTERS:
                    raise ReplyTooLong(
                        f"The model ran on past {MAX_REPLY_CHARACTERS:,} characters."
                    )
                if "\n" in piece and (lines := reply.new_lines()):
                    yield _without_key(lines, provider.key)
    except ModelFailed as error:
        failure = error
    yield _without_key(reply.rest(), provider.key) + "\n"
    if failure or reply.is_empty:
        raise failure or _malformed(provider)


async def _pieces(provider: Provider, system: str, user: str) -> AsyncGenerator[str, None]:
    if provider.lacks_key:
        raise ModelFailed(
            f"{provider.host} needs a key.", code="key-missing", hint=f"Put it in {KEY_VARIABLE}."
        )
    if tokens_of((system, user)) > provider.prompt_tokens:
        raise ReplyTooLong(
            "The question and the hints do not fit in the model's context.",
            code="prompt-too-long",
            hint="Shorten them, or raise context_tokens if the model has more.",
        )
    ending, begun = None, False
    try:
        async with _client(provider) as client:
            messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
            request = client.post(
                "/chat/completions",
                body={"model": provider.model, "messages": messages, "stream": True},
                cast_to=ChatCompletion,
                stream=True,
                stream_cls=_Stream,
            )
            # The client's own timeout is reset by the comments that keep a stalled stream alive.
            async with await asyncio.wait_for(request, provider.timeout_seconds) as stream:
                while chunk := await asyncio.wait_for(
                    anext(stream, None), provider.timeout_seconds
                ):
                    for choice in (chunk.choices or [])[:1]:
                        ending, begun = choice.finish_reason or ending, True
                        if choice.delta and choice.delta.content:
                            yield _text_of(choice.delta.content)
    except (openai.OpenAIError, TimeoutError) as error:
        # With no cause attached: the client's errors hold the request, and so the key.
        raise _explained(error, provider) from None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise _malformed(provider) from None
    if not begun:
        raise _malformed(provider)
    if ending or not stream.is_done:
        _check_ending(str(ending or ""), provider)


def _text_of(content: Any) -> str:
    """Content is a string, or a list of parts of which some are reasoning. Else a TypeError."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return "".join([content])


def _check_ending(reason: str, provider: Provider) -> None:
    if reason.lower() in _GOOD_ENDINGS:
        return
    if reason.lower() in _OUT_OF_ROOM:
        raise ReplyTooLong(
            "The model ran out of room.",
            hint="Lower max_excerpts, or use a model with more context.",
        )
    if not reason:
        raise ModelFailed(
            "The model's reply broke off before its end.", code="reply-cut-off", hint="Ask again."
        )
    named = _without_key(one_line(reason), provider.key)[:_LONGEST_REASON]
    raise ModelFailed(
        f"The provider cut the reply off, for the reason “{named}”.",
        code="reply-cut-off",
        hint="Ask again, perhaps in other words.",
    )


def _client(provider: Provider) -> openai.AsyncOpenAI:
    async def set_headers(request: Any) -> None:
        """The client adds keys and headers from OPENAI_* variables. None may be sent."""
        for name in set(request.headers) - _HEADERS_SENT:
            del request.headers[name]
        if provider.key:
            request.headers["Authorization"] = f"Bearer {provider.key}"

    transport = openai.DefaultAsyncHttpxClient(
        event_hooks={"request": [set_headers]},
        follow_redirects=False,
        trust_env=urlsplit(provider.base_url).hostname not in _THIS_MACHINE,  # for proxies
    )
    return openai.AsyncOpenAI(
        base_url=provider.base_url,
        api_key="set by set_headers",
        http_client=transport,
        timeout=None,
        max_retries=0,
    )


def _explained(error: Exception, provider: Provider) -> ModelFailed:
    """A status has several causes, so the provider's own words always go along."""
    match error:
        case TimeoutError() | openai.APITimeoutError():
            code, cause = (
                "model-timeout",
                f"timed out: it sent nothing for {provider.timeout_seconds} s",
            )
            hint = "Ask again, or raise timeout_seconds."
        case openai.APIConnectionError():
            code, cause = "no-connection", "gave no connection"
            hint = "See that it is running and base_url is right."
        case openai.AuthenticationError():
            code, cause = "key-refused", "refused the key" if provider.key else "needs a key"
            hint = f"Check {KEY_VARIABLE}."
        case openai.PermissionDeniedError():
            code, cause = "request-refused", "refused the request (403)"
            hint = f"Check that your account, key and region may use {provider.model}."
        case openai.RateLimitError():
            code, cause = "rate-limit", "is at a rate limit or quota (429)"
            hint = "Wait, or add credit."
        case openai.NotFoundError():
            code, cause = (
                "model-not-found",
                f"has no model {provider.model} on offer at this address",
            )
            hint = "Check model and base_url."
        case openai.APIStatusError():
            code, cause, hint = "model-failed", f"answered with status {error.status_code}", ""
        case _:
            code, cause, hint = "model-failed", "reported an error", ""
    message = f"{provider.host} {cause}. {_said(error, provider)}".strip()
    return ModelFailed(message, code=code, hint=hint or None)


def _said(error: Exception, provider: Provider) -> str:
    body = getattr(error, "body", None)
    body = body[0] if isinstance(body, list) and body else body  # Gemini sends a list of errors
    body = body.get("error", body) if isinstance(body, dict) else None
    message = body.get("message") if isinstance(body, dict) else body
    if not isinstance(message, str):
        return ""
    said = visible(one_line(clean_text(message[:_MESSAGE_CHARACTERS_READ])))
    return f"It said: “{_without_parts_of_key(said, provider.key)[:_LONGEST_MESSAGE]}”"


def _malformed(provider: Provider) -> ModelFailed:
    return ModelFailed(
        f"The reply from {provider.host} is empty or malformed.",
        code="malformed-reply",
        hint="See that base_url is an OpenAI-compatible API; it usually ends in /v1.",
    )


def _without_key(text: str, key: str) -> str:
    """A short key is a local server's dummy, and may be an ordinary word."""
    text = visible(clean_text(text))
    return text.replace(key, "(key)") if len(key) >= _SHORTEST_KEY else text


def _without_parts_of_key(message: str, key: str) -> str:
    """Providers echo a key whole, or with its middle masked."""
    size = min(len(key), _PART_OF_A_KEY)
    parts = [key[at : at + size] for at in range(len(key) - size + 1)] if key else []
    kept = ("(key)" if any(part in word for part in parts) else word for word in message.split())
    return " ".join(kept)
