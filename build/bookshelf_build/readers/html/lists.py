"""The number or letter that a browser draws before each item of a list."""

from ...language.numerals import numeral_in_style
from ..parsing import Element, local_name, whole_number
from .css import Cascade

# CSS's names for HTML's `type`. An empty one counts nothing.
_STYLES = {
    "decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A",
    "lower-roman": "i", "upper-roman": "I", "none": "", "disc": "", "circle": "", "square": "",
}  # fmt: skip


class ItemCounter:
    def __init__(self, listing: Element, cascade: Cascade) -> None:
        self._cascade = cascade
        self._is_ordered = local_name(listing) == "ol"
        self._style = self._style_of(listing, "1") if self._is_ordered else ""
        self._step = 1 if listing.get("reversed") is None else -1
        first = 1 if self._step > 0 else len(listing.findall("{*}li"))
        self._next = whole_number(listing.get("start"), first)

    def label_of(self, item: Element) -> str:
        """Count one more item. The label is empty for a bullet."""
        number = whole_number(item.get("value"), self._next)
        self._next = max(0, number + self._step)
        style = self._style_of(item, self._style) if self._is_ordered else ""
        return numeral_in_style(number, style) if style else ""

    def _style_of(self, element: Element, inherited: str) -> str:
        declared = self._cascade.declared(element).get("list-style", "").split()
        named = (_STYLES[word] for word in declared if word in _STYLES)
        return next(named, element.get("type") or inherited)
