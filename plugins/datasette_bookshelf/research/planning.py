"""Turn a question into searches: from the model's plan, or from the question's own words."""

import json
import math
import re
from itertools import chain, combinations
from typing import Any

from bookshelf_build.language import words_of_any_language
from bookshelf_build.text.fold import words

from ..operations.operation import clean_text
from ..search.syntax import KEYWORDS, parse, relax
from .inquiry import Inquiry
from .sources import Findings, Search, authors_answering

MOST_KEYWORDS_OF_A_FOLLOW_UP = 3
_LONGEST_KEYWORD = 80
_EDGES = re.compile(r"^\W+|['’]s\W*$|[.,;:!?…]+$")


def planned_searches(inquiry: Inquiry, reply: str) -> list[Search]:
    """Empty if the reply holds no plan. Models wrap their JSON in prose and fences."""
    try:
        plan, _ = json.JSONDecoder().raw_decode(reply, reply.index("{"))
    except (ValueError, RecursionError):
        return []
    tuning = inquiry.tuning
    searches = []
    for group in ["searches", "translated"] if tuning.second_language else ["searches"]:
        listed = plan[group] if isinstance(plan.get(group), list) else []
        found = (_planned(each, tuning.max_search_keywords) for each in listed)
        searches += [search for search in found if search.keywords][: tuning.max_query_variants]
    return list(dict.fromkeys(searches))


def _planned(given: Any, most: int) -> Search:
    search = given if isinstance(given, dict) else {"keywords": given}
    keywords, author = search.get("keywords"), search.get("author")
    if isinstance(keywords, str):
        keywords = _keywords(keywords)
    texts = [each for each in keywords if isinstance(each, str)] if type(keywords) is list else []
    usable = [clean_text(text)[:_LONGEST_KEYWORD] for text in texts]
    return Search(
        tuple(filter(words, usable))[:most],
        clean_text(author)[:_LONGEST_KEYWORD] if isinstance(author, str) and author else None,
    )


async def own_searches(inquiry: Inquiry, findings: Findings) -> list[Search]:
    """All the keywords first, and then ever fewer of them, the least telling dropped first."""
    most = inquiry.tuning.max_search_keywords
    own = _keywords(inquiry.question.text)
    borrowed = _borrowed(inquiry, own) if len(own) <= MOST_KEYWORDS_OF_A_FOLLOW_UP else []
    own = own[:most]
    # In a large library most words are somebody's name, so only a likely book's author counts.
    authors = findings.likely_authors
    if any(word[0].isupper() for word in borrowed):
        authors += await authors_answering(inquiry, Search((*own, *borrowed)))
    if not own:
        own, borrowed = borrowed or words(inquiry.question.text)[:most], []
    alone = _search_for(own, authors)
    # A short question may be a follow-up or a new subject, so it is tried both ways.
    in_context = [
        _search_for(own[: most - len(some)] + some, authors)
        for some in (borrowed, borrowed[:1])
        if some
    ]
    searches = chain(
        [*in_context[:1], alone, *in_context[1:]],
        # The name may be the subject after all, in other people's books.
        [Search(tuple(own))] if findings.tried and not findings.full_hits else [],
        # Fewer than two would find another subject, and `find` itself falls back on any one.
        (
            Search(some, alone.author)
            for size in range(len(alone.keywords), 1, -1)
            for some in combinations(alone.keywords, size)
        ),
    )
    chosen: dict[Search, None] = {}
    for search in searches:
        if len(chosen) == inquiry.tuning.max_query_variants:
            break
        if search not in findings.tried:
            chosen[search] = None
    return list(chosen)


def _borrowed(inquiry: Inquiry, own: list[str]) -> list[str]:
    """The keywords that a short question takes from those before it."""
    most = inquiry.tuning.max_search_keywords
    share = math.ceil(most * inquiry.tuning.context_influence / 100)
    earlier = [word for turn in inquiry.question.earlier[::-1] for word in _keywords(turn.question)]
    return _distinct([*own, *earlier])[len(own) :][: min(share, most - bool(own))]


def _keywords(text: str) -> list[str]:
    terms = relax(parse(text), KEYWORDS, may_be_empty=True).terms
    asking = frozenset(words_of_any_language("library_words"))
    typed = [_EDGES.sub("", term.typed)[:_LONGEST_KEYWORD] for term in terms]
    telling = _distinct([each for each in typed if not asking.issuperset(words(each))])
    return sorted(telling, key=_most_telling_first)


def _most_telling_first(keyword: str) -> tuple[bool, bool, int]:
    """Phrases, then names, then long words."""
    is_name = keyword[0].isupper() and keyword.lower() not in words_of_any_language("abbreviations")
    return " " not in keyword, not is_name, -len(keyword)


def _distinct(keywords: list[str]) -> list[str]:
    firsts: dict[tuple[str, ...], str] = {}
    for keyword in keywords:
        firsts.setdefault(tuple(words(keyword)), keyword)
    return list(firsts.values())


def _search_for(keywords: list[str], authors: list[str]) -> Search:
    """An author's family name becomes a filter, as it is seldom in the author's own text."""
    family_names = [words(author)[-1:] for author in authors]
    for name in keywords if len(keywords) > 1 else ():
        if name[0].isupper() and words(name) in family_names:
            return Search(tuple(keyword for keyword in keywords if keyword != name), name)
    return Search(tuple(keywords))
