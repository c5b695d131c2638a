"""The events of one piece of research, gathered for a face that shows them all at once."""

from dataclasses import dataclass, field
from typing import Any

from .inquiry import Event


@dataclass
class Transcript:
    answer: str = ""
    html: str = ""
    sources: list[Event] = field(default_factory=list)
    quotes: list[Event] = field(default_factory=list)
    trace: list[Event] = field(default_factory=list)
    error: str | None = None

    async def record(self, event: Event) -> None:
        lists = {"source": self.sources, "quote": self.quotes, "trace": self.trace}
        facts = dict(event)
        kind = facts.pop("event")
        if kind in lists:
            lists[kind].append(facts)
        elif kind == "text":
            self.answer += facts["text"]
            self.html += facts["html"]
        elif kind == "error":
            self.error = facts["message"]

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "html"}
