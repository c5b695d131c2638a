"""Find the quotations in an essay written as plain text or Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from bookshelf_build.language.scripts import UNSPACED
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import blank

from .marks import outermost_pairs

MAX_SCARE_WORDS = 2
SCARE_QUOTES = "only a word or two"
UNCLOSED = "its closing mark is missing"
MAX_ATTRIBUTION_CHARACTERS = 200

_SPELLED_MARK = re.compile(
    r"(?P<opening><q>|<blockquote>|&ldquo;|&laquo;|``(?=[^`]{1,2000}''))"
    r"|(?P<closing></q>|</blockquote>|&rdquo;|&raquo;|(?<=\S)''(?!\w))"
    r"|&quot;"
)
_LINK = re.compile(r"\[([^\[\]\n]*)\]\((?=[^\s()]{0,99}[/#.])[^\s()]*+(?: \"[^\"\n]*\")?\)")
_NOT_PROSE = re.compile(
    r"\A---\s*\n\w+:(?:.*\n){1,40}?---"  # front matter
    r"|^(?P<fence>```|~~~).*\n(?:.*\n)*?(?:(?P=fence)|.*\Z)"
    r"|`[^`\n]+`"
    r"|<\w+(?: [\w-]+=\"[^\"\n]*\")+ ?/?>",
    re.MULTILINE,
)
_QUOTE_PREFIX = re.compile(r"^ *(?:(?:[-*+]|\d+\.) +)?>[ >]*", re.MULTILINE)
_NEW_ITEM = re.compile(r" *(?:[-*+]|#+|\d+\.) ")
_ENDING = re.compile(
    r"(?:\n *(?:[—–―]+|--?)|(?<=[.!?”\"»*_]) +(?:[—–―]|--))(?P<dashed>[^\n]+)\Z"
    r"|\((?P<bracketed>[^()]+)\)\.?\Z"
    r"|\[(?P<call>\d+)\]\Z"
)
_IN_A_CITATION = frozenset(
    """a act al and ch chap de der des du ed et f ff from in l la le line lines ll of on p page
    pages para pp qtd scene the to trans van vol von с стр""".split()
)


class Quoted(NamedTuple):
    text: str
    start: int  # in the essay, in characters
    end: int
    skipped: str | None = None  # why it is not checked


class _Block(NamedTuple):
    start: int
    end: int
    is_quotation: bool


def quotations(essay: str) -> Iterator[Quoted]:
    # Whatever is set aside leaves spaces, so that positions stay true.
    text = essay.replace("\r\n", " \n").replace("\r", "\n")
    text = _SPELLED_MARK.sub(_as_mark, _LINK.sub(_link_text, text))
    prose = _NOT_PROSE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)
    for is_quotation, blocks in groupby(_blocks(text, prose), lambda block: block.is_quotation):
        if is_quotation:
            found = [_block_quotation(text, block) for block in blocks]
        else:
            found = list(_inline_quotations(text, prose, list(blocks)))
        yield from (_unless_scare(quoted) for quoted in found if words(quoted.text))


def block_quotation(text: str) -> Quoted:
    """What a text that is known to be a block quotation quotes, without its attribution."""
    return _unless_scare(_block_quotation(text, _Block(0, len(text), True)))


def _blocks(text: str, prose: str) -> list[_Block]:
    """Paragraphs. One that starts with `>`, or is indented after a colon, is a block quotation."""
    blocks: list[_Block] = []
    introduced = False
    for line in re.finditer(r"^.+", prose, re.MULTILINE):
        if line[0].isspace():
            continue
        last = blocks[-1] if blocks and blocks[-1].end + 1 == line.start() else None
        indented = text.startswith(("    ", "\t"), line.start())
        runs_on = last and last.is_quotation and not _NEW_ITEM.match(line[0])
        lazily = runs_on and last and (indented or not text.startswith(("    ", "\t"), last.start))
        is_quotation = bool(_QUOTE_PREFIX.match(line[0]) or lazily or (introduced and indented))
        if last and last.is_quotation == is_quotation:
            blocks[-1] = last._replace(end=line.end())
        else:
            blocks.append(_Block(line.start(), line.end(), is_quotation))
        introduced = not indented and line[0].rstrip().endswith((":", "："))
    return blocks


def _block_quotation(essay: str, block: _Block) -> Quoted:
    text = blank(_QUOTE_PREFIX, essay[block.start : block.end]).rstrip()
    ending = _ENDING.search(text, max(0, len(text) - MAX_ATTRIBUTION_CHARACTERS))
    if ending and _is_attribution(ending):
        text = text[: ending.start()].rstrip()
    lines = "\n".join(line.strip() for line in text.strip().splitlines())
    return Quoted(lines, block.start + len(text) - len(text.lstrip()), block.start + len(text))


def _is_attribution(ending: re.Match[str]) -> bool:
    """Names, titles and numbers. Any other ending is part of what is claimed, and gets checked."""
    text = ending[ending.lastgroup or 0]
    # Some languages open each speech with a dash, as English opens an attribution.
    is_speech = ending["dashed"] and (
        text.rstrip().endswith(("!", "?", "。")) or ending.string.lstrip().startswith(("—", "–"))
    )
    lower_case = (word for word in re.findall(r"\b(?<!['’])\w+", text) if word[0].islower())
    return not is_speech and _IN_A_CITATION.issuperset(lower_case)


def _inline_quotations(text: str, prose: str, blocks: list[_Block]) -> Iterator[Quoted]:
    for index, block in enumerate(blocks):
        for opening, closing in outermost_pairs(prose[block.start : block.end]):
            start = block.start + opening + 1
            end = block.start + closing if closing else _end_further_on(prose, start, blocks, index)
            stop = end or block.end
            yield Quoted(text[start:stop].strip(), start, stop, None if end else UNCLOSED)


def _end_further_on(prose: str, start: int, blocks: list[_Block], index: int) -> int | None:
    """A quotation of several paragraphs may open each of them anew, and closes only the last."""
    block, following = blocks[index], blocks[index + 1 : index + 6]
    if not following or prose.find(prose[start - 1], start, block.end) >= 0:
        return None
    if prose[following[0].start : following[0].end].lstrip().startswith(prose[start - 1]):
        return block.end
    closing = outermost_pairs(prose[start - 1 : following[-1].end])[0].closing
    return closing and start - 1 + closing


def _unless_scare(quoted: Quoted) -> Quoted:
    # A Chinese or Japanese word has about two characters.
    unspaced = len(UNSPACED.findall(quoted.text))
    spaced = sum(bool(words(each)) for each in re.split(r"[\s—]", UNSPACED.sub(" ", quoted.text)))
    if not quoted.skipped and spaced + unspaced / 2 <= MAX_SCARE_WORDS:
        return quoted._replace(skipped=SCARE_QUOTES)
    return quoted


def _link_text(link: re.Match[str]) -> str:
    return f" {link[1]}".ljust(len(link[0]))


def _as_mark(spelled: re.Match[str]) -> str:
    if spelled["opening"]:
        return "“".rjust(len(spelled[0]))
    return ("”" if spelled["closing"] else '"').ljust(len(spelled[0]))
