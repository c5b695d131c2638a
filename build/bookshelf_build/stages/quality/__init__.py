"""Judge a converted book: five weighted metrics, hard triggers and a status."""

from collections.abc import Sequence

from ...book import Chapter, Quality, Status
from ...document import Block, Document, Notice
from ...language import language
from .coverage import coverage
from .dehyphenation import dehyphenation
from .encoding import encoding
from .finding import Finding
from .garbage import garbage
from .prose import Prose
from .structure import structure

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


def assess(document: Document, chapters: list[Chapter], dropped: Sequence[Block]) -> Quality:
    """Score the chapters made from a document, and put a caution on the blocks that are in doubt.

    `dropped` is what was left out on purpose.
    """
    prose = Prose(chapters, language(document.metadata.language or "en"))
    findings = {name: Finding(prose, document.format) for name in WEIGHTS}
    coverage(findings["coverage"], document.crude_text, dropped)
    structure(findings["structure"], document, chapters)
    garbage(findings["garbage"])
    encoding(findings["encoding"])
    dehyphenation(findings["dehyphenation"])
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
