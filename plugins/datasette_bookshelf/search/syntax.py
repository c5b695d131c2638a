"""Read what was typed into a search box. Any text at all is a query."""

import re
from dataclasses import dataclass, field, replace

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import spans, words

from .small_words import question_words, small_words_among, without_unspaced_small_words

MAX_QUERY_CHARACTERS = 2000
MAX_OPTIONAL_TERMS = 24
NEAR_WORDS = 10
LEAST_QUESTION_WORDS = 3
KEYWORDS, ANY = "keywords", "any"

_WHOLE_PASSAGE = 5000
_TOKEN = re.compile(
    r"(?<!\S)(?:-|NOT\s*)\((?P<unwanted>[^()]*)\)"
    r"|(?P<minus>(?<!\S)-)?"
    r"(?:NEAR\((?P<group>[^()]*?)(?:,\s*(?P<within>[0-9]{1,4})\s*)?\)"
    r"|[\"“„«「『](?P<phrase>[^\"“”«»」』]*)(?:[\"“”»」』]|$)(?P<star>\*)?"
    r"|(?P<bare>[^\s\"“”„«»「」『』()，。、；：！？]+))"
)
_NEAR = re.compile(r"NEAR(?:/([0-9]{1,4}))?")


@dataclass(frozen=True)
class Term:
    words: tuple[str, ...]  # folded; several are a phrase
    typed: str
    quoted: bool = False
    prefix: bool = False

    @property
    def is_loose(self) -> bool:
        return not (self.quoted or self.prefix)


@dataclass(frozen=True)
class Near:
    terms: tuple[Term, ...]
    within: int


Choice = list[Term | Near]  # any one will do


@dataclass(frozen=True)
class Query:
    required: list[Choice] = field(default_factory=list)
    excluded: list[Term | Near] = field(default_factory=list)
    optional: list[Term] = field(default_factory=list)

    @property
    def terms(self) -> list[Term]:
        """Everything that is looked for."""
        wanted = [*(item for choice in self.required for item in choice), *self.optional]
        return [t for item in wanted for t in (item.terms if isinstance(item, Near) else [item])]

    @property
    def plain_words(self) -> list[str]:
        """What is looked for, word by word. Empty if that takes a phrase, a prefix, OR or NEAR."""
        terms = self.terms
        if len(terms) != len(self.required) or not all(term.is_loose for term in terms):
            return []
        return [word for term in terms for word in term.words]


def parse(text: str) -> Query:
    query = Query()
    operator = ""
    for token in _TOKEN.finditer(text):
        bare = token["bare"] or ""
        if not token["minus"] and (bare in ("AND", "OR", "NOT") or _NEAR.fullmatch(bare)):
            operator = bare
            continue
        if token["unwanted"] is not None:
            query.excluded.extend(_unwanted(parse(token["unwanted"])))
        elif item := _item(token):
            _add(query, item, "NOT" if token["minus"] else operator)
            operator = ""
    if not query.required and not query.excluded and (found := words(text)):
        query.required.append([Term(tuple(found), text)])  # nothing but operators
    return query


def is_question(text: str) -> bool:
    found = words(text)
    if len(found) < LEAST_QUESTION_WORDS:
        return False
    return text.rstrip().endswith(("?", "？")) or found[0] in question_words()


def relax(query: Query, mode: str, *, may_be_empty: bool = False) -> Query:
    """Ignore small words and, for ANY, need just one of the others. Operators stay as typed."""
    if mode not in (KEYWORDS, ANY):
        return query
    loose: list[Term] = []
    firm: list[Choice] = []
    for choice in query.required:
        if len(choice) == 1 and isinstance(choice[0], Term) and choice[0].is_loose:
            loose += _parts(choice[0])
        else:
            firm.append(choice)
    small = small_words_among([term.words[0] for term in loose])
    telling = [term for term in loose if len(term.words) > 1 or term.words[0] not in small]
    kept = list(dict.fromkeys(telling if telling or firm or may_be_empty else loose))
    if mode == ANY:
        kept = list({term.words: term for term in reversed(kept)}.values())[::-1]
        longest = sorted(kept, key=lambda term: -len(term.typed))[:MAX_OPTIONAL_TERMS]
        return replace(query, required=firm, optional=[term for term in kept if term in longest])
    each_alone: list[Choice] = [[term] for term in kept]
    return replace(query, required=firm + each_alone)


def _item(token: re.Match[str]) -> Term | Near | None:
    if token["group"] is not None:
        terms = tuple(parse(token["group"]).terms)
        return Near(terms, int(token["within"] or NEAR_WORDS)) if terms else None
    quoted = token["phrase"] is not None
    typed = token["phrase"] if quoted else token["bare"]
    prefix = bool(token["star"]) or (typed.endswith("*") and not typed.startswith("*"))
    found = tuple(words(typed))
    return Term(found, typed, quoted, prefix) if found else None


def _unwanted(group: Query) -> Choice:
    """`-(a OR b)` excludes either, and `-(a b)` the two together."""
    if len(group.required) == 1:
        return group.required[0]
    return [Near(tuple(group.terms), _WHOLE_PASSAGE)] if group.terms else []


def _add(query: Query, item: Term | Near, operator: str) -> None:
    last = query.required[-1] if query.required else None
    near = _NEAR.fullmatch(operator)
    if operator == "NOT":
        query.excluded.append(item)
    elif operator == "OR" and last:
        last.append(item)
    elif near and last and isinstance(item, Term):
        earlier = last[-1].terms if isinstance(last[-1], Near) else (last[-1],)
        last[-1] = Near((*earlier, item), int(near[1] or NEAR_WORDS))
    else:
        query.required.append([item])


def _parts(term: Term) -> list[Term]:
    """A term's words, one by one. Where no spaces show the words, pairs of characters stand in."""
    if len(term.words) == 1:
        return [term]
    parts = []
    for run in without_unspaced_small_words(term.typed).split():
        found, places = words(run), spans(run)
        for index, word in enumerate(found):
            pair = found[index : index + 2]
            if len(pair) == 2 and all(map(UNSPACED.match, pair)):
                parts.append(Term(tuple(pair), "".join(pair)))
            elif not (index and UNSPACED.match(word) and UNSPACED.match(found[index - 1])):
                parts.append(Term((word,), run[slice(*places[index])]))
    return parts or [term]
