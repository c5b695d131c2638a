"""Judge a converted book: five weighted metrics, hard triggers and a status."""

import re

from ...book import Chapter, Quality, Status
from ...document import Document, Notice
from ...legacy import Block
from ...text.markup import BLOCK_BREAK
from .coverage import coverage
from .dehyphenation import dehyphenation
from .encoding import encoding
from .finding import even_sample
from .garbage import garbage
from .structure import structure
from .vocabulary import Vocabulary

WEIGHTS = {
    "coverage": 0.30,
    "structure": 0.25,
    "garbage": 0.20,
    "encoding": 0.15,
    "dehyphenation": 0.10,
}
LEAST_OK = 0.90
LEAST_STORED = 0.60

# Wrong characters also look like junk and like lost text, so they are named first.
_GRAVEST_FIRST = ("encoding", "coverage", "garbage", "dehyphenation", "structure")
_CODE = re.compile(r"`(?<!\\`)(?:(``+)\n(?s:.*?)\n`\1|`*[^`\n]+`+)")
_WORD_CHARACTER = re.compile(r"[^\W_]")
_EMPTY = Notice(
    "empty-text",
    "The book has no text. If its pages are pictures, add a text layer with OCRmyPDF.",
    hard=True,
)


def assess(document: Document, chapters: list[Chapter], dropped: list[Block]) -> Quality:
    """Score the chapters made from a document. `dropped` is what was left out on purpose."""
    text = BLOCK_BREAK.join(chapter.text for chapter in chapters)
    if not _WORD_CHARACTER.search(text):
        notices = _one_of_each([_EMPTY, *document.notices])
        return Quality("failed", 0.0, dict.fromkeys(WEIGHTS, 0.0), {}, notices)

    prose = _CODE.sub("…", text) if "`" in text else text
    sample = even_sample(prose)
    vocabulary = Vocabulary(sample)
    findings = {
        "coverage": coverage(document.crude_text, text, dropped),
        "structure": structure(document, chapters, prose),
        "garbage": garbage(prose, sample, vocabulary),
        "encoding": encoding(prose, sample),
        "dehyphenation": dehyphenation(prose, sample, vocabulary),
    }
    subscores = {name: round(finding.subscore, 3) for name, finding in findings.items()}
    score = round(sum(WEIGHTS[name] * value for name, value in subscores.items()), 3)
    metrics = {name: value for each in findings.values() for name, value in each.metrics.items()}
    found = [notice for name in _GRAVEST_FIRST for notice in findings[name].notices]
    notices = _one_of_each([*found, *document.notices])
    return Quality(_status(score, notices), score, subscores, metrics, notices)


def _one_of_each(notices: list[Notice]) -> list[Notice]:
    """The first notice of each code, with hard triggers before the rest."""
    by_code: dict[str, Notice] = {}
    for notice in sorted(notices, key=lambda notice: not notice.hard):
        by_code.setdefault(notice.code, notice)
    return list(by_code.values())


def _status(score: float, notices: list[Notice]) -> Status:
    if score < LEAST_STORED:
        return "failed"
    return "review" if score < LEAST_OK or any(notice.hard for notice in notices) else "ok"
