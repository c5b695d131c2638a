"""What an element is for, judged by its tag, EPUB type, ARIA role, class and style."""

import re
from enum import IntEnum, auto
from typing import NamedTuple, TypeVar

from ...document import Role, StyleKind
from ..parsing import Element, local_name
from .styles import Look, declarations, is_hidden, read_rules

EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"

_T = TypeVar("_T")


class Form(IntEnum):
    INLINE = auto()
    BLOCK = auto()
    UNSEEN = auto()
    PAGE_BREAK = auto()
    POSSIBLE_PAGE_BREAK = auto()
    HEADING = auto()
    LINE = auto()
    LINE_BREAK = auto()
    STANZA = auto()
    QUOTE = auto()
    LISTING = auto()
    ITEM = auto()
    TABLE = auto()
    PREFORMATTED = auto()
    RULE = auto()
    CODE = auto()
    RAISED = auto()
    QUOTED = auto()
    IMAGE = auto()
    MATH = auto()
    MARGIN = auto()


def _by_word(table: dict[_T, str]) -> dict[str, _T]:
    return {word: value for value, words in table.items() for word in words.split()}


_TAGS = _by_word(
    {
        Form.BLOCK: "html body p div section article aside header footer main figure figcaption "
        "address center dl dt dd tr td th thead tbody tfoot caption details summary fieldset "
        "legend form text",
        Form.UNSEEN: "head title script style template nav rt rp rtc desc metadata defs select "
        "button textarea iframe audio video noembed noframes case epub-case del",
        Form.HEADING: "h1 h2 h3 h4 h5 h6 hgroup",
        Form.LINE_BREAK: "br",
        Form.QUOTE: "blockquote",
        Form.LISTING: "ul ol menu dir",
        Form.ITEM: "li",
        Form.TABLE: "table",
        Form.PREFORMATTED: "pre xmp listing",
        Form.RULE: "hr",
        Form.CODE: "code kbd samp",
        Form.RAISED: "sup",
        Form.QUOTED: "q",
        Form.IMAGE: "img",
        Form.MATH: "math m-math mml-math",
    }
)
_STYLES: dict[str, StyleKind] = _by_word(
    {"italic": "i em cite dfn var", "bold": "b strong", "code": "code kbd samp"}
)
_ROLES: dict[str, Role] = _by_word(
    {
        "front": "frontmatter cover titlepage title-page halftitlepage copyright-page "
        "imprint dedication foreword preface dramatis-personae",
        "contents": "toc loi lot",
        "body": "bodymatter prologue epilogue",
        "part": "part volume division",
        "chapter": "chapter",
        "back": "backmatter appendix afterword colophon bibliography glossary index",
        "notes": "endnotes rearnotes",
    }
)
_PAGE_CLASS = re.compile(r"(?:x-ebookmaker-)?page[-_]?(?:num(?:ber)?|no)", re.IGNORECASE)
PAGE_BREAK_CLASSES = frozenset(
    ["pb", "tei-pb", "newpage", "pgnum", "folionum", "pagebreak", "pagina"]
)
_AMBIGUOUS_PAGE_CLASSES = frozenset(["page", "pn", "pg", "folio"])
_PAGE_NAMES = ("Page", "page")
_FURNITURE = frozenset(["headerlink", "footnote-backref", "footnote-back", "fnarrow", "backlink"])
_STANZAS = frozenset(["stanza", "lg", "linegroup", "line-block"])
_MARGINS = frozenset(["sidenote", "marginnote", "lnum", "linenum", "lineno", "linenumber"])
_CONTAINERS = frozenset(
    [Form.BLOCK, Form.HEADING, Form.STANZA, Form.QUOTE, Form.LISTING, Form.TABLE, Form.PREFORMATTED]
)
_BOLD = frozenset(["bold", "bolder", "600", "700", "800", "900"])


class Meaning(NamedTuple):
    form: Form
    is_bare: bool = True  # it has none of the following
    role: Role | None = None
    classes: frozenset[str] = frozenset()
    styles: tuple[StyleKind, ...] = ()


def types_of(element: Element) -> list[str]:
    """An element's EPUB types, and its ARIA roles under the same names."""
    get = element.get
    names = f"{get(EPUB_TYPE) or get('epub-type') or ''} {get('role', '')}"
    return names.replace("doc-", "").replace("z3998:", "").split()


def role_named(name: str) -> Role | None:
    return _ROLES.get(name)


class Meanings:
    """Judges elements under one style sheet. Those with the same attributes are judged once."""

    def __init__(self, css: str) -> None:
        self._rules = read_rules(css)
        self._known: dict[object, Meaning] = {}

    def of(self, element: Element) -> Meaning:
        tag, attributes = element.tag, element.items()
        if meaning := self._known.get((tag, *attributes)):
            return meaning
        key = (tag, *[pair for pair in attributes if self._matters(*pair)])
        if key not in self._known:
            self._known[key] = self._judge(element)
        return self._known[key]

    def _matters(self, name: str, value: str) -> bool:
        if name == "id":
            return value.startswith(_PAGE_NAMES) or f"#{value}" in self._rules
        return name != "href"

    def _judge(self, element: Element) -> Meaning:
        tag = local_name(element)
        types = types_of(element)
        classes = element.get("class", "").split()
        form = _TAGS.get(tag, Form.INLINE)
        look = self._look(element, tag, classes)
        marks_page = "pagebreak" in types or any(map(_PAGE_CLASS.fullmatch, classes))
        if marks_page and form not in (Form.HEADING, Form.TABLE):
            return Meaning(Form.PAGE_BREAK)
        hidden = is_hidden(look) or element.get("hidden") is not None
        if (hidden and tag not in ("html", "body")) or _FURNITURE.intersection(classes + types):
            return Meaning(Form.UNSEEN)
        roles = [role for role in map(role_named, types) if role]
        role = roles[-1] if roles and form is Form.BLOCK else None
        form = _styled(form, tag, classes, look)
        if tag in ("a", "span") and _may_be_page_break(element, form, classes):
            return Meaning(Form.POSSIBLE_PAGE_BREAK)
        styles = _styles(tag, look) if form in (Form.INLINE, Form.CODE) else ()
        names = frozenset(map(str.lower, classes + types) if form in _CONTAINERS else ())
        return Meaning(form, not (role or names or styles), role, names, styles)

    def _look(self, element: Element, tag: str, classes: list[str]) -> Look:
        selectors = [f"{prefix}.{name}" for prefix in ("", tag) for name in classes]
        selectors += [f"{prefix}#{element.get('id')}" for prefix in ("", tag)]
        look: Look = {}
        for selector in selectors:
            look |= self._rules.get(selector, {})
        return look | declarations(element.get("style", ""))


def _may_be_page_break(element: Element, form: Form, classes: list[str]) -> bool:
    if PAGE_BREAK_CLASSES.intersection(classes):
        return True
    named = any(element.get(name, "").startswith(_PAGE_NAMES) for name in ("id", "name", "title"))
    return form is Form.INLINE and (named or bool(_AMBIGUOUS_PAGE_CLASSES.intersection(classes)))


def _styled(form: Form, tag: str, classes: list[str], look: Look) -> Form:
    if form is Form.BLOCK:
        if tag == "div" and look.get("display") == "inline":
            return Form.INLINE
        return Form.STANZA if _STANZAS.intersection(classes) else form
    if form is not Form.INLINE:
        return form
    if _MARGINS.intersection(classes):
        return Form.MARGIN
    if look.get("display") == "block" and not any("drop" in name for name in classes):
        return Form.LINE
    return form


def _styles(tag: str, look: Look) -> tuple[StyleKind, ...]:
    styles = {_STYLES[tag]} if tag in _STYLES else set()
    if look.get("font-style") == "italic":
        styles.add("italic")
    if look.get("font-weight") in _BOLD:
        styles.add("bold")
    return tuple(sorted(styles))
