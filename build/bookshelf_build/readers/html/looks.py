"""What an element's CSS properties mean for its text: hidden, raised, floated and so on."""

import re
from functools import lru_cache
from typing import NamedTuple

from tinycss2 import color3, parse_component_value_list

Declarations = dict[str, str]  # the value of each property, in lower case
Colour = tuple[float, ...]  # red, green, blue and opacity, each from 0 to 1

PROPERTIES = frozenset(
    "display visibility opacity animation transition clip overflow height max-height position top "
    "left float margin-left padding-left text-indent vertical-align font-size font-style "
    "font-weight color background background-color background-image list-style "
    "list-style-type text-decoration text-decoration-line".split()
)
WHITE: Colour = (1, 1, 1, 1)
BLACK: Colour = (0, 0, 0, 1)

_BOLD = frozenset(["bold", "bolder", "600", "700", "800", "900"])
_LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
_PIXELS = {"em": 16, "rem": 16, "pt": 4 / 3, "in": 96, "cm": 37.8, "mm": 3.78, "%": 0.16}
_NO_AREA = re.compile(r"rect\((?:\s*[01](?:px)?\s*,?){4}\)")
# In pixels:
_LARGEST_UNREADABLE_TYPE = 2
_OFF_SCREEN = -900
_LEAST_INDENT = 22
_LEAST_CONTRAST = 0.06  # in some channel, between text and the ground that it can be seen on


class Look(NamedTuple):
    is_hidden: bool = False
    is_off_screen: bool = False
    may_be_unreadable: bool = False  # by its colour or size, unless its surroundings help
    is_block: bool = False
    is_inline: bool = False
    is_floated: bool = False
    is_placed: bool = False  # at a fixed height on the page
    is_indented: bool = False
    is_raised: bool = False
    is_italic: bool = False
    is_bold: bool = False
    is_struck: bool = False

    @property
    def may_be_hidden(self) -> bool:
        return self.is_hidden or self.is_off_screen or self.may_be_unreadable


PLAIN = Look()


def look_of(declared: Declarations) -> Look:
    if not declared:
        return PLAIN
    get = declared.get

    def pixels(name: str) -> float:
        return _pixels(get(name)) or 0

    is_absolute = get("position") in ("absolute", "fixed")
    is_placed = is_absolute and _pixels(get("top")) is not None
    is_flat = get("overflow") == "hidden" and 0 in map(_pixels, (get("height"), get("max-height")))
    indent = pixels("margin-left") + pixels("padding-left") + min(0, pixels("text-indent"))
    is_at_top = get("vertical-align") in ("top", "text-top") and "font-size" in declared
    ink, ground = colour_in(get("color")), colour_in(get("background"))
    may_blend = bool(ink and blends_into(ink, WHITE)) or bool(
        ground and ground[3] and blends_into(ink or BLACK, ground)
    )
    return Look(
        is_hidden=get("display") == "none" or get("visibility") == "hidden" or is_flat,
        is_off_screen=min(indent, pixels("left") if get("position") else 0) < _OFF_SCREEN
        or bool(_NO_AREA.fullmatch(get("clip", ""))),
        may_be_unreadable=may_blend or is_faded_or_tiny(declared),
        is_block=get("display") == "block",
        is_inline=get("display") == "inline",
        is_floated=get("float") in ("left", "right") or (is_absolute and not is_placed),
        is_placed=is_placed,
        is_indented=indent >= _LEAST_INDENT,
        is_raised=get("vertical-align") == "super" or is_at_top or pixels("vertical-align") > 0,
        is_italic=get("font-style") in ("italic", "oblique"),
        is_bold=get("font-weight") in _BOLD,
        is_struck="line-through" in get("text-decoration", ""),
    )


def is_faded_or_tiny(declared: Declarations) -> bool:
    """Text that fades in is seen in the end."""
    fades_in = "animation" in declared or "transition" in declared
    size = _pixels(declared.get("font-size"))
    is_tiny = size is not None and size <= _LARGEST_UNREADABLE_TYPE
    return is_tiny or (_pixels(declared.get("opacity")) == 0 and not fades_in)


@lru_cache(maxsize=256)
def colour_in(value: str | None) -> Colour | None:
    colours = map(color3.parse_color, parse_component_value_list(value)) if value else ()
    return next((tuple(colour) for colour in colours if isinstance(colour, tuple)), None)


def blends_into(ink: Colour, ground: Colour) -> bool:
    contrast = max(abs(one - other) for one, other in zip(ink[:3], ground[:3], strict=True))
    return contrast * ink[3] < _LEAST_CONTRAST


def _pixels(length: str | None) -> float | None:
    """A percentage is taken as one of the size of the type."""
    found = _LENGTH.fullmatch(length) if length else None
    if not found or (found[2] not in (*_PIXELS, "px") and float(found[1])):
        return None
    return float(found[1]) * _PIXELS.get(found[2], 1)
