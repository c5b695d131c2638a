"""Carry a document's pictures past mammoth, which would open them without our limits."""

from lxml import etree

from ..parsing import Element
from .styles import namespace_of

Images = dict[str, dict[str, str]]  # the attributes of each <img>, by its bookmark


def bookmark_images(story: Element, files: dict[str, str], images: Images) -> None:
    """Put a bookmark before each picture. `files` has the file that each of its links names."""
    word = namespace_of(story)
    for picture in list(story.iter("{*}blip", "{*}imagedata")):
        frame = next(picture.iterancestors(word + "drawing", word + "pict", word + "object"), None)
        if frame is None:
            continue
        link = next(
            (value for key, value in picture.items() if key.endswith(("}embed", "}id"))), ""
        )
        programs = [each.get("ProgID", "") for each in frame.iter("{*}OLEObject")]
        bookmark = f"bookshelf-picture-{len(images)}"
        images[bookmark] = {
            "src": files.get(link, ""),
            "alt": next((each.get("descr", "") for each in frame.iter("{*}docPr")), ""),
            "class": "equation" if any(name.startswith("Equation") for name in programs) else "",
        }
        frame.addprevious(etree.Element(word + "bookmarkStart", {word + "name": bookmark}))
    etree.strip_elements(story, "{*}blip", "{*}imagedata", with_tail=False)


def restore_images(page: Element, images: Images) -> None:
    for anchor in list(page.iter("a")):
        if attributes := images.get(anchor.get("id", "")):
            anchor.tag = "img"
            anchor.attrib.update(attributes)
