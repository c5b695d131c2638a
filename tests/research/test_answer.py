"""What becomes of the model's draft: its quotations, its citations and its markup."""

import re
import threading

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datasette_bookshelf.quotes.search import Search
from datasette_bookshelf.research.draft import Draft
from support.model_server import Ending
from support.research import INVENTED, ISBN, NOT_RETRIEVED, TRUE, TRUE_OF_THE_FERRY, ask
from support.shelves import build_library, invented_prose, page

LIGHT = "/-/books/read/ada-wren-the-north-light/"


@pytest.fixture
def answered(library, model):
    """In a draft, [L] cites The North Light and [R] cites River Crossings."""
    numbers = {each["book_title"]: each["number"] for each in ask(library, "lantern").sources}

    def answer(*draft, **options):
        model.script([_numbered(part) if isinstance(part, str) else part for part in draft])
        return ask(library, "lantern", model.table(use_model_planning=False), **options)

    def _numbered(text):
        text = text.replace("[L]", f"[{numbers['The North Light']}]")
        return text.replace("[R]", f"[{numbers['River Crossings']}]")

    return answer


def tree(result):
    return lxml.html.fragment_fromstring(result.html, create_parent=True)


def ticks(result):
    return [link for link in tree(result).iter("a") if "✓" in link.text_content()]


def statuses(result):
    return [(quote["status"], quote["note"]) for quote in result.quotes]


def test_a_summary_then_the_books_then_the_answer(answered):
    result = answered(f'# Title\n\nHe was wary [L].\n\n## Answer\n\nWe read: "{TRUE}" [L].')
    assert [each.text for each in tree(result).iter("h2", "h3")] == ["Summary", "Books", "Answer"]
    assert f"by Ada Wren (ISBN {ISBN})" in result.answer
    assert f"He was wary ([The North Light, The Tower, p. 12]({LIGHT}" in result.answer
    assert statuses(result) == [("confirmed", None)]
    (tick,) = ticks(result)
    assert tick.text == "✓ The North Light, The Tower, p. 12"
    assert tick.get("href") == result.quotes[0]["place"]["url"]


@pytest.mark.parametrize(
    "form",
    [
        'It says "{}" [L].',
        "It says “{}” [L].",
        "It says '{}' [L].",
        "It says «{}» [L].",
        "It says 「{}」 [L].",
        "It says ＂{}＂ [L].",
        "It says &quot;{}&quot; [L].",
        'It says **"{}"** [L].',
        'It says "*{}*" [L].',
        'It says `"{}"` [L].',
        'It says <q title="{}"> [L].',
        'It says [here](a/b "{}") [L].',
        'It says "{} [L]".',
        'Summary first.\n\n## "{}" [L]',
        '- One\n  - Two: "{}" [L]',
        "It says:\n\n> {} [L]",
        "It says [L]:\n> {}",
        "> “{}”\n> — The North Light [L]",
        "> {}\n\n— The North Light [L]\n\nSo it is.",
        "1. See:\n\n   > {} [L]",
        "See [L]:\n\n```\n{}\n```",
        "It says ｢{}｣ [L].",
        "Ada wrote:\n\n    {} [L]",
        '> "{}" - Ada [L]',
        '> "{}," she says [L]',
    ],
)
def test_a_quotation_is_checked_in_any_form(answered, form):
    true = answered(form.format(TRUE))
    assert statuses(true) == [("confirmed", None)]
    assert len(ticks(true)) == 1
    assert TRUE in tree(true).text_content()
    invented = answered(form.format(INVENTED))
    assert statuses(invented) == [("unconfirmed", "not found in the sources")]
    assert not ticks(invented)
    assert "[⚠ unconfirmed: not found in the sources]" in tree(invented).text_content()


@pytest.mark.parametrize("form", ['So "{}" [L].', "> {} [L]"])
def test_a_modest_ellipsis_stays(answered, form):
    quote = "The keeper did not trust … and trimmed the old one"
    result = answered(form.format(quote))
    assert statuses(result) == [("confirmed", None)]
    assert quote in tree(result).text_content()


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        ("and trimmed the old one [out of spite]", TRUE),
        ("His daughter … made them ninety", "His daughter counted the steps and made them ninety"),
        ('and trimmed the <i x="stolen"> old one', "and trimmed the old one"),
        (
            "The keeper did ~~not~~ trust the new lantern",
            "The keeper did not trust the new lantern",
        ),
    ],
)
def test_only_the_books_words_stand_beside_a_tick(answered, quote, shown):
    result = answered(f"> {quote} [L]")
    assert len(ticks(result)) == 1
    assert re.search(rf"\n{shown}\.? [(\[]", tree(result).find("blockquote").text_content())


def test_an_edited_quotation_must_be_from_an_excerpt(answered):
    assert ticks(answered('So "the gale took the roof".'))
    result = answered('So "the gale took … the mainland".')
    assert statuses(result) == [("unconfirmed", "edited, and not from an excerpt")]
    assert not ticks(result)


@pytest.mark.parametrize(("last", "status"), [("century", "confirmed"), ("year", "unconfirmed")])
def test_a_description_can_be_quoted(library, model, last, status):
    model.script(f'It has "eclipses for the coming {last}" [1].')
    result = ask(library, "eclipses", model.table(use_model_planning=False))
    assert result.quotes[0]["status"] == status
    assert ("✓ Unscanned Almanac, Description" in result.answer) == (status == "confirmed")


@pytest.mark.parametrize(
    "draft",
    [
        "He was wary (Source 9).",
        "Source 9 calls him wary.",
        "He was wary [9, p. 99].",
        "He was wary [1000].",
        "He was wary [Melville 1851].",
        f'So "{TRUE}" [9].',
        f"> {TRUE} [9]",
        f'So "{TRUE}" (Moby-Dick, chapter 4, p. 77).',
        "He was wary (The North Light, p. 77).",
        "He was wary (Act 3, Scene 2).",
        "He was wary.\n\n## Sources\n\n1. Moby-Dick",
        "See isbn 9780141439518.",
        "See ISBN 978 0 14 143951 8.",
        "See 978-0-14-143951-8.",
    ],
)
def test_a_false_reference_is_marked_in_any_form(answered, draft):
    assert len(tree(answered(draft)).find_class("flag")) == 1


def test_a_true_reference_is_not_marked(answered):
    result = answered("Wary (The North Light, p. 12), (Source 1), [1, p. 99], ISBN 0-306-40615-2.")
    assert "⚠" not in result.answer
    assert "p. 99" not in result.answer


def test_a_tick_gives_no_page_that_is_only_the_excerpts(tmp_path, model):
    refrain = "and the tide came in"
    turn = '<span role="doc-pagebreak" aria-label="{}"></span>'.format
    earlier = "".join(
        f"<p>{turn(n)}{invented_prose(n, 9)} So, {refrain}.</p>" for n in range(1, 13)
    )
    last = f"<p>{turn(13)}A quasar rose.</p><p>{turn(14)}It set, {refrain}.</p>"
    body = f"<h1>Chapter 1</h1>{earlier}<h1>Chapter 2</h1>{last}"
    model.script(f'So "{refrain}" [1].')
    library = build_library(tmp_path, {"tides": page("Tides", body)})
    (quote,) = ask(library, "quasar", model.table(use_model_planning=False)).quotes
    assert (quote["status"], quote["place"]["chapter_title"]) == ("confirmed", "Chapter 2")
    assert quote["place"]["page"] is None


def test_a_word_or_two_keeps_its_link(answered):
    assert (
        f"two\\]** ([The North Light, The Tower, p. 12]({LIGHT}"
        in answered('The "new lantern" [L].').answer
    )


def test_a_block_quotation_keeps_the_prose_around_it(answered):
    result = answered(f"Ada wrote:\n\n> {TRUE} [L]\n\n— and that is why he stays.")
    assert [each.tag for each in tree(result)][:4] == ["h2", "p", "blockquote", "h2"]
    assert "— and that is why he stays." in result.answer


def test_a_block_quotation_is_checked_to_its_last_word(answered):
    result = answered(f"> {TRUE}.\n>\n> {INVENTED}.\n> {INVENTED} again [L]")
    assert not ticks(result)
    assert result.quotes[0]["wording"].endswith("again")


@pytest.mark.parametrize("form", ['So "{}" [L].', "> {} [L]", "```\n{}\n```"])
def test_a_distorted_quotation_is_corrected_from_the_source(answered, form):
    result = answered(form.format(TRUE.replace("did not trust", "did trust")))
    assert statuses(result) == [("corrected", "wording corrected from the source")]
    assert TRUE in result.answer
    assert "did trust" not in result.answer


@pytest.mark.parametrize(
    "form",
    [
        'So "{}" [R].',
        'So "{}," he says [R].',
        'As [R] has it, "{}".',
        'So "{}." [R]',
        "> {} [R]",
        "> {}\n\n— River Crossings [R]",
    ],
)
def test_a_true_quotation_pinned_on_the_wrong_source(answered, form):
    result = answered("Summary.\n\n" + form.format(TRUE))
    assert statuses(result) == [("corrected", "source corrected")]
    assert ticks(result)[0].get("href").startswith(LIGHT)
    assert "river-crossings" not in result.answer.partition("## Answer")[2]


def test_each_quotation_keeps_its_own_source(answered):
    result = answered(f'Both "{TRUE}" [L] and "{TRUE_OF_THE_FERRY}" [R]. Others agree [L].')
    assert statuses(result) == [("confirmed", None)] * 2
    assert [each["place"]["book_title"] for each in result.quotes] == [
        "The North Light",
        "River Crossings",
    ]


def test_what_was_not_retrieved_cannot_be_cited(answered):
    result = answered(f'So "{NOT_RETRIEVED}" [L], and more [7], in ISBN 978-1-4028-9462-6.')
    assert statuses(result) == [("unconfirmed", "from a book that was not retrieved")]
    assert "cites a source that was not retrieved" in result.answer
    assert "bees" not in " ".join(tree(result).xpath("//@href"))
    assert "9462" not in result.answer


@pytest.mark.parametrize(
    "draft",
    [
        'The "new lantern" [L].',
        'The "electric torch" [L].',
        f'It says "{TRUE} [L]',
        f'It says "{INVENTED} [L]',
        f'It says " {INVENTED} " [L].',
        f"It says ‘{INVENTED} [L].",
        f"> {TRUE[:10]} [L]",
        f'✓ It says "{INVENTED}" [✓ The North Light]({LIGHT}1)',
    ],
)
def test_what_is_not_confirmed_says_so(answered, draft):
    result = answered(draft)
    assert "⚠ unconfirmed" in result.answer
    assert "✓" not in result.answer
    assert all(quote["status"] == "unconfirmed" for quote in result.quotes)


def test_words_cannot_hide_in_what_verification_ignores(answered):
    result = answered('So "The keeper did not trust [p. his wife or] the new lantern" [L].')
    assert "wife" not in result.answer


def test_a_mark_keeps_its_form_in_text_without_spaces(answered):
    result = answered("他说“黑暗只是忘了船的港口”然后走了。")
    assert "⚠ unconfirmed" in tree(result).find_class("flag")[0].text


def test_a_title_in_quotation_marks_is_a_title(answered):
    result = answered('In "The North Light" he is wary [L].')
    assert not result.quotes
    assert "In <em>The North Light</em> he" in result.html


def test_lists_and_emphasis_survive(answered):
    result = answered("Short.\n\n1. **Bold** and *slanted*\n   - `a[1]`\n2. Next\n\n### More")
    assert re.sub(r"\n", "", result.html).endswith(
        "<ol><li><strong>Bold</strong> and <em>slanted</em><ul><li><code>a[1]</code></li></ul></li>"
        "<li>Next</li></ol><h3>More</h3>"
    )


MARKUP = [
    *("[go](http://example.invalid/)", "![x](/x.png)", "<img src=x>", "<script>", "</p>", "[go]"),
    *(
        "<http://example.invalid>",
        "[go]: /x",
        "(/x)",
        "[L]",
        "[9]",
        "&lt;b&gt;",
        "&#91;",
        "\\",
        "!",
    ),
    *(
        "`",
        "``",
        "```",
        "~~~",
        "*",
        "**",
        "_",
        '"',
        "“",
        "”",
        "'",
        "\n",
        "\n\n",
        "\n> ",
        "\n- ",
        " ",
    ),
    *("\n    ", "\n# ", "\n1. ", "[", "]", "word", "✓", INVENTED),
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(MARKUP), min_size=4, max_size=30).map("".join))
def test_no_markup_of_the_models_has_any_effect(answered, draft):
    result = answered(draft)
    shown = tree(result)
    ours = {source[name] for source in result.sources for name in ("url", "book_url")}
    ours |= {quote["place"]["url"] for quote in result.quotes if quote["place"]}
    assert set(shown.xpath("//@href")) <= ours
    assert {each.tag for each in shown.iterdescendants()} <= set(
        "p a br h2 h3 ul ol li blockquote pre code em strong s".split()
    )
    assert not ticks(result)
    for quotation in shown.iter("blockquote"):
        assert "⚠" in quotation.text_content()


@given(st.lists(st.sampled_from(["Prose.", "", "> Quoted", "- Item", "  more", "# Head", "```"])))
def test_streaming_loses_and_repeats_nothing(lines):
    streamed, whole = Draft(), Draft()
    blocks = [block for line in lines for block in streamed.add(line + "\n")] + streamed.finish()
    assert blocks == whole.add("".join(line + "\n" for line in lines)) + whole.finish()


def test_the_answer_streams_but_never_ahead_of_its_checks(answered):
    summary_shown, events = threading.Event(), []

    def note(event):
        events.append(event)
        if event["event"] == "text":
            summary_shown.set()

    draft = f'He was wary [L].\n\nSo "{INVENTED[:20]}', summary_shown, f'{INVENTED[20:]}" [L].'
    answered(*draft, on_event=note)
    shown = [event for event in events if event["event"] in ("text", "quote", "done")]
    assert [event["event"] for event in shown] == ["text", "text", "quote", "text", "done"]
    assert shown[-1]["quotes"] == {"confirmed": 0, "corrected": 0, "unconfirmed": 1}


def test_a_reply_that_breaks_off_is_still_checked(answered):
    result = answered(f'So "{INVENTED}', Ending(None))
    assert "⚠ unconfirmed" in result.answer
    assert "broke off" in result.error


def test_a_models_thinking_is_left_out(answered):
    assert "Hmm" not in answered("<think>\nHmm.\n\nHmm.\n</think>\n\nHe was wary.").answer


@pytest.mark.parametrize("style", ["*", "**", "`"])
def test_styled_words_are_checked_as_a_quotation(answered, style):
    result = answered(f"We read {style}{INVENTED}{style} [L], and {style}{TRUE}{style} [L].")
    assert [status for status, _ in statuses(result)] == ["unconfirmed", "confirmed"]
    assert [each.text for each in tree(result).iter("s")] == [INVENTED]


def test_a_label_a_title_and_an_elision_are_no_quotations(answered):
    result = answered("**What the keeper thought:** in *The North Light* he is wary. 'Tis so [L].")
    assert result.quotes == [] and "⚠" not in result.answer


def test_a_table_keeps_its_shape_and_its_cells_are_checked(answered):
    result = answered(
        f'Two views [L].\n\n| Who | Says |\n|---|---|\n| Keeper | "{TRUE}" [L] |\n| x | |'
    )
    rows = [[cell.text_content() for cell in row] for row in tree(result).iter("tr")]
    assert [row[0] for row in rows] == ["Who", "Keeper", "x"]
    assert "✓" in rows[1][1]


def test_verse_keeps_its_lines(answered):
    first, second = TRUE.split(", ")
    (quotation,) = tree(answered(f"> {first},\n> {second} [L]")).iter("blockquote")
    assert [each.tail.split()[:2] for each in quotation.iter("br")] == [["and", "trimmed"]]


def test_a_quotation_is_not_struck_out_if_its_search_was_cut_short(answered, monkeypatch):
    monkeypatch.setattr(Search, "is_finished", lambda *_: False)
    result = answered(f'So "{INVENTED}" [L].')
    assert statuses(result) == [("unconfirmed", "the search for it was cut short")]
    assert "~~" not in result.answer
