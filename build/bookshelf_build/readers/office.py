"""What Word's and OpenDocument's packages have in common."""

from xml.parsers import expat

from ..limits import Refusal
from .container import Container
from .parsing import Element, parse_xml

PASSWORD = "The document is protected by a password. Save a copy without one."


def read_part(container: Container, name: str) -> Element | None:
    """Programs write these files, so ill-formed XML is damage, and mending it would lose text."""
    data = container.read(name)
    if not data:
        return None
    root = parse_xml(data)
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise Refusal(
            f"The document is damaged: {name} is not whole. Let a word processor repair it."
        ) from error
    return root
