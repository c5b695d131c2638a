"""Refs and links lead to their words or say that they cannot, whatever becomes of the book."""

import re

import pytest

from bookshelf_build.sync.pipeline import build, remove
from datasette_bookshelf.web.served import ServedDatasette
from support.shelves import invented_prose, page
from support.site import client_of, parsed, texts

QUOTE = "The cormorant dived under the harbour boom and came up with an eel"
BOOK = "maren-tolliver-dune"


def write(folder, opening="", sentence=QUOTE, title="Dune"):
    body = (
        f"{opening}<h1>Chapter 1</h1><p>{invented_prose(title, 60)}</p>"
        f"<h1>Chapter 2</h1><p>{invented_prose(title * 2, 60)} {sentence}.</p>"
    )
    path = folder / f"{title}.html"
    path.write_text(page(title, body), encoding="utf-8")
    build(folder / "library.db", [path], jobs=1)
    return client_of(ServedDatasette(folder / "library.db"))


@pytest.fixture
def place(tmp_path):
    reply = write(tmp_path).get("/-/books/verify_quote.json", params={"quote": QUOTE})
    return reply.json()["matches"][0]


def as_released(place):
    """The ref and the link as format 1 wrote them, with nothing but offsets."""
    return place["ref"].rpartition("-")[0], re.sub(r"(mark=\d+-\d+)[^#]*", r"\1", place["url"])


def passage(client, ref):
    return client.get("/-/books/get_passage.json", params={"ref": ref, "budget": 50}).json()


def assert_told_of_the_change(client, ref, url):
    reader = parsed(client.get(url))
    assert not texts(reader, "//mark") and "has changed" in reader.text_content()
    assert passage(client, ref)["code"] == "text-changed"


def test_they_follow_their_words_when_text_is_put_before_them(tmp_path, place):
    client = write(tmp_path, opening=f"<h1>Prologue</h1><p>{invented_prose('new', 9)}</p>")
    assert texts(parsed(client.get(place["url"])), "//mark") == [QUOTE]
    assert QUOTE in passage(client, place["ref"])["text"]

    ref, url = as_released(place)
    assert texts(parsed(client.get(url)), "//mark") == [QUOTE]
    assert passage(client, ref) == passage(client, place["ref"])

    assert_told_of_the_change(write(tmp_path, opening="<p>Another opening.</p>"), ref, url)


def test_bare_offsets_that_may_be_of_the_present_text_are_not_moved(tmp_path, place):
    client = write(tmp_path, opening="<h1>Chapter 0</h1><p>So it began.</p>")
    reader = parsed(client.get(f"/-/books/read/{BOOK}/1?mark=2-11"))
    assert not texts(reader, "//mark") and "has changed" in reader.text_content()


def test_bare_offsets_are_not_trusted_in_a_book_that_has_been_away(tmp_path, place):
    remove(tmp_path / "library.db", [BOOK])
    assert_told_of_the_change(write(tmp_path), *as_released(place))


def test_they_say_so_when_their_words_are_changed(tmp_path, place):
    client = write(tmp_path, sentence=QUOTE.replace("dived", "swam!"))
    assert_told_of_the_change(client, place["ref"], place["url"])
    assert_told_of_the_change(client, *as_released(place))
    assert passage(client, as_released(place)[0] + "-0x00000000")["code"] == "text-changed"


def test_bare_offsets_hold_while_the_text_is_the_same(tmp_path, place):
    client, (ref, url) = write(tmp_path), as_released(place)
    assert texts(parsed(client.get(url)), "//mark") == [QUOTE]
    assert QUOTE in passage(client, ref)["text"]


def test_a_link_to_a_removed_book_opens_no_other(tmp_path, place):
    client = write(tmp_path, title="Dune Messiah")
    remove(tmp_path / "library.db", [BOOK])
    assert texts(parsed(client.get(place["url"]), 404), "//h1") == ["This book is gone"]
    assert passage(client, place["ref"])["status"] == 404
