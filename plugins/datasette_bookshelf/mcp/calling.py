"""Call a tool for a model, and keep the result small enough for it to receive."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bookshelf_build.text.tokens import count_tokens

from ..library.errors import NotFound
from ..operations.budget import CHARACTERS_PER_TOKEN
from ..operations.operation import AnyOperation

# How a face runs an operation: on its own connection, or on one of Datasette's.
Run = Callable[[AnyOperation, Mapping[str, object]], Awaitable[Any]]

MAX_TOKENS = 16_000
# What a result spends on its note, and on the JSON around a text.
_HEADROOM = 1000
_ADVICE = {
    "budget": "For the rest, go on with the cursor if there is one, or else narrow the request.",
    "limit": "For the rest, call again with next_offset as offset.",
    None: "For the rest, ask for less at a time, such as one book, or fewer rows or words.",
}


async def call_tool(
    run: Run, tools: Mapping[str, AnyOperation], name: str, given: Mapping[str, object]
) -> str:
    """The result as JSON. One too large is asked for again, smaller, so that paging holds."""
    if name not in tools:
        raise NotFound(f"There is no tool {name[:80]!r}. Try one of {', '.join(tools)}.")
    tool = tools[name]
    arguments = tool.check(given)
    pages = "offset" in arguments
    knob = "budget" if "budget" in arguments else "limit" if pages else None
    asked = arguments.get(knob or "")
    if knob == "budget":
        arguments["budget"] = min(arguments["budget"], MAX_TOKENS - _HEADROOM)
    result = await run(tool, arguments)
    while knob and (smaller := await asyncio.to_thread(_smaller, tool, knob, arguments, result)):
        arguments[knob] = smaller
        result = await run(tool, arguments)
    if knob and arguments[knob] != asked and (result.get("cursor") or "cursor" not in result):
        result = {**result, "cut": f"Cut to fit {MAX_TOKENS:,} tokens. {_ADVICE[knob]}"}
    return await asyncio.to_thread(_trimmed, result)


def _smaller(tool: AnyOperation, knob: str, arguments: dict[str, Any], result: Any) -> int | None:
    """A budget or limit that should fit, if this one did not and lowering it would help."""
    if (share := _share_that_fits(result)) == 1:
        return None
    if knob == "budget":
        used = result["tokens"]
    else:
        paged = next(field for field in result.values() if isinstance(field, list))
        used = len(paged) if len(_dump(paged)) > len(_dump(result)) / 3 else 0
    lower = min(int(used * share * 0.95), arguments[knob] - 1)
    least = tool.parameters[knob].about.least
    return max(lower, least) if used > least else None


def _trimmed(result: Any) -> str:
    while (share := _share_that_fits(result)) < 1:
        note = f"Cut to fit {MAX_TOKENS:,} tokens. {_ADVICE[None]}"
        result = {**_shortened(result, share * 0.9), "cut": note}
        if "truncated" in result:
            result["truncated"] = True
    return _dump(result)


def _shortened(value: Any, share: float) -> Any:
    """Shorten the bulkiest part: drop the end of a list of like things, or of one long text."""
    if isinstance(value, str):
        return value[: int(len(value) * share)] + "…"
    if isinstance(value, list) and len(value) > 1 and isinstance(value[0], list | dict):
        # A concordance's counts by book matter more than those by chapter.
        if isinstance(value[0], dict) and isinstance(value[0].get("chapters"), list):
            return [{k: v for k, v in book.items() if k != "chapters"} for book in value]
        return value[: max(1, int(len(value) * share))]
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    largest = max(keys, key=lambda key: len(_dump(value[key])))
    if isinstance(value, list) and len(_dump(value[largest])) < len(_dump(value)) / 10:
        return value[: max(1, int(len(value) * share))]
    copy = value.copy()
    copy[largest] = _shortened(value[largest], share)
    return copy


def _share_that_fits(result: object) -> float:
    text = _dump(result)
    if len(text.encode(errors="replace")) <= MAX_TOKENS:
        return 1
    # A text longer than this counts as too much, and a long run of spaces would crash the count.
    sample = text[: MAX_TOKENS * CHARACTERS_PER_TOKEN]
    return min(1, MAX_TOKENS / count_tokens(sample)) * len(sample) / len(text)


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
