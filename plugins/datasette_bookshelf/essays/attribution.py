"""Verify a quotation together with its citation."""

from collections.abc import Sequence

from ..library.shelf import Shelf
from ..quotes.verification import Verification
from .citing.citation import Citation
from .citing.endings import ending_of
from .citing.formal import read_citation, read_citations, with_guess_from_key
from .judging.editions import Editions
from .judging.finding import Attribution, Finding, attribution_of
from .judging.lookup import Lookup, Outcome
from .judging.trimming import look_up_trimmed
from .vocabulary import has_saying_verb


class CitedVerification(Verification):
    attribution: Attribution


def verify_cited(
    shelf: Shelf,
    quote: str,
    citation: str | None = None,
    *,
    book_id: str | None = None,
    author: str | None = None,
    limit: int = 3,
) -> CitedVerification:
    """The citation may also be pasted at the end of the quotation."""
    lookup = Lookup(shelf, book_id, author, limit)
    return with_attributions([look_up_pasted(lookup, quote, citation)])[0]


def look_up_pasted(lookup: Lookup, quote: str, citation: str | None = None) -> Outcome:
    ending = ending_of(quote)
    ending = ending if ending and ending.start else None
    citations = _read(citation) if citation else []
    if ending and ending.citation:
        pasted = read_citations(ending.citation)
        citations = [each.completed_by(other) for each in citations for other in pasted] or pasted
    citations = list(map(with_guess_from_key, citations))
    trimmed = quote[: ending.start] if ending else quote
    judged, outcome = look_up_trimmed(lookup, trimmed, quote, ending, citations)
    if ending and ending.citation and judged != quote and outcome.result["verdict"]:
        note = f"“{ending.citation}” was read as its citation, and not as part of the quotation."
        outcome.result["message"] += f" {note}"
    return outcome


def with_attributions(outcomes: Sequence[Outcome]) -> list[CitedVerification]:
    """They are judged together: one right page shows that a wrong one is of the same edition."""
    editions = Editions(outcomes)
    return [_with_attribution(each, editions) for each in outcomes]


def _with_attribution(outcome: Outcome, editions: Editions) -> CitedVerification:
    citation, source = outcome.citation, outcome.source
    findings = (
        [editions.weighed(citation, source, each) for each in outcome.findings] if source else []
    )
    if outcome.lacking:
        findings = [
            Finding("unchecked", "source", f"This library does not have {outcome.lacking}.")
        ]
    elif citation.is_formal and not source:
        findings = [Finding("unchecked", "source", "The words were not found as they are quoted.")]
    attribution = attribution_of(findings, citation.text.replace("*", "") if findings else None)
    result = CitedVerification(**outcome.result, attribution=attribution)
    if attribution["verdict"] == "wrong":
        result["message"] += f" The citation is wrong. {attribution['message']}"
    return result


def _read(citation: str) -> list[Citation]:
    """It may be a clause, such as "as Polonius tells Laertes"."""
    is_clause = has_saying_verb(" ".join(read_citation(citation).loose_words))
    if not is_clause:
        return read_citations(citation)
    from .citing.prose import read_lead_in

    return [read_lead_in(citation)]
