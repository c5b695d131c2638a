"""Give Calibre a copy of an RTF file that holds only what a reader sees.

Calibre would keep deleted and hidden text and comments, and it reads every font in one code page.
"""

import codecs
import re
from dataclasses import dataclass, replace

from ...limits import MAX_MARKUP_DEPTH, Refusal
from .prepared import Prepared, call_tag, note_tag

_TOKEN = re.compile(
    r"(?P<text>(?:[^\\{}]+|\\'[0-9a-fA-F]{2}|\\[\\{}])+)"
    r"|\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?"
    r"|(?P<open>\{(?:\s*\\\*)?\s*(?=\\(?P<destination>[a-zA-Z]+))|\{)|\\.|.",
    re.DOTALL,
)
_BYTE = re.compile(r"\\'(..)|\\([\\{}])|[\r\n]")
_SYNTAX = re.compile(r"[\\{}]")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_FONT = re.compile(r"\\f(\d+)[^;]{0,200}?\\fcharset(\d+)")
_CODE_PAGES = {
    **{77: "mac-roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253"},
    **{162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251"},
    **{222: "cp874", 238: "cp1250"},
}
_UNSEEN = re.compile(r"pict|object|annotation|atn\w+|atrf\w+|(?:header|footer)[lrf]?|xe|tc")
_SETTINGS = re.compile(r"\w+tbl|stylesheet|info|list\w+|pn\w*|fldinst")


@dataclass
class _Group:
    """The state that a pair of braces saves and restores."""

    output: list[str]
    code_page: str = "cp1252"
    fallback_length: int = 1  # of the stand-in after a \u character
    hidden: bool = False
    deleted: bool = False
    is_prose: bool = True

    @property
    def is_shown(self) -> bool:
        return not (self.hidden or self.deleted)


def prepare(data: bytes) -> Prepared:
    source = data.decode("latin-1").removeprefix("ï»¿").lstrip()
    if not source.startswith(r"{\rtf"):
        raise Refusal("The file is not RTF: it is damaged or misnamed.")
    return _Rewriter(source).run()


class _Rewriter:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self.body: list[str] = []
        self.notes: list[list[str]] = []
        self.groups = [_Group(self.body)]
        self.prose: list[str] = []
        self.fonts = {int(n): _CODE_PAGES.get(int(charset)) for n, charset in _FONT.findall(source)}
        self.code_page = "cp1252"
        self.default_font = 0
        self.to_skip = 0

    def run(self) -> Prepared:
        while token := _TOKEN.match(self.source, self.position):
            self.position = token.end()
            if token["text"]:
                self._text(token["text"])
            elif token["word"]:
                self._word(token[0], token["word"], int(token["number"] or 1))
            elif token["open"]:
                self._open(token[0], token["destination"] or "")
            elif token[0] != "}":
                self._show(token[0])
            elif len(self.groups) > 2:
                self.groups.pop().output.append("}")
            else:
                return self._finished()
        raise Refusal("The RTF file is truncated. Get a fresh copy.")

    def _finished(self) -> Prepared:
        for number, note in enumerate(self.notes, 1):
            self.body += [r"\par\pard\plain ", note_tag(number), r"\par ", *note]
        rewritten = _BEYOND_ASCII.sub(
            lambda found: f"\\u{ord(found[0])}?", _paired("".join(self.body))
        )
        return Prepared(rf"{rewritten}\par}}".encode(), _paired("".join(self.prose)))

    def _open(self, token: str, destination: str) -> None:
        if len(self.groups) > MAX_MARKUP_DEPTH:
            raise Refusal(f"Its groups nest deeper than the limit of {MAX_MARKUP_DEPTH} levels.")
        outer = self.groups[-1]
        group = replace(outer)
        if destination == "footnote" and outer.is_prose and outer.is_shown:
            group.output = ["{"]
            self.notes.append(group.output)
            self._show(call_tag(len(self.notes)))
        elif destination == "footnote" or _UNSEEN.fullmatch(destination):
            group.output, group.is_prose = [], False
        else:
            group.is_prose &= "*" not in token and not _SETTINGS.fullmatch(destination)
            group.output.append(token)
        self.groups.append(group)

    def _word(self, token: str, word: str, number: int) -> None:
        group = self.groups[-1]
        if word == "u":
            self._characters(chr(number % 0x10000))
            self.to_skip = group.fallback_length
        elif word == "uc":
            group.fallback_length = number
        elif word == "bin":
            self.position += max(number, 0)
        elif word == "v":
            group.hidden = bool(number)
        elif word == "deleted":
            group.deleted = bool(number)
        elif word in ("tab", "line", "emdash", "endash") or word.endswith("quote"):
            self._show(token.rstrip() + " ")
        elif word not in ("footnote", "chftn"):
            self._track_font(group, word, number)
            group.output.append(token.rstrip() + " ")

    def _track_font(self, group: _Group, word: str, number: int) -> None:
        if word == "ansicpg":
            group.code_page = self.code_page = _codec(number)
        elif word == "deff":
            self.default_font = number
        elif word == "plain":
            group.hidden = group.deleted = False
        if word in ("f", "deff", "plain"):
            font = number if word == "f" else self.default_font
            group.code_page = self.fonts.get(font) or self.code_page

    def _text(self, token: str) -> None:
        raw = _BYTE.sub(lambda byte: chr(int(byte[1], 16)) if byte[1] else byte[2] or "", token)
        skipped, self.to_skip = self.to_skip, 0
        self._characters(
            raw[skipped:].encode("latin-1").decode(self.groups[-1].code_page, "replace")
        )

    def _characters(self, text: str) -> None:
        group = self.groups[-1]
        self._show(_SYNTAX.sub(r"\\\g<0>", text))
        if group.is_prose and group.is_shown:
            self.prose.append(text)

    def _show(self, rtf: str) -> None:
        group = self.groups[-1]
        if group.is_shown:
            group.output.append(rtf)


def _codec(code_page: int) -> str:
    try:
        return codecs.lookup(f"cp{code_page}").name
    except LookupError:
        return "cp1252"


def _paired(text: str) -> str:
    """RTF writes a rare character as two surrogates, which Calibre would drop."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
