"""Call a tool for a model, and keep the result small enough for it to receive."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any

from bookshelf_build.text.tokens import count_tokens

from ..library.errors import NotFound
from ..operations.operation import AnyOperation, Run

MAX_TOKENS = 16_000
# Claude Code shows a model only the first 2 kB of a result of over about 50,000 characters.
MAX_CHARACTERS = 45_000
_HEADROOM = 1000  # tokens that a result spends on its note, and on the JSON around a text
_NOTE_CHARACTERS = 300
_MARGIN = 0.92  # a smaller request aims below the limit, so that one more try is enough
_PAGED_SHARE = 1 / 3  # of a result; if its list is less than this, a lower limit would not help
_BULKY_SHARE = 0.1  # of a list; an item that is larger is shortened, before others are dropped
_ADVICE = {
    "budget": "For the rest, go on with the cursor if there is one, or else narrow the request.",
    "limit": "For the rest, call again with next_offset as offset.",
    None: "For the rest, ask for less at a time, such as one book, or fewer rows or words.",
}


async def call_tool(
    run: Run, tools: Mapping[str, AnyOperation], name: str, given: Mapping[str, object]
) -> dict[str, Any]:
    """A result that is too large is asked for again, smaller, so that paging holds."""
    if name not in tools:
        raise NotFound(f"There is no tool {name[:80]!r}.", hint=f"Try one of {', '.join(tools)}.")
    tool = tools[name]
    arguments = tool.check(given)
    size_argument = (
        "budget" if "budget" in arguments else "limit" if "offset" in arguments else None
    )
    asked = arguments.get(size_argument or "")
    if size_argument == "budget":
        arguments["budget"] = min(arguments["budget"], MAX_TOKENS - _HEADROOM)
    result = await run(tool, arguments)
    while size_argument and (
        smaller := await asyncio.to_thread(_smaller, tool, size_argument, arguments, result)
    ):
        arguments[size_argument] = smaller
        result = await run(tool, arguments)
    was_cut = size_argument and arguments[size_argument] != asked
    if was_cut and (result.get("cursor") or "cursor" not in result):
        result = {**result, "cut": _note(size_argument)}
    picture = {"picture": result.pop("picture")} if "picture" in result else {}  # never cut
    return await asyncio.to_thread(_trimmed, result) | picture


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _note(size_argument: str | None) -> str:
    limits = f"{MAX_TOKENS:,} tokens and {MAX_CHARACTERS:,} characters"
    return f"Cut to fit {limits}. {_ADVICE[size_argument]}"


def _smaller(tool: AnyOperation, name: str, arguments: dict[str, Any], result: Any) -> int | None:
    """A budget or limit that should fit, if this one did not and lowering it would help."""
    if (share := _share_that_fits(result)) == 1:
        return None
    if name == "budget":
        used = result["tokens"]
    else:
        paged = next(field for field in result.values() if isinstance(field, list))
        used = len(paged) if len(as_text(paged)) > len(as_text(result)) * _PAGED_SHARE else 0
    lower = min(int(used * share * _MARGIN), arguments[name] - 1)
    least = tool.parameters[name].about.least
    return max(lower, least) if used > least else None


def _trimmed(result: dict[str, Any]) -> dict[str, Any]:
    while (share := _share_that_fits(result)) < 1:
        result = {**_shortened(result, share * _MARGIN), "cut": _note(None)}
        if "truncated" in result:
            result["truncated"] = True
    return result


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
    largest = max(keys, key=lambda key: len(as_text(value[key])))
    if (
        isinstance(value, list)
        and len(as_text(value[largest])) < len(as_text(value)) * _BULKY_SHARE
    ):
        return value[: max(1, int(len(value) * share))]
    copy = value.copy()
    copy[largest] = _shortened(value[largest], share)
    return copy


def _share_that_fits(result: dict[str, Any]) -> float:
    """Room is left for the note on a cut, so that adding it cuts nothing more."""
    text = as_text({name: value for name, value in result.items() if name != "cut"})
    if len(text.encode(errors="replace")) <= min(MAX_TOKENS, MAX_CHARACTERS) - _NOTE_CHARACTERS:
        return 1
    sample = text[: MAX_CHARACTERS - _NOTE_CHARACTERS]
    room = MAX_TOKENS - _NOTE_CHARACTERS // 4
    return min(1, room / count_tokens(sample)) * len(sample) / len(text)
