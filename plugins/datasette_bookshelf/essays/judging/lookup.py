"""Look a quotation up where its citation says, and then judge the citation."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...library.lookup import books_meant
from ...library.shelf import Shelf
from ...quotes.difference import CONFIRMED, VERDICTS
from ...quotes.verification import Scope, Verification, Verifier, led_by
from ..citing.citation import Citation, Name
from ..vocabulary import is_word_or_two
from .choosing import Choice, choose_books, claimed_scope, with_names_apart
from .finding import Finding
from .holdings import Holdings
from .names import judge_names, judge_translator
from .places import judge_places
from .source import Source

# Words that stand in more places than this may stand in the cited one too.
MOST_OCCURRENCES = 50


@dataclass
class Outcome:
    result: Verification
    citation: Citation
    choice: Choice = field(default_factory=Choice)
    source: Source | None = None
    findings: list[Finding] = field(default_factory=list)
    lacking: str | None = None  # the cited work, if the words were not found for want of it

    @property
    def is_confirmed(self) -> bool:
        return self.result["verdict"] in CONFIRMED

    @property
    def is_miscited(self) -> bool:
        return any(finding.verdict == "wrong" for finding in self.findings)

    @property
    def passes(self) -> bool:
        return self.is_confirmed and not self.is_miscited

    @property
    def rank(self) -> tuple[int, int, int]:
        """Lower is better."""
        verdict = self.result["verdict"] or "not_found"
        verdicts = [finding.verdict for finding in self.findings]
        wording = 0 if self.is_confirmed else VERDICTS.index(verdict)
        return wording, verdicts.count("wrong"), -verdicts.count("right")


class Lookup:
    """Quotations are given in the order of reading, as "(46)" means the work last cited."""

    def __init__(self, shelf: Shelf, book_id: str | None, author: str | None, limit: int) -> None:
        """A book or an author is claimed for every quotation, and confines the search."""
        self._shelf = shelf
        self.holdings = Holdings(shelf)
        self._claimed = claimed_scope(self.holdings, book_id, author)
        self._author = None if book_id else author
        title = books_meant(shelf, book_id)[0]["title"] if book_id else ""
        names = [Name(author or "", "any"), Name(title, "title")]
        named = tuple(name for name in names if name.text)
        self._claim = Citation(", ".join(name.text for name in named), named)
        self._limit = limit
        self._last = Choice()

    def look_up(self, quote: str, citations: Sequence[Citation]) -> Outcome:
        outcomes = []
        for citation in citations or [Citation()]:
            apart = with_names_apart(self.holdings, citation)
            both = replace(apart.completed_by(self._claim), text=apart.text or self._claim.text)
            outcomes.append(self._look_up(quote, both))
            if outcomes[-1].passes:
                break
        return min(outcomes, key=lambda outcome: outcome.rank)

    def remember(self, outcome: Outcome) -> None:
        if outcome.lacking:
            self._last = Choice(lacking=outcome.lacking)
        elif outcome.choice.is_firm:
            self._last = Choice(outcome.choice.scope)
        elif outcome.source:
            self._last = Choice(_only(outcome.source))

    def _look_up(self, quote: str, citation: Citation) -> Outcome:
        choice = choose_books(self.holdings, citation)
        if not (choice.scope or choice.lacking):
            has_only_place = citation.places and not citation.firm_names
            choice = self._last if has_only_place else Choice(self._last.scope)
        scope = self._claimed or choice.scope
        # If the cited books have nothing, the whole library is asked for what is nearest.
        is_last_try = bool(self._claimed or not scope)
        verifier = Verifier(self._shelf, quote)
        result = verifier.verify(scope, self._limit, nearest=is_last_try)
        if not is_last_try and self._is_better_elsewhere(quote, citation, choice, result):
            scope, result = None, verifier.verify(None, self._limit)
        elif self._author and (unsigned := self._may_be_by_author(result)):
            scope, result = unsigned, verifier.verify(unsigned, self._limit)
        outcome = self._judged(result, citation, choice)
        if outcome.is_miscited:
            outcome = self._best_occurrence(verifier, scope, outcome)
        return self._unless_lacking(outcome)

    def _is_better_elsewhere(
        self, quote: str, citation: Citation, choice: Choice, result: Verification
    ) -> bool:
        """True words under a wrong title are a fault of the citation, and not of the wording."""
        if result["verdict"] in CONFIRMED:
            return False
        if is_word_or_two(quote):
            # So few words are somewhere in most libraries, so only the cited place can vouch.
            sources = (Source(self.holdings, each) for each in result["found_elsewhere"])
            return not choice.is_firm and any(_is_cited_place(citation, each) for each in sources)
        if result["verdict"] != "not_found":
            is_cited_book = choice.is_firm and not choice.lacking
            return bool(result["found_elsewhere"]) and not is_cited_book
        is_chance = any("common-words" in each["cautions"] for each in result["found_elsewhere"])
        return not (choice.is_firm and is_chance)

    def _may_be_by_author(self, result: Verification) -> Scope | None:
        """The book with the words, if it names no author, or names the claimed one above them."""
        sources = (Source(self.holdings, match) for match in result["found_elsewhere"])
        return next((_only(each) for each in sources if each.may_be_by(self._author or "")), None)

    def _judged(self, result: Verification, citation: Citation, choice: Choice) -> Outcome:
        elsewhere = result["found_elsewhere"] if self._claimed else []
        match = next(iter(result["matches"] or elsewhere), None)
        if match is None:
            return Outcome(result, citation, choice)
        source = Source(self.holdings, match)
        return Outcome(result, citation, choice, source, _findings(citation, source))

    def _best_occurrence(self, verifier: Verifier, scope: Scope | None, first: Outcome) -> Outcome:
        """A refrain, or a line that two editions share, may be cited by any of its places."""
        result = verifier.verify(scope, MOST_OCCURRENCES)
        verdict = first.result["verdict"]
        equals = [
            m for m in result["matches"] if m["verdict"] == verdict or m["verdict"] in CONFIRMED
        ]
        outcomes = (
            self._judged(led_by(result, match), first.citation, first.choice) for match in equals
        )
        best = min([first, *outcomes], key=lambda outcome: outcome.rank)
        del best.result["matches"][self._limit :]
        if len(equals) >= MOST_OCCURRENCES and best.is_miscited:
            sentence = "The words stand in too many places for the citation to be checked."
            best.findings = [Finding("unchecked", "place", sentence)]
        return best

    def _unless_lacking(self, outcome: Outcome) -> Outcome:
        """Words from a work or a translation that is not here are not a misquotation."""
        citation, source, lacking = outcome.citation, outcome.source, outcome.choice.lacking
        if outcome.is_confirmed:
            return outcome
        books = outcome.choice.scope.book_ids if outcome.choice.scope else []
        if citation.is_own_translation:
            lacking = "the writer’s own translation"
        elif citation.translator and self._are_other_translations(books, citation.translator):
            lacking = f"the translation by {citation.translator}"
        elif source and not (citation.version and lacking):
            return outcome
        if not lacking:
            return outcome
        message = f"This library does not have {lacking}, so the quotation could not be checked."
        result = outcome.result | {
            "verdict": "not_found",
            "message": message,
            "matches": [],
            "small_differences": [],
            "cautions": [],
        }
        return replace(outcome, result=result, source=None, findings=[], lacking=lacking)

    def _are_other_translations(self, book_ids: Sequence[str], translator: str) -> bool:
        books = map(self.holdings.book, book_ids)
        return {judge_translator(translator, book).verdict for book in books} == {"wrong"}


def _findings(citation: Citation, source: Source) -> list[Finding]:
    findings = list(judge_names(citation, source))
    if _is_of_another_work(citation, findings):
        return findings
    return findings + list(judge_places(citation, source))


def _is_cited_place(citation: Citation, source: Source) -> bool:
    findings = _findings(citation, source)
    return {each.verdict for each in findings if each.topic != "sentence"} == {"right"}


def _is_of_another_work(citation: Citation, findings: list[Finding]) -> bool:
    """Then its page or scene says nothing of the book that has the words."""
    right, wrong, unchecked = (
        {each.topic for each in findings if each.verdict == verdict}
        for verdict in ("right", "wrong", "unchecked")
    )
    if "title" in wrong | unchecked:
        return True
    if right & {"title", "book"}:
        return False
    has_title = any(name.role == "title" for name in citation.firm_names)
    return "author" in wrong or ("source" in unchecked and (has_title or not right))


def _only(source: Source) -> Scope:
    return Scope([source.book["id"]], f"“{source.book['title']}”")
