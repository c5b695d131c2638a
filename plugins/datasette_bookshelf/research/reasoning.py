"""Keep a model's thinking aloud out of its answer."""

import re

from bookshelf_build.text.fold import words

_TAG = "(?:think|thinking|thought|reasoning)"
_ENCLOSED = re.compile(rf"<({_TAG})>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates put the opening tag in the prompt, so the reply has only the closing one.
_UP_TO_CLOSING_TAG = re.compile(rf"\A.*?</{_TAG}>", re.DOTALL | re.IGNORECASE)
_CLOSING_TAG = re.compile(rf"</{_TAG}>", re.IGNORECASE)
_CITED_SENTENCE = re.compile(r"\[[\d, –-]+\][.。!?]|[.。!?\"”]\s?\[\d+\]")
_MOST_WORDS_OF_A_TITLE = 4  # which either may have, such as "Summary" or "Thinking Process:"


class ReplyReader:
    """Gathers a reply's pieces, and gives out whole lines once they cannot be reasoning."""

    def __init__(self) -> None:
        self.text = ""
        self._given = ""
        self._expects_reasoning = False

    def start_next(self) -> None:
        """A model that has once reasoned with no opening tag is taken to do so each time."""
        self._expects_reasoning |= bool(_CLOSING_TAG.search(_ENCLOSED.sub("", self.text)))
        self.text = self._given = ""

    def new_lines(self) -> str:
        said = self._said()
        lines = said[: said.rfind("\n") + 1]
        return self._give(lines) if self._given or self._has_begun_to_answer(lines) else ""

    def rest(self) -> str:
        return self._give(self._said())

    @property
    def is_empty(self) -> bool:
        return not self._given.strip()

    def _said(self) -> str:
        said = _ENCLOSED.sub("", self.text)
        after_reasoning = _UP_TO_CLOSING_TAG.sub("", said)
        is_too_late = not after_reasoning.startswith(self._given)
        return _CLOSING_TAG.sub("", said) if is_too_late else after_reasoning

    def _has_begun_to_answer(self, lines: str) -> bool:
        """An answer opens with a summary that cites its sources, and reasoning does not."""
        if _CLOSING_TAG.search(self.text):
            return True
        if self._expects_reasoning:
            return False
        for line in lines.split("\n"):
            if _CITED_SENTENCE.search(line):
                return True
            if len(words(line)) > _MOST_WORDS_OF_A_TITLE:
                break
        return False

    def _give(self, text: str) -> str:
        new, self._given = text[len(self._given) :], max(text, self._given, key=len)
        return new
