import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.stages.convert import divide
from bookshelf_build.stages.places import mark_speakers
from support.places import place_of, placed, styled
from support.sketches import document_of, sketch

NAMES = ["Marwood", "Fenwick"]
BREAK = "  \n"
LAYOUTS = {
    "capitals over the speech": lambda name, text: [f"{name.upper()}.{BREAK}{text}"],
    "capitals and a stop": lambda name, text: [f"{name.upper()}. {text}"],
    "capitals and a colon": lambda name, text: [f"{name.upper()}: {text}"],
    "capitals and a space": lambda name, text: [f"{name.upper()} {text}"],
    "capitals and a dash": lambda name, text: [f"{name.upper()}.—{text}"],
    "capitals alone": lambda name, text: [name.upper(), text],
    "a direction in brackets": lambda name, text: [f"{name.upper()} (*smiling*). {text}"],
    "a direction after a comma": lambda name, text: [f"{name.upper()}, à part.", text],
    "a direction in italics": lambda name, text: [f"{name.upper()}, *aside* {text}"],
    "a comma and brackets": lambda name, text: [f"{name.upper()}, \\[aside\\]{BREAK}{text}"],
    "through line numbers": lambda name, text: [f"FTLN 0042 {name.upper()} {text}"],
    "a direction with no stop": lambda name, text: [f"{name.upper()}, aside {text}"],
    "a heading": lambda name, text: [f"#### {name.upper()}", text],
    "bold": lambda name, text: [f"**{name}** {text}"],
    "italics": lambda name, text: [f"*{name}.* {text}"],
    "plain and a stop": lambda name, text: [f"{name}. {text}"],
    "plain and a colon": lambda name, text: [f"{name}: {text}"],
    "plain alone": lambda name, text: [name, text],
    "plain and a space": lambda name, text: [f"{name} {text}"],
}
USUAL = LAYOUTS["capitals and a stop"]


def scene(tag, layout=USUAL, names=NAMES):
    lines = [f"Is the tide {tag}{n} over the bar, and will it turn so soon?" for n in range(8)]
    return [item for n, line in enumerate(lines) for item in layout(names[n % 2], line)]


def play(layout=USUAL, act="# ACT {}", scene_title="## SCENE {}", names=NAMES):
    items = []
    for a in ("I", "II"):
        items.append(act.format(a))
        for s in ("I", "II"):
            items += [scene_title.format(s), *scene(f"{a}-{s}-", layout, names)]
    return items


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_speakers_however_they_are_set(layout):
    blocks = placed(*play(layout))
    assert place_of(blocks, "tide I-I-0")[:2] == ("1.1", "Marwood")
    assert place_of(blocks, "tide II-II-7")[:3] == ("2.2", "Fenwick", ["ACT II", "SCENE II"])
    assert len(styled(blocks, "speaker")) == 32
    assert not any("tide" in each for each in styled(blocks, "direction"))


@pytest.mark.parametrize("joint", [BREAK, " "], ids=["lines", "one paragraph"])
def test_speeches_that_were_run_together_are_parted(joint):
    scenes = [(f"SCENE {n}.", joint.join(scene(f"{n}-"))) for n in (1, 2)]
    blocks = placed("# ACT I", *scenes[0], *scenes[1], "# ACT II", *scenes[0])
    assert place_of(blocks, "tide 2-3")[:2] == ("1.2", "Fenwick")


@pytest.mark.parametrize(
    ("act", "scene_title"),
    [
        ("ACT {}.", "SCENE {}. A quay. Night."),
        ("ACT {}.", f"Scene {{}}.{BREAK}A quay."),
        ("# Acte {}", "**Scène {}**"),
        ("# ACT {}", "\\[Exit.\\] SCENE {}. A quay."),
    ],
)
def test_scenes_that_are_only_typed(act, scene_title):
    assert place_of(placed(*play(USUAL, act, scene_title)), "tide II-II-3").reference == "2.2"


@pytest.mark.parametrize(
    "titles",
    [
        ["# ACT I.—SCENE I.", "## SCENE II.", "# ACT II.—SCENE I.", "## SCENE II."],
        ["# Act 1, Scene 1", "# Act 1, Scene 2", "# Act 2, Scene 1", "# Act 2, Scene 2"],
        ["# Scene 1.I.", "# Scene 1.II.", "# Scene 2.I.", "# Scene 2.II."],
        ["# I.i", "# I.ii", "# II.i", "# II.ii"],
        ["# Actus Primus. Scena Prima", "Scena Secunda", "# Actus Secundus", "Scena Secunda"],
    ],
)
def test_act_and_scene_in_one_title(titles):
    blocks = placed(*(item for n, title in enumerate(titles) for item in (title, *scene(f"{n}-"))))
    assert [place_of(blocks, f"tide {n}-1").reference for n in (0, 1, 3)] == ["1.1", "1.2", "2.2"]


def test_a_speech_goes_on_after_a_direction_and_stops_at_a_scene():
    blocks = placed(*play(), "Enter Ghost.", "But soft. \\[*Exit*\\]", "## SCENE III", "A quay.")
    assert [place_of(blocks, each).speaker for each in ("Ghost", "But soft", "A quay")] == [
        None,
        "Fenwick",
        None,
    ]
    assert styled(blocks, "direction") == ["Enter Ghost.", "[Exit]"]


def test_a_rare_name_in_plain_letters_needs_a_mention():
    more = ["Enter a Pilot.", "Pilot. Cast off.", "Farewell. The tide waits."]
    blocks = placed(*play(LAYOUTS["plain and a stop"]), *more)
    assert [place_of(blocks, each).speaker for each in ("Cast off", "waits")] == ["Pilot", None]


def test_a_speakers_own_brackets_are_no_direction():
    assert styled(placed(*play(), "FENWICK. I came (as you know) by sea."), "direction") == []


def test_abbreviated_names_are_completed_only_from_the_book():
    cast = ["# DRAMATIS PERSONAE", f"Marwood, a pilot{BREAK}Fenwick{BREAK}Fenella{BREAK}Lady Orme"]
    more = ["LADY. Go.", "FEN. Stay."]
    blocks = placed(*cast, *play(names=["Mar", "Fenw"]), *more)
    assert [place_of(blocks, each).speaker for each in ("I-I-0", "I-I-1", "Go.", "Stay.")] == [
        "Marwood",
        "Fenwick",
        "Lady Orme",
        "Fen",
    ]


def test_printed_line_numbers_count_only_where_they_agree_with_the_lines():
    def speeches(tag, count, numbers):
        lines = [f"Is wave {tag}{n} so high? {numbers.get(n, '')}".strip() for n in range(1, count)]
        return [BREAK.join([NAMES[n // 2 % 2].upper(), *lines[n : n + 2]]) for n in range(0, 22, 2)]

    regular = speeches("a", 23, {n: n for n in (5, 10, 15, 20)})
    shared = speeches("b", 23, {5: 5, 11: 10, 16: 15, 21: 20})  # two speakers share a line
    blocks = placed("# ACT I", "## SCENE I", *regular, "## SCENE II", *shared, *play()[19:])
    found = [place_of(blocks, f"wave {each} ").reference for each in ("a7", "a22", "b7", "b12")]
    assert found == ["1.1.7", "1.1.22", "1.2", "1.2.11"]
    assert "a5 so high?\n" in "".join(block.text for block in blocks)


def test_a_missed_scene_or_act_leaves_no_wrong_reference():
    items = ["# ACT I", "## SCENE I", *scene("a"), "## SCENE III", *scene("b"), 100]
    document = document_of(*items, "## SCENE I", *scene("c"), "# ACT III", *scene("d"))
    blocks = [block for chapter in divide(document) for block in chapter.blocks]
    assert [place_of(blocks, f"tide {tag}1").reference for tag in "abcd"] == ["1", "1.3", None, "3"]
    assert [notice.code for notice in document.notices] == ["missed-chapters"]


def test_a_dialogue_in_a_novel_does_not_claim_the_narrative():
    blocks = placed("# Chapter 1", 300, *scene("a"), "So they sailed.", *scene("b"), "Night fell.")
    assert [place_of(blocks, each).speaker for each in ("tide b1", "Night fell")] == [
        "Fenwick",
        None,
    ]


@pytest.mark.parametrize(
    "items",
    [
        ["Yes.", "Is it cold?", "No.", "Are you sure?"] * 10,
        ["Problem: Is it wet?", "Solution: Dry it."] * 10,
        ["Arguments: a rope", "Result: a knot", "Errors: none"] * 10,
        ["Mr. Lee asked why?", "Mrs. Lee did not know."] * 10,
        ["# DARL", 400, "# CASH", "Why?", 400] * 10,
    ],
)
def test_other_books_have_no_speakers(items):
    assert not any(block.speaker for block in placed(*items))


ITEMS = st.sampled_from(
    [
        *scene("a"),
        *scene("b", LAYOUTS["capitals alone"]),
        "# ACT I",
        "SCENE II",
        "\\[Exit",
        "---",
        30,
    ]
)


@given(st.lists(ITEMS, min_size=1, max_size=40))
def test_marking_speakers_changes_no_text(items):
    blocks = sketch(*scene("c"), *items)
    assert [each.text for each in mark_speakers(blocks)] == [each.text for each in blocks]
    stored = " ".join(each.text for each in placed(*scene("c"), *items))
    assert stored.split() == " ".join(each.text for each in blocks).split()


def test_a_name_is_not_completed_to_a_plural_or_an_actor():
    cast = ["# DRAMATIS PERSONAE", f"Marwood, Mr. Betterton{BREAK}Fenwick{BREAK}Two Clowns"]
    more = ["Enter Betty.", "BET. Go.", "CLOWN. Stay."]
    blocks = placed(*cast, *play(names=["Mar", "Fenw"]), *more)
    assert [place_of(blocks, each).speaker for each in ("Go.", "Stay.")] == ["Bet", "Clown"]


@pytest.mark.parametrize(
    ("layout", "line"),
    [
        ("plain and a space", "And I am sick at heart."),
        ("plain and a stop", "Affront Fenwick. Go."),
    ],
)
def test_spoken_words_are_not_taken_for_a_name(layout, line):
    items = play(LAYOUTS[layout])
    items[4:4] = ["Enter Fenwick And Marwood.", line, line.replace("Affront", "Greet"), line]
    assert set(styled(placed(*items), "speaker")) <= {*NAMES, *(f"{name}." for name in NAMES)}


def test_a_volume_with_a_play_and_a_long_poem():
    verse = BREAK.join(f"And wave {n} rolled upon the northern shore," for n in range(1, 31))
    poem = ["# The Sea", "## Canto I", verse.replace("wave", "gull"), "## Canto II", verse]
    blocks = placed("# The Bar", *play(act="## ACT {}", scene_title="### SCENE {}"), *poem)
    found = [place_of(blocks, each)[:2] for each in ("tide II-I-0", "wave 9 ")]
    assert found == [("2.1", "Marwood"), ("2.9", None)]


def test_a_typed_title_that_names_act_and_scene_in_words():
    numbers = [("Primus", "Prima"), ("Primus", "Secunda"), ("Secundus", "Prima")]
    items = [x for a, s in numbers for x in (f"Actus {a}. Scaena {s}.", *scene(f"{a}-{s}-"))]
    assert place_of(placed(*items), "Primus-Secunda-3").reference == "1.2"
