"""What Project Gutenberg's header says of a book. It is in English whatever the book's language."""

import re
from collections.abc import Iterable, Sequence

from ...document import Contributor, Metadata
from ...language.names import looks_like_name
from .people import people_in

_ROLE_LABELS = ("Translator", "Editor", "Illustrator")
_LABELS = (
    "Title|Authors?|Language|Translators?|Editors?|Illustrators?|Contributors?|Annotator"
    "|Commentator|Compiler|Release [Dd]ate|Posting [Dd]ate|Last [Uu]pdated|Most recently updated"
    "|Credits|Edition|Character set encoding|Original publication|Author of introduction, etc."
)
_FIELD = re.compile(rf"\b({_LABELS}) ?: *(.+?)(?=\s+(?:{_LABELS}) ?:|\s*\Z)", re.DOTALL)
_HEADER_END = re.compile(r"START OF (?:THE|THIS) PROJECT GUTENBERG|END\W+THE SMALL PRINT")
_OLD_FIRST_LINE = re.compile(
    r"Project Gutenberg(?:'s)? Etext,? (?:of )?([^*\n]+?)(?:,? by ([^*\n#]+?))?[ *]*$", re.M
)
_TITLE_PREFIX = re.compile(
    r"^(?:The )?Project Gutenberg(?:['’]s| e-?(?:book|text)(?: of| #\d+:|,)) ", re.IGNORECASE
)
_IMPRINT = re.compile(r"(?:[^:]+: )?(?P<publisher>.+?), ?c?(?P<year>\d{4})\b")
_PRODUCTION_CREDIT = re.compile(
    r"(?:produced|e-?text prepared|transcribed) by|\[?illustration(?!s)(?! by)|cover$", re.I
)


def header_length(texts: Sequence[str]) -> int:
    """How many of a book's first blocks are the header."""
    return next((n for n, text in enumerate(texts, 1) if _HEADER_END.search(text)), 0)


def read_header(header: Sequence[str]) -> Metadata:
    found = labelled_fields(_with_names_joined(header))
    if not found.title and header and (line := _OLD_FIRST_LINE.search(header[0])):
        found.title, found.authors = line[1], found.authors or [line[2] or ""]
    return found


def _with_names_joined(header: Sequence[str]) -> list[str]:
    """A second author or translator may stand in a block of their own, with no label."""
    joined: list[str] = []
    for text in header:
        follows_person = joined and joined[-1].startswith(("Author", *_ROLE_LABELS))
        if follows_person and ":" not in text and looks_like_name(text, least_words=1):
            joined[-1] += f"\n{text}"
        else:
            joined.append(text)
    return joined


def labelled_fields(texts: Iterable[str]) -> Metadata:
    """Read lines such as "Title: Emma". Several people stand on a line each."""
    stated: dict[str, list[str]] = {}
    for text in texts:
        for label, value in _FIELD.findall(text):
            stated.setdefault(label.removesuffix("s"), []).append(value)

    def first(label: str) -> str | None:
        return next(iter(stated.get(label, [])), None)

    def lines(label: str) -> list[str]:
        return [line.strip() for value in stated.get(label, []) for line in value.splitlines()]

    imprint = _IMPRINT.match(first("Original publication") or "")
    return Metadata(
        title=first("Title"),
        authors=lines("Author"),
        language=first("Language"),
        publisher=imprint["publisher"] if imprint else None,
        published=imprint["year"] if imprint else None,
        contributors=[
            Contributor(name, label.lower())
            for label in _ROLE_LABELS
            for name in people_in(lines(label))
        ],
    )


def without_gutenberg_wording(title: str) -> str:
    if _TITLE_PREFIX.match(title):
        return _TITLE_PREFIX.sub("", title).partition(", by ")[0].rstrip(".")
    return title.removesuffix(" | Project Gutenberg")


def is_production_credit(text: str) -> bool:
    return bool(_PRODUCTION_CREDIT.match(text))
