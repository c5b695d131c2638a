"""Search for a quotation: word for word first, then by a few clues, then by all its words."""

from collections.abc import Sequence
from functools import cache, partial

from bookshelf_build.text.index import phrase

from ..search.vocabulary import word_counts
from . import clues
from .align import Aligner
from .candidates import MAX_SHORTLIST, Candidate, book_of, by_turns
from .chance import Chance
from .finding import Finding, best_first
from .judge import judge
from .quotation import Quotation
from .respellings import respellings
from .source import Source, source_around
from .spelling import Speller

# How many books to find it in, so as to choose the source among them. Short phrases are borrowed
# more often. While every place found is itself a quotation, up to MAX_PLACES_COMPARED are tried.
BOOKS_COMPARED = 3
BOOKS_COMPARED_FOR_FEW_WORDS = 8
MAX_PLACES_COMPARED = 40
MAX_FINDINGS = 200  # which only a word or two can have
MAX_NEAR_CANDIDATES = 12
MAX_RANKED_CANDIDATES = 100
MAX_WORDS_READ = 300_000  # in each stage of the search
WORDS_READ_PER_CUT = 100  # judging one takes about as long
# With a finding this similar, or with only one word wrong, no better place is looked for.
CONVINCING_SIMILARITY = 0.9
# A passage is passed over if it has less than this share of the likeliest one's evidence.
MIN_SHARE_OF_BEST = 0.5
TOO_COMMON_SHARE = 0.1  # of the passages
# An aside this near a misquotation may be the reason for it.
NEARBY_CHARACTERS = 200


def locate(chance: Chance, readings: list[Quotation], limit: int) -> list[Finding]:
    """The best places in the books of `chance.index`, the source first."""
    edited, *literal = readings
    is_short = edited.length < clues.SHORT_QUOTATION_WORDS
    search = _Search(chance, limit, BOOKS_COMPARED_FOR_FEW_WORDS if is_short else BOOKS_COMPARED)
    for quotation in [*literal, edited]:
        search.word_for_word(quotation)
    if is_short and len(edited.pieces) == 1 and not search.has_source:
        search.respelled(edited)
    # Once the words are confirmed, a near miss matters only if it may be another edition's wording.
    if not (search.has_source and (is_short or len(search.findings) >= limit)):
        for quotation in readings:
            search.by_quick_clues(quotation)
    for quotation in readings:
        if not search.is_convinced:
            search.by_every_run(quotation)
    return search.best(with_near_misses=not is_short)


class _Search:
    def __init__(self, chance: Chance, limit: int, books_compared: int) -> None:
        self.chance, self.counts, self.limit = chance, chance.counts, limit
        self.index = chance.index
        self.books_wanted = max(limit, books_compared)
        self.findings: list[Finding] = []
        # Where each reading has been judged whole or passed over, so that it need not be again.
        self.settled: set[tuple[Quotation, int]] = set()
        self.in_library = cache(lambda word: bool(word_counts(self.index.shelf, [word])))

    @property
    def has_source(self) -> bool:
        return any(each.is_confirmed and not each.is_set_as_quotation for each in self.findings)

    @property
    def is_convinced(self) -> bool:
        return any(
            each.judgement.similarity >= CONVINCING_SIMILARITY
            or sum(d.words for d in each.judgement.differences if d.verdict == "distorted") <= 1
            for each in self.findings
        )

    def word_for_word(self, quotation: Quotation) -> None:
        if not all(word in self.counts for word in quotation.words):
            return
        pieces = _pieces(quotation)
        found = self.index.matching(clues.anchors(pieces, self.counts))
        passage_ids = by_turns(found[0], book_of)
        if len(found) > 1:
            votes = clues.vote(found)
            passage_ids.sort(key=lambda passage_id: -votes[passage_id])
        if len(passage_ids) > MAX_SHORTLIST:
            whole, longer = self.index.matching(clues.narrower_anchors(pieces, self.counts))
            passage_ids = list(dict.fromkeys([*by_turns(whole, book_of), *longer, *passage_ids]))
        self._examine(quotation, pieces, self.index.likeliest_first(passage_ids, pieces))

    def respelled(self, quotation: Quotation) -> None:
        spellings = respellings(self.index.shelf, quotation.pieces[0], self.counts)
        found = self.index.matching([phrase(spelling) for spelling in spellings])
        for spelling, passage_ids in zip(spellings, found, strict=True):
            first_few = by_turns(passage_ids, book_of)[:MAX_NEAR_CANDIDATES]
            self._examine(quotation, [spelling], [Candidate(each, 1) for each in first_few])

    def by_quick_clues(self, quotation: Quotation) -> None:
        votes = clues.vote(self.index.matching(clues.quick_clues(_pieces(quotation), self.counts)))
        least = max(votes.values(), default=0) * MIN_SHARE_OF_BEST
        likely = [passage_id for passage_id, vote in votes.items() if vote >= least]
        self._examine_likeliest(quotation, sorted(likely, key=lambda each: (-votes[each], each)))

    def by_every_run(self, quotation: Quotation) -> None:
        """Slower than the quick clues, but a book's place on the shelf plays no part."""
        too_common = max(clues.COMMON_WORD_PASSAGES, self.chance.passages() * TOO_COMMON_SHARE)
        runs = clues.every_run(_pieces(quotation), self.counts, too_common)
        self._examine_likeliest(quotation, self.index.best_matching(runs, MAX_RANKED_CANDIDATES))

    def best(self, with_near_misses: bool) -> list[Finding]:
        confirmed_in = {each.book_id for each in self.findings if each.is_confirmed}
        kept = [
            each
            for each in self.findings
            if each.is_confirmed
            or not confirmed_in
            or (with_near_misses and each.book_id not in confirmed_in)
        ]
        return best_first(kept)[: self.limit]

    def _examine_likeliest(self, quotation: Quotation, passage_ids: list[int]) -> None:
        pieces = _pieces(quotation)
        unsettled = [each for each in passage_ids if (quotation, each) not in self.settled]
        candidates = self.index.likeliest_first(unsettled, pieces)
        self._examine(quotation, pieces, candidates[: max(MAX_NEAR_CANDIDATES, self.limit)])

    def _examine(
        self, quotation: Quotation, pieces: Sequence[clues.Words], candidates: list[Candidate]
    ) -> None:
        aligner_for = cache(partial(Aligner, quotation, pieces))
        words_each = 2 * quotation.reach + WORDS_READ_PER_CUT * (len(pieces) - 1)
        for rank, candidate in enumerate(candidates[: max(1, MAX_WORDS_READ // words_each)]):
            if self._has_enough(candidate, candidates[0]):
                self.settled |= {(quotation, each.passage_id) for each in candidates[rank:]}
                return
            self.index.shelf.check_time()
            source = source_around(self.index.shelf, candidate.passage_id, quotation.reach)
            aligner = aligner_for(source.grammar.language.code)
            for finding in self._judge_views(quotation, aligner, source):
                self._keep(finding)
                if candidate.passage_id in finding.passage_ids:
                    self.settled |= {(quotation, each) for each in finding.passage_ids}

    def _has_enough(self, candidate: Candidate, likeliest: Candidate) -> bool:
        """Whether this candidate, and so each after it, is unlikely to improve the answer."""
        if len(self.findings) >= MAX_FINDINGS:
            return True
        if self.findings and candidate.share < likeliest.share * MIN_SHARE_OF_BEST:
            return True
        exact = [each for each in self.findings if each.judgement.verdict == "exact"]
        if len(exact) >= max(MAX_PLACES_COMPARED, self.limit):
            return True
        rivals = exact if candidate.share == 1 else self.findings
        books_wanted = min(self.books_wanted, len(self.index.book_ids) or self.books_wanted)
        if len(rivals) < self.limit or len({each.book_id for each in rivals}) < books_wanted:
            return False
        return self.has_source if exact else self.is_convinced

    def _judge_views(self, quotation: Quotation, aligner: Aligner, source: Source) -> list[Finding]:
        """Judge the text as it is and, if asides may be in the way, without them."""
        speller = Speller(source.grammar, self.in_library)

        def findings_in(view: Source) -> list[Finding]:
            placements = aligner.placements(view.words)
            return [Finding(judge(quotation, view, rough, speller)) for rough in placements]

        findings = findings_in(source)
        if _may_have_asides_in_the_way(findings):
            for view in source.views():
                findings += findings_in(view)
                if any(each.is_confirmed for each in findings):
                    break
        return findings

    def _keep(self, new: Finding) -> None:
        if new.judgement.verdict == "not_found" or self.chance.would_give(new.judgement):
            return
        rivals = [old for old in self.findings if old.overlaps(new)]
        if all(new.judgement.rank < old.judgement.rank for old in rivals):
            self.findings = [*(old for old in self.findings if old not in rivals), new]


def _pieces(quotation: Quotation) -> list[list[str]]:
    return [piece.words for piece in quotation.pieces]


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
