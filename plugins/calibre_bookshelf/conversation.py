"""The questions and answers so far, as the rich text that Qt shows."""

from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import unquote

Event = dict[str, Any]

READ = "read:"  # before an address, opens it in the browser instead of selecting its book
_EXCERPT_CHARACTERS = 220


@dataclass
class Turn:
    question: str
    events: list[Event] = field(default_factory=list)

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["event"] == kind]

    @property
    def finished(self) -> bool:
        return bool(self.of_kind("done") or self.of_kind("error"))

    def as_history(self) -> dict[str, str]:
        answer = "".join(event["text"] for event in self.of_kind("text"))
        return {"question": self.question, "answer": answer}

    def html(self, with_trace: bool) -> str:
        steps = self.of_kind("trace")
        parts = [f"<h1>{escape(self.question)}</h1>"]
        if with_trace:
            parts.append(f"<pre>{escape(chr(10).join(step['message'] for step in steps))}</pre>")
        parts += [_notice(step) for step in steps if step.get("warning")]
        # The server has escaped all that a book or the model says.
        parts += [event["html"] for event in self.of_kind("text")]
        parts += map(_notice, self.of_kind("error"))
        if sources := self.of_kind("source"):
            parts += ["<h2>Sources</h2>", *map(_source, sources)]
        return "".join(parts)


def source_behind(turns: list[Turn], link: str) -> Event | None:
    """A source from the book that a link leads into. The events say which book has each link."""
    sources = [source for turn in turns for source in turn.of_kind("source")]
    places = [quote.get("place") for turn in turns for quote in turn.of_kind("quote")]
    books = {unquote(place["url"]): place["book_id"] for place in [*sources, *places] if place}
    books |= {unquote(source["book_url"]): source["book_id"] for source in sources}
    book_id = books.get(unquote(link))
    return next((source for source in sources if source["book_id"] == book_id), None)


def _notice(event: Event) -> str:
    return f"<p><b>⚠ {escape(event['message'])}</b></p>"


def _source(source: Event) -> str:
    url, text = escape(source["url"]), source["text"]
    excerpt = text[:_EXCERPT_CHARACTERS] + ("…" if len(text) > _EXCERPT_CHARACTERS else "")
    return (
        f'<p>{source["number"]}. <a href="{url}">{escape(source["book_title"])}</a>, '
        f'{escape(source["place"])} · <a href="{READ}{url}">read in the browser</a>'
        f"<br><small>{escape(excerpt)}</small></p>"
    )
