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
    sentence: str = ""  # what is wrong, or why that cannot be told
    varies_by_edition: bool = False


def right(topic: str) -> Finding:
    return Finding("right", topic)


def summed_up(findings: Sequence[Finding], claimed: str | None) -> Attribution:
    """A citation is right only if all of it is."""

    def said(verdict: AttributionVerdict) -> list[str]:
        sentences = (each.sentence for each in findings if each.verdict == verdict)
        return list(dict.fromkeys(filter(None, sentences)))

    if wrong := said("wrong"):
        return Attribution(verdict="wrong", claimed=claimed, message=" ".join(wrong))
    if not findings:
        return Attribution(verdict="unchecked", claimed=claimed, message="No source is claimed.")
    topics = list(dict.fromkeys(each.topic for each in findings if each.verdict == "right"))
    listed = " and ".join(filter(None, [", ".join(topics[:-1]), *topics[-1:]]))
    sentences = [f"The {listed} {'are' if topics[1:] else 'is'} right."] if topics else []
    verdict: AttributionVerdict = "unchecked" if said("unchecked") else "right"
    message = " ".join(sentences + said("right") + said("unchecked"))
    return Attribution(verdict=verdict, claimed=claimed, message=message)
