import pytest

from bookshelf_build.document import Block, Mark
from bookshelf_build.language.scripture import scripture_book, scripture_book_in
from support.books import body_titles
from support.places import place_of, placed
from support.sketches import chapters_of, texts

BREAK = "  \n"
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
BOOKS = ["The Gospel According to Saint Mark", "The First Epistle of Paul to Timothy"]
VERSE_LAYOUTS = {
    "5:5": lambda c, verses: [f"{c}:{v} {text}" for v, text in verses],
    "005:005": lambda c, verses: [f"41:{c:03}:{v:03} {text}" for v, text in verses],
    "5:5 run on": lambda c, verses: [" ".join(f"{c}:{v} {text}" for v, text in verses)],
    "numbered": lambda c, verses: [f"## Chapter {c}", *(f"{v} {text}" for v, text in verses)],
    "typed chapters": lambda c, verses: [f"CHAPTER {c}", *(f"{v} {text}" for v, text in verses)],
    "bare chapters": lambda c, verses: [f"## {c}", *(f"{v}\\. {text}" for v, text in verses)],
    "a list": lambda c, verses: [f"## Chapter {c}", "\n".join(f"{v}. {t}" for v, t in verses)],
    "raised": lambda c, verses: [
        f"## Chapter {c}",
        " ".join(f"{str(v).translate(RAISED)}{text}" for v, text in verses),
    ],
    "the first unnumbered": lambda c, verses: [
        f"## Chapter {c}",
        " ".join(f"**{v}** {text}" if v > 1 else text for v, text in verses),
    ],
    "typed bare chapters": lambda c, verses: [str(c), *(f"{v}\u00a0{text}" for v, text in verses)],
    "the chapter's number first": lambda c, verses: [
        " ".join(f"{v if v > 1 else c} {text}" for v, text in verses)
    ],
    "only the chapter stated": lambda c, verses: [
        Block(
            " ".join(f"{str(v).translate(RAISED)}{text}" if v > 1 else text for v, text in verses),
            marks=(Mark(0, "unit", f"{c}:1"),),
        )
    ],
    "stated": lambda c, verses: [
        f"## Chapter {c}",
        *(Block(text, marks=(Mark(0, "unit", str(v)),)) for v, text in verses),
    ],
}


def bible(layout, title="# {}"):
    items = []
    for book, tag in zip(BOOKS, "mt", strict=True):
        items.append(title.format(book))
        for c in (1, 2, 3):
            words = "And they cast {} nets into the sea, and 40 fishes came up out of the deep."
            items += layout(
                c, [(v, words.format(tag + "abcd"[c] + "-abcdef"[v])) for v in range(1, 7)]
            )
    return items


@pytest.mark.parametrize("layout", VERSE_LAYOUTS.values(), ids=VERSE_LAYOUTS)
@pytest.mark.parametrize("title", ["# {}", "{}"], ids=["headings", "typed titles"])
def test_verses_however_they_are_numbered(layout, title):
    blocks = placed(*bible(layout, title))
    found = [place_of(blocks, f"cast {tag} ").reference for tag in ("mba", "mdf", "tcb")]
    assert found == ["Mark 1:1", "Mark 3:6", "1 Timothy 2:2"]
    words = " ".join(block.text for block in blocks if block.kind != "heading").split()
    assert {word for word in words if not word.strip(",.").isalpha()} == {"40"}


def test_a_verse_number_is_stored_as_a_marker():
    assert texts(placed(*bible(VERSE_LAYOUTS["5:5"])))[1].startswith("[§ 1:1] And they")


def test_each_verse_may_name_its_book():
    blocks = placed(*(f"1 Tim 2:{v} Let the nets n{v} be cast." for v in range(1, 14)))
    assert place_of(blocks, "n12").reference == "1 Timothy 2:12"
    assert blocks[0].text == "Let the nets n1 be cast."


def test_the_books_of_a_plain_text_bible_are_its_chapters():
    assert body_titles(chapters_of(*bible(VERSE_LAYOUTS["5:5"], "{}"))) == BOOKS


def test_verses_stop_at_a_chapter_whose_title_is_missing():
    def verses(tag, count):
        return [f"{v} A tide {tag}{v} came." for v in range(1, count + 1)]

    blocks = placed("# Ruth", "## Chapter 1", *verses("a", 12), *verses("b", 14))
    assert [place_of(blocks, each).reference for each in ("a12", "b2", "b13")] == [
        "Ruth 1:12",
        None,
        None,
    ]


def test_a_book_with_an_unknown_name_does_not_take_the_last():
    verses = [f"1:{v} A tide t{v} came." for v in range(1, 9)]
    blocks = placed("# Ruth", *verses, "# Sayings", "1:1 Ebb.", *verses[1:], "# Notes", "See it.")
    assert [place_of(blocks, each).reference for each in ("t2", "Ebb", "See it")] == [
        "Ruth 1:2",
        "1:1",
        None,
    ]


@pytest.mark.parametrize(
    "items",
    [
        [f"{hour}:{minute} The ferry left." for hour in range(1, 9) for minute in (15, 45)],
        ["# Numbers", "## Chapter 1", 3000, *(f"{n} Add them." for n in range(1, 20))],
        ["# Knots", "## Chapter 1", *(f"{n} Tie it." for n in range(1, 20))],
    ],
    ids=["times", "exercises", "numbered paragraphs"],
)
def test_other_numbers_are_not_verses(items):
    assert not any(block.marks for block in placed(*items))


@pytest.mark.parametrize(
    ("name", "book"),
    [("Matt.", "Matthew"), ("I Tim", "1 Timothy"), ("Ps", "Psalms"), ("3 Kings", "1 Kings")],
)
def test_abbreviations_of_books(name, book):
    assert scripture_book(name) == book


@pytest.mark.parametrize("title", ["John the Baptist", "The King James Version", "Timothy"])
def test_titles_that_name_no_book(title):
    assert scripture_book_in(title) is None


def lines(tag, count=30):
    return [f"And wave {tag}{n} rolled upon the northern shore," for n in range(1, count + 1)]


def epic(*second_book):
    return placed("# Book I", BREAK.join(lines("a")), "# Book II", *second_book)


@pytest.mark.parametrize(
    "book",
    [
        [BREAK.join(lines("b"))],
        lines("b"),
        [BREAK.join(lines("b")[n : n + 3]) for n in range(0, 30, 3)],
        ["## The Argument", 40, BREAK.join(lines("b"))],
        [f"*The sea described in all its pride,{BREAK}And how it rose*", BREAK.join(lines("b"))],
    ],
    ids=["one block", "a paragraph a line", "stanzas", "an argument", "an argument in verse"],
)
def test_lines_are_counted(book):
    assert place_of(epic(*book), "wave b22 ").reference == "2.22"


@pytest.mark.parametrize(
    "between",
    [[40], ["The fleet."], ["| And then | the tide |"], [f"And on it went,{BREAK}the tide"]],
    ids=str,
)
def test_counting_stops_at_prose_a_caption_or_a_broken_line(between):
    blocks = epic(BREAK.join(lines("b")), *between, BREAK.join(lines("c")))
    assert [place_of(blocks, each).reference for each in ("wave b30", "wave c1 ")] == ["2.30", "2"]


@pytest.mark.parametrize("space", [" ", ""])
def test_printed_numbers_are_taken_out_and_believed(space):
    printed = [f"{line}{space}{n}" if n % 5 == 0 else line for n, line in enumerate(lines("b"), 1)]
    blocks = epic(BREAK.join(printed[:12]), 40, BREAK.join(printed[12:]))
    assert place_of(blocks, "wave b22 ").reference == "2.22"
    assert "[§ 5] And wave b5 rolled upon the northern shore,  \n" in "".join(texts(blocks))


@pytest.mark.parametrize(("count", "reference"), [(120, "2.9"), (30, None)])
def test_long_divisions_with_only_a_number_are_cantos(count, reference):
    blocks = placed("# I", BREAK.join(lines("a", count)), "# II", BREAK.join(lines("b", count)))
    assert place_of(blocks, "wave b9 ").reference == reference


def test_a_list_of_chapters_has_no_line_numbers():
    listed = BREAK.join(f"Tide {n}" for n in range(1, 31))
    assert placed(listed, 300)[0].text == listed.replace(BREAK, "\n")


def test_books_of_prose_or_of_short_poems_have_no_lines():
    poems = [item for tag in "abc" for item in (f"## Tide {tag}", BREAK.join(lines(tag)))]
    for book in ([400, 400], poems):
        assert not any(block.marks for block in placed("# Book I", *book, "# Book II", *book))


@pytest.mark.parametrize(
    ("title", "reference"),
    [
        (["## Article {}"], "Art. 3"),
        (["Article {}", "## Scope"], "Art. 3"),
        (["## § {} Zweck"], "§ 3"),
    ],
)
def test_laws(title, reference):
    def articles(*numbers):
        return [
            item for n in numbers for item in (*(t.format(n) for t in title), f"Rule r{n}.", 200)
        ]

    blocks = placed("# Chapter I", *articles(1, 2), "# Chapter II", "Unnumbered.", *articles(3, 4))
    assert [place_of(blocks, each).reference for each in ("r3", "Unnumbered")] == [reference, None]


def test_numbered_sections_of_a_manual():
    first = ["# 1 Ropes", "Opening.", "## 1.1 Hemp", 300, "### Care", "Dry it.", "## 1.2 Wire", 300]
    blocks = placed(*first, "# 2 Knots", 300, "## 2.1 Bends", "Tie it.", "# Glossary", "Bight.", 20)
    found = [place_of(blocks, each).reference for each in ("Opening", "Dry it", "Tie it", "Bight")]
    assert found == ["1", "1.1", "2.1", None]


@pytest.mark.parametrize(
    "stanza",
    [
        lambda number, verse: [f"## {number}", verse],
        lambda number, verse: [f"{number}.", verse],
        lambda number, verse: [f"{number}{BREAK}{verse}"],
    ],
    ids=["headings", "paragraphs", "first lines"],
)
def test_a_poem_in_numbered_stanzas(stanza):
    def canto(tag):
        verses = {n: BREAK.join(lines(f"{tag}{n}-", 8)) for n in ("I", "II", "III", "IV")}
        return [item for n, verse in verses.items() for item in stanza(n, verse)]

    blocks = placed("# Canto I", *canto("a"), "# Canto II", *canto("b"))
    found = [place_of(blocks, each).reference for each in ("wave aI-1 ", "wave bIII-5 ")]
    assert found == ["1.1.1", "2.3.5"]


def test_articles_that_start_paragraphs():
    articles = [item for n in (1, 2, 3, 5) for item in (f"**Art. {n}.** Rule r{n}.", f"More m{n}.")]
    blocks = placed(300, *articles)
    found = [place_of(blocks, each).reference for each in ("r2", "m2", "m3", "r5", "m5")]
    assert found == ["Art. 2", "Art. 2", None, "Art. 5", None]


def test_a_study_bibles_introduction_and_glosses_are_not_verses():
    verses = [f"1:{n} And wave w{n} came." for n in range(1, 15)]
    verses.insert(3, "Wave... That is, a billow.")
    blocks = placed("# Ruth", "## Introduction", *[40] * 8, "## Naomi", *verses, "# Index", 40)
    assert [place_of(blocks, each).reference for each in ("w3", "billow")] == ["Ruth 1:3", None]
