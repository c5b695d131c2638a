"""Things that are not prose: tables, code, formulas and printed page numbers."""

import re
from functools import reduce

from ...legacy import Block
from ...text.markup import one_line
from ..parsing import Element, local_name, text_of
from .meaning import types_of

_LINE_MARKUP = re.compile(r"^(?:> )+|^ *- ", re.MULTILINE)
_NOT_IN_CELLS = [f"{{*}}{tag}" for tag in ("h1", "h2", "h3", "h4", "table", "pre", "blockquote")]
_LONGEST_FOLIO = 24
_LONGEST_CELL = 1000
_PAGE_LABEL = re.compile(
    r"[\[({|/–—-]?\s*(?:(?:pages?|pg|pp?|seite|s|стр|с|p[áàa]g(?:ina)?|blz|str|sivu|sid)(?:\.|\b|(?=\d))[\s_-]*)?"
    r"0*((?:[A-Z]-?)?\d{1,5}[a-z]?|[ivxlcdm]{1,9})\s*[\])}|/–—-]?\.?",
    re.IGNORECASE,
)
_PAGE_ANCHOR = re.compile(r"(?:page|pg)[-_]?0*(\d+|[ivxlc]+)", re.IGNORECASE)
_MATH_JOINTS = {"msup": "^", "msub": "_", "mfrac": "/", "mtable": "; ", "mtr": " ", "mfenced": ", "}
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def data_rows(table: Element) -> dict[Element, list[Element]] | None:
    """The cells of each row, or None if the table only lays out prose or a play."""
    if next(table.iterdescendants(*_NOT_IN_CELLS), None) is not None:
        return None
    rows = {row: list(row.iterchildren("{*}td", "{*}th")) for row in table.iter("{*}tr")}
    if max(map(len, rows.values()), default=0) < 2:
        return None
    cells = [cell for row in rows.values() for cell in row]
    sizes = [_letters(cell) for cell in cells]
    stray_text = _letters(table) != sum(sizes) + sum(map(_letters, table.iterfind("{*}caption")))
    spoken = any("z3998:persona" in types_of(cell) for cell in cells)
    return None if stray_text or spoken or max(sizes) > _LONGEST_CELL else rows


def unbroken(block: Block) -> str:
    """A block's Markdown on one line, for a heading or a cell."""
    if block.kind == "code":
        return code_span(one_line(block.text.strip("`")))
    return one_line(
        _LINE_MARKUP.sub("", block.text) if block.kind in ("quote", "list") else block.text
    )


def table_markdown(rows: list[list[str]]) -> str:
    rows = [row for row in rows if any(row)]
    if not rows:
        return ""
    width = max(map(len, rows))
    head = rows[0] + [""] * (width - len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * width, *rows[1:]))


def code_block(text: str) -> str:
    lines = [line.rstrip() or " " for line in _inert(text).strip("\r\n").rstrip().splitlines()]
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return "\n".join([fence, *lines, fence]) if lines else ""


def code_span(text: str) -> str:
    ticks = "`" * (_longest_ticks(text) + 1)
    padding = " " if len(ticks) > 1 else ""
    return f"{ticks}{padding}{_inert(text)}{padding}{ticks}"


def raised(text: str) -> str:
    """Keep 10² from becoming 102."""
    return text.translate(_RAISED) if re.fullmatch(r"\s*[-−+]?\d+\s*", text) else text


def formula(element: Element) -> str:
    """MathML on one line."""
    name = local_name(element).rpartition("-")[2]
    if name in ("annotation", "xml"):
        return ""
    parts = [formula(child) for child in element]
    if not parts:
        text = one_line(element.text or "")
        return f" {text} " if name == "mtext" or text in ("=", "<", ">", "≤", "≥") else text
    if name in ("msup", "msub", "mfrac", "msubsup"):
        parts = [part if part.isalnum() or len(part) < 2 else f"({part})" for part in parts]
    if name in ("msup", "msub"):
        parts = [part for part in parts if part.strip()]
    if name == "msubsup":
        return "_".join(parts[:2]) + "^" + "".join(parts[2:])
    if name == "mroot":
        return f"({parts[0]})^(1/{''.join(parts[1:])})"
    text = _MATH_JOINTS[name].join(parts) if name in _MATH_JOINTS else reduce(_beside, parts)
    if name == "mfenced":
        return f"{element.get('open', '(')}{text}{element.get('close', ')')}"
    return f"√({text})" if name == "msqrt" else text


def set_apart(before: str, formula: str) -> str:
    """Keep 1 and 1/2 from becoming 11/2."""
    return f" {formula}" if before[-1:].isdigit() and re.match(r"\d+/", formula) else formula


def page_label(text: str) -> str | None:
    """The number in `214`, `[Pg 214]` or `p. iv`."""
    found = _PAGE_LABEL.fullmatch(text.strip())
    return found[1] if found else None


def page_label_of(mark: Element) -> str | None:
    shown = (mark.get("title", ""), mark.get("aria-label", ""), text_of(mark))
    label = next(filter(None, map(page_label, shown)), None)
    if label is None and (named := page_named_by(mark)):
        return named if not any(shown) or named in re.findall(r"\w+", shown[2]) else None
    return label


def page_named_by(mark: Element) -> str | None:
    """The number in an anchor such as `Page_12`, which is the mark or its first child."""
    names = (each.get("id") or each.get("name", "") for each in (mark, *mark[:1]))
    return next((found[1] for name in names if (found := _PAGE_ANCHOR.fullmatch(name))), None)


def holds_only_folio(mark: Element) -> bool:
    """Some page marks enclose the first words of their page."""
    text = text_of(mark)
    looks_like_one = text[:1] in "[{" or any(map(str.isdigit, text)) or page_label(text)
    return len(text) <= _LONGEST_FOLIO and bool(looks_like_one)


def _beside(before: str, after: str) -> str:
    return before + set_apart(before, after)


def _letters(element: Element) -> int:
    return len(text_of(element).replace(" ", ""))


def _inert(code: str) -> str:
    """Code cannot be escaped, so a no-break space keeps it from turning the page."""
    return code.replace("[p. ", "[p.\xa0")


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
