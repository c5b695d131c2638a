import pytest

from bookshelf_build.document import Contributor
from support.places import place_of, placed

BREAK = "  \n"
CHAPTERS = ["# Chapter 1", "The story.", 900, "# Chapter 2", 900]


def test_headings_at_every_depth():
    chapters = ["## Chapter 1: Ebb", 400, "### Sand", "#### Shell", "Deep.", "## Chapter 2"]
    blocks = placed("# Part One", *chapters, "Shallow.", 400, "# Part Two", *CHAPTERS)
    assert place_of(blocks, "Deep").headings == ["Part One", "Chapter 1: Ebb", "Sand", "Shell"]
    assert place_of(blocks, "Shallow").headings == ["Part One", "Chapter 2"]


def test_kinds_of_section():
    front = [
        "# The Keeper",
        "A novel",
        "## Contents",
        "Ebb 1",
        "Read on. " * 30,
        "## Preface",
        "Why.",
    ]
    back = [
        "# Index",
        "buoy, 4",
        "ebb, 7, 12",
        "flood, 9, 31",
        "# Colophon",
        "Set in Caslon by the harbour press.",
    ]
    blocks = placed(*front, *CHAPTERS[:3], "## License", "Of pilots.", *CHAPTERS[3:], *back)
    words = ["A novel", "Ebb 1", "Read on", "Why.", "Of pilots", "buoy, 4", "Caslon"]
    assert [place_of(blocks, each).section.kind for each in words] == [
        "title-page", "contents", "text", "introduction", "text", "index", "colophon",
    ]  # fmt: skip
    assert not place_of(blocks, "Caslon").is_authors


@pytest.mark.parametrize("title", ["THE {}.", "**The {}**", "The {}"])
def test_typed_titles_of_poems(title):
    names = ["HARBOUR", "LIGHTHOUSE", "FERRYMAN"]
    poems = [
        item
        for name in names
        for item in (title.format(name), f"I sing the {name.lower()},{BREAK}And the sea.")
    ]
    headings = place_of(placed(*poems), "the lighthouse").headings
    assert headings == [title.format("LIGHTHOUSE").strip("*")]


@pytest.mark.parametrize(
    ("preface", "author"),
    [
        (["# Introduction", "Praise.", 90, "W. L. COURT."], "W. L. Court"),
        (["# Introduction", "Praise.", 90, "Tom Court", "London, July 1901"], "Tom Court"),
        (["# Foreword by Tom Court", "Praise."], "Tom Court"),
        (["# Foreword", "By Tom Court", "Praise."], "Tom Court"),
        (["# Translator’s Preface", "Praise."], "Ann Lee"),
        (["# Introduction", "Praise. Wren was born at sea. Wren wrote much. Wren died."], None),
    ],
)
def test_anothers_preface(preface, author):
    blocks = placed(*preface, *CHAPTERS, contributors=[Contributor("Ann Lee", "translator")])
    found = place_of(blocks, "Praise")
    assert (found.is_authors, found.section.author) == (False, author)
    assert place_of(blocks, "The story").is_authors


@pytest.mark.parametrize(
    "ending", [[], ["A. W."], ["Ada Wren", "London, 1901"], ["New Haven"], ["> Sail.", "T. S. Lee"]]
)
def test_the_authors_own_preface(ending):
    assert place_of(placed("# Preface", "Why.", 90, *ending, *CHAPTERS), "Why.").is_authors


def test_epigraphs_and_signed_notes():
    opening = ["# Chapter 1", "> The sea is calm.", "—Matthew Arnold", "Salt[^1] and tar[^2].", 900]
    blocks = placed(*opening, "[^1]: Dear.—Ed.", "[^2]: Hot.", *CHAPTERS[3:])
    words = ["is calm", "Salt", "Dear", "Hot"]
    assert [place_of(blocks, each).is_authors for each in words] == [False, True, False, True]


def test_dialogue_with_dashes_is_no_epigraph():
    assert place_of(
        placed("# Chapter 1", "—Who is there?", "—Tom.", *CHAPTERS[2:]), "Who"
    ).is_authors


def test_each_story_of_an_anthology_has_its_author():
    stories = [("Ebb", "Ann Lee"), ("Flood", "Tom Court"), ("Neap", "Ida Marsh")]
    items = [x for title, by in stories for x in (f"# {title}", f"By {by}", f"{title} came.", 700)]
    found = place_of(placed(*items, authors=[]), "Flood came")
    assert (found.section.author, found.is_authors) == ("Tom Court", True)
