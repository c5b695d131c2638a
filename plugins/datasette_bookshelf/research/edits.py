"""Write one of the model's paragraphs, with Markdown of ours in place of some of its text."""

from typing import NamedTuple

from . import markdown
from .draft import Paragraph


class Edit(NamedTuple):
    start: int
    end: int
    markdown: str

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end


def edited(paragraph: Paragraph, edits: list[Edit]) -> str:
    written, position = "", 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        written += markdown.styled(paragraph, position, edit.start) + edit.markdown
        position = max(position, edit.end)
        if written.endswith("*") and paragraph.text[position : position + 1].isalnum():
            written += " "  # or the emphasis would not close
    return written + markdown.styled(paragraph, position, len(paragraph.text))
