"""Talk to an OpenAI-compatible provider. Only this module needs the `ask` extra."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Any
from urllib.parse import urlsplit

import openai
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from bookshelf_build.text.markup import one_line

from ..operations.operation import clean_text
from .draft import visible
from .inquiry import ModelFailed, ReplyTooLong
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
_THINKING = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)
_ENDINGS = {
    None: "The model's reply broke off before its end. Ask again.",
    "length": "The model ran out of room. Lower max_excerpts, or use a model with more context.",
    "content_filter": "The provider's content filter stopped the reply.",
    "error": "The provider stopped the reply with an error. Ask again.",
}


class _Stream(openai.AsyncStream[ChatCompletionChunk]):
    """Some servers give no finish_reason, and the client does not say whether [DONE] came."""

    is_done = False

    async def _iter_events(self) -> AsyncIterator[Any]:
        events: Any = super()._iter_events()
        async with aclosing(events):
            async for event in events:
                self.is_done = event.data.startswith("[DONE]")
                yield event


async def reply_lines(provider: Provider, system: str, user: str) -> AsyncGenerator[str, None]:
    """The reply in whole lines, as they come. What came before a failure is given first."""
    reply, given = "", 0
    failure = None
    try:
        async with aclosing(_pieces(provider, system, user)) as pieces:
            async for piece in pieces:
                reply += piece
                if len(reply) > MAX_REPLY_CHARACTERS:
                    raise ReplyTooLong(
                        f"The model ran on past {MAX_REPLY_CHARACTERS:,} characters."
                    )
                said = _THINKING.sub("", reply)
                if (end := said.rfind("\n") + 1) > given:
                    yield _without_key(said[given:end], provider.key)
                    given = end
    except ModelFailed as error:
        failure = error
    said = _THINKING.sub("", reply)
    yield _without_key(said[given:], provider.key) + "\n"
    if failure or not said.strip():
        raise failure or _malformed(provider)


async def _pieces(provider: Provider, system: str, user: str) -> AsyncGenerator[str, None]:
    if provider.lacks_key:
        raise ModelFailed(f"{provider.host} needs a key. Put it in {KEY_VARIABLE}.")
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
                            yield "" + choice.delta.content  # anything but text is a TypeError
    except (openai.OpenAIError, TimeoutError) as error:
        # With no cause attached: the client's errors hold the request, and so the key.
        raise ModelFailed(_explained(error, provider)) from None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise _malformed(provider) from None
    if not begun:
        raise _malformed(provider)
    if ending in _ENDINGS and (ending or not stream.is_done):
        raise (ReplyTooLong if ending == "length" else ModelFailed)(_ENDINGS[ending])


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


def _explained(error: Exception, provider: Provider) -> str:
    host = provider.host
    match error:
        case TimeoutError() | openai.APITimeoutError():
            return (
                f"{host} timed out: it sent nothing for {provider.timeout_seconds} s. "
                "Ask again, or raise timeout_seconds."
            )
        case openai.APIConnectionError():
            return f"The connection to {host} failed. See that it is running and base_url is right."
        case openai.AuthenticationError() | openai.PermissionDeniedError():
            problem = "refused the key" if provider.key else "needs a key"
            return f"{host} {problem}. Check {KEY_VARIABLE}, and that it may use {provider.model}."
        case openai.RateLimitError():
            return f"{host} has a rate limit or quota, which is used up. Wait, or add credit."
        case openai.NotFoundError():
            return (
                f"{host} has no model {provider.model} at this address. Check model and base_url."
            )
        case openai.APIStatusError():
            return (
                f"{host} answered with status {error.status_code}. {_said(error, provider)}".strip()
            )
        case _:
            return f"{host} reported an error. {_said(error, provider)}".strip()


def _said(error: Exception, provider: Provider) -> str:
    body = getattr(error, "body", None)
    body = body[0] if isinstance(body, list) and body else body  # Gemini sends a list of errors
    body = body.get("error", body) if isinstance(body, dict) else None
    message = body.get("message") if isinstance(body, dict) else body
    if not isinstance(message, str):
        return ""
    said = visible(one_line(clean_text(message[:2000])))
    return "It said: " + _without_parts_of_key(said, provider.key)[:300]


def _malformed(provider: Provider) -> ModelFailed:
    return ModelFailed(
        f"The reply from {provider.host} is empty or malformed. "
        "See that base_url is an OpenAI-compatible API; it usually ends in /v1."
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
