"""Make a prompt fit the model's context: first with less conversation, then with less text."""

from dataclasses import replace

from bookshelf_build.text.tokens import count_tokens

from .inquiry import Inquiry
from .prompts import answering_prompt
from .settings import TUNING
from .sources import Findings, Source

_CONVERSATION_SHARE = 0.25  # of the prompt
_SHRINKING = 0.75


def tokens_of(prompt: tuple[str, str]) -> int:
    return sum(map(count_tokens, prompt))


def with_recent_turns(inquiry: Inquiry, most_tokens: int) -> Inquiry:
    """Earlier answers go before earlier questions do, and the oldest first."""
    turns = list(inquiry.question.earlier)

    def is_too_long() -> bool:
        return sum(map(tokens_of, turns)) > most_tokens * _CONVERSATION_SHARE

    for index, turn in enumerate(inquiry.question.earlier):
        if is_too_long():
            turns[index] = turn._replace(answer="")
    while is_too_long():
        del turns[0]
    return replace(inquiry, question=inquiry.question._replace(earlier=turns))


async def fitting_sources(inquiry: Inquiry, findings: Findings, most_tokens: int) -> list[Source]:
    """Shorter excerpts, each still around its hit; and then fewer."""
    characters, shortest = inquiry.tuning.max_excerpt_chars, TUNING["max_excerpt_chars"].about.least
    sources = await findings.sources(characters)
    while tokens_of(answering_prompt(inquiry, sources)) > most_tokens:
        if characters > shortest:
            characters = max(shortest, int(characters * _SHRINKING))
            sources = await findings.sources(characters)
        elif len(sources) > 1:
            sources.pop()
        else:
            break
    return sources
