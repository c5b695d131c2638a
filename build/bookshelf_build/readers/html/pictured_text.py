"""Pictures that stand for letters: initials, formulas, and words that the printer lacked."""

import re

from ..aozora import rare_character
from ..paragraph import ParagraphBuilder
from ..parsing import Element, text_of
from .formulas import pictured_formula, spaced_from

_INITIAL = re.compile(r"\W?[^\W\d_]")
# Old editions have pictures for Greek and Hebrew words, and for fractions.
_WORD = re.compile(r"[\u0370-\u03ff\u1f00-\u1fff\u0590-\u05ff]+|[¼-¾⅐-⅞]|\d\d?/\d\d?")


def add_pictured_text(image: Element, paragraph: ParagraphBuilder) -> bool:
    """Add the letters that an image shows to their sentence. False if it shows none."""
    alt = image.get("alt", "").strip()
    if alt.startswith("※"):
        paragraph.pieces.append(rare_character(alt))
    elif formula := pictured_formula(image):
        paragraph.pieces.append(formula)
    elif _WORD.fullmatch(alt) and (before := paragraph.last_character()):
        paragraph.pieces.append(spaced_from(before, alt))
    elif is_initial(alt):
        _add_initial(image, alt, paragraph)
    else:
        return False
    return True


def is_initial(text: str) -> bool:
    return bool(_INITIAL.fullmatch(text))


def _add_initial(image: Element, letter: str, paragraph: ParagraphBuilder) -> None:
    rest = (image.tail or "").lstrip()
    if not rest and (following := image.getnext()) is not None:
        rest = text_of(following)
    if rest and not rest.startswith(letter):
        paragraph.pieces.append(letter)
    elif not rest and not paragraph.has_text():
        give_initial_to_next_paragraph(image, letter)


def give_initial_to_next_paragraph(box: Element, letter: str) -> bool:
    """An initial in a box of its own belongs to the next paragraph, if that starts in mid-word."""
    for paragraph in box.xpath("following::*[1][local-name()='p']"):
        rest = text_of(paragraph).partition(" ")[0]
        is_cut = rest[:1].islower() or (len(rest) > 1 and rest.isupper())
        if is_cut and rest[0].isalpha() and not rest.startswith(letter[-1]):
            paragraph.text = letter + (paragraph.text or "").lstrip()
            return True
    return False
