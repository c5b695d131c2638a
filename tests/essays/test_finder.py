import pytest

from datasette_bookshelf.essays.finder import quotations
from datasette_bookshelf.library.errors import BadArgument
from datasette_bookshelf.operations.checking import check_quotes

Q = "one two three"


@pytest.mark.parametrize(
    ("essay", "found"),
    [
        *(
            (f"He wrote {a}{Q}{b} there.", [Q])
            for a, b in ['""', "''", "“”", "‘’", "„“", "»«", "””"]
        ),
        (f"Il dit « {Q} » et « {Q} ».", [Q, Q]),
        (
            "他说「天下大势分久必合」，又说“潮水还没有转向”。",
            ["天下大势分久必合", "潮水还没有转向"],
        ),
        ("It's the boys' turn, and 'twas ever so in the '90s, wasn't it?", []),
        ("She says 'the whales' tails don't move' and left.", ["the whales' tails don't move"]),
        (
            "She says ‘we saw the boats’ and ‘they saw us too’.",
            ["we saw the boats", "they saw us too"],
        ),
        ("‘Tis the whale’ and '20 men at sea' are lines.", ["Tis the whale", "20 men at sea"]),
        ("'the sea is full of whales' in the sailors' mess", ["the sea is full of whales"]),
        (f"He said“{Q}”, \" {Q} \", <q>{Q}</q>, &ldquo;{Q}&rdquo; and ``{Q}''.", [Q] * 5),
        (f'"Never closed, then "{Q}".', [Q]),
        (f"“{Q}\n\nfour five” he said.", [f"{Q}\n\nfour five"]),
        ('"one `not` two <not> three"', ["one `not` two <not> three"]),
        (f"- > {Q}\n- another item", [Q]),
        (f"As he says:\n    {Q}\nAnd so on.", [Q]),
        (f"> {Q} (not by 1 woman)", [f"{Q} (not by 1 woman)"]),
        (f"> {Q}\n> — that all are fools", [f"{Q}\n— that all are fools"]),
        (f"> {Q}\n> - Tolliver, *The Log of the Rock*, p. 4", [Q]),
        (f'A 12" ruler and "{Q}".', [Q]),
        ("“He said ‘go away now’ to me”", ["He said ‘go away now’ to me"]),
        ("«Он прочёл «Войну и мир» за ночь»", ["Он прочёл «Войну и мир» за ночь"]),
        ('"one two\nthree"', ["one two\nthree"]),
        (f"“{Q}.\n\n“four five six.”", [f"{Q}.", "four five six."]),
        (f"> {Q}\n> four\n>\n> five\n> — Someone\n\nAfter.", [f"{Q}\nfour\n\nfive"]),
        (f"> {Q}. (Tolliver 12)", [f"{Q}."]),
        (f"She writes:\n\n    {Q}\n    four\n\nAnd so on.", [f"{Q}\nfour"]),
        (f'```\nprint("{Q}")\n```\n\n`"{Q}"` [a](http://b.example "{Q}") <a title="{Q}">', []),
        (f'---\ntitle: "{Q}"\n---\n\nText.', []),
        (f'---\nMill: a life\n\nHe says "{Q}".\n\n---\n', [Q]),
        (f'Run:\n\n~~~\nprint("{Q}")\n\nprint("{Q}")\n~~~\n', []),
        (f'One.\n\n~~~\n\nHe says "{Q}".\n\n~~~\n\nTwo.', [Q]),
        (f'One\n~~~\nHe says "{Q}".\n\nTwo\n~~~\n', [Q]),
        (f'```\nnever closed\n\nHe says "{Q}".', [Q]),
        (f'[1]: Mill "{Q}"\n[2]: http://b.example "{Q}"', [Q]),
        (f"So &#8220;{Q}&#x201D;, &bdquo;{Q}&ldquo; and &lsquo;{Q}&rsquo;.", [Q] * 3),
        ("So “we don&rsquo;t &amp; can&#39;t”.", ["we don’t & can't"]),
    ],
)
def test_quotations_are_found(essay, found):
    assert [each.text for each in quotations(essay) if not each.skipped] == found


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_quotation_is_reported_by_line(shelf, line_end):
    lines = ['A "red eye".', "", "“The tide was not yet full”, and", '"the tide was yet full".', ""]
    essay = line_end.join([*lines, "An “open quotation that never ends."])
    check = check_quotes(shelf, essay)
    assert [(each["line"], each["verdict"]) for each in check["results"]] == [
        (3, "exact"),
        (4, "distorted"),
    ]
    assert [(each["line"], each["reason"]) for each in check["skipped"]] == [
        (1, "only a word or two"),
        (6, "its closing mark is missing"),
    ]
    assert all(essay[each["start"] : each["end"]] == each["quote"] for each in check["results"])


def test_a_list_of_quotations_is_checked_whole(shelf):
    check = check_quotes(shelf, quotes=["red eye", "blue nose"])
    assert [each["verdict"] for each in check["results"]] == ["exact", "not_found"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either"),
        ({"text": f'"{Q}" ' * 2001}, "2,000 quotations"),
        ({"text": "é" * 1_100_000}, "2 MB"),
    ],
)
def test_refusals(shelf, arguments, cause):
    with pytest.raises(BadArgument, match=cause):
        check_quotes(shelf, **arguments)
