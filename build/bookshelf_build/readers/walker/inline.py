"""Turn a run of text into lines of Markdown.

While a run is gathered, control characters stand for its markup. No parsed text can hold them, so
the run can be escaped in one piece, however its words were divided among elements.
"""

import re

from ...text.markup import escape, escape_line_start, one_line

# Chinese and Japanese, with their punctuation.
UNSPACED_TEXT = "[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]"

ITALIC, BOLD = "\x01\x02", "\x03\x04"  # each opens, then closes
BREAK, SOFT_BREAK = "\x05", "\x06"  # a soft break never leaves an empty line
_LITERAL, _PAGE, _END = "\x0e", "\x0f", "\x10"

_NOT_TEXT = f" \t\r\n\xa0{ITALIC}{BOLD}{BREAK}{SOFT_BREAK}"
# What might need an escape, and white space other than a plain space.
_NEEDS_CARE = re.compile(
    r"[\\*_`\[\]|<&\t\r\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
)
_SOURCE_LINE_END = re.compile(rf"\n(?<={UNSPACED_TEXT}\n)\s*(?={UNSPACED_TEXT})")
_BREAKS = re.compile(f"[{BREAK}{SOFT_BREAK}][{BREAK}{SOFT_BREAK} ]*")
_OPENING_GAP = re.compile(f"([\x01\x03]{{1,2}})([ {BREAK}{SOFT_BREAK}]+)")
_CLOSING_GAP = re.compile(f"([\x02\x04]{{1,2}})([ {BREAK}{SOFT_BREAK}]+)")
_SEAM = re.compile("\x02( ?)\x01|\x04( ?)\x03")
_PAIRS = {(a, b): re.compile(f"{a}([^{a}{b}]*){b}") for a, b in map(tuple, (ITALIC, BOLD))}
_STARS = {ITALIC[0]: "*", BOLD[0]: "**"}
_LOOSE_STYLE = re.compile(
    "[\x01-\x04](?:(?<=[\x01\x03])[ \x05\x06]|(?<=[ \x05\x06][\x02\x04])|(?<=[\x02\x04])[\x01\x03])"
)
_WORD_CHARACTER = re.compile(r"[^\W_]")
_HELD = re.compile(f"[{_LITERAL}{_PAGE}](\\d+){_END}")
_PAGE_IN_WORD = re.compile(
    f"({_PAGE}(?<=[^\\s—–{BREAK}{SOFT_BREAK}{ITALIC[0]}{BOLD[0]}]{_PAGE})\\d+{_END})"
    f"((?:(?!{UNSPACED_TEXT})[^\\s—–{BREAK}{SOFT_BREAK}{_PAGE}])*)"
)
_PAGE_TURN = re.compile(f"({_PAGE}\\d+{_END})")
_SPACED_PAGE = re.compile(f" (?<={UNSPACED_TEXT} )({_PAGE}\\d+{_END}) (?={UNSPACED_TEXT})")


def text_line(text: str) -> str:
    """A line of Markdown from text that holds no markup."""
    return escape_line_start(_escaped(text))


class Run:
    """The text and inline markup since the last block ended."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._held: list[str] = []
        self._marked = False

    def mark(self, control: str) -> None:
        self.pieces.append(control)
        self._marked = True

    def literal(self, markdown: str) -> None:
        self._hold(_LITERAL, markdown)

    def page(self, marker: str) -> None:
        self._hold(_PAGE, marker)

    def has_text(self) -> bool:
        return any(piece.strip(_NOT_TEXT) and piece[0] != _PAGE for piece in self.pieces)

    def ends_in_break(self) -> bool:
        return next((piece for piece in reversed(self.pieces) if piece.strip()), "") == BREAK

    def take(self) -> list[list[str]]:
        """Empty the run, and give the lines of each paragraph in it."""
        text = _escaped("".join(self.pieces))
        self.pieces.clear()
        if not self._marked:
            return [[escape_line_start(text)]] if text else []
        if _PAGE in text:
            text = _place_pages(text)
        paragraphs = [
            [self._finish(line) for line in lines] for lines in _split(_tighten_styles(text))
        ]
        self._held.clear()
        self._marked = False
        return [kept for lines in paragraphs if (kept := [line for line in lines if line])]

    def _hold(self, kind: str, markdown: str) -> None:
        self.mark(f"{kind}{len(self._held)}{_END}")
        self._held.append(markdown)

    def _finish(self, line: str) -> str:
        line = escape_line_start(line.strip())
        return _HELD.sub(lambda held: self._held[int(held[1])], line) if self._held else line


def _escaped(text: str) -> str:
    if "。" in text or "，" in text or "、" in text:
        text = _SOURCE_LINE_END.sub("", text)
    text = text.replace("\n", " ").strip()
    if _NEEDS_CARE.search(text):
        return escape(one_line(text))
    return one_line(text) if "  " in text else text


def _place_pages(text: str) -> str:
    """Move each page turn to the end of the word that it falls in, and set it off by spaces."""
    text = _PAGE_TURN.sub(r" \1 ", _PAGE_IN_WORD.sub(r"\2\1", text))
    return _SPACED_PAGE.sub(r"\1", one_line(text))


def _tighten_styles(text: str) -> str:
    """Markdown's emphasis must touch the words that it encloses."""
    if not _LOOSE_STYLE.search(text):
        return text
    text = _OPENING_GAP.sub(r"\2\1", text)
    text = _CLOSING_GAP.sub(r"\2\1", text[::-1])[::-1]
    return _SEAM.sub(r"\1\2", one_line(text))


def _split(text: str) -> list[list[str]]:
    """Two line breaks in a row end a paragraph."""
    if BREAK in text or SOFT_BREAK in text:
        text = _BREAKS.sub(lambda run: "\0" if run[0].count(BREAK) > 1 else BREAK, text)
    return [_emphasise(paragraph).split(BREAK) for paragraph in text.split("\0")]


def _emphasise(text: str) -> str:
    """A style that opens in one paragraph and closes in another is dropped."""
    for (opening, closing), pair in _PAIRS.items():
        if opening in text:
            text = pair.sub(_starred, text).replace(opening, "")
        text = text.replace(closing, "")
    return text


def _starred(found: re.Match[str]) -> str:
    """Leave plain what Markdown would show with its stars, such as `*“so”*called`."""
    inner, stars = found[1], _STARS[found[0][0]]
    if not (inner[:1].isalnum() and inner[-1].isalnum()):
        start, end = found.span()
        opens = inner[:1].isalnum() or not found.string[start - 1 : start].isalnum()
        closes = inner[-1:].isalnum() or not found.string[end : end + 1].isalnum()
        if not (opens and closes and _WORD_CHARACTER.search(inner)):
            return inner
    return f"{stars}{inner}{stars}"
