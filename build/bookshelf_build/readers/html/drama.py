"""The speakers of a play or dialogue, where its markup names them."""

from collections import Counter
from dataclasses import replace

from ...language.sentences import ends_sentence
from ..parsing import Element, local_name, text_of
from .meaning import SPEAKERS, Meaning, types_of
from .traversal import Traversal

_LONGEST_NAME = 60  # characters
_NAME_ENDINGS = (".", ":")
_CAST_LISTS = frozenset(["dramatis-personae", "cast", "castlist"])
_LEAST_SPEECHES = 4
_LEAST_SENTENCE_SHARE = 0.7  # of a dialogue's cells end as sentences do


def read_speaker(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    """The name holds for the rest of the element around it, such as its row or its paragraph."""
    out, name = walk.out, _name_in(element)
    if not name or len(name) > _LONGEST_NAME or not _CAST_LISTS.isdisjoint(out.classes):
        return False
    if out.paragraph.has_style("direction") or not _opens_speech(walk, element, meaning):
        return False
    if meaning.is_container:
        out.end_paragraph()
    out.speaker = name
    walk.lay_out(element, replace(meaning, styles=(*meaning.styles, "speaker")))
    return True


def is_dialogue(rows: list[list[Element]]) -> bool:
    """Whether a table sets speakers beside their speeches.

    Converting a book loses the types of its cells. They are given back where a few names recur
    beside sentences, some of which ask or exclaim.
    """
    if any("persona" in types_of(cell) for row in rows for cell in row[:1]):
        return True
    if max(map(len, rows)) != 2:
        return False
    pairs = [(row[0], _name_in(row[0]), text_of(row[1])) for row in rows if len(row) == 2]
    speeches = [(cell, name, speech) for cell, name, speech in pairs if name]
    names = Counter(name for _, name, _ in speeches)
    is_spoken = (
        len(speeches) >= max(_LEAST_SPEECHES, 2 * len(names))
        and all(len(name) <= _LONGEST_NAME and name[0].isalpha() for name in names)
        and sum(ends_sentence(each[2]) for each in speeches)
        >= _LEAST_SENTENCE_SHARE * len(speeches)
        and any(speech.endswith(("?", "!")) for _, _, speech in speeches)
    )
    if is_spoken:
        for cell, _, _ in speeches:
            cell.set("role", "persona")
    return is_spoken


def _name_in(element: Element) -> str:
    """Those who speak together stand on a line each."""
    if element.find("{*}br") is None:
        return text_of(element).rstrip(".: ")
    return ", ".join(filter(None, (text.strip().rstrip(".:,") for text in element.itertext())))


def _opens_speech(walk: Traversal, element: Element, meaning: Meaning) -> bool:
    """A character's name is marked wherever it occurs, so it must also be set as a speaker's is."""
    is_called_speaker = not SPEAKERS.isdisjoint(meaning.names)
    if meaning.is_container:
        is_cell = local_name(element) in ("td", "th", "dt")
        is_cue = is_called_speaker or is_cell or text_of(element).isupper()
        return is_cue and element.getnext() is not None
    if walk.out.paragraph.has_text():
        return False
    tail, following = (element.tail or "").strip(), element.getnext()
    ends_line = not tail and following is not None and local_name(following) == "br"
    is_closed = text_of(element).endswith(_NAME_ENDINGS) or tail.startswith(_NAME_ENDINGS)
    return is_called_speaker or ends_line or is_closed
