"""The steps that a plan is made of, and the reason for each in the owner's words."""

from enum import Enum, unique
from typing import Literal, NamedTuple

from ..store.catalog import Stored
from .sources.source import Source

Action = Literal["add", "replace", "skip", "remove", "keep"]


@unique
class Cause(Enum):
    """What is done, and why. `{}` stands for the step's detail."""

    NEW = "add", "It is new."
    ASKED_BACK = "add", "It was removed with `rm`, and is asked for again."
    ANOTHER_BOOK = "add", "It is no version of {}, which its file held before. Both are kept."
    VERSION_HAS_COPY = "add", "Another file still holds {}, which this one held. Both are kept."

    FILE_CHANGED = "replace", "Its file holds a new version."
    RECORD_CHANGED = "replace", "Its Calibre record, its files or the settings have changed."
    SETTINGS_CHANGED = "replace", "The settings have changed, or those last used are not known."
    FORCED = "replace", "It is converted again, as asked."
    TEXT_KEPT = (
        "replace",
        "Its record has no readable file now. The earlier text stays published until you `rm` it.",
    )

    UNCHANGED = "skip", "It is unchanged."
    COPY = "skip", "The library has the same file already."
    REFUSED = "skip", "{}"
    UNSETTLED = "skip", "It is still being written."
    LEFT_OUT = "skip", "{} It is left out."
    REMOVED_BEFORE = (
        "skip",
        "Its book was removed with `rm`. To bring it back, name this file or use --force.",
    )

    EXCLUDED = "remove", "{}"
    DELETED_IN_CALIBRE = "remove", "Its record was deleted in Calibre."
    FILE_DELETED = "remove", "Its file was deleted: {}"

    VANISHED = (
        "keep",
        "Its source has vanished from {}. Its text stays published until `build --prune`.",
    )
    EMPTIED = "keep", "Every book has vanished from {}. If that is meant, use `build --prune`."
    UNREACHABLE = "keep", "{} cannot be reached. Is its drive connected?"
    OVERWRITTEN = "keep", "{} holds another book now. This one stays published until you `rm` it."

    def __init__(self, action: Action, wording: str) -> None:
        self.action, self.wording = action, wording


class Step(NamedTuple):
    cause: Cause
    source: Source | None = None
    book: Stored | None = None  # the stored book that it concerns
    detail: str = ""
    superseded: Stored | None = None  # a second book, for which `book` stands from now on

    @property
    def action(self) -> Action:
        return self.cause.action

    @property
    def reason(self) -> str:
        reason = self.cause.wording.format(self.detail)
        if self.superseded:
            return f"{reason} {self.superseded.id} goes, as the two are one book now."
        return reason

    @property
    def converts(self) -> bool:
        return self.action in ("add", "replace")
