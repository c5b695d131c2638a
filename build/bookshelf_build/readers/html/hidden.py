"""Whether a reader can see an element's text."""

from ..parsing import Element, local_name
from .css import Cascade
from .looks import (
    BLACK,
    WHITE,
    Colour,
    Declarations,
    Look,
    blends_into,
    colour_in,
    is_faded_or_tiny,
    look_of,
)

_RESTORING = ("color", "background", "background-image", "font-size")


def is_hidden(element: Element, look: Look, cascade: Cascade) -> bool:
    if look.is_hidden:
        visibilities = (cascade.declared(each).get("visibility") for each in element.iter())
        return next(visibilities) != "hidden" or "visible" not in visibilities
    if look.is_off_screen:
        return not _spells_out_picture(element, cascade)
    return look.may_be_unreadable and _is_unreadable(element, cascade)


def _spells_out_picture(element: Element, cascade: Cascade) -> bool:
    """A title page may be only a picture, with its words off the screen for those who listen."""
    siblings = [*element.itersiblings(), *element.itersiblings(preceding=True)]
    shown = [each for each in siblings if not look_of(cascade.declared(each)).is_off_screen]
    return [local_name(each) for each in shown] == ["img"]


def _is_unreadable(element: Element, cascade: Cascade) -> bool:
    """Text that is placed on a page may lie over a picture, or be the text layer of one."""
    around = [cascade.declared(each) for each in (element, *element.iterancestors())]
    if any(look_of(declared).is_placed for declared in around):
        return False
    ink = next(filter(None, (colour_in(declared.get("color")) for declared in around)), BLACK)
    ground = _ground(around)
    if not (is_faded_or_tiny(around[0]) or (ground and blends_into(ink, ground))):
        return False
    inside = (cascade.declared(inner) for inner in element.iterdescendants())
    changed = (each for each in inside if any(name in each for name in _RESTORING))
    return all(look_of(declared).may_be_unreadable for declared in changed)


def _ground(around: list[Declarations]) -> Colour | None:
    """The nearest background colour, or None if that is a picture or cannot be told."""
    for declared in around:
        value = declared.get("background", "none")
        colour = colour_in(value)
        if declared.get("background-image", "none") != "none" or "url(" in value:
            return None
        if value not in ("none", "inherit") and (colour is None or colour[3]):
            return colour
    return WHITE
