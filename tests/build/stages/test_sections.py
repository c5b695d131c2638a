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


def doubted(blocks, *texts):
    return [
        "perhaps-not-the-author" in next(b for b in blocks if t in b.text).cautions for t in texts
    ]


@pytest.mark.parametrize("role", ["translator", "editor", "illustrator"])
def test_what_nobody_signs_in_an_edited_book_is_in_doubt(role):
    front = ["# Introduction", "Praise.", 300, "# The Manuscripts", "Vellum.", 300]
    chapter = ["# Chapter 1", "Salt[^1].", "\\[A gloss,", "which goes on.\\]", "Tar.", 900]
    items = [*front, *chapter, "[^1]: Dear.", *CHAPTERS[3:]]
    blocks = placed(*items, contributors=[Contributor("Ann Lee", role)])
    is_edited = role != "illustrator"
    assert doubted(blocks, "Praise", "Vellum", "gloss", "goes on.", "Dear") == [is_edited] * 5
    assert doubted(blocks, "Salt", "Tar.") == [False, False]


def test_a_memoir_of_the_author_is_in_doubt():
    memoir = ["# The Life of Ada Wren", "Wren was born at sea. Wren wrote much. Wren died."]
    assert doubted(placed(*memoir, *CHAPTERS), "was born", "The story") == [True, False]


def test_a_piece_with_no_byline_in_an_anthology_is_in_doubt():
    stories = [("Ebb", "Ann Lee"), ("Flood", "Tom Court"), ("Neap", "Ida Marsh")]
    items = [x for title, by in stories for x in (f"# {title}", f"By {by}", f"{title} came.", 700)]
    blocks = placed(*items, "# Spring", "Spring came.", 700)
    assert doubted(blocks, "Flood came", "Spring came") == [False, True]


@pytest.mark.parametrize(
    ("preface", "author"),
    [(["Praise for Wren’s poems.", "Tom Court."], "Tom Court"), (["Praise.", "B. W."], "Bo West")],
)
def test_a_signature_is_known_by_its_preface_or_by_the_credits(preface, author):
    blocks = placed(
        "# Preface", *preface, *CHAPTERS, contributors=[Contributor("Bo West", "editor")]
    )
    found = place_of(blocks, "Praise")
    assert (found.is_authors, found.section.author) == (False, author)


def test_an_epigraph_whose_source_follows_on_its_line():
    blocks = placed("# Chapter 1", "“The sea is calm.”—Matthew Arnold.", *CHAPTERS[1:])
    assert [place_of(blocks, each).is_authors for each in ("is calm", "The story")] == [False, True]
