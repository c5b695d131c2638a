import re

import pytest
from playwright.sync_api import expect

from support.browser import chromium, serious_violations, tab
from support.building import sql
from support.cited import cited_library
from support.running import serving
from support.site import FERRY, TRAP

PHONE = {"width": 340, "height": 700}
PAGES = [
    "/?language=en&limit=4",
    "/-/books/find?query=ferry",
    "/-/books/concordance?query=the&limit=9",
    "/-/books/verify_quote?quote=kept+three+ledgers,+one+for+the+passengers",
    "/-/books/check_quotes?text=“kept+two+ledgers”,+“penguins+adore+a+waltz”,+“so”",
    "/-/books/quality",
    "/-/books/connect",
    f"/-/books/book/{TRAP}",
    f"/-/books/read/{FERRY}/1?mark=30-60",
    "/library/books?_size=2",
    "/library?sql=select+'a'+as+letter",
]
LEDGERS = (
    "The ferryman kept two ledgers, one for the passengers and one for the weather, "
    "and he trusted the second more."
)
SELECT_FIRST_PARAGRAPH = "getSelection().selectAllChildren(document.querySelector('.text p'))"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def address(browser, library):
    with serving(library) as url:
        yield url


@pytest.fixture
def page(browser, address):
    with tab(browser, address, permissions=["clipboard-read", "clipboard-write"]) as opened:
        yield opened


def clipboard(page):
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("scripts", [True, False])
def test_from_the_shelf_to_a_verified_quotation(browser, address, scripts):
    with tab(browser, address, java_script_enabled=scripts) as page:
        page.goto("/")
        page.get_by_label("Filters").get_by_role("link", name="Odo Quill").click()
        expect(page.locator(".shelf cite")).to_have_text(["The Ferry Book"])

        page.get_by_role("searchbox").fill("ledgers passengers")
        page.keyboard.press("Enter")
        expect(page.locator(".chip")).to_contain_text("Odo Quill")
        page.get_by_role("link", name=re.compile("ferryman kept.*p.\\s7")).click()
        expect(page.locator(".text mark")).to_have_text("ledgers, one for the passengers")

        page.get_by_role("link", name="Verify").click()
        page.get_by_label("The quotation").fill("The ferryman never kept two ledgers")
        page.get_by_role("button", name="Verify").click()
        expect(page.get_by_role("heading", name="Distorted")).to_be_visible()
        expect(page.locator("del")).to_have_text("never")
        page.get_by_role("link", name="Read it in the book").click()
        expect(page.locator(".text mark").first).to_be_in_viewport()


def test_a_hit_at_the_end_of_a_long_paragraph_is_on_the_screen(page):
    page.goto("/-/books/find?query=heron+shallows")
    page.locator(".hit").first.click()
    expect(page.locator(".text mark")).to_be_in_viewport()


def test_arrow_keys_turn_the_chapters(page):
    page.goto(f"/-/books/read/{FERRY}/1")
    for key, n in (("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        page.wait_for_url(f"**/{n}")
        expect(page.locator("h1")).to_contain_text(f"Chapter {n}")


def test_an_endnote_opens_in_place(page):
    page.goto(f"/-/books/read/{FERRY}/1")
    page.get_by_label("Note 1").click()
    expect(page.locator(".note-card")).to_have_text("It had fewer complaints in it.")
    page.keyboard.press("Escape")
    expect(page.locator(".note-card")).to_have_count(0)


def test_a_selection_is_copied_with_its_citation_and_pages(page, address):
    page.goto(f"/-/books/read/{FERRY}/1")
    page.evaluate(SELECT_FIRST_PARAGRAPH)
    page.get_by_role("button", name="Copy with citation").click()
    words, _, cited = clipboard(page).splitlines()
    citation, _, link = cited.rpartition(" ")
    assert words == f"“{LEDGERS}”"
    assert citation == "Odo Quill, The Ferry Book (n.d.), Chapter 1. Casting Off, pp. 7–8."
    page.goto(link)
    assert "".join(page.locator(".text mark").all_inner_texts()) == LEDGERS


def test_the_link_of_a_selection_leads_to_its_words_in_a_long_paragraph(page):
    page.goto(f"/-/books/read/{FERRY}/1")
    page.evaluate("find('heron stood')")
    page.get_by_role("button", name="Copy with citation").click()
    page.goto(clipboard(page).split()[-1])
    expect(page.locator(".text mark")).to_have_text("heron stood")
    expect(page.locator(".text mark")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("n", "start", "end"),
    [(1, "The ferryman kept", "second more."), (2, "=SUM", "it meant."), (3, "It had", "in it.")],
    ids=["over a page turn", "the last paragraph", "a note"],
)
def test_a_triple_click_copies_the_whole_paragraph(page, n, start, end):
    page.goto(f"/-/books/read/{FERRY}/{n}")
    page.locator(".text p", has_text=start).click(click_count=3, position={"x": 40, "y": 10})
    page.get_by_role("button", name="Copy with citation").click()
    words = clipboard(page).splitlines()[0]
    assert words.startswith(f"“{start}") and words.endswith(f"{end}”")


def test_an_open_note_keeps_the_arrow_keys_and_can_be_copied(page):
    page.goto(f"/-/books/read/{FERRY}/1")
    call = page.get_by_label("Note 1")
    box = call.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2 + 12, box["y"] + box["height"] / 2 + 12)
    expect(page.locator(".note-card")).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.evaluate("getSelection().selectAllChildren(document.querySelector('.note-card'))")
    page.get_by_role("button", name="Copy with citation").click()
    assert clipboard(page).startswith("“It had fewer complaints in it.”")
    assert page.url.endswith("/1")


def test_a_books_citation_is_copied(page):
    page.goto(f"/-/books/book/{FERRY}")
    page.get_by_role("button", name="Copy the citation").click()
    assert clipboard(page) == "Quill, Odo. The Ferry Book."


def test_datasettes_scripts_run_under_the_policy(page):
    page.goto("/library/books")
    page.locator("th.col-title svg").click()  # in view, as scrolling sideways closes the menu
    expect(page.get_by_role("link", name="Facet by this")).to_be_visible()
    page.goto("/library?sql=select+1")
    page.locator(".CodeMirror").click()
    page.keyboard.type("+41 as answer")
    page.keyboard.press("Shift+Enter")
    expect(page.locator("td.col-answer")).to_have_text("42")


@pytest.mark.parametrize(
    "look", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=["wide", "phone in the dark"]
)
def test_every_page_is_accessible_and_fits_the_screen(browser, address, look):
    with tab(browser, address, **look) as page:
        faults = {}
        for path in PAGES:
            assert page.goto(path).ok
            overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
            if found := serious_violations(page) + ["overflow"] * overflows:
                faults[path] = found
    assert not faults, "\n".join(map(str, faults.items()))


def test_counted_lines_are_numbered_and_verse_numbers_never_overprint(browser, tmp_path):
    library = cited_library(tmp_path)
    sql(library, "update passages set text = replace(text, char(10, 10) || '[§', '  [§')")
    with serving(library) as address, tab(browser, address) as page:
        page.goto("/-/books/get_passage?reference=1.65&book_id=Harbour+Lost")
        line = page.locator(".line", has=page.locator("[data-unit='65']"))
        expect(line).to_have_text(page.locator(".line").nth(64).inner_text())
        expect(page.locator(".unit")).to_have_count(24)
        page.goto("/-/books/get_passage?reference=2.2&book_id=Orla")
        expect(page.locator(".unit")).to_have_count(0)
        page.goto("/-/books/get_passage?reference=Matthew+2:5")
        page.evaluate("document.querySelector('.text').style.fontSize = '6px'")
        places = page.locator(".unit").evaluate_all(
            "units => units.map((unit) => `${unit.offsetLeft},${unit.offsetTop}`)"
        )
        assert len(set(places)) == len(places) > 10
