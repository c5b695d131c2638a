"""What an element is for, judged by its tag, EPUB type, ARIA role, class and style."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import partial
from typing import TypeVar

from ...document import Role, StyleKind
from ..asides import ASIDE, PLACED
from ..parsing import Element, local_name
from .css import Cascade, Rule
from .looks import PLAIN, Look, look_of

EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"

_T = TypeVar("_T")


class Form(IntEnum):
    """How an element lays out what is inside it."""

    INLINE = auto()
    BLOCK = auto()
    UNSEEN = auto()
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
    LOWERED = auto()
    QUOTED = auto()
    IMAGE = auto()
    MATH = auto()


class Purpose(IntEnum):
    """What an element is for, if its text and its place bear that out. They are tried in order."""

    PAGE_BREAK = auto()
    POSSIBLE_PAGE_BREAK = auto()
    UNIT_NUMBER = auto()
    INLINE_NOTE = auto()
    HIDDEN = auto()
    SPEAKER = auto()
    ASIDE = auto()
    PLACED = auto()


def _by_word(table: dict[_T, str]) -> dict[str, _T]:
    return {word: value for value, words in table.items() for word in words.split()}


# Where a page leaves out <body>, the parser may put its first elements in the head.
_TAGS = _by_word(
    {
        Form.BLOCK: "html head body p div section article aside header footer main figure "
        "figcaption address center dl dt dd tr td th thead tbody tfoot caption details "
        "summary fieldset legend form text svg",
        Form.UNSEEN: "title script style template nav rt rp rtc desc metadata defs select "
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
        Form.LOWERED: "sub",
        Form.QUOTED: "q",
        Form.IMAGE: "img image",
        Form.MATH: "math m-math mml-math",
    }
)
_STYLES: dict[str, StyleKind] = _by_word(
    {
        "italic": "i em cite dfn var",
        "bold": "b strong",
        "code": "code kbd samp",
        "struck": "s strike",
    }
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
_OWN_ATTRIBUTES = frozenset(["id", "name", "title", "href", "src", "alt", "aria-label"])
_FURNITURE = frozenset(["headerlink", "footnote-backref", "footnote-back", "fnarrow", "backlink"])
# Publishers' names for things, without their hyphens and underscores.
_STANZAS = frozenset("stanza lg teilg linegroup lineblock strophe".split())
_VERSE_LINES = frozenset("line l teil verseline poemline poetryline".split())
_DIRECTIONS = frozenset(
    "stagedirection stagedirections stagedir stage teistage scenedesc didascalie".split()
)
SPEAKERS = frozenset("speaker speakername spkr teispeaker sprecher locuteur".split())
_CHARACTERS = frozenset("persona charname character charactername personnage".split())
_UNIT_NUMBERS = frozenset(
    "lnum linenum linenumber lineno linenos ln versenum versenumber verseno vnum vn verse v "
    "chapternum".split()
)
_ASIDES = frozenset("sidenote marginnote marginalia sidebar pullquote".split())
_CAPTIONS = frozenset("caption figcaption imagecaption figurecaption tablecaption".split())
CAPTION = "caption"

_CONTAINERS = frozenset(
    [Form.BLOCK, Form.HEADING, Form.STANZA, Form.QUOTE, Form.LISTING, Form.TABLE, Form.PREFORMATTED]
)
_TEXT_RUNS = frozenset([Form.INLINE, Form.RAISED, Form.LOWERED])


@dataclass(frozen=True, slots=True)
class Meaning:
    form: Form
    is_bare: bool = True  # the form says all
    purposes: tuple[Purpose, ...] = ()
    role: Role | None = None
    classes: frozenset[str] = frozenset()  # for the blocks inside it
    styles: tuple[StyleKind, ...] = ()
    names: frozenset[str] = frozenset()  # its classes and types, without hyphens and underscores
    look: Look = PLAIN
    emphasis: StyleKind | None = None  # its style, if it is inline and says no more than that

    @property
    def is_container(self) -> bool:
        return self.form in _CONTAINERS


def types_of(element: Element) -> list[str]:
    """An element's EPUB types, with its ARIA roles and HTMLBook types under the same names."""
    get = element.get
    names = f"{get(EPUB_TYPE) or get('epub-type') or ''} {get('role', '')} {get('data-type', '')}"
    return names.replace("doc-", "").replace("z3998:", "").split()


def role_named(name: str) -> Role | None:
    return _ROLES.get(name)


class Meanings:
    """Judges elements under some style sheets. Those that are alike are judged once."""

    def __init__(self, sheets: Sequence[str] = ()) -> None:
        self.cascade = Cascade(sheets)
        self._known: dict[object, Meaning] = {}
        self._deciding_rules: dict[object, list[Rule]] = {}

    def of(self, element: Element) -> Meaning:
        tag, attributes = element.tag, element.items()
        key: object = (tag, *attributes) if attributes else tag
        if meaning := self._known.get(key):
            return meaning
        if (rules := self._deciding_rules.get(key)) is None:
            key = self._key_without_own_attributes(tag, attributes)
            if meaning := self._known.get(key):
                return meaning
            if (rules := self._deciding_rules.get(key)) is None:
                matters = partial(_changes_reading, _TAGS.get(local_name(element), Form.INLINE))
                rules = self._deciding_rules[key] = self.cascade.deciding_rules(element, matters)
        for rule in rules:
            key = key, self.cascade.applies(rule, element)
        if (meaning := self._known.get(key)) is None:
            look = look_of(self.cascade.declared(element, rules))
            meaning = self._known[key] = _judge(element, look)
        return meaning

    def _key_without_own_attributes(
        self, tag: object, attributes: Sequence[tuple[str, str]]
    ) -> object:
        """Most elements that are not yet known differ only in an id or a link."""
        shared: list[object] = []
        for name, value in attributes:
            if name not in _OWN_ATTRIBUTES or (name == "id" and value in self.cascade.ids):
                shared.append((name, value))
            elif value.startswith(_PAGE_NAMES):
                shared.append(name)
        return (tag, *shared) if shared else tag


def _changes_reading(form: Form, look: Look) -> bool:
    """Whether a look is worth matching selectors for, on an element of this form."""
    if form in (Form.LINE_BREAK, Form.UNSEEN):
        return False
    if form is Form.INLINE:
        return look._replace(is_indented=False) != PLAIN
    is_moved = look.is_inline or look.is_floated or look.is_placed
    return is_moved or look.may_be_hidden or look.is_struck


def _judge(element: Element, look: Look) -> Meaning:
    tag, types = local_name(element), types_of(element)
    classes = {name.lower() for name in (*element.get("class", "").split(), *types)}
    names = frozenset(name.replace("-", "").replace("_", "") for name in classes)
    form = _TAGS.get(tag, Form.INLINE)
    if form is Form.UNSEEN or not _FURNITURE.isdisjoint(classes):
        return Meaning(Form.UNSEEN)
    if element.get("hidden") is not None:
        look = look._replace(is_hidden=True)
    purposes = tuple(_purposes(element, form, names, look))
    roles = [role for role in map(role_named, types) if role and form is Form.BLOCK]
    styles = _styles(tag, form, names, look)
    is_caption = tag in _CAPTIONS or not _CAPTIONS.isdisjoint(names)
    form = Form.BLOCK if is_caption and form is Form.INLINE else _laid_out(form, tag, names, look)
    implied = {
        ASIDE: _is_aside(tag, names, look),
        CAPTION: is_caption,
        PLACED: look.is_placed or tag == "text",
        "indented": look.is_indented and tag == "p",
    }
    classes.update(name for name, holds in implied.items() if holds)
    given = frozenset(classes if form in _CONTAINERS else ())
    role = roles[-1] if roles else None
    is_bare = not (purposes or role or given or styles)
    is_emphasis = form is Form.INLINE and len(styles) == 1 and not (purposes or role)
    emphasis = styles[0] if is_emphasis else None
    return Meaning(form, is_bare, purposes, role, given, styles, names, look, emphasis)


def _purposes(element: Element, form: Form, names: frozenset[str], look: Look) -> Iterator[Purpose]:
    tag = local_name(element)
    is_run = form in _TEXT_RUNS
    holds_text = is_run or form is Form.BLOCK
    if _marks_page(element) and form not in (Form.HEADING, Form.TABLE):
        yield Purpose.PAGE_BREAK
    if tag in ("a", "span") and _may_mark_page(element):
        yield Purpose.POSSIBLE_PAGE_BREAK
    if holds_text and not _UNIT_NUMBERS.isdisjoint(names):
        yield Purpose.UNIT_NUMBER
    if tag in ("span", "small") and "footnote" in names:
        yield Purpose.INLINE_NOTE
    if look.may_be_hidden and tag not in ("html", "body", "br"):
        yield Purpose.HIDDEN
    if holds_text and not (SPEAKERS.isdisjoint(names) and _CHARACTERS.isdisjoint(names)):
        yield Purpose.SPEAKER
    if holds_text and (_is_aside(tag, names, look) or tag == "svg"):
        yield Purpose.ASIDE
    if is_run and (look.is_placed or tag == "tspan"):
        yield Purpose.PLACED


def _marks_page(element: Element) -> bool:
    classes = element.get("class", "").split()
    return "pagebreak" in types_of(element) or any(map(_PAGE_CLASS.fullmatch, classes))


def _may_mark_page(element: Element) -> bool:
    named = any(element.get(name, "").startswith(_PAGE_NAMES) for name in ("id", "name", "title"))
    classes = element.get("class", "").split()
    return named or not (PAGE_BREAK_CLASSES | _AMBIGUOUS_PAGE_CLASSES).isdisjoint(classes)


def _is_aside(tag: str, names: frozenset[str], look: Look) -> bool:
    return tag == "aside" or look.is_floated or not _ASIDES.isdisjoint(names)


def _laid_out(form: Form, tag: str, names: frozenset[str], look: Look) -> Form:
    if form is Form.BLOCK:
        if tag == "div" and look.is_inline:
            return Form.INLINE
        if tag in ("p", "div") and not _VERSE_LINES.isdisjoint(names):
            return Form.LINE
        return form if _STANZAS.isdisjoint(names) else Form.STANZA
    if form is Form.INLINE and look.is_raised:
        return Form.RAISED
    is_initial = look.is_floated or any("drop" in name for name in names)
    return Form.LINE if form is Form.INLINE and look.is_block and not is_initial else form


def _styles(tag: str, form: Form, names: frozenset[str], look: Look) -> tuple[StyleKind, ...]:
    is_inline = form is Form.INLINE
    holds: dict[StyleKind, bool] = {
        "italic": is_inline and look.is_italic,
        "bold": is_inline and look.is_bold,
        "code": False,  # only by its tag
        "struck": look.is_struck,
        "direction": not _DIRECTIONS.isdisjoint(names) and tag not in ("html", "body", "section"),
    }
    return tuple(kind for kind in holds if holds[kind] or kind == _STYLES.get(tag))
