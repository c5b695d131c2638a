"""Find a manuscript's list of works, its typed notes, and the citations above its quotations."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from bookshelf_build.language.sentences import ends_sentence
from bookshelf_build.language.titles import is_titled

from ..citing.citation import Work
from ..citing.endings import ending_of
from ..citing.formal import read_citation
from ..citing.works import heads_list_of_works, read_entry
from ..manuscript import Call, Manuscript, Paragraph
from ..marks import OPENING_MARKS

LONGEST_HEADING = 40
LONGEST_NOTE_OPENING = 200
LONGEST_LABEL = 80

_TYPED_CALL = re.compile(
    r"(?P<raised>[⁰¹²³⁴-⁹]+)|\[(?P<bracketed>\d{1,3})\](?!\()|\^(?P<caret>\d{1,3})\^?"
    r"|<sup>(?P<tagged>\d{1,3})</sup>|(?<=[^\W\d][.,;?!”\"’]|[.,?!][”\"’)])(?P<plain>\d{1,3})(?=\s|$)"
)
_NOTE_NUMBER = re.compile(r"\s*(?:([⁰¹²³⁴-⁹]+)|\[(\d{1,3})\]|(?P<weak>\d{1,3})[.)]?(?=\s))")
# In the letters of `_letter_in_layout`. What follows a lead-in may be a quotation with no marks.
_RUN_OF_LABELS = re.compile("(?<![cq])(?<!: )(?:cq++)++(?!c)")
_START_OF_ENTRY = re.compile(r"\n(?=\w[\w'’ -]{1,30}, \w|[-—_]{2,}|[*_])")


def read_apparatus(manuscript: Manuscript) -> None:
    """Add the listed works, and turn numbered paragraphs that the text calls into notes."""
    numbered: dict[str, list[Paragraph]] = defaultdict(list)
    for paragraph, matter in _with_matter(manuscript.paragraphs):
        number = _take_number(paragraph, is_apparatus=matter is not None)
        if number:
            numbered[number].append(paragraph)
        # Numbered notes may follow a list of works without a heading of their own.
        is_note = number and manuscript.works and not manuscript.works[-1].key
        if matter == "bibliography" and not is_note:
            manuscript.works += _entries(manuscript, paragraph, number)
    if numbered:
        for paragraph in manuscript.paragraphs:
            _link_calls(manuscript, paragraph, numbered)
        manuscript.calls.sort()
    _mark_labels([each for each in manuscript.paragraphs if not each.note])


def _mark_labels(paragraphs: list[Paragraph]) -> None:
    """Where citations and quotations alternate, the run's two ends show which goes with which."""
    layout = "".join(map(_letter_in_layout, paragraphs))
    for run in _RUN_OF_LABELS.finditer(layout):
        for index in range(*run.span()):
            if layout[index] == "c":
                paragraphs[index].kind = "label"


def _letter_in_layout(paragraph: Paragraph) -> str:
    """It is "q" for a quotation, "c" for a citation, and ":" for a lead-in."""
    text = paragraph.text.strip(" *_\n")
    is_marked = text.startswith(OPENING_MARKS) or text.rstrip(".").endswith(("”", '"', "’"))
    if is_marked or paragraph.kind in ("quotation", "indented"):
        return "q"
    if text.endswith(":"):
        return ":"
    if paragraph.kind not in ("prose", "heading") or len(text) > LONGEST_LABEL:
        return " "
    ending = ending_of(text)
    is_citation = ending and ending.start == 0 and ending.is_certain and not ending.has_own_line
    # A heading such as "Hamlet and Act 3" may name only the subject.
    is_exact = paragraph.kind == "prose" or re.search(r"\d[.:]\d", text)
    return "c" if is_citation and is_exact and not text.startswith("(") else " "


def _with_matter(paragraphs: list[Paragraph]) -> Iterator[tuple[Paragraph, str | None]]:
    """Each paragraph that is no heading or note, and what kind of apparatus it is in, if any."""
    matter = None
    for paragraph in paragraphs:
        if paragraph.note:
            continue
        title = paragraph.text.lstrip().partition("\n")[0].strip(" *_#:")
        named = _matter_named(title) if len(title) <= LONGEST_HEADING else None
        if named or paragraph.kind == "heading":
            matter = named
        if named and "\n" in paragraph.text.strip():
            yield paragraph, matter
        elif named:
            paragraph.kind = "heading"
        elif paragraph.kind != "heading":
            yield paragraph, matter


def _matter_named(title: str) -> str | None:
    if heads_list_of_works(title):
        return "bibliography"
    return "notes" if is_titled(title, "notes") else None


def _take_number(paragraph: Paragraph, is_apparatus: bool) -> str | None:
    """The number of a paragraph that may be a note. An ordinary numbered list has none."""
    found = _NOTE_NUMBER.match(paragraph.text)
    number = paragraph.number or (found and _digits(found))
    if not number:
        return None
    rest = paragraph.text if paragraph.number or not found else paragraph.text[found.end() :]
    if not is_apparatus and (paragraph.number or (found and found["weak"])):
        citation, loose_words = read_citation(rest[:LONGEST_NOTE_OPENING])
        if loose_words or not citation.is_formal:
            return None
    paragraph.text = rest.rjust(len(paragraph.text))
    return number


def _entries(manuscript: Manuscript, paragraph: Paragraph, number: str | None) -> list[Work]:
    """One paragraph holds several where no empty line parts them."""
    works: list[Work] = []
    texts = [""]
    for piece in _START_OF_ENTRY.split(manuscript.with_italics(paragraph)):
        if texts[-1] and (ends_sentence(texts[-1]) or _matter_named(texts[-1].strip(" *_#:\n=-"))):
            texts.append("")
        texts[-1] += f" {piece}"
    for text in texts:
        previous = next(reversed(works or manuscript.works), None)
        if work := read_entry(text, previous):
            works.append(work._replace(key=number))
    if works and paragraph.kind != "quotation":
        paragraph.kind = "entry"
    return works


def _link_calls(
    manuscript: Manuscript, paragraph: Paragraph, numbered: dict[str, list[Paragraph]]
) -> None:
    def link(call: re.Match[str]) -> str:
        number = _digits(call)
        later = (each for each in numbered.get(number, ()) if each.start > paragraph.start)
        note = next(later, None)
        is_power = call["raised"] and re.search(r"(?:\d|\b\w)$", call.string[: call.start()][-2:])
        if note is None or note.kind == "entry" or is_power:
            return call[0]
        note.note = f"typed {note.start}"
        manuscript.calls.append(Call(paragraph.start + call.start(), note.note))
        return " " * len(call[0])

    paragraph.text = _TYPED_CALL.sub(link, paragraph.text)


def _digits(number: re.Match[str]) -> str:
    """Raised digits become ordinary ones."""
    return unicodedata.normalize("NFKC", number[number.lastindex or 0])
