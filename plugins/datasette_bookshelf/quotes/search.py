"""The state of a search for one quotation: what has been found, and what has been ruled out."""

import math
from collections import defaultdict
from functools import cache, partial

from ..search.vocabulary import word_counts
from .align import Aligner
from .candidates import Candidate, Tally
from .chance import Chance
from .finding import Finding, best_first
from .judge import judge
from .quotation import Quotation
from .source import Source, passages_for, source_around
from .spelling import Speller

# How many books to find it in, so as to choose the source among them. Short phrases are borrowed
# more often. While every place found is itself a quotation, up to MAX_PLACES_COMPARED are tried.
BOOKS_COMPARED = 3
BOOKS_COMPARED_FOR_FEW_WORDS = 8
MAX_PLACES_COMPARED = 40
SHORTLIST = 300  # passages that are read before any is judged
# A search is cut short by any of these. A last resort has its own passages and words.
MAX_FINDINGS = 200  # that are equally good
MAX_PASSAGES_READ = 6000
MAX_WORDS_JUDGED = 300_000
WORDS_JUDGED_PER_CUT = 100  # judging one cut takes about as long as so many words
# Asides and spellings spoil clues but not a verdict, and other editions are worth showing. So a
# few places are tried that seem to have more differences than the best.
SPARE_PASSAGES_READ = 16
SPARE_PLACES_JUDGED = 12
SPARE_DIFFERENCES = 2
MOST_SPARE_SHARE = 1 / 3  # of the words
# An aside this near a misquotation may be the reason for it.
NEARBY_CHARACTERS = 200


class Search:
    """Judges the passages that clues lead to, and keeps the best places.

    A difference is a word changed, added, dropped or respelled. The search is finished when every
    place that has not been judged must have more differences than the `tolerance`.
    """

    def __init__(self, chance: Chance, limit: int, is_short: bool) -> None:
        self.chance, self.index, self.counts = chance, chance.index, dict(chance.counts)
        self.limit, self.is_short = limit, is_short
        books = max(limit, BOOKS_COMPARED_FOR_FEW_WORDS if is_short else BOOKS_COMPARED)
        self._books_wanted = min(books, len(self.index.book_ids) or books)
        self.findings: list[Finding] = []
        self._fewest_left: dict[Quotation, int] = defaultdict(int)
        self._settled: dict[Quotation, set[int]] = defaultdict(set)  # judged or ruled out
        self._words_left, self._spare_places = MAX_WORDS_JUDGED, 0
        self._in_library = cache(lambda word: bool(word_counts(self.index.shelf, [word])))

    @property
    def is_confirmed(self) -> bool:
        return any(each.is_confirmed for each in self.findings)

    @property
    def has_source(self) -> bool:
        """Whether the words are confirmed in a place that does not merely quote them."""
        return any(
            each.is_confirmed and not (each.is_set_as_quotation or each.is_by_another)
            for each in self.findings
        )

    def unknown_words(self, quotation: Quotation) -> int:
        """Words that no book has. They differ in every place, but may be harmless typos."""
        return sum(word not in self.counts for word in quotation.words)

    def tolerance(self, quotation: Quotation) -> int:
        """The most differences of a place that could be as good as the best one so far."""
        if quotation.respelled:
            return 0  # a guess at the spelling is tried only word for word
        most = quotation.most_differences
        if not self.findings:
            return 0 if most and self.is_short and self.chance.are_common(quotation.words) else most
        # The end of a passage spoils a clue too, and may hide a better place with the same words.
        least = 0 if self.is_short or self.has_source else 1
        best = max(least, min(each.judgement.distance for each in self.findings))
        return min(best, most + self.unknown_words(quotation))

    def fewest_differences_left(self, quotation: Quotation) -> int:
        """The fewest differences that a place can have, if it has not been judged."""
        return max(self._fewest_left[quotation], self.unknown_words(quotation))

    def is_finished(self, quotation: Quotation) -> bool:
        """Whether every place within the tolerance has been judged, or enough true ones have."""
        fewest = self.fewest_differences_left(quotation)
        return fewest > self.tolerance(quotation) or self._has_enough()

    def is_answered(self, quotation: Quotation) -> bool:
        """Whether a place has been found that other spellings and asides are unlikely to beat."""
        if self.is_short:
            return self.has_source
        return bool(self.findings) and self.is_finished(quotation)

    def follow(self, quotation: Quotation, tally: Tally, is_last_resort: bool = False) -> None:
        """Judge the passages that have enough of the clues.

        If they are many, more clues cost less than reading them, unless there are no more.
        """
        self._spare_places = SPARE_PLACES_JUDGED
        if is_last_resort:
            self._words_left = MAX_WORDS_JUDGED
        neighbours = passages_for(quotation.reach)  # which are read with each passage
        shortlist = math.ceil(SHORTLIST / neighbours)
        most = MAX_PASSAGES_READ // neighbours if is_last_resort else shortlist
        spare, unknown = SPARE_PASSAGES_READ, self.unknown_words(quotation)
        fewest_left = unknown + tally.differences_elsewhere
        for lacking, ranked in tally.ranks():
            waiting = [each for each in ranked if each not in self._settled[quotation]]
            while waiting and not self._has_enough():
                if most and unknown + lacking <= self.tolerance(quotation):
                    count = min(len(waiting), most, shortlist)
                    most -= count
                elif spare and (not self.is_confirmed or self._wants_more_places()):
                    count = min(len(waiting), spare)
                    spare -= count
                else:
                    break
                candidates = self.index.likeliest_first(waiting[:count], quotation)
                unjudged = self._judge(quotation, candidates)
                fewest_left = min([fewest_left, *(each.differences for each in unjudged)])
                del waiting[:count]
            if waiting:
                fewest_left = min(fewest_left, unknown + lacking)
                break
        self._fewest_left[quotation] = max(self._fewest_left[quotation], fewest_left)

    def judge_passages(self, quotation: Quotation, passage_ids: list[int]) -> None:
        self._judge(quotation, [Candidate(each) for each in passage_ids])

    def best(self) -> list[Finding]:
        """Beside a confirmed place, a near miss matters only as another edition's wording."""
        confirmed_in = {each.book_id for each in self.findings if each.is_confirmed}
        kept = [
            each
            for each in self.findings
            if each.is_confirmed
            or not confirmed_in
            or not (self.is_short or each.book_id in confirmed_in)
        ]
        return best_first(kept)[: self.limit]

    def _judge(self, quotation: Quotation, candidates: list[Candidate]) -> list[Candidate]:
        """Judge those that may improve the answer, and return any that a limit leaves."""
        aligner_for = cache(partial(Aligner, quotation))
        settled = self._settled[quotation]
        for rank, (passage_id, differences, without_asides) in enumerate(candidates):
            if passage_id in settled:
                continue
            if differences > self.tolerance(quotation):
                if not self._spare_places or without_asides > self._spare_tolerance(quotation):
                    continue
                self._spare_places -= 1
            if self._has_enough():
                break
            if self._words_left <= 0 or self._has_too_many_as_good(differences):
                return candidates[rank:]
            self.index.shelf.check_time()
            source = source_around(self.index.shelf, passage_id, quotation.reach)
            aligner = aligner_for(source.grammar.language.code)
            for finding in self._judge_views(quotation, aligner, source):
                if self._keep(finding) and passage_id in finding.passage_ids:
                    settled.update(finding.passage_ids)
        settled.update(each.passage_id for each in candidates)
        return []

    def _has_too_many_as_good(self, differences: int) -> bool:
        return sum(each.judgement.distance <= differences for each in self.findings) >= MAX_FINDINGS

    def _spare_tolerance(self, quotation: Quotation) -> int:
        if not self.findings:
            most = int(quotation.length * MOST_SPARE_SHARE) + 1 + self.unknown_words(quotation)
            return min(most, quotation.length - 1)
        if_better = 0 if self.is_confirmed else self.tolerance(quotation) + SPARE_DIFFERENCES
        return max(if_better, quotation.most_differences if self._wants_more_places() else 0)

    def _wants_more_places(self) -> bool:
        return not (self._has_enough_books(self.findings) or (self.is_short and self.has_source))

    def _has_enough(self) -> bool:
        """Whether enough places have the very words to choose their source among them."""
        exact = [each for each in self.findings if each.judgement.verdict == "exact"]
        if len(exact) >= max(MAX_PLACES_COMPARED, self.limit):
            return True
        return self._has_enough_books(exact) and self.has_source

    def _has_enough_books(self, findings: list[Finding]) -> bool:
        books = {each.book_id for each in findings}
        return len(findings) >= self.limit and len(books) >= self._books_wanted

    def _judge_views(self, quotation: Quotation, aligner: Aligner, source: Source) -> list[Finding]:
        """Judge the text as it is and, if asides may be in the way, without them."""
        speller = Speller(source.grammar, self._in_library)

        def findings_in(view: Source) -> list[Finding]:
            placements = aligner.placements(view.words)
            cuts = len(placements) * (len(quotation.pieces) - 1)
            self._words_left -= 2 * quotation.reach + cuts * WORDS_JUDGED_PER_CUT
            return [Finding(judge(quotation, view, rough, speller)) for rough in placements]

        findings = findings_in(source)
        if _may_have_asides_in_the_way(findings):
            for view in source.views():
                findings += findings_in(view)
                if any(each.is_confirmed for each in findings):
                    break
        return findings

    def _keep(self, new: Finding) -> bool:
        """Keep a finding in place of worse ones at its place. False if it is no match at all."""
        if new.judgement.verdict == "not_found" or self.chance.would_give(new.judgement):
            return False
        rivals = [old for old in self.findings if old.overlaps(new)]
        if all(new.judgement.rank < old.judgement.rank for old in rivals):
            self.findings = [*(old for old in self.findings if old not in rivals), new]
        return True


def _may_have_asides_in_the_way(findings: list[Finding]) -> bool:
    if any(each.is_confirmed for each in findings):
        return False
    return not findings or any(
        each.judgement.verdict == "not_found"
        or each.judgement.source.asides_in(
            each.extent[0] - NEARBY_CHARACTERS, each.extent[1] + NEARBY_CHARACTERS
        )
        for each in findings
    )
