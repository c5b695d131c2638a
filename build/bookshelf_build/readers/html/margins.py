"""What stands among a book's words but is no part of their sentence.

Each function reads an element that may have one `Purpose`, and says whether it had.
"""

import re
from dataclasses import replace

from ..asides import ASIDE
from ..parsing import Element, local_name, text_of
from .meaning import PAGE_BREAK_CLASSES, Meaning
from .page_numbers import holds_only_page_number, page_in_anchor, page_label, page_label_of
from .pictured_text import give_initial_to_next_paragraph, is_initial
from .traversal import Traversal

_UNIT_NUMBER = re.compile(r"[\[(]?(\d{1,5}(?:[:.\-–]\d{1,4})?[a-z]?)[\]).]?")

_LINE_NUMBER_STEP = 5
_LONGEST_LABEL = 6  # characters of a note's call, such as [123]
_LONGEST_ASIDE = 5000  # characters; a longer float is a column of the page


def read_page_break(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    walk.turn_page(page_label_of(element))
    if holds_only_page_number(element):
        walk.unseen(element)
    else:
        walk.lay_out(element, meaning)
    return True


def read_possible_page_break(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    """A list of contents, or an index, marks the pages that it cites in the same way."""
    label, text = page_label_of(element), text_of(element)
    if label is None or (text and page_label(text) != label):
        return False
    is_classed = PAGE_BREAK_CLASSES.intersection(element.get("class", "").split())
    says_so = text and (text[0] in "[{" or page_in_anchor(element) == label)
    cites = element.get("href", "#") not in ("#", f"#{element.get('id')}")
    is_break = bool(is_classed or (not cites and (says_so or walk.is_next_page(label))))
    return is_break and read_page_break(walk, element, meaning)


def read_unit_number(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    """A Bible prints the chapter's number in the place of its first verse's."""
    number = _UNIT_NUMBER.fullmatch(text_of(element))
    is_verse_1 = "chapternum" in meaning.names
    if not number or walk.holds_call(element) or (is_verse_1 and not _is_followed(element)):
        return False
    walk.unseen(element)
    walk.out.paragraph.mark_unit(f"{number[1]}:1" if is_verse_1 else number[1])
    return True


def read_inline_note(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    """A footnote whose text stands where it is called."""
    if len(text_of(element)) <= _LONGEST_LABEL or not walk.out.paragraph.has_text():
        return False
    walk.notes.add(element)
    walk.call(element, element)
    walk.note(element)
    return True


def read_aside(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    """A side note, sidebar or float waits for the end of the paragraph that it interrupts."""
    out, text = walk.out, text_of(element)
    is_opening = not out.paragraph.has_text()
    if meaning.is_container:
        if is_initial(text) and give_initial_to_next_paragraph(element, text):
            return True
        if len(text) > _LONGEST_ASIDE:
            walk.lay_out(element, replace(meaning, classes=meaning.classes - {ASIDE}))
            return True
        if is_opening:
            return False
    elif meaning.look.is_floated and is_opening and _is_dropped_capital(element, text):
        return False
    elif _is_line_number(walk, element, text):
        return read_unit_number(walk, element, meaning)
    elif walk.holds_call(element) and len(text) <= _LONGEST_LABEL:
        return False
    blocks = walk.capture([element], meaning.classes | {ASIDE})
    out.waiting.extend(blocks)
    return True


def read_placed_text(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    """Fixed layouts and SVG place each word or line, and leave out the space at a line's end."""
    if local_name(element) == "tspan":
        starts_line = element.get("x") is not None and element.get("dy") is not None
        top = element.get("y")
    else:
        starts_line, top = False, walk.meanings.cascade.declared(element).get("top")
    if starts_line or (top is not None and top != walk.line_top):
        walk.line_top = top
        if walk.out.paragraph.last_character() not in ("-", "\xad"):
            walk.out.paragraph.pieces.append("\n")
    return False


def _is_followed(element: Element) -> bool:
    """Whether the element's parent has more after it."""
    return bool((element.tail or "").strip()) or element.getnext() is not None


def _is_dropped_capital(element: Element, text: str) -> bool:
    """A large first letter or first word is floated, and its sentence goes on after it."""
    following = (element.tail or "").lstrip()
    is_first_word = " " not in text and (following[:1].islower() or following[:1] in tuple(",;"))
    is_short = len(re.sub(r"\W", "", text)) <= 2 and not text.isdecimal()
    return is_short or is_first_word or "drop" in element.get("class", "").lower()


def _is_line_number(walk: Traversal, element: Element, text: str) -> bool:
    """Verse has its fifth and tenth lines numbered in the margin."""
    parent = element.getparent()
    in_verse = walk.out.in_line or (parent is not None and parent.find("{*}br") is not None)
    is_link = element.find(".//{*}a[@href]") is not None
    is_in_step = bool(re.fullmatch(r"\d{1,5}", text)) and int(text) % _LINE_NUMBER_STEP == 0
    return in_verse and is_in_step and not is_link
