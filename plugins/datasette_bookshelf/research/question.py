"""A question, with the conversation that led to it."""

import re
from typing import NamedTuple

from bookshelf_build.text.fold import words

from ..library.errors import BadArgument
from ..operations.operation import clean_text
from ..search.syntax import MAX_QUERY_CHARACTERS

TURNS_REMEMBERED = 3
ANSWER_CHARACTERS_REMEMBERED = 2000
_LINK_TARGET = re.compile(r"(?<=\])\([^\s()]*\)")


class Turn(NamedTuple):
    question: str
    answer: str


class Question(NamedTuple):
    text: str
    earlier: list[Turn]  # oldest first


def read_question(text: object, history: object = None) -> Question:
    if not isinstance(text, str) or not words(clean_text(text)):
        raise BadArgument("question is missing: say in words what you want to know.")
    if len(text) > MAX_QUERY_CHARACTERS:
        raise BadArgument(f"question is past the limit of {MAX_QUERY_CHARACTERS:,} characters.")
    if not isinstance(history, list | None):
        raise BadArgument("history must be an array of {question, answer}, oldest first.")
    turns = [_turn(each) for each in _paired(history or [])[-TURNS_REMEMBERED:]]
    return Question(clean_text(text).strip(), turns)


def _paired(history: list[object]) -> list[object]:
    """A chat's [{role, content}] messages become turns. Other entries are turns already."""
    turns: list[object] = []
    asked: dict[str, object] = {}
    for entry in history:
        match entry:
            case {"role": "user", "content": content}:
                asked = {"question": content}
                turns.append(asked)
            case {"role": "assistant", "content": content}:
                asked["answer"] = content
            case {"role": "system" | "developer"}:
                continue
            case _:
                turns.append(entry)
    return turns


def _turn(given: object) -> Turn:
    turn = given if isinstance(given, dict) else {"question": given}
    question, answer = turn.get("question"), turn.get("answer") or ""
    if not isinstance(question, str) or not isinstance(answer, str):
        raise BadArgument("history must hold {question, answer} or {role, content}, as strings.")
    unlinked = _LINK_TARGET.sub("", answer[: ANSWER_CHARACTERS_REMEMBERED * 4])
    return Turn(
        clean_text(question[:MAX_QUERY_CHARACTERS]),
        clean_text(unlinked[:ANSWER_CHARACTERS_REMEMBERED]),
    )
