"""Read the number of a printed page from the element that marks where it starts."""

import re

from ...language import roman, words_of_any_language
from ..parsing import Element, text_of

_LONGEST_MARK = 24  # characters
_NUMBER = rf"(?:[A-Z]-?|\d{{1,3}}[-.])?\d{{1,5}}[a-z]?|{roman.PATTERN}"
_LABEL = re.compile(
    r"[\[({|/–—-]?\s*(?:(?P<word>[^\W\d_]+)(?:\.|\b|(?=\d))[\s_-]*)??"
    rf"0*(?P<number>{_NUMBER})\s*[\])}}|/–—-]?\.?",
    re.IGNORECASE,
)
_UNUSUAL_LABEL = re.compile(r"[A-Z]{0,4} ?\d[\w./-]{0,9}")  # such as "L 119/19"
_ANCHOR = re.compile(rf"(?:page|pg)[-_]?0*(\d+|{roman.PATTERN})", re.IGNORECASE)


def page_label(text: str) -> str | None:
    """The number in `214`, `[Pg 214]` or `p. iv`."""
    found = _LABEL.fullmatch(text.strip())
    if not found or not found["word"]:
        return found["number"] if found else None
    word, page_words = found["word"].lower(), words_of_any_language("page_words")
    return found["number"] if word in page_words or f"{word}." in page_words else None


def page_label_of(mark: Element) -> str | None:
    shown = (mark.get("title", ""), mark.get("aria-label", ""), text_of(mark))
    label = next(filter(None, map(page_label, shown)), None)
    if label is None and (named := page_in_anchor(mark)):
        return named if not any(shown) or named in re.findall(r"\w+", shown[2]) else None
    stated = (text for text in shown[:2] if _UNUSUAL_LABEL.fullmatch(text))
    return label or next(stated, None)


def page_in_anchor(mark: Element) -> str | None:
    """The number in an anchor such as `Page_12`, which is the mark or its first child."""
    names = (each.get("id") or each.get("name", "") for each in (mark, *mark[:1]))
    return next((found[1] for name in names if (found := _ANCHOR.fullmatch(name))), None)


def holds_only_page_number(mark: Element) -> bool:
    """False for the marks that enclose the first words of their page."""
    text = text_of(mark)
    looks_like_one = text[:1] in "[{" or any(map(str.isdigit, text)) or page_label(text)
    return len(text) <= _LONGEST_MARK and bool(looks_like_one)
