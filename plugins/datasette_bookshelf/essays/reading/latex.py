"""LaTeX. Each command that cites is written out as Pandoc would have it: [@key, p. 46]."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text

from bookshelf_build.readers.parsing import decode_text
from bookshelf_build.text.markup import BLOCK_BREAK

from ..citing.works import read_entry
from ..manuscript import Call, Landmark, Manuscript, Paragraph, ParagraphKind
from .bibtex import read_bibtex
from .latex_commands import (
    CITING,
    HEADINGS,
    INCLUDING,
    ITALICS,
    NOT_PROSE,
    NOTES,
    QUOTATION_MARKS,
    QUOTATIONS,
    QUOTING,
    UNPRINTED,
    parser_context,
)
from .limits import check_text_size, file_beside, too_large

Node = Any

MAX_INCLUDED_FILES = 200

_TYPED_MARKS = str.maketrans({"`": "‘", "~": " ", "\xa0": " ", "\n": " "})
_PRIMES = str.maketrans({"”": "″", "'": "′"})
_EMBEDDED_BIB = re.compile(r"\\begin\{filecontents\*?\}.*?\\end\{filecontents\*?\}", re.DOTALL)


@dataclass
class _Draft:
    """A paragraph that is being written. Its positions count from its own start."""

    kind: ParagraphKind = "prose"
    note: str | None = None
    key: str | None = None  # of a \bibitem
    stands_alone: bool = False
    text: str = ""
    landmarks: list[Landmark] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    italics: list[tuple[int, int]] = field(default_factory=list)


def read_latex(source: str, folder: Path) -> Manuscript:
    reader = _Reader(folder)
    reader.read(source, "")
    return reader.finished()


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._manuscript = Manuscript()
        self._drafts = [_Draft()]
        self._draft = self._drafts[0]
        self._included: set[Path] = set()
        self._size = self._notes = 0
        self._file = ""
        self._walker: Any = None

    def read(self, source: str, name: str) -> None:
        self._size += len(source)
        check_text_size(self._size)
        for embedded in _EMBEDDED_BIB.findall(source):
            self._manuscript.works += read_bibtex(embedded)
        source = _EMBEDDED_BIB.sub(lambda found: "\n" * found[0].count("\n"), source)
        outer = self._file, self._walker
        self._file, self._walker = name, latexwalker.LatexWalker(source, parser_context())
        nodes = self._walker.get_latex_nodes()[0]
        body = [node for node in nodes if getattr(node, "environmentname", "") == "document"]
        settings = [node for node in nodes if getattr(node, "macroname", "") == "addbibresource"]
        self._walk(settings + body if body else nodes)
        self._file, self._walker = outer

    def finished(self) -> Manuscript:
        manuscript, texts, start = self._manuscript, [], 0
        for draft in (each for each in self._drafts if each.text.strip()):
            paragraph = Paragraph(
                draft.text, start, draft.kind, draft.note, stands_alone=draft.stands_alone
            )
            manuscript.paragraphs.append(paragraph)
            manuscript.landmarks += [
                m._replace(position=m.position + start) for m in draft.landmarks
            ]
            manuscript.calls += [c._replace(position=c.position + start) for c in draft.calls]
            manuscript.italics += [(first + start, last + start) for first, last in draft.italics]
            if draft.key and (work := read_entry(manuscript.with_italics(paragraph))):
                manuscript.works.append(work._replace(key=draft.key))
            texts.append(draft.text)
            start += len(draft.text) + len(BLOCK_BREAK)
        manuscript.text = BLOCK_BREAK.join(texts)
        manuscript.number_notes()
        return manuscript

    def _walk(self, nodes: Iterable[Node]) -> None:
        for node in filter(None, nodes):
            if isinstance(node, latexwalker.LatexCharsNode):
                self._characters(node)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self._walk(node.nodelist)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._environment(node)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._command(node, node.macroname, node.nodeargd.argnlist if node.nodeargd else [])
            elif isinstance(node, latexwalker.LatexCommentNode):
                if node.comment_post_space.count("\n") > 1:
                    self._begin(self._draft.kind)
            elif isinstance(node, latexwalker.LatexMathNode):
                self._write(_as_text([node]).translate(_PRIMES), node)
            elif getattr(node, "specials_chars", "") == "&":
                self._draft.kind = "row"
                self._write(" | ", node)
            else:
                self._write(_as_text([node]), node)

    def _characters(self, node: Node) -> None:
        position = node.pos
        for piece in re.split(r"(\n\s*\n|\n)", node.chars):
            if piece.count("\n") > 1:
                self._begin("quotation" if self._draft.kind == "quotation" else "prose")
            else:
                self._write(piece.replace("<<", "«").replace(">>", "»"), node, position)
            position += len(piece)

    def _environment(self, node: Node) -> None:
        name = node.environmentname.rstrip("*")
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        if name in NOT_PROSE:
            return
        self._begin("quotation" if name in QUOTATIONS else self._draft.kind, stands_alone=True)
        self._walk(node.nodelist)
        if name.endswith("displaycquote") and arguments:
            self._cite(node, *arguments[-4:-1])
        elif name.endswith("displayquote") and arguments:
            self._in_brackets(node, arguments[-2])
        self._begin(
            "prose" if name in QUOTATIONS or self._draft.kind != "quotation" else "quotation"
        )

    def _command(self, node: Node, name: str, arguments: list[Node]) -> None:
        last = arguments[-1] if arguments else None
        if name in CITING and arguments:
            self._cite(node, *arguments[1:])
        elif name in QUOTING and arguments:
            self._quotation(node, name, arguments)
        elif name in QUOTATION_MARKS:
            self._write(QUOTATION_MARKS[name], node)
        elif name in NOTES:
            self._note(last)
        elif name in ITALICS:
            draft, start = self._draft, len(self._draft.text)
            self._walk([last])
            draft.italics = [span for span in draft.italics if span[0] < start]
            draft.italics.append((start, len(draft.text)))
        elif name in HEADINGS or name in ("item", "bibitem", "par"):
            self._division(name, last)
        elif name in ("epigraph", "dictum", "attrib") and arguments:
            self._epigraph(node, name, arguments)
        elif name in INCLUDING:
            self._include("/".join(_as_text([each]) for each in arguments))
        elif name in ("bibliography", "addbibresource"):
            names = (each.strip().removesuffix(".bib") for each in _as_text([last]).split(","))
            self._manuscript.bib_files += [f"{each}.bib" for each in names]
        elif name == "\\" and self._draft.kind == "row":
            self._begin("prose")
        elif name in ("\\", "newline"):
            self._draft.text = self._draft.text.rstrip(" ") + "\n"
        elif name in ("textelp", "textins"):
            inserted = _as_text([last])
            self._write(("… " if name == "textelp" else "") + (inserted and f"[{inserted}]"), node)
        elif name not in UNPRINTED:
            is_accent = len(name) == 1
            if isinstance(last, latexwalker.LatexGroupNode) and not is_accent:
                self._walk([last])
            else:
                self._write(_as_text([node]), node)

    def _division(self, name: str, argument: Node) -> None:
        if name in HEADINGS:
            self._begin("heading")
            self._walk([argument])
            self._begin("prose")
        elif name == "bibitem":
            self._begin("entry").key = _as_text([argument])
        else:
            is_quoted = self._draft.kind == "quotation"
            self._begin("quotation" if is_quoted else "item" if name == "item" else "prose")
            if argument:  # the label of an item
                self._walk([argument])
                self._write(" ", argument)

    def _quotation(self, node: Node, name: str, arguments: list[Node]) -> None:
        self._write("“", node)
        self._walk(arguments[-1:])
        self._draft.text = self._draft.text.rstrip() + "”"
        if name.endswith("cquote"):
            self._cite(node, *arguments[-5:-2])
        elif name.endswith(("textquote", "blockquote")):
            self._in_brackets(node, arguments[-3])

    def _epigraph(self, node: Node, name: str, arguments: list[Node]) -> None:
        source = arguments[0 if name == "dictum" else -1]
        if name != "attrib":
            self._begin("quotation", stands_alone=True)
            self._walk([arguments[-1 if name == "dictum" else 0]])
        if source and source.nodelist:
            self._draft.text = self._draft.text.rstrip() + "\n—"
            self._walk([source])
        if name != "attrib":
            self._begin("prose")

    def _cite(self, node: Node, before: Node, after: Node, keys: Node) -> None:
        """With one optional argument, that is the place."""
        prefix, place = (
            (_as_text([before]), _as_text([after])) if after else ("", _as_text([before]))
        )
        cited = "; ".join(f"@{key.strip()}" for key in keys.latex_verbatim().strip("{}").split(","))
        self._write(f" [{f'{prefix} {cited}, {place}'.strip(' ,')}]", node)

    def _in_brackets(self, node: Node, citation: Node) -> None:
        if citation is None:
            return
        opening, closing = ("", "") if "cite" in citation.latex_verbatim() else (" (", ")")
        self._write(opening, node)
        self._walk([citation])
        self._write(closing, node)

    def _note(self, content: Node) -> None:
        self._notes += 1
        outer = self._draft
        outer.calls.append(Call(len(outer.text), str(self._notes)))
        self._draft = _Draft(note=str(self._notes))
        self._drafts.append(self._draft)
        self._walk([content])
        self._draft = outer

    def _include(self, name: str) -> None:
        path = file_beside(self._folder, name) or file_beside(self._folder, f"{name}.tex")
        if path is None:
            self._manuscript.unread.append(f"The included file {name} was not found beside it.")
        elif path not in self._included:
            if len(self._included) == MAX_INCLUDED_FILES:
                raise too_large(f"The manuscript includes more than {MAX_INCLUDED_FILES} files.")
            self._included.add(path)
            check_text_size(path.stat().st_size)
            self.read(decode_text(path.read_bytes() or b" "), f"{path.name}, ")

    def _begin(self, kind: ParagraphKind, stands_alone: bool = False) -> _Draft:
        is_waiting = self._draft.stands_alone and not self._draft.text.strip()
        self._draft = _Draft(kind, self._draft.note, stands_alone=stands_alone or is_waiting)
        self._drafts.append(self._draft)
        return self._draft

    def _write(self, text: str, node: Node, position: int | None = None) -> None:
        draft = self._draft
        text = re.sub(" +", " ", text.translate(_TYPED_MARKS))
        text = text.lstrip(" ") if draft.text[-1:] in ("", " ", "\n") else text
        line = self._walker.pos_to_lineno_colno(node.pos if position is None else position)[0]
        if text and not (draft.landmarks and draft.landmarks[-1].line == line):
            note = f"footnote {draft.note}, " if draft.note else ""
            draft.landmarks.append(
                Landmark(len(draft.text), line, f"{note}{self._file}line {line}")
            )
        draft.text += text


def _as_text(nodes: list[Node]) -> str:
    return str(_converter().nodelist_to_text([node for node in nodes if node]))


@cache
def _converter() -> Any:
    return LatexNodes2Text(math_mode="text")
