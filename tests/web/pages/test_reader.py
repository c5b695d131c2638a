import re

import pytest

from datasette_bookshelf.web.pages import reading
from datasette_bookshelf.web.served import ServedDatasette
from support.shelves import build_library, invented_prose, page
from support.site import FERRY, client_of, parsed, texts

ONE_PARAGRAPH = f"{invented_prose('giant', 300)} The cormorant dived. {invented_prose('end', 40)}"


@pytest.fixture(scope="module")
def giant_client(tmp_path_factory):
    book = page("Giant", f"<h1>Chapter 1</h1><p>{ONE_PARAGRAPH}</p><h1>Chapter 2</h1><p>Fin.</p>")
    library = build_library(tmp_path_factory.mktemp("giant"), {"giant": book})
    return client_of(ServedDatasette(library))


@pytest.fixture
def giant(giant_client, monkeypatch):
    monkeypatch.setattr(reading, "PART_CHARACTERS", 5000)
    return giant_client


def located(client, quote):
    return client.get("/-/books/verify_quote.json", params={"quote": quote}).json()["matches"][0]


def marked(document):
    return " ".join(texts(document, "//mark"))


def test_a_locator_marks_its_words_in_its_paragraph(client):
    url = located(client, "kept two ledgers")["url"]
    (paragraph,) = parsed(client.get(url)).xpath(f"//*[@id='{url.partition('#')[2]}']")
    assert texts(paragraph, ".//mark") == ["kept", "two", "ledgers"]


def test_a_mark_runs_on_into_the_next_chapter(client):
    first = parsed(client.get(located(client, "Push. Nobody was waiting")["url"]))
    second = parsed(client.get(first.xpath("//a[@rel='next']/@href")[0]))
    assert marked(first) == "Push."
    assert marked(second).endswith("Nobody was waiting")


@pytest.mark.parametrize(("turn", "n"), [("next", 1), ("prev", 2)])
def test_turning_the_pages_of_a_giant_paragraph_gives_each_word_once(giant, turn, n):
    urls, parts = [f"/-/books/read/giant/{n}"], []
    while urls:
        document = parsed(giant.get(urls[0]))
        parts.append(" ".join(texts(document, "//article//p")))
        urls = document.xpath(f"//a[@rel='{turn}']/@href")
    assert len(parts) > 4
    assert " ".join(parts[:: 1 if turn == "next" else -1]) == f"{ONE_PARAGRAPH} Fin."


def test_the_mark_chooses_the_part(giant):
    url = located(giant, "The cormorant dived")["url"]
    document = parsed(giant.get(url))
    assert marked(document) == "The cormorant dived"
    (link,) = document.xpath("//*[@id='p2']/a/@href")
    assert "cormorant" in giant.get(link).text
    assert "cormorant" not in giant.get("/-/books/read/giant/1").text


def test_a_note_in_another_chapter_is_reached(client):
    (call,) = parsed(client.get(f"/-/books/read/{FERRY}/1")).find_class("call")
    response = client.get(call.get("href"))
    assert response.url.path.endswith("/3")
    note = texts(parsed(response), f"//*[@id='{response.url.fragment}']")
    assert note == ["It had fewer complaints in it."]


def test_arabic_runs_from_the_right(client):
    (article,) = parsed(client.get(located(client, "عبر الملاح النهر")["url"])).iter("article")
    assert (article.get("lang"), article.get("dir")) == ("ar", "rtl")


def test_a_ref_opens_at_its_word(client):
    ref = located(client, "heron stood in the shallows")["ref"]
    assert marked(parsed(client.get("/-/books/get_passage", params={"ref": ref}))) == "heron"


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        (f"read/{FERRY}/9", 404, "chapters 1 to 3"),
        (f"read/{FERRY}/1?mark=9-2", 400, "mark"),
        (f"read/{FERRY}/1?at=-1", 400, "^at "),
        (f"note/{FERRY}/77", 404, "no note 77"),
        ("read/zzzz/1", 404, "No book"),
    ],
)
def test_a_bad_address_names_the_cause(client, path, status, cause):
    (message,) = texts(parsed(client.get(f"/-/books/{path}"), status), "//p[@class='lede']")
    assert re.search(cause, message)
