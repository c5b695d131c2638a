"""A quotation runs across numbers, speakers and stage directions, copied or not."""

import pytest

from support.quoting import verdict_on

PSALM = "[§ 23:1] The tide is my keeper; I shall not drift.\n\n[§ 23:2] It bears me to the haven."
OLD_PSALM = "23:1 The tide is my keeper; I shall not drift.\n\n23:2 It bears me to the haven."
POEM = "The reeds lean over  \n[§ 5] water gone to slate  \nand the ferry sleeps"
PLAY = "MARA.  \nWho keeps the light? \\[*Knocks twice.*\\]\n\nPIL.  \nA friend of the house."
PLAY_ASIDES = {"MARA.": "speaker", "\\[*Knocks twice.*\\]": "direction", "PIL.": "speaker"}


@pytest.mark.parametrize("text", [PSALM, OLD_PSALM])
@pytest.mark.parametrize(
    ("number", "verdict"),
    [("", "exact"), ("23:2", "exact"), ("2", "exact"), ("²", "exact"), ("7", "distorted")],
)
def test_a_verse_number_may_be_copied_or_not(text, number, verdict):
    assert verdict_on(text, f"I shall not drift. {number} It bears me to the haven") == verdict


@pytest.mark.parametrize(
    ("text", "quote", "verdict"),
    [
        (PSALM, "23:1 The tide is my keeper; I shall not drift. 23:2 It bears me", "exact"),
        (PSALM, "[1] The tide is my keeper; I shall not drift. [2] It bears me", "exact"),
        (PSALM, "I shall not drift. It bears 2 me to the haven", "distorted"),
        (POEM, "The reeds lean over / 5 water gone to slate / and the ferry", "exact"),
        (POEM, "The reeds lean over\nwater gone to slate  5\nand the ferry", "exact"),
        ("We left at dawn. 10:30 came and went.", "We left at dawn. came and went", "distorted"),
        (
            "It rained on us.\n\n![The weir](figure:1)\n\nThen it cleared.",
            "It rained on us. Then it cleared",
            "exact",
        ),
    ],
)
def test_numbers_and_captions(text, quote, verdict):
    assert verdict_on(text, quote) == verdict


@pytest.mark.parametrize(
    ("between", "verdict"),
    [
        ("", "exact"),
        ("PIL:", "exact"),
        ("[Knocks twice.] ...", "exact"),
        ("Pilot:", "exact"),
        ("[Knocks twice.]", "exact"),
        ("[Knocks twice.] PIL.", "exact"),
        ("MARA.", "distorted"),
        ("Knocks. PIL.", "distorted"),
    ],
)
def test_speakers_and_directions_may_be_copied_or_not(between, verdict):
    quote = f"Who keeps the light? {between} A friend of the house"
    assert verdict_on(PLAY, quote, asides=PLAY_ASIDES) == verdict
