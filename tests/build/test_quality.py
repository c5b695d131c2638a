import random
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.book import Chapter
from bookshelf_build.document import Block, Document, Metadata, Notice
from bookshelf_build.stages import quality
from bookshelf_build.stages.quality import assess
from bookshelf_build.text.markdown_reader import read_blocks
from bookshelf_build.text.markup import escape
from support.prose import PROSE, paragraphs


def good_book(language="en", chapters=12, length=25):
    return [
        "\n\n".join([f"# Chapter {n}", *paragraphs(language, length, seed=n)])
        for n in range(1, chapters + 1)
    ]


def chapters_of(texts, kind="body"):
    return [
        Chapter(n, f"Chapter {n}", kind, [each.block for _, each in read_blocks(text)], "")
        for n, text in enumerate(texts, 1)
    ]


def judge(texts, source=None, dropped=(), notices=(), kind="body", language=None, format="txt"):
    """Assess some chapters. Without a `source`, they are all that the file held."""
    crude = "\n".join(texts if source is None else source)
    document = Document(format, Metadata(language=language), [], crude, list(notices))
    return assess(document, chapters_of(texts, kind), [Block(text) for text in dropped])


def assert_flagged(result, code):
    assert result.status != "ok"
    assert code in [notice.code for notice in result.notices]


@pytest.mark.parametrize("language", PROSE)
@pytest.mark.parametrize(("chapters", "length"), [(1, 1), (12, 25)])
def test_a_good_book_is_ok(language, chapters, length):
    result = judge(good_book(language, chapters, length), language=language)
    assert (result.status, result.score, result.notices) == ("ok", 1.0, [])


@pytest.mark.parametrize(
    "text",
    [
        "Hello.",
        "Both pre- and post-war, first- or second-hand, two- to four-day trips.",
        "```\n<p>a</p>\n<p>b</p>\n<p>&amp; c</p>\n```\n\nWrite `</p>`, `</div>` or `&nbsp;` there.",
        "T H E  E N D\n\nWhat??? No! Über\u00a0été\u00a0» São João, NÃO. В\u00a0доме. В\u00a0саду.",
        "Set a5paper or b5paper. " * 4,
        "So u^t v is x^n, and x^t y is x^m.",
        "An iPhone, a McDonald, the 1st and 10th, x1y, H2O, www.example.org/a/very/long/address.",
    ],
)
def test_unusual_but_right_text_is_ok(text):
    assert judge([text]).notices == []


def test_a_dropped_third_is_noticed():
    whole = good_book()
    result = judge(whole[:8], source=whole)
    assert_flagged(result, "lost-text")
    assert result.metrics["lost_text"] == pytest.approx(1 / 3, abs=0.03)


def test_losing_most_of_the_text_and_its_chapters_fails():
    whole = good_book(chapters=100)
    assert judge(["\n\n".join(whole[:20])], source=whole).status == "failed"


def test_one_lost_chapter_of_a_hundred_is_noticed():
    whole = good_book(chapters=100)
    assert_flagged(judge(whole[:40] + whole[41:], source=whole), "lost-passage")


def test_a_loss_is_not_hidden_by_as_much_other_text():
    whole = good_book()
    assert_flagged(judge(whole[:8] + whole[:4], source=whole), "lost-text")


def test_thinly_spread_losses_are_noticed():
    whole = good_book()
    thinned = [re.sub(r"((?:\w+ ){8})\w+ \w+ ", r"\1", text) for text in whole]
    assert_flagged(judge(thinned, source=whole), "lost-text")


def test_doubled_text_is_noticed():
    whole = good_book()
    assert_flagged(judge(whole * 2, source=whole), "repeated-text")


def test_what_was_dropped_on_purpose_is_not_lost():
    whole = good_book()
    assert judge(whole[:8], source=whole, dropped=whole[8:]).status == "ok"


def test_markup_wrapping_and_order_do_not_lower_coverage():
    whole = good_book("fr")
    source = [textwrap.fill(text, 40).replace("é", "e\u0301") for text in reversed(whole)]
    stored = [text.replace(" phare ", " *phare*[^1] ") for text in whole]
    assert judge(stored, source=source).subscores["coverage"] == 1


MISREADINGS = {
    ("en", "utf-8"): "cp1252 latin-1 cp1251 mac-roman cp437 gbk",
    ("en", "cp1252"): "utf-8 latin-1 mac-roman cp437 cp866",
    ("fr", "utf-8"): "cp1252 mac-roman cp1250 gbk",
    ("fr", "cp1252"): "utf-8 cp1251 koi8-r mac-roman cp437 cp1253",
    ("de", "cp1252"): "cp1251 mac-roman cp437",
    ("es", "utf-8"): "latin-1 cp850",
    ("pl", "cp1250"): "cp1252 iso8859-2",
    ("ru", "utf-8"): "cp1252 cp1251 koi8-r cp866 gbk",
    ("ru", "cp1251"): "cp1252 koi8-r cp866 iso8859-5 cp1253 cp1250 mac-roman gbk cp1255 cp1256",
    ("ru", "koi8-r"): "cp1251 cp1252 cp866",
    ("ru", "cp866"): "cp1251 koi8-r cp1252",
    ("el", "cp1253"): "cp1251 cp1252",
    ("he", "cp1255"): "cp1251 cp1252 cp1253",
    ("ar", "cp1256"): "cp1251 cp1252",
    ("zh", "gbk"): "big5 cp932 euc-kr cp1252 cp1251 euc-jp cp874",
    ("zh", "utf-8"): "gbk big5 cp932 cp1252",
    ("ja", "cp932"): "gbk cp1252 cp949 mac-roman",
    ("ja", "euc-jp"): "cp932 euc-kr",
    ("ko", "euc-kr"): "gbk euc-jp cp1252",
    ("en", "utf-16-le"): "utf-16-be latin-1",
}


@pytest.mark.parametrize(
    ("language", "written", "read"),
    [(*pair, read) for pair, codecs in MISREADINGS.items() for read in codecs.split()],
)
@pytest.mark.parametrize("damaged", [12, 1])
def test_mojibake_is_never_ok(language, written, read, damaged):
    book = good_book(language)
    errors = "replace" if read == "utf-8" else "ignore"  # so that only the letters give it away
    book[:damaged] = [text.encode(written).decode(read, errors) for text in book[:damaged]]
    result = judge(book)
    assert result.status != "ok"
    assert result.subscores["encoding"] < 1


def shifted(text):
    return re.sub("[a-w]", lambda letter: chr(ord(letter[0]) + 3), text)


DAMAGE = [
    ("lost-characters", lambda text: text.replace("’", "\ufffd")),
    ("private-characters", lambda text: text.replace("ight", "\ue012")),
    ("lost-characters", lambda text: re.sub("[a-z]", "?", text)),
    ("leaked-markup", lambda text: escape(text.replace("\n\n", "</p>\n\n<p>"))),
    ("leaked-markup", lambda text: escape(text.replace("’", "&rsquo;"))),
    ("ocr-junk", lambda text: text.replace("li", "1i").replace("or", "0r")),
    ("ocr-junk", lambda text: text.replace("the ", "tbe ")),
    ("ocr-junk", lambda text: text.replace("w", "(cid:90)")),
    ("spaced-letters", lambda text: " ".join(text)),
    ("spaced-letters", lambda text: re.sub(r"\w{10,}", lambda word: " ".join(word[0]), text)),
    ("joined-words", lambda text: text.replace(" ", "")),
    ("joined-words", lambda text: text.replace(" the ", "the ")),
    ("not-words", shifted),
    ("left-hyphens", lambda text: text.replace("harbour", "har- bour")),
    ("left-hyphens", lambda text: text.replace("harbour", "har-\n\nbour")),
    ("left-hyphens", lambda text: text.replace("commission", "commis-sion")),
]


@pytest.mark.parametrize(("code", "damage"), DAMAGE)
@pytest.mark.parametrize("damaged", [12, 2])
def test_damaged_words_are_never_ok(code, damage, damaged):
    book = good_book()
    book[:damaged] = map(damage, book[:damaged])
    assert_flagged(judge(book), code)


@pytest.mark.parametrize(
    ("code", "joint"), [("inner-hyphens", "-"), ("spaced-letters", " "), ("joined-words", None)]
)
@pytest.mark.parametrize("language", ["fr", "de", "ru"])
def test_scattered_damage_is_found_in_any_language(language, code, joint):
    chance = random.Random(0)
    places = r"(?<=\w\w)(?=\w\w)" if joint else " "

    def damage(place):
        return (joint or "") if chance.random() < (0.01 if joint else 0.05) else place[0]

    assert_flagged(judge([re.sub(places, damage, text) for text in good_book(language)]), code)


def test_lost_ligatures_and_backward_text_are_noticed():
    lacking = "The rst eort left a dierent gure on the oor."
    assert_flagged(judge([lacking]), "lost-ligatures")
    assert_flagged(judge([text[::-1] for text in good_book("he")]), "not-words")


def test_a_long_book_that_lost_its_chapters_is_flagged():
    book = good_book(chapters=20)
    assert_flagged(judge(["\n\n".join(book)]), "undivided-text")
    assert_flagged(judge(book, notices=[Notice("no-chapters", "Cut.")]), "undivided-text")
    assert_flagged(judge(book, kind="front"), "little-body")


def test_a_short_story_needs_no_chapters():
    assert judge(paragraphs("en", 30), notices=[Notice("no-chapters", "Cut.")]).status == "ok"


def test_headings_left_in_the_text_are_flagged():
    book = [text.removeprefix("# ") for text in good_book(length=3)]
    assert_flagged(judge(["\n\n".join(book)]), "missed-chapters")


def test_a_contents_list_taken_for_chapters_is_flagged():
    book = good_book()
    assert_flagged(judge([text.partition("\n")[0] for text in book] + book), "empty-chapters")


def test_lines_stored_as_paragraphs_get_a_warning():
    book = ["\n\n".join(textwrap.wrap(text, 60)) for text in good_book()]
    assert [notice.code for notice in judge(book).notices] == ["broken-paragraphs"]


def test_a_readers_hard_notice_comes_first_and_once():
    soft, hard = Notice("soft", "Look."), Notice("hard", "Mend.", hard=True)
    assert judge(good_book(), notices=[soft]).status == "ok"
    result = judge(good_book(), notices=[soft, hard, hard])
    assert (result.status, result.notices) == ("review", [hard, soft])


@given(st.lists(st.text().map("a{}".format), min_size=1, max_size=4), st.text())
def test_any_status_but_ok_is_explained(texts, source):
    result = judge(texts, source=[source])
    assert 0 <= result.score <= 1
    assert result.status == "ok" or result.notices


def test_every_warning_code_is_documented():
    package = Path(quality.__file__).parents[2]
    sources = "".join(path.read_text("utf-8") for path in package.rglob("*.py"))
    codes = set(re.findall(r'(?:Fault|Notice)\(\s*"([a-z-]+)"', sources))
    manual = (Path(__file__).parents[2] / "docs/quality.md").read_text("utf-8")
    assert len(codes) > 15
    assert {code for code in codes if f"`{code}`" not in manual} == set()


def test_a_long_book_that_never_had_headings_is_ok():
    parts = ["\n\n".join(paragraphs("en", 40, seed=n)) for n in range(10)]
    assert judge(parts, notices=[Notice("no-chapters", "Cut.")]).status == "ok"


def test_korean_particles_are_not_joined_words():
    nouns = ["등대", "바다", "항구", "계단", "공책", "바람", "손님", "저녁", "파도"]
    text = " ".join([*nouns * 4, *(f"등대{noun}" for noun in nouns)])
    assert judge([text]).metrics["joined_words"] == 0


def test_one_damaged_page_puts_only_that_page_in_doubt():
    chapters = chapters_of(good_book(chapters=60))
    for n, chapter in enumerate(chapters):
        for index, block in enumerate(chapter.blocks):
            block.page = str(10 * n + index // 3)
    damaged = chapters[41].blocks[7]
    damaged.text = "It was tbe keeper wbich c0unted tbe b0ats, aud tbe gulls."
    crude = "\n".join(block.text for chapter in chapters for block in chapter.blocks)
    result = assess(Document("epub", Metadata(), [], crude), chapters, [])
    (notice,) = result.notices
    assert (result.status, notice.code, notice.hard) == ("ok", "ocr-junk", False)
    assert "There are 7 cases, on p. 412." in notice.message
    assert [b for chapter in chapters for b in chapter.blocks if b.cautions] == [damaged]


def test_a_stray_symbol_and_thousands_of_wrong_letters_score_apart():
    book = good_book(chapters=40)
    stray = judge([book[0].replace("harbour", "har\ufffdour", 1), *book[1:]])
    ruined = judge([text.replace("ou", "\ufffd") for text in book], source=[], format="pdf")
    assert (stray.status, stray.subscores["encoding"]) == ("ok", 1)
    assert "There is one case, in “Chapter 1”." in stray.notices[0].message
    assert ruined.status != "ok" and ruined.subscores["encoding"] < 0.2
    assert "UTF-8" not in ruined.notices[0].message


def test_interleaved_columns_are_noticed():
    def interleaved(text):
        lines = textwrap.wrap(" ".join(text.split()), 45)
        half = len(lines) // 2
        return " ".join(f"{a} {b}" for a, b in zip(lines[:half], lines[half:], strict=False))

    sound = [" ".join([PROSE["en"]] * 30)] * 3
    assert judge(sound, format="pdf").notices == []
    assert_flagged(judge(list(map(interleaved, sound)), format="pdf"), "scrambled-words")


@pytest.mark.parametrize("step", [1, 5])
def test_leaked_line_numbers_are_noticed(step):
    def numbered(text):
        lines = enumerate(textwrap.wrap(" ".join(text.split()), 60), 1)
        return " ".join(line if n % step else f"{n} {line}" for n, line in lines)

    assert_flagged(judge([numbered(text) for text in good_book()]), "leaked-line-numbers")


def test_a_text_that_has_lost_its_accents_is_noticed():
    bare = [text.encode("ascii", "ignore").decode() for text in good_book("fr")]
    assert_flagged(judge(bare, language="fr"), "lost-accents")
