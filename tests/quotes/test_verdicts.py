import pytest

from datasette_bookshelf.library.errors import BadArgument
from datasette_bookshelf.operations.quoting import verify_quote
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.shelves import build_library, page

TRIALS = "maren-tolliver-harbour-trials"

EXACT = [
    "The harbour master was not a generous man",
    "'the HARBOUR master -- was *not* a <i>generous</i> man!'",
    "I can’t pay the toll",
    "The fine was 1 5 crowns",
    "The reeds lean over / water gone to slate / and no one calls",
    "the customs house and waited for the boats. The reeds lean",
    "the customs house[1] and waited",
    "closed at sunset. Morning brought a letter",
    "closed at sunset. Chapter 2. The Answer. Morning brought a letter",
    "It has since been pulled down",
    "The harbour master was not ... generous",
    "… and he never [...] to be one …",
    "[T]he whole business immoral",
    "and [the official] never pretended to be one",
    "[The pilot] thought the whole business immoral",
    "the unhappy clerk walk[s] home",
    "the clerks theorise [sic] about it",
    "He thought the whole business immoral [emphasis added]",
    "[Exit the widow, with not one of her 3 baskets.]",
    "typed <script> into the form, and 2*3 into the margin",
    "Елку привезли на пароме",
    "好了蓝色的渔网那时潮水",
    "摆渡的老人……蓝色的渔网",
    "年老いた漁師が朝まで",
    "horaire, avait beaucoup insisté",
]
CLOSE = [
    "the color of the water is gray",
    "Today the colour",
    "to day the color",
    "the clerks theorize about it",
    "about it in the cafe",
    "without any hesitaiton whatever",
    "apprentcie",
    "twenty-five shillings and 1000 herrings",
    "Gulls settled on the roof of the customshouse",
    "Der Faehrmann war nicht muede",
]
EDITED = [
    "Nobody answered him. . . . Gulls settled on the roof",
    "The harbour master was ... a generous man",
    "and he [always] pretended to be one",
    "The pilot was not able to land. He [never] thought the whole business immoral",
    "[Not] the whole business immoral",
    "[Everyone] can deny that the ledger closed",
    "and said so to Mr. Pell ... any hesitation whatever",
    "The tide was ... Gulls settled on the roof",
    "and the [un]unhappy clerk walked home",
    "and the []happy clerk walked home",
    "Gulls settled on the [40] roof of the customs house",
    "The harbour master [laughed] to be one. I can't pay",
    "и старый паромщик ... взял за неё денег",
    "Der Fährmann war ... müde",
    "那时潮水还……有转向",
    "彼は船に乗ら…で家へ帰った",
]
DISTORTED = [
    "The harbour master was a generous man",
    "The harbour master was not not a generous man",
    "The harbour master was not a man generous, and he never pretended to be one",
    "and the unhappy clerk danc[ed] home",
    "he never pretended to be one. I can",
    "I can pay the toll, said the widow",
    "said the widow, for we are poor this summer",
    "said the widow, for were poor this winter",
    "poor this winter. The fine was 1",
    "The fine was 15 crowns",
    "The fine was 1,5 crowns",
    "or $3 in the city",
    "the frost stood at 5 degrees",
    "degrees. She owed twenty",
    "violent protest, and the unhappy clerk",
    "in the café. The pilot was notable to land. He thought",
    "He thought the whole business immortal",
    "He thought the whole business amoral",
    "Она любили смотреть на реку",
    "摆渡的老人不修好了蓝色的渔网",
]
NOT_FOUND = [
    "All the harbours of the world are one harbour",
    "Gulls settled on the roof ... The harbour master was not",
    "spaceship",
]


@pytest.mark.parametrize(
    ("verdict", "quote"),
    [
        *(("exact", quote) for quote in EXACT),
        *(("close", quote) for quote in CLOSE),
        *(("edited", quote) for quote in EDITED),
        *(("distorted", quote) for quote in DISTORTED),
        *(("not_found", quote) for quote in NOT_FOUND),
        *((None, quote) for quote in ["", " “…” ", "[p. 4]"]),
    ],
)
def test_verdict(shelf, verdict, quote):
    assert verify_quote(shelf, quote)["verdict"] == verdict


def test_a_wrong_quote_gets_a_diff_and_the_true_wording(shelf):
    quote = "The pilot was able to land. He thought the entire business immoral"
    (match,) = verify_quote(shelf, quote)["matches"]
    assert match["diff"] == [
        {"quoted": "", "source": "not"},
        {"quoted": "entire", "source": "whole"},
    ]
    assert (
        match["passage"] == "The pilot was not able to land. He thought the whole business immoral,"
    )
    assert match["similarity"] == round(1 - 2 / 13, 4)
    assert quote[match["marks"][1]["start"] : match["marks"][1]["end"]] == "entire"


def test_the_true_wording_has_its_quotation_marks_in_pairs(shelf):
    passages = [
        verify_quote(shelf, quote)["matches"][0]["passage"]
        for quote in ("It stands still and tells the truth", "The table needs it. His name was")
    ]
    assert passages == [
        "It stands still and tells the truth.",
        "“The table needs it.”\n\nHis name was",
    ]


def test_the_report_shows_what_editing_left_out(shelf):
    (match,) = verify_quote(shelf, "and [the official] never pretended … one", TRIALS)["matches"]
    assert match["diff"] == [
        {"quoted": "[the official]", "source": "he"},
        {"quoted": "…", "source": "to be"},
    ]


def test_the_best_edition_comes_first(shelf):
    quote = "The harbour master was not a {} man, and he never pretended to be one"
    for word, first in (("generous", TRIALS), ("kindly", f"{TRIALS}-revised")):
        matches = verify_quote(shelf, quote.format(word))["matches"]
        assert [match["verdict"] for match in matches] == ["exact", "distorted"]
        assert matches[0]["book_id"] == first


@pytest.mark.parametrize(
    "claim", [{"book_id": "Small Hours"}, {"author": "quill"}, {"author": "Zed"}]
)
def test_a_wrong_attribution_names_the_right_book(shelf, claim):
    result = verify_quote(shelf, "Gulls settled on the roof", **claim)
    assert result["verdict"] == "not_found"
    assert [match["book_id"] for match in result["found_elsewhere"]] == [TRIALS]
    assert "Harbour Trials" in result["message"]


def test_a_misquotation_of_another_book_is_named_but_not_listed(shelf):
    result = verify_quote(shelf, "Gulls settled on the top of the customs house", "Small Hours")
    assert (result["verdict"], result["found_elsewhere"]) == ("not_found", [])
    assert "misquotation of “Harbour Trials”" in result["message"]


def test_an_author_may_be_named_with_an_initial(shelf):
    assert verify_quote(shelf, "Gulls settled", author="M. Tolliver")["verdict"] == "exact"


def test_the_true_wording_reads_on_to_the_end_of_its_clause(shelf):
    (match,) = verify_quote(shelf, "Morning brought a letter yesterday")["matches"]
    assert match["passage"] == "Morning brought a letter from the assessor."


def test_the_one_true_edition_is_found_among_many(tmp_path):
    sentence = "The assessor crossed the estuary by lantern light, and he was {} to be home."
    moods = ["glad", "sorry", "loath", "keen", "due", "said"]
    books = {mood: page(mood.title(), f"<p>{sentence.format(mood)}</p>") for mood in moods}
    with open_shelf(build_library(tmp_path, books)) as shelf:
        for mood in moods:
            (match,) = verify_quote(shelf, sentence.format(mood), limit=1)["matches"]
            assert (match["verdict"], match["book_title"]) == ("exact", mood.title())


def test_the_page_is_the_one_on_which_the_match_starts(shelf):
    quotes = ["both have been used in burglaries", "burglaries"]
    assert [verify_quote(shelf, quote)["matches"][0]["page"] for quote in quotes] == ["2", "3"]


def test_a_quotation_past_the_limit_is_refused(shelf):
    with pytest.raises(BadArgument, match="20,000"):
        verify_quote(shelf, "word " * 4001)
