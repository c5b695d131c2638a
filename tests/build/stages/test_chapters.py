import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.document import Block, Entry, Mark
from bookshelf_build.language.labels import label_of
from bookshelf_build.limits import Refusal
from bookshelf_build.stages.convert import divide
from bookshelf_build.text.fold import words
from bookshelf_build.text.markup import page_at
from bookshelf_build.text.tokens import count_tokens
from support.books import body_titles, prose
from support.sketches import chapter_texts, chapters_of, document_of, sketch


def titles(*items):
    return body_titles(chapters_of(*items))


def run(pattern, labels, length=700):
    return [item for label in labels for item in (pattern.format(label), length)]


@pytest.mark.parametrize(
    ("title", "rank", "number"),
    [
        ("CHAPTER XIV. The Storm", "chapter", 14),
        ("Chapter Twenty-One", "chapter", 21),
        ("Chapter One Hundred and Two", "chapter", 102),
        ("Book the Third", "part", 3),
        ("Book II. Chapter 4", "chapter", 4),
        ("Inferno: Canto IX", "piece", 9),
        ("Chapitre premier", "chapter", 1),
        ("Einundzwanzigstes Kapitel", "chapter", 21),
        ("3. Kapitel", "chapter", 3),
        ("Segunda parte", "part", 2),
        ("Глава двадцать первая", "chapter", 21),
        ("第一百十八回 退潮", "chapter", 118),
        ("第一二○回", "chapter", 120),
        ("제3장", "chapter", 3),
        ("الفصل الثاني", "chapter", 2),
        ("2. Book Lovers", "bare", 2),
        ("十三", "bare", 13),
    ],
)
def test_labels(title, rank, number):
    label = label_of(title)
    assert (label.rank, label.number) == (rank, number)


@pytest.mark.parametrize(
    "title",
    ["One Night", "The Night I Left", "Chapter and Verse", "2.1 Scope", "第一回合他就输了。"],
)
def test_titles_that_only_look_like_labels(title):
    assert label_of(title) is None


@pytest.mark.parametrize("mark", ["@ ", "# ", ""], ids=["contents", "headings", "patterns"])
def test_kinds_and_numbers_of_a_plain_novel(mark):
    found = chapters_of(
        *run(mark + "{}", ["The Keeper", "Preface"], 100),
        *run(mark + "Chapter {}", [1, 2, 3]),
        *run(mark + "{}", ["Epilogue", "Appendix A", "Notes"], 300),
    )
    assert [(each.n, each.kind, each.title) for each in found] == [
        (0, "front", "Front matter"),
        (1, "body", "Chapter 1"),
        (2, "body", "Chapter 2"),
        (3, "body", "Chapter 3"),
        (4, "body", "Epilogue"),
        (5, "back", "Appendix A"),
        (6, "notes", "Notes"),
    ]


@pytest.mark.parametrize(
    ("part", "chapter"), [("@ ", "@@ "), ("@ ", "@ "), ("### ", "## "), ("", "")]
)
def test_parts_are_named_and_are_not_chapters(part, chapter):
    chapters = run(chapter + "Chapter {}", [1, 2])
    found = chapters_of(part + "Part One", *chapters, part + "Part Two", *chapters)
    assert [each.title for each in found] == [
        f"Part {name} — Chapter {n}" for name in ("One", "Two") for n in (1, 2)
    ]
    assert "Part Two\n\n# Chapter 1" in chapter_texts(found)[2]


def test_a_title_over_the_whole_book_is_no_part():
    assert titles("# The Keeper", *run("## {}", ["Ebb", "Flood", "Neap"])) == [
        "Ebb",
        "Flood",
        "Neap",
    ]


def test_subsections_stay_in_their_chapter_with_levels_from_two():
    found = chapters_of(
        "## Ebb", 400, "#### Sand", 400, "##### Shell", 400, *run("## {}", ["Flood", "Neap"])
    )
    assert [line for line in chapter_texts(found)[0].split("\n") if line[:1] == "#"] == [
        "# Ebb",
        "## Sand",
        "### Shell",
    ]


def test_a_stray_heading_does_not_upset_the_count_but_an_interlude_stands():
    items = run("@ {}", ["Chapter 1", "A Letter", "Chapter 2", "Interlude", "Chapter 3"])
    assert titles(*items) == ["Chapter 1", "Chapter 2", "Interlude", "Chapter 3"]


@pytest.mark.parametrize("listed", ["Chapter {}", "{}. Tide"])
def test_a_list_of_contents_is_not_chapters(listed):
    contents = [listed.format(n) for n in ("I", "II", "III")]
    assert titles("Contents", *contents, 200, *run("{}", ["I", "II", "III"])) == ["I", "II", "III"]


def test_a_name_on_the_next_line_joins_its_number():
    items = [
        item for n, name in enumerate(["EBB", "FLOOD"], 1) for item in (f"Chapter {n}", name, 500)
    ]
    assert titles(*items) == ["Chapter 1: EBB", "Chapter 2: FLOOD"]


def test_sentences_and_lists_are_not_headings():
    noise = [
        "Chapter 2 tells the rest.",
        "The first part of it was lost.",
        r"1\. Rope",
        r"2\. Tar",
        300,
    ]
    assert titles("Chapter 1", 500, *noise, *run("Chapter {}", [2, 3])) == [
        f"Chapter {n}" for n in (1, 2, 3)
    ]


def test_a_label_typed_among_other_lines_is_found():
    items = [each for n in (1, 2) for each in (f"ГЛАВА {n}  \nОТЛИВ  \nСтрока", 500)]
    assert titles(*items) == ["ГЛАВА 1: ОТЛИВ", "ГЛАВА 2: ОТЛИВ"]


@pytest.mark.parametrize("section", ["@@ {}", "@ {}"])
def test_the_numbered_sections_of_stories_are_not_chapters(section):
    sections = run(section, ["I", "II", "III"])
    assert titles("@ Ebb", *sections, "@ Flood", 2000, "@ Neap", *sections) == [
        "Ebb",
        "Flood",
        "Neap",
    ]


def test_named_parts_are_known_by_numbers_that_run_on():
    found = titles("@ Ebb", *run("@@ {}", ["I", "II"]), "@ Flood", *run("@@ {}", ["III", "IV"]))
    assert found == ["Ebb — I", "Ebb — II", "Flood — III", "Flood — IV"]


def test_acts_are_chapters_and_scenes_are_not():
    scenes = run("Scene {}", ["I", "II"])
    assert titles("Act I", *scenes, "Act II", *scenes) == ["Act I", "Act II"]


def test_a_numbered_introduction_is_front_matter():
    numerals = ["I", "II", "III"]
    assert titles("Introduction", *run("{}", numerals, 200), *run("{}", numerals, 2000)) == numerals


def test_appendices_that_are_numbered_like_chapters():
    names = ["1. Ebb", "2. Flood", "3. Neap", "1. About the appendices", "2. Tables"]
    assert [each.kind for each in chapters_of(*run("@ {}", names))] == ["body"] * 3 + ["back"] * 2


def test_thin_contents_give_way_to_numbered_headings():
    start = Block("Tides", entries=(Entry("Tides", 1),))
    assert len(titles(start, *run("## Chapter {}", [1, 2, 3, 4]), "@ Colophon", 30)) == 4


def test_stories_with_no_markup_are_found_by_their_list_or_their_capitals():
    names = ["The Ebb", "A Flood", "Neap Tide"]
    assert titles("Contents", *[f"{name} 12" for name in names], *run("{}", names)) == names
    capitals = [name.upper() for name in names]
    assert titles(*run("{}", capitals)) == capitals


@pytest.mark.parametrize("items", [[300] * 60, [18_000]], ids=["paragraphs", "one paragraph"])
def test_a_text_without_headings_is_cut_into_parts(items):
    found = chapters_of(*items)
    assert [each.title for each in found] == [f"Part {n}" for n in range(1, len(found) + 1)]
    assert all(4500 < count_tokens(text) < 7500 for text in chapter_texts(found))


def test_footnotes_go_to_the_end_of_the_chapter_that_calls_them():
    found = chapters_of(
        "# Chapter 1", "Salt[^1], tar[^2].", "[^1]: Dear.", 300, "# Chapter 2", 300, "[^2]: Hot."
    )
    first, second = chapter_texts(found)
    assert first.endswith("again.\n\n[^1]: Dear.\n\n[^2]: Hot.")
    assert second.endswith("again.")


def test_pages_stay_right_around_headings_and_moved_notes():
    found = chapters_of(
        "# [p. 3] Chapter 1",
        "Salt[^1] sold [p. 4] dear.",
        "[^1]: Moved.",
        300,
        "# Chapter 2",
        f"{prose()} [p. 5]",
        "# Chapter [p. 6] 3",
        "Last words of all, and then some more.",
    )
    book = "\n\n".join(chapter_texts(found))
    places = ["Chapter 1", "dear", "Moved", "Chapter 2", "Chapter 3", "Last"]
    assert [page_at(book, book.index(each), None) for each in places] == list("343456")
    assert chapter_texts(found)[2].startswith("[p. 5]\n\n# Chapter 3")


def test_summary():
    first, _ = chapters_of("# Chapter 1", "Too *short*.", f"*Well* {prose()}", "# Chapter 2", 400)
    assert first.summary.startswith("Well Then")
    assert 260 < len(first.summary) <= 300


def test_ten_thousand_chapters():
    assert len(titles(*run("# Chapter {}", range(1, 10_001), 5))) == 10_000


NAMES = "Chapter 1|Chapter 2|Part One|Part Two|I|II|Ebb|Preface|Contents|Notes|Index|Act I|Scene I"
HEADINGS = st.builds(
    "{}{}".format,
    st.sampled_from(["", "# ", "## ", "@ ", "@@ "]),
    st.sampled_from(NAMES.split("|")),
)


@given(st.lists(HEADINGS | st.sampled_from([2, 200, 900]), min_size=1, max_size=25))
def test_any_outline_keeps_every_word_once_and_in_order(items):
    found = chapters_of(*items)
    assert [word for each in found for block in each.blocks for word in words(block.text)] == [
        word for block in sketch(*items) for word in words(block.text)
    ]
    assert [each.n for each in found] == list(range(found[0].n, found[0].n + len(found)))
    assert all((each.n == 0) == (each.kind == "front") for each in found)
    assert body_titles(found)


def test_the_first_line_of_a_long_list_of_contents_is_not_chapter_one():
    listed = [f"Chapter {n}" for n in range(2, 90)]
    assert titles("# Chapter 1", *listed, *run("# Chapter {}", [1, 2, 3], 2000)) == [
        f"Chapter {n}" for n in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["第一卷 海 第一章 潮", "第一卷 海 第二章 岛", "第三章船来了！", "番外一 灯"],
        ["觀潮第一", "守燈第二", "歸舟第三"],
        ["1장. 바다", "2장. 등대", "3장. 항구"],
    ],
)
def test_east_asian_labels(names):
    assert titles(*run("{}", names)) == names


def test_numerals_in_named_parts():
    found = titles("上 海", *run("{}", "一二三"), "下 島", *run("{}", "一二三"))
    assert (len(found), found[3]) == (6, "下 島 — 一")


def test_a_count_that_runs_through_numbered_parts():
    found = titles("I", *run("{}", "123"), "II", *run("{}", "45"))
    assert found == ["I — 1", "I — 2", "I — 3", "II — 4", "II — 5"]


def test_chapters_beat_their_underlined_sections():
    items = [[f"Chapter {n}", 50, *run(f"# {n}.{{}}. Knots", "1234")] for n in (1, 2, 3)]
    assert titles(*(item for each in items for item in each)) == [f"Chapter {n}" for n in (1, 2, 3)]


def test_a_numbered_story_keeps_its_sections():
    stories = ["I. EBB", "II. FLOOD", "III. SLACK"]
    assert titles("# I. EBB", *run("# {}", ["I.", "II."]), *run("# {}", stories[1:])) == stories


def test_numbered_notes_are_not_chapters():
    assert not any("return" in title for title in titles(700, *run("{} (return)", "1234")))


def test_a_named_index_is_back_matter():
    index = ["@ Concept Index", "buoy, 12, 40", "ebb, 3", "flood, 7, 19"]
    assert titles(*run("@ {}", ["Ebb", "Flood"]), *index) == ["Ebb", "Flood"]


def test_a_chapter_of_prose_may_be_named_like_an_index():
    names = ["Etymology", "Dialect", "Register"]
    assert titles(*run("@ {}", names)) == names


def test_a_title_has_no_note_number():
    ebb = Block("Ebb", "heading", marks=(Mark(3, "call", "1"),), entries=(Entry("Ebb4", 1),))
    assert titles(ebb, 700, "@ Flood", 700) == ["Ebb", "Flood"]


def test_a_callout_or_a_bullet_begins_no_chapter():
    last = ["Note", 700, r"\* Chapter 4 - Knots", 700]
    chapters = chapters_of(*run("Chapter {}", "123"), *last)
    assert [chapter.title for chapter in chapters] == [f"Chapter {n}" for n in (1, 2, 3)]


def test_a_label_in_small_type_over_a_large_name():
    items = [x for n in (1, 2, 3) for x in (f"### Chapter {n}", "# Knots", 200, "## Use", 900)]
    assert titles(*items) == [f"Chapter {n}: Knots" for n in (1, 2, 3)]


def test_a_figure_may_stand_between_a_label_and_its_name():
    items = [x for n in (1, 2) for x in (f"# Chapter {n}", "![A boat](figure:1)", "# Ebb", 700)]
    assert titles(*items) == ["Chapter 1: Ebb", "Chapter 2: Ebb"]


def test_a_short_file_with_only_bold_headings():
    assert titles(*run("**{}**", ["Ebb", "Flood", "Neap"], 80)) == ["Ebb", "Flood", "Neap"]


def test_typed_titles_of_the_works_in_one_volume():
    chapters = run("Chapter {}", [1, 2])
    assert titles("The Ebb", *chapters, "The Flood", *chapters)[2] == "The Flood — Chapter 1"


def test_the_sections_of_an_article():
    body = ["# INTRODUCTION", 400, "# METHODS", *run("# {}", ["Nets", "Boats"]), "# RESULTS", 700]
    back = run("# {}", ["Competing interests", "REFERENCES", "SUPPLEMENTARY DATA", "TIDES"], 200)
    assert titles("# Abstract", 100, *body, *back) == ["INTRODUCTION", "METHODS", "RESULTS"]


def test_the_owner_chooses_the_level():
    items = ["# The Keeper", *run("## Chapter {}", [1]), *run("### {}", "AB"), "## Chapter 2", 700]
    document = document_of(*items, *run("### {}", "EF"))
    assert body_titles(divide(document, 2)) == [
        f"Chapter {n} — {name}" for n, name in zip("1122", "ABEF", strict=True)
    ]
    assert "headings, at level 2" in document.explanations["chapters"]
    assert body_titles(divide(document_of(*items), 1)) == ["Chapter 1", "Chapter 2"]
    with pytest.raises(Refusal, match=r"no headings at level 3\. Its levels are 1 to 2"):
        divide(document_of(*items), 3)


@pytest.mark.parametrize(("length", "codes"), [(1500, ["missed-chapters"]), (700, [])])
def test_a_gap_in_the_numbers_is_reported_unless_the_book_is_a_selection(length, codes):
    later = run("@ Chapter {}", [5, 6])
    document = document_of(*run("@ Chapter {}", [1, 2]), "@ Chapter 3", length, *later)
    divide(document)
    assert [notice.code for notice in document.notices] == codes


def test_works_that_the_contents_list_under_the_first_ones_title():
    first = ["@ On Tides", *run("@@ Part {}", [1, 2, 3], 1500)]
    second = ["@@ Night Thoughts", *run("@@ Book {}", [1, 2], 1500)]
    found = titles("@ In Praise of Wren", 4000, *first, *second)
    assert (found[3], found[-1]) == ("On Tides — Part 3", "Night Thoughts — Book 2")


def test_an_answer_stays_with_its_objection():
    objections = [f"On {name}" for name in ("Ebb", "Flood", "Neap", "Salt", "Fog", "Ice", "Wind")]
    assert titles(*(x for each in objections for x in run("@ {}", [each, "Answer"]))) == objections
