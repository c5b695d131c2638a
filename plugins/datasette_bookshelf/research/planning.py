"""Turn a question into searches: from the model's plan, or from the question's own words."""

import json
import math
import re
from itertools import chain, combinations
from typing import Any

from bookshelf_build.text.fold import words

from ..operations.catalogue import list_books
from ..operations.operation import clean_text
from ..search.syntax import KEYWORDS, parse, relax
from .inquiry import Inquiry
from .sources import Findings, Search

MOST_KEYWORDS_OF_A_FOLLOW_UP = 3
_LONGEST_KEYWORD = 80
# How people ask of a library, which is no part of what they ask about.
_ASKING_WORDS = frozenset(
    """according author authors book books describe describes else explain library mention
    mentioned mentions more please said say says tell think thinks write writes""".split()
)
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
    keywords = _keywords_in_context(inquiry)
    author = await _author_among(inquiry, keywords) if len(keywords) > 1 else None
    rest = [keyword for keyword in keywords if keyword != author]
    searches = chain(
        [Search(tuple(rest), author)],
        # The name may be the subject after all, in other people's books.
        [Search(tuple(keywords))] if findings.tried and not findings.full_hits else [],
        # Fewer than two would find another subject, and `find` itself falls back on any one.
        (
            Search(some, author)
            for size in range(len(rest), 1, -1)
            for some in combinations(rest, size)
        ),
    )
    chosen: dict[Search, None] = {}
    for search in searches:
        if len(chosen) == inquiry.tuning.max_query_variants:
            break
        if search not in findings.tried:
            chosen[search] = None
    return list(chosen)


def _keywords_in_context(inquiry: Inquiry) -> list[str]:
    tuning, question = inquiry.tuning, inquiry.question
    own = _keywords(question.text)
    borrowed: list[str] = []
    if len(own) <= MOST_KEYWORDS_OF_A_FOLLOW_UP:
        share = math.ceil(tuning.max_search_keywords * tuning.context_influence / 100)
        earlier = [word for turn in question.earlier[::-1] for word in _keywords(turn.question)]
        new = [word for word in _distinct([*own, *earlier]) if word not in own]
        borrowed = new[: min(share, tuning.max_search_keywords - bool(own))]
    chosen = own[: tuning.max_search_keywords - len(borrowed)] + borrowed
    return chosen or words(question.text)[: tuning.max_search_keywords]


def _keywords(text: str) -> list[str]:
    """The most telling first: phrases, then names, then long words."""
    # Beside a phrase, `relax` drops small words even when nothing else is left.
    terms = relax(parse(f'"_0" {text}'), KEYWORDS).terms[1:]
    typed = [_EDGES.sub("", term.typed)[:_LONGEST_KEYWORD] for term in terms]
    telling = _distinct([each for each in typed if not _ASKING_WORDS.issuperset(words(each))])
    return sorted(telling, key=lambda each: (" " not in each, not each[0].isupper(), -len(each)))


def _distinct(keywords: list[str]) -> list[str]:
    firsts: dict[tuple[str, ...], str] = {}
    for keyword in keywords:
        firsts.setdefault(tuple(words(keyword)), keyword)
    return list(firsts.values())


async def _author_among(inquiry: Inquiry, keywords: list[str]) -> str | None:
    """An author's family name, which is seldom in the author's own text."""
    for name in (keyword for keyword in keywords if keyword[0].isupper()):
        books = (await inquiry.call(list_books, author=name, limit=5))["books"]
        if any(words(each)[-1:] == words(name) for book in books for each in book["authors"]):
            return name
    return None
