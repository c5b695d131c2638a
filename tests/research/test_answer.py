"""What becomes of the model's draft: its quotations, its citations and its markup."""

import re
import threading

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datasette_bookshelf.research.draft import Draft
from support.model_server import Ending
from support.research import INVENTED, ISBN, NOT_RETRIEVED, TRUE, TRUE_OF_THE_FERRY, ask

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
def test_honest_editing_is_confirmed(answered, form):
    result = answered(form.format("[T]he keeper did not trust the new lantern … every [evening]"))
    assert statuses(result) == [("confirmed", None)]
    assert "… every [evening]" in tree(result).text_content()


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
    page = tree(result)
    ours = {source[name] for source in result.sources for name in ("url", "book_url")}
    assert set(page.xpath("//@href")) <= ours
    assert {each.tag for each in page.iterdescendants()} <= set(
        "p a h2 h3 ul ol li blockquote pre code em strong s".split()
    )
    assert not ticks(result)
    for quotation in page.iter("blockquote"):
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

    draft = f'He was wary.\n\nSo "{INVENTED[:20]}', summary_shown, f'{INVENTED[20:]}" [L].'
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
