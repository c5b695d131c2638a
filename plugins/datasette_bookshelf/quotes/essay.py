"""Find the quotations in an essay written as plain text or Markdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bookshelf_build.text.fold import UNSPACED, words

MAX_SCARE_WORDS = 2

# Each opening mark, with the marks that can close it.
_CLOSERS = {
    '"': '"”', "“": '”"', "„": "“”\"", "”": "”", "«": "»", "»": "«»", "「": "」", "『": "』",
    "'": "'’", "‘": "’'", "‚": "‘’", "‹": "›", "›": "‹",
}  # fmt: skip
_SINGLE = frozenset("'‘‚‹›")
_MAY_BE_SPACED = frozenset("«‹「『")
_MARK = re.compile(f"[{''.join(sorted(set(''.join([*_CLOSERS, *_CLOSERS.values()]))))}]")
_CLIPPED_WORD = re.compile(r"(?:\d\ds?|tis|twas|twere|twill|em|til|cause|n|bout)\b", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"\A---\n(?:.+\n){1,40}?---$"  # front matter
    r"|^(?P<fence>```|~~~).*\n(?:.*\n)*?(?P=fence)"
    r"|`[^`\n]+`"
    r"|(?<=\])\([^\s()]*[/#.][^\s()]*(?: \"[^\"\n]*\")?\)"  # a link's target
    r"|</?[A-Za-z][^<>\n]{0,500}>",
    re.MULTILINE,
)
_LINK_TEXT = re.compile(r"\[([^\[\]\n]*)\](?=\([^\s()]*[/#.])")
_BLOCK = re.compile(
    r"(?P<quote>(?:^ *>.*\n?)(?:^ *(?![-*+#] |\d+\. )\S.*\n?)*)|(?:^(?! *>)[^\S\n]*\S.*\n?)+",
    re.MULTILINE,
)
_QUOTE_PREFIX = re.compile(r"^[ >]*>", re.MULTILINE)
_UNINDENTED = re.compile(r"^(?! {4}|\t).", re.MULTILINE)
_ATTRIBUTION = re.compile(
    r"\n\s*(?:[—–―]|--)[^\n]{1,200}\Z"
    r"|(?<=[.!?”\"»])[*_]? +(?:[—–―]|--) ?[*_]*[A-ZА-Я][^\n]{0,100}(?<![.!?])\Z"
    r"|\s*\([^()]*\d[^()]*\)\.?\Z"
    r"|\s*\[\d+\]\Z"
)


class Quoted(NamedTuple):
    text: str
    start: int  # in the essay, in characters
    end: int
    skipped: str | None = None  # why it is not checked


def quotations(essay: str) -> Iterator[Quoted]:
    # Everything that is set aside leaves spaces, so that positions stay true.
    text = _LINK_TEXT.sub(r" \1 ", essay.replace("\r\n", " \n").replace("\r", "\n"))
    hidden = [found.span() for found in _NOT_PROSE.finditer(essay.replace("\r\n", " \n"))]
    text = _blanked(text, hidden)
    blocks = list(_BLOCK.finditer(text))
    for index, block in enumerate(blocks):
        introduced = index > 0 and blocks[index - 1][0].rstrip().endswith((":", "："))
        if block["quote"] or (introduced and not _UNINDENTED.search(essay, *block.span())):
            found = _block_quotation(block)
        else:
            following = blocks[index + 1][0].lstrip()[:1] if blocks[index + 1 :] else ""
            found = _inline_quotations(block, following)
        yield from (_unless_scare(quoted) for quoted in found if words(quoted.text))


def _block_quotation(block: re.Match[str]) -> Iterator[Quoted]:
    text = _QUOTE_PREFIX.sub(lambda prefix: " " * len(prefix[0]), block[0]).rstrip()
    if (source := _ATTRIBUTION.search(text)) and not _is_dialogue(text, source):
        text = text[: source.start()]
    lines = "\n".join(line.strip() for line in text.strip().splitlines())
    start = block.start() + len(text) - len(text.lstrip())
    yield Quoted(lines, start, block.start() + len(text.rstrip()))


def _is_dialogue(text: str, last_line: re.Match[str]) -> bool:
    """Some languages open each speech with a dash, as English opens an attribution."""
    earlier = text[: last_line.start()]
    return last_line[0].startswith("\n") and bool(re.search(r"^\s*[—–]", earlier, re.MULTILINE))


def _inline_quotations(block: re.Match[str], following: str) -> Iterator[Quoted]:
    text, position = block[0], 0
    unclosed: set[str] = set()
    while mark := _MARK.search(text, position):
        position = start = mark.end()
        if mark[0] in unclosed or not _opens(text, mark.start()):
            continue
        end, skipped = _closing(text, mark[0], start), None
        if end is None:
            unclosed.add(mark[0])
            if mark[0] in _SINGLE or mark[0] in "»”":
                continue
            # A quotation of several paragraphs opens each of them, and closes only the last.
            runs_on = following == mark[0]
            end, skipped = len(text.rstrip()), None if runs_on else "its closing mark is missing"
        yield Quoted(text[start:end].strip(), block.start() + start, block.start() + end, skipped)
        position = start if skipped else end + 1


def _opens(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if mark not in _CLOSERS or not after:
        return False
    if mark in _MAY_BE_SPACED or (mark in "“„" and not _is_letter(before)):
        return True
    if mark in "'‘" and _CLIPPED_WORD.match(text, at + 1):
        return False
    attached = _is_letter(before) or (mark in _SINGLE and before in tuple(".,!?)"))
    return not attached and not after.isspace()


def _closing(text: str, opener: str, start: int) -> int | None:
    depth = 0
    possessive = None
    for mark in _MARK.finditer(text, start):
        at = mark.start()
        before, after = text[at - 1], text[at + 1 : at + 2]
        reopens = (
            mark[0] == opener and _opens(text, at) and (before.isspace() or opener in "“«「『")
        )
        if reopens and possessive is not None:
            break
        if reopens and (opener not in _CLOSERS[opener] or opener in '"'):
            depth += 1
        elif mark[0] not in _CLOSERS[opener]:
            continue
        elif opener in "'‘" and (_is_letter(after) or before.isspace()):
            if reopens:
                return None
        elif opener in "'‘" and before == "s" and after == " ":
            possessive = at  # "the whales' tails", unless nothing later closes the quotation
        elif depth:
            depth -= 1
        else:
            return at
    return possessive


def _is_letter(character: str) -> bool:
    return character.isalnum() and not UNSPACED.match(character)


def _unless_scare(quoted: Quoted) -> Quoted:
    # A Chinese or Japanese word has about two characters.
    unspaced = len(UNSPACED.findall(quoted.text))
    spaced = sum(bool(words(each)) for each in re.split(r"[\s—]", UNSPACED.sub(" ", quoted.text)))
    if not quoted.skipped and spaced + unspaced / 2 <= MAX_SCARE_WORDS:
        return quoted._replace(skipped="only a word or two")
    return quoted


def _blanked(text: str, ranges: list[tuple[int, int]]) -> str:
    parts, position = [], 0
    for start, end in ranges:
        parts += [text[position:start], re.sub(r"[^\n]", " ", text[start:end])]
        position = end
    return "".join([*parts, text[position:]])
