"""The config's `[ask]` table: which provider answers, and how the research is tuned."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, get_type_hints
from urllib.parse import urlsplit

from bookshelf_build.errors import BookshelfError

from ..library.errors import BadArgument
from ..operations.operation import About, Parameter

KEY_VARIABLE = "BOOKSHELF_API_KEY"
PRESETS = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "openrouter": "https://openrouter.ai/api/v1",
    "ollama": "http://127.0.0.1:11434/v1",
}
_HOSTED = {address for address in PRESETS.values() if address.startswith("https:")}
# Tokens. Ollama's default is the smaller, and it silently drops the start of a longer prompt.
LOCAL_CONTEXT, HOSTED_CONTEXT = 4096, 128_000
# The rest is for the answer, and for tokenizers that need more tokens than ours, as for Chinese.
_PROMPT_SHARE = 0.55


def _setting(default: object, about: str, least: int = 0, most: int = 2000, *choices: str) -> Any:
    return field(default=default, metadata={"about": About(about, least, most), "choices": choices})


@dataclass(frozen=True)
class Tuning:
    """All that a request may change."""

    use_model_planning: bool = _setting(True, "Let the model choose the searches")
    second_language: str = _setting("", "A second language to search in", 0, 60)
    max_query_variants: int = _setting(3, "Searches in a round, for each language", 1, 10)
    max_search_keywords: int = _setting(5, "Keywords in a search", 1, 20)
    keyword_boolean_operator: str = _setting("AND", "What joins the keywords", 0, 3, "AND", "OR")
    max_search_rounds: int = _setting(2, "Rounds of searching", 1, 6)
    max_hits_per_query: int = _setting(6, "Hits taken from a search", 1, 50)
    max_hits_total: int = _setting(12, "Hits kept after ranking", 1, 100)
    min_hits_required: int = _setting(3, "Hits to find before stopping", 1, 100)
    target_sources: int = _setting(3, "Books to find before stopping", 1, 20)
    max_excerpts: int = _setting(4, "Excerpts given to the model", 1, 20)
    max_excerpt_chars: int = _setting(1200, "Characters in an excerpt", 200, 8000)
    context_influence: int = _setting(50, "How much earlier questions shape a follow-up", 0, 100)
    query_planner_hint: str = _setting("", "Advice on planning searches")
    keyword_extraction_hint: str = _setting("", "Advice on choosing keywords")
    answer_style_hint: str = _setting("", "Advice on the answer's style")

    def changed(self, changes: Mapping[str, object]) -> "Tuning":
        for name in changes:
            if name in PROVIDER_SETTINGS:
                raise BadArgument(f"{name} can be set only in the config file's [ask] table.")
            if name not in TUNING:
                raise BadArgument(f"There is no setting {name[:80]!r}. Try {', '.join(TUNING)}.")
        accepted: dict[str, Any] = {
            name: TUNING[name].accept(value) for name, value in changes.items() if value is not None
        }
        return replace(self, **accepted)


TUNING = {
    each.name: Parameter(
        each.name, get_type_hints(Tuning)[each.name], default=each.default, **each.metadata
    )
    for each in fields(Tuning)
}
PROVIDER_SETTINGS = {
    parameter.name: parameter
    for parameter in [
        Parameter("provider", str, tuple(PRESETS), About("A preset"), ""),
        Parameter("base_url", str, (), About("The address of an OpenAI-compatible API"), ""),
        Parameter("model", str, (), About("The model's name", most=200), ""),
        Parameter("timeout_seconds", int, (), About("Seconds to wait for the model", 1, 3600), 120),
        Parameter("context_tokens", int, (), About("The model's context", 2048, 10**7), 0),
    ]
}


@dataclass(frozen=True)
class Provider:
    base_url: str
    model: str
    timeout_seconds: int
    context_tokens: int
    key: str = field(repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc

    @property
    def prompt_tokens(self) -> int:
        return int(self.context_tokens * _PROMPT_SHARE)

    @property
    def lacks_key(self) -> bool:
        return not self.key and self.base_url in _HOSTED


def read_ask_table(table: Mapping[str, object]) -> tuple[Provider | None, Tuning]:
    try:
        if {"api_key", "key"} & set(table):
            raise BadArgument(f"the key belongs in the environment variable {KEY_VARIABLE}.")
        tuning = {name: value for name, value in table.items() if name not in PROVIDER_SETTINGS}
        chosen = {name: each.accept(table.get(name)) for name, each in PROVIDER_SETTINGS.items()}
        return _provider(chosen), Tuning().changed(tuning)
    except BadArgument as error:
        raise BookshelfError(
            f"In the config file, under [ask]: {error}", code="bad-ask-setting", problem=str(error)
        ) from error


def _provider(chosen: dict[str, Any]) -> Provider | None:
    base_url = chosen["base_url"].strip().rstrip("/") or PRESETS.get(chosen["provider"])
    if not base_url and chosen["model"]:
        raise BadArgument(f"model needs a base_url, or a provider: {', '.join(PRESETS)}.")
    if not base_url:
        return None
    if not is_plain_address(base_url):
        raise BadArgument(
            "base_url must look like https://example.org/v1, with no password or query in it."
        )
    if not chosen["model"].strip():
        raise BadArgument("model is missing. Give its name as the provider spells it.")
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise BookshelfError(f"{KEY_VARIABLE} has a character that no key has. Copy it again.")
    context = chosen["context_tokens"] or (HOSTED_CONTEXT if base_url in _HOSTED else LOCAL_CONTEXT)
    return Provider(base_url, chosen["model"].strip(), chosen["timeout_seconds"], context, key)


def is_plain_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        reachable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(reachable) and address.isprintable() and not set(address) & set("@?# ")
