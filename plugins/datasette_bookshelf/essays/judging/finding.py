"""The verdict on one part of a citation, and on the whole of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

AttributionVerdict = Literal["right", "wrong", "unchecked"]


class Attribution(TypedDict):
    verdict: AttributionVerdict
    claimed: str | None  # as the manuscript has it
    message: str


class Finding(NamedTuple):
    verdict: AttributionVerdict
    topic: str  # such as "author", "title", "speaker" or "page"
    sentence: str = ""  # what is true instead, or what could not be checked and why
    cited: str = ""  # the part of the citation that the sentence corrects
    varies_by_edition: bool = False


def right(topic: str) -> Finding:
    return Finding("right", topic)


def attribution_of(findings: Sequence[Finding], claimed: str | None) -> Attribution:
    """A citation is right only if all of it was checked, and is."""
    if wrong := _sentences(findings, "wrong"):
        return Attribution(verdict="wrong", claimed=claimed, message=" ".join(wrong))
    if not findings:
        return Attribution(verdict="unchecked", claimed=claimed, message="No source is claimed.")
    topics = list(dict.fromkeys(each.topic for each in findings if each.verdict == "right"))
    listed = " and ".join(filter(None, [", ".join(topics[:-1]), *topics[-1:]]))
    sentences = [f"The {listed} {'are' if topics[1:] else 'is'} right."] if topics else []
    doubts = _sentences(findings, "right") + _sentences(findings, "unchecked")
    message = " ".join(sentences + doubts)
    return Attribution(verdict="unchecked" if doubts else "right", claimed=claimed, message=message)


def _sentences(findings: Sequence[Finding], verdict: AttributionVerdict) -> list[str]:
    """One for each correction: "Cited as Act 3, Scene 1; it is act 1, scene 5."."""
    corrected: dict[str, dict[str, None]] = {}
    for finding in findings:
        if finding.verdict == verdict and finding.sentence:
            corrected.setdefault(finding.sentence, {})[finding.cited] = None
    sentences = []
    for sentence, parts in corrected.items():
        cited = ", ".join(filter(None, parts))
        sentences.append(
            f"Cited as {cited}; {sentence}" if cited else sentence[0].upper() + sentence[1:]
        )
    return sentences
