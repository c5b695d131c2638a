import pytest

from datasette_bookshelf.essays.judging.holdings import Holdings
from datasette_bookshelf.essays.judging.source import Source
from datasette_bookshelf.operations.checking import check_quotes
from datasette_bookshelf.operations.quoting import verify_quote
from support.cited import outcomes

LEND = "Lend nothing to a man who owns a boat"
CROWN = "My crown is but a barnacle of gold"
COD = "Out of my kitchen, thou unsalted cod"
MENDERS = "Happy are the menders of small things"
HERRING = "The love of herring is a snare unto many"
ROW = "Better to row in fog than sit in port"
SLIPWAY = "Here lies the slipway to pedantry"
HITCH = "A good hitch sets the hands free"
DRY = "Dry households are all alike in their dullness"
CELLAR = "A damp cellar is the best of tutors"
FOREIGN = "All penguins are equal before the waltz"


@pytest.mark.parametrize(
    ("essay", "expected"),
    [
        # Plays
        (f'"{LEND}" (*Orla* 1.1).', "right"),
        (f'"{LEND}" (Shaw I.i).', "right"),
        (f'"{LEND}" (*Orla* 1.1.20).', "unchecked"),  # the book numbers no lines
        (f'"{LEND}" (2.1.20).', "citation"),
        (f'"{LEND}" [2.1].', "citation"),
        (f'As Morcant has it, "{LEND}".', "citation"),
        (f'In Act 2, scene 1, we hear "{LEND}".', "citation"),
        (f'After the storm of Act 2, we recall "{LEND}".', "unchecked"),
        (f'As Bran tells Orla, "{LEND}".', "right"),
        (f'As Orla tells Bran, "{LEND}".', "citation"),
        (f'"{LEND}," says Orla.', "citation"),
        (f'It is Orla who says "{LEND}".', "citation"),
        (f'Orla asks, and the answer is "{LEND}".', "unchecked"),
        (f'Orla reflects on the advice that "{LEND}".', "unchecked"),
        (f'Orla\'s "{LEND}" is famous.', "unchecked"),
        (f'Morcant sighs, "{CROWN}".', "right"),
        (f'Morcant sighs, "{LEND}".', "citation"),
        (f'Lady Orla cries, "{COD}".', "right"),
        (f'Orla cries, "{COD}".', "citation"),
        (f"### Orla\n\n> {LEND}\n> — Orla, Act 1, Scene 1", "right"),
        (f"> {LEND}\n> — Orla, in *Orla*", "citation"),
        (f'"{LEND}" (Orla 1.1, Orla).', "citation"),
        (f'"{LEND}" (Orla in Orla 1.1).', "citation"),
        (f"> {LEND}.\n>\n> *Wystan Shaw, Orla, Act II*", "citation"),
        (f"> ORLA: {LEND}.", "citation"),
        (f'Orla says little, but her clerk is brisk: "{LEND}".', "unchecked"),
        (f'**Morcant:** "{LEND}"', "citation"),
        (f'"{LEND}"\n\n**Source:** *Orla*, Act 2', "citation"),
        (f'| "{LEND}" | *Orla* 1.1 | Morcant |', "citation"),
        (f'Morcant senses that "{LEND}" (1.1).', "unchecked"),
        (f'"{LEND}" is spoken by Morcant.', "citation"),
        (f'"{LEND}" comes from *Harbour Lost*.', "citation"),
        (f'Bran answers Morcant\'s boast with "{LEND}".', "unchecked"),
        (f'The king falls in Act 2, and the moral is "{LEND}".', "unchecked"),
        (f'In Act 2 he turns, and then says "{LEND}".', "citation"),
        # Tables
        (f'| Orla 2.1 | "{LEND}" |', "citation"),
        (f'| 4 | Morcant | "{LEND}" | 1.1 | a wise saying |', "right"),
        (f'| "{LEND}" | Act 2 | Thrift |', "citation"),
        (f'| "{LEND}" | Orla 1.1 | "{CROWN}" |', "right unchecked"),
        # Scripture
        (f"**Matthew 2:5**\n\n> {MENDERS}\n\n1 Timothy 3:9\n\n> {HERRING}", "right citation"),
        (f"> {MENDERS}\n\nMatthew 2:5\n\n> {HERRING}\n\n1 Timothy 3:9", "right citation"),
        (f'"{MENDERS}."\nMatthew 2:5\n"{HERRING}."\n1 Timothy 3:9', "right citation"),
        (f'Matthew 2:5\n"{MENDERS}."\n1 Timothy 3:10\n"{HERRING}."', "right right"),
        (f'He says:\n\n{MENDERS}.\n\nMatthew 2:5\n\n"{HERRING}" too.', "right unchecked"),
        ('"Sad menders." Matthew 2:5', "wording"),
        (f'Jeremiah says, "{MENDERS}".', "citation"),
        (f'"{MENDERS}" (Matt. 2:5).', "right"),
        (f'"{MENDERS}" (Mt 2.3-10, KJV).', "right"),
        (f'"{MENDERS}" (Matt. 2:5, NIV).', "unchecked"),
        (f'"{MENDERS}" (Matthew 2:6).', "citation"),
        (f'"{MENDERS}" (Luke 2:5).', "citation"),
        (f'In the second chapter of Luke, "{MENDERS}".', "citation"),
        (f'In Luke\'s Gospel we read, "{MENDERS}".', "citation"),
        (f'In 1 Timothy 3:10 we read, "{HERRING}".', "right"),
        (f'In 1 Timothy 3:10 Paul says, "{HERRING}".', "unchecked"),  # nothing shows who says it
        (f'"{HERRING}" (2 Tim. 3:10).', "citation"),
        (f'"{HERRING}." 1 Timothy 3:10\n"{MENDERS}." Matthew 2:5', "right right"),
        (f'Matthew 2:9: "{MENDERS}"', "citation"),
        ('"Keep thy lamp dry" (Luke 3:2) and "Keep thy lamp dry" (Matt 1:9).', "right right"),
        ('"Happy are those who mend little things" (Matt. 2:5, NIV).', "not_in_library"),
        # A poem
        (f'"{ROW}" (*HL* 1.63).', "right"),
        (f'"{ROW}" (Mildmay, bk. 1, lines 62–64).', "right"),
        (f'"{ROW}" (Mildmay 1.64).', "unchecked"),
        (f'"{ROW}" (Mildmay 1.93).', "citation"),
        (f'In Book II of Harbour Lost it is "{ROW}".', "citation"),
        # Pages are wrong only in an edition that is known to be this one.
        (f'"{SLIPWAY}" (Whitlock, 1911, p. 3).', "right"),
        (f'Whitlock (1911, p. 30) warns, "{SLIPWAY}".', "citation"),
        (f'"{SLIPWAY}" (Whitlock, 1958, p. 30).', "unchecked"),
        (f'"{SLIPWAY}" (Whitlock 30).', "unchecked"),
        (f'"{SLIPWAY}" (Whitlock 30). "{HITCH}" (4).', "citation right"),
        (f'"{HITCH}" (Whitlock, 1911, p. 4). "{SLIPWAY}" (p. 30).', "right citation"),
        (f'"{DRY}" (Tolmachev 12).', "unchecked"),
        (f'"{SLIPWAY}" [7, p. 3].', "unchecked"),  # nothing says which work 7 is
        # Authors, titles, chapters and translators
        (f'"{DRY}" (Whitlock 3).', "citation"),
        (f'In the words of Jonas Mildmay, "{DRY}".', "citation"),
        (f'As Mark Twain said, "{DRY}".', "citation"),
        (f'Twain says, "{DRY}" (ch. 1).', "unchecked"),
        (f'Irina Volkova says, "{DRY}" (ch. 1).', "unchecked"),
        (f'Novelist Lev Tolmachev writes, "{DRY}".', "right"),
        (f'Sofia Tolmachev writes, "{DRY}".', "unchecked"),
        (f'In Wet Years, Tolmachev writes, "{DRY}".', "unchecked"),
        (f'Gillian Beer points to the phrase "{DRY}".', "unchecked"),
        (f'Tolmachev opens *Harbour Lost* with "{DRY}".', "citation"),
        (f'Tolmachev, in *Wet Years*, says that "{DRY}".', "unchecked"),
        (f'He would "{ROW}," Tolmachev says, "{DRY}".', "unchecked right"),
        (f'"{ROW}," Tolmachev says, "{DRY}".', "wording"),
        (f'In *Harbour Lost* we read that "{DRY}".', "citation"),
        (f'Unlike in *Harbour Lost*, here "{DRY}".', "unchecked"),
        (f'In the second chapter, Tolmachev says that "{DRY}".', "citation"),
        (f'As we saw in chapter 2, Tolmachev says that "{DRY}".', "right"),
        (f'"{CELLAR}" (Tolmachev 2.7).', "right"),
        (f'"{CELLAR}" (Tolmachev 1.7).', "citation"),
        (f'"{CELLAR}" (Tolmachev 2.9).', "unchecked"),
        (f'"{DRY}" (Tolmachev 1.9).', "unchecked"),
        (f"# Chapter 2\n\n> {DRY}", "unchecked"),
        (f'"{DRY}" (qtd. in Bloom 12).', "unchecked"),
        (f'"{DRY}" (Tolmachev, trans. Clara Garnet, ch. 1).', "right"),
        (f'Clara Garnet writes, "{DRY}".', "unchecked"),
        (f'Maud translates it as "{DRY}".', "citation"),
        (f'Maud’s translation has "{DRY}".', "citation"),
        (f'Tolmachev translates the mood into "{DRY}".', "unchecked"),
        (f'"{DRY}" (Tolmachev, trans. Louise Maud).', "citation"),
        (f'Bran says "{LEND}" but Orla "The rest is ballast" (2.2).', "right right"),
        # A source that the library lacks is no misquotation.
        (f'"{FOREIGN}" (Bloom 12).', "not_in_library"),
        (f'As George Orwell wrote, "{FOREIGN}".', "not_in_library"),
        (f'"{FOREIGN}" (Whitlock, *Sails* 12).', "not_in_library"),
        (f'"{FOREIGN}" (Whitlock 12).', "wording"),
        (
            '"Dry homes are all alike in their dullness" (Tolmachev, trans. L. Maud).',
            "not_in_library",
        ),
        # Italics, and short phrases
        (f"Whitlock writes, *{FOREIGN}*.", "wording"),
        (f"She knows that *{SLIPWAY}* (Mildmay 1.3).", "citation"),
        (f"She knows that *{FOREIGN}* (Whitlock 3).", "skipped"),
        (f"*{SLIPWAY}.* — Jonas Mildmay", "citation"),
        (f"It is clear that *{FOREIGN}*.", ""),
        ('The novel is about a "prison of wet politeness".', "wording"),
        # A word or two
        ('He wants a "bare marlinspike" (*Orla* 2.2).', "right"),
        ('He wants a "bare marlinspike" (*Orla* 1.2).', "citation"),
        ('He wants a "borrowed cups" (*Orla* 2.2).', "wording"),
        ('He wants a "bare marlinspike".', "skipped"),
    ],
)
def test_citations_beside_quotations(cited_shelf, essay, expected):
    assert outcomes(check_quotes(cited_shelf, essay)) == expected


@pytest.mark.parametrize(
    ("calls", "notes"),
    [
        (["[^a]", "[^b]", "[^c]", "[^d]"], "[^a]: {}\n[^b]: {}\n[^c]: {}\n[^d]: {}"),
        ("¹²³⁴", "Notes\n\n1. {}\n2. {}\n3. {}\n4. {}"),
        (["[1]", "[2]", "[3]", "[4]"], "[1] {}\n\n[2] {}\n\n[3] {}\n\n[4] {}"),
    ],
)
def test_chicago_notes_with_ibid_and_short_titles(cited_shelf, calls, notes):
    text = f'"{SLIPWAY}."{{}} So "{HITCH}."{{}} But "{DRY}."{{}} And "{HITCH}."{{}}\n\n'
    cited = [
        "Alma Whitlock, *An Introduction to Knots* (London: Holt, 1911), 3. She adds more.",
        "Ibid.",
        "Ibid., 5.",
        "Whitlock, *Knots*, 4.",
    ]
    check = check_quotes(cited_shelf, text.format(*calls) + notes.format(*cited))
    assert outcomes(check) == "right citation citation right"
    assert check["results"][1]["attribution"]["message"] == "Cited as p. 3; it is p. 4."


def test_the_summary_counts_citations_that_could_not_be_checked(cited_shelf):
    summary = check_quotes(cited_shelf, f'"{SLIPWAY}" (Whitlock 30). So "{DRY}".')["summary"]
    assert summary["message"].endswith("0 skipped. 1 citation could not be checked.")


def test_a_real_name_is_right_for_a_pen_name(cited_shelf):
    holdings = Holdings(cited_shelf)
    source = Source(holdings, verify_quote(cited_shelf, DRY)["matches"][0])
    source.book = {**source.book, "authors": ["Mark Twain"]}
    assert source.is_by("Samuel Clemens")
    assert not source.is_by("Charles Dodgson")


def test_the_list_of_works_says_which_work_a_year_means(cited_shelf):
    essay = (
        f'Whitlock (1920) says "{FOREIGN}" (p. 9). "{FOREIGN}" (Whitlock, 1911, p. 9).\n\n'
        "References\n\nWhitlock, A. N. (1911). An introduction to knots. Holt.\n"
        "Whitlock, A. N. (1920). The descent of sails. Holt."
    )
    check = check_quotes(cited_shelf, essay)
    assert outcomes(check) == "not_in_library wording"
    assert "The descent of sails" in check["results"][0]["message"]


@pytest.mark.parametrize(
    ("citation", "verdict", "message"),
    [
        ("Orla 1.1, Bran", "right", "The title, speaker and reference are right."),
        (
            "Shaw I.i.20–21",
            "unchecked",
            "The author and scene are right. This library’s copy numbers no lines.",
        ),
        ("Orla 2.1", "wrong", "Cited as 2.1; it is 1.1."),
        ("Bran to Orla, Act 2, Scene 2", "wrong", "Cited as Act 2, Scene 2; it is act 1, scene 1."),
        ("as the King tells Bran", "wrong", "Cited as King; the speaker is Bran."),
        (
            "(Bloom 12)",
            "unchecked",
            "The library has no “Bloom”; the words are in “Orla” by Wystan Shaw.",
        ),
        (None, "unchecked", "No source is claimed."),
    ],
)
def test_verify_quote_says_what_is_right(cited_shelf, citation, verdict, message):
    result = verify_quote(cited_shelf, LEND, citation=citation)
    assert result["verdict"] == "exact"
    assert result["attribution"] == {"verdict": verdict, "claimed": citation, "message": message}
    assert (message in result["message"]) == (verdict == "wrong")


@pytest.mark.parametrize(
    ("ending", "attribution"),
    [
        (" (Whitlock 3)", "right"),
        (" (Whitlock)", "right"),
        (" — Alma Whitlock, An introduction to knots", "right"),
        (".\n— Jonas Mildmay", "wrong"),
        (" — Oscar Wilde", "wrong"),
        (".³", "unchecked"),
    ],
)
def test_a_pasted_citation_is_read_as_one(cited_shelf, ending, attribution):
    result = verify_quote(cited_shelf, SLIPWAY + ending)
    assert (result["verdict"], result["attribution"]["verdict"]) == ("exact", attribution)


@pytest.mark.parametrize(
    "ending",
    [
        " (Not Really)",
        " (and to ruin, 3 times)",
        " (Except On Sundays 1)",
        " — Whitlock lies",
        ". Then Everybody Drowns",
        ".\n— Whitlock was never right",
        ".\n— Whitlock loves all pedants",
    ],
)
def test_false_words_do_not_pass_as_a_citation(cited_shelf, ending):
    assert verify_quote(cited_shelf, SLIPWAY + ending)["verdict"] not in ("exact", "close")


def test_a_claimed_author_confines_the_search(cited_shelf):
    result = verify_quote(cited_shelf, DRY, author="Mildmay")
    assert (result["verdict"], result["attribution"]["verdict"]) == ("not_found", "wrong")
    assert result["found_elsewhere"][0]["book_title"] == "Irina Volkova"
