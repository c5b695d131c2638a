import pytest

from datasette_bookshelf.operations.checking import check_quotes
from support.cited import outcomes

TRUE = "Every splice is a promise made to a stranger, and it must be kept in all weathers."
FALSE = TRUE.replace("promise", "threat")
INVENTED = "Penguins adore a waltz more than any polka that was ever played."


@pytest.mark.parametrize(
    "layout",
    [
        "Whitlock states it at length:\n\n{} (Whitlock 2)\n\nThat settles it.",
        "She goes on:\n\n{}\n\nThat settles it.",
        "She says:\n{} (Whitlock 2)\nThat settles it.",
        "\tIt is so. Whitlock writes:\n\t\t{}\n\tThat settles it.",
        "As Whitlock says,\n\n    {}\n\nThat settles it.",
        "It is so.\n\n    {} (Whitlock 2)\n\nThat settles it.",
        "It is so:\n\n    {} (Whitlock 2)\n"
        "    My own paragraph starts here, and it is quite long enough to need to be\nwrapped.",
        "{}\n\n— Whitlock, An Introduction to Knots",
        "Whitlock says,” {}” and stops.",
        "Whitlock says “{}“ and stops.",
        'Whitlock says"{}" and stops.',
        "Whitlock says ’{}’ and stops.",
        "Whitlock says ''{}'' and stops.",
        "Whitlock says ``{}'' and stops.",
        "Whitlock says `{}' and stops.",
        "::: epigraph\n{}\n:::\n\nIt is so.",
        "It is so.\n\n:::: {{#one .epigraph}}\n{}\n\n— Whitlock\n::::\nThat settles it.",
        "::: epigraph\n> {}\n:::\n::: aside\nThese words are my very own.\n:::",
        "Run `ls` in the ships' folder, then `echo it's the sailors' own`. She says `{}'",
        "> {} (Whitlock, emphasis added)",
        "> {} (ibid.)",
        "> {}\n>\n> — Whitlock, An Introduction to Knots, chapter 1",
        "> {} [@whitlock1911, p. 2]",
        "> {}¹",
        "Sources\n\nWhitlock, Alma. Knots. 1911. She writes, “{}”",
        "> {}[^1]\n\n[^1]: A remark.",
    ],
)
def test_no_layout_hides_a_false_quotation_or_fails_a_true_one(cited_shelf, layout):
    def problems(quote):
        check = check_quotes(cited_shelf, layout.format(quote))
        return [each["problem"] for each in check["results"]], check["skipped"]

    assert problems(TRUE) == ([None], [])
    assert problems(FALSE) == problems(INVENTED) == (["wording"], [])


@pytest.mark.parametrize(
    ("essay", "expected"),
    [
        ('"Every splice," Whitlock writes, "is a promise made to a stranger."', "right"),
        ('"Here lies the slipway," Whitlock writes, "to buy half a rope."', "wording"),
        (
            '"Here lies the slipway," she writes, and later, "buy half a rope."',
            "unchecked unchecked",
        ),
        (
            'In "Of Good Hitches," Whitlock writes, "A good hitch sets the hands free."',
            "skipped unchecked",
        ),
        (
            "> Better to row in fog than sit in port,\n"
            "> And bail the bitter sea with borrowed cups.",
            "unchecked",
        ),
        (
            "> Better to row in fog than sit in port,\n"
            "> Which way I steer is shoal and hidden reef.",
            "wording",
        ),
        ('Her essay "Ropes and Their Discontents" is good.', "skipped"),
        ('An essay titled "Why we all need more rope" is good.', "skipped"),
        ('It is the so-called "rope and pulley theory".', "skipped"),
        ('Sailors avoid the "pit of success".', "skipped"),
        ('Whitlock avoids the "pit of success".', "wording"),
        ("他说“Orla 是一个很长的悲剧故事”。", "wording"),
        (f"So “{TRUE}”\n\n---\n\nMy own words end here.\n\n---", "unchecked"),
        ('Or "penguins adore a waltz".', "wording"),
        (f"I have one more point:\n\n{INVENTED}", "skipped"),
        (f"I have one more point:\n\n{FALSE}", "wording"),
        ("She says “there is no end to this.", "unpaired"),
        ("She says there is no end to this.” So.", "unpaired"),
    ],
)
def test_what_counts_as_a_quotation(cited_shelf, essay, expected):
    assert outcomes(check_quotes(cited_shelf, essay)) == expected


@pytest.mark.parametrize(
    ("essay", "message"),
    [
        (
            "Nothing.",
            "No quotations were found, so nothing was checked. 0 found, 0 checked, 0 skipped.",
        ),
        ('A "word".', "Nothing was checked. 1 found, 0 checked, 1 skipped."),
        (f"“{TRUE}” A “word”.", "1 quotation confirmed. 2 found, 1 checked, 1 skipped."),
        (
            f"“{TRUE}” An “open one.",
            "1 of 2 quotations needs attention. 2 found, 1 checked, 1 skipped.",
        ),
    ],
)
def test_the_summary_says_what_was_not_checked(cited_shelf, essay, message):
    assert check_quotes(cited_shelf, essay)["summary"]["message"] == message


def test_counts_cover_the_whole_text_on_every_page(cited_shelf):
    check = check_quotes(cited_shelf, f"“{TRUE}” “{FALSE}” “{TRUE}”", limit=1)
    assert (len(check["results"]), check["total"], check["next_offset"]) == (1, 3, 1)
    assert (check["counts"]["exact"], check["counts"]["distorted"]) == (2, 1)
