import asyncio
import json

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp import Client

from bookshelf_build.sync.pipeline import build
from datasette_bookshelf.library.errors import BadArgument, NotFound
from datasette_bookshelf.mcp import chatgpt_tools
from datasette_bookshelf.mcp.calibre_tools import calibre_fulltext_search, calibre_get_excerpt
from datasette_bookshelf.mcp.chatgpt_tools import fetch, search
from datasette_bookshelf.operations.reading import get_chapters
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.building import Calibre, sql, story

LONG = "odo-quill-the-long-tide"
ISBN, SHELVED_ISBN = "9780306406157", "9780804429573"


@pytest.fixture(scope="module")
def calibre(tmp_path_factory):
    folder = tmp_path_factory.mktemp("calibre")
    records = Calibre(folder / "Calibre")
    records.add(11, "A Second Copy")
    records.add(12, "The Ferry", {"html": story("The Ferry", mark="zeppelin", paragraphs=30)})
    records.add(13, "Tide Tables")
    records.add(14, "The Mill", {"html": story("The Mill", mark="ferry")})
    sql(records.database, "create table comments (book, text)")
    sql(records.database, "create table identifiers (book, type, val)")
    for number, isbn in ((11, ISBN), (12, ISBN), (13, SHELVED_ISBN)):
        sql(records.database, "insert into identifiers values (?, 'isbn', ?)", number, isbn)
    long_comment = "<p>" + "High water comes twice a day. " * 30 + "Mind the <b>sandbar</b>.</p>"
    for number, comment in ((12, "A tale of smuggling."), (13, long_comment)):
        sql(records.database, "insert into comments values (?, ?)", number, comment)
    build(folder / "library.db", [records.root], jobs=1)
    with open_shelf(folder / "library.db") as shelf:
        yield shelf


def over_mcp(address, *calls):
    async def session():
        async with Client(address) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            return names, [await client.call_tool(*call) for call in calls]

    return asyncio.run(session())


def test_chatgpt_gets_each_result_both_ways_with_a_url_that_opens(sample_site):
    address = f"{sample_site}/mcp/chatgpt"
    names, (found,) = over_mcp(address, ("search", {"query": "trawler"}))
    assert names == ["search", "fetch"]
    assert [json.loads(each.text) for each in found.content] == [found.structured_content]
    first = found.structured_content["results"][0]
    assert list(first) == ["id", "title", "url"]
    assert first["url"].startswith(f"{sample_site}/")
    assert httpx.get(first["url"], timeout=60).status_code == 200

    _, (read, missing) = over_mcp(address, ("fetch", {"id": first["id"]}), ("fetch", {"id": "zz"}))
    assert list(read.structured_content) == ["id", "title", "text", "url", "metadata"]
    assert "trawler" in read.structured_content["text"]
    assert read.structured_content["title"] == first["title"]
    assert missing.is_error
    assert missing.content[0].text.endswith(" Use an id that search gives.")
    assert "list_books" not in missing.content[0].text


def test_chatgpt_can_go_from_a_title_to_every_word_of_the_book(shelf, monkeypatch):
    monkeypatch.setattr(chatgpt_tools, "CHAPTER_TOKENS", 700)
    assert search(shelf, "Odo Quill")["results"][0]["id"] == LONG
    assert f"(id: {LONG}/1)" in fetch(shelf, LONG)["text"]
    words, next_id = [], f"{LONG}/1"
    while next_id:
        document = fetch(shelf, next_id)
        words += document["text"].split()
        next_id = document["metadata"].get("next_id")
    assert words == get_chapters(shelf, LONG, budget=10**6)["text"].split()


def test_chatgpt_is_told_when_the_contents_go_on(shelf, monkeypatch):
    monkeypatch.setattr(chatgpt_tools, "MAX_CHAPTERS", 2)
    assert "- And 3 more" in fetch(shelf, LONG)["text"]


def test_chatgpt_can_fetch_a_record_without_text(calibre):
    (result,) = search(calibre, "sandbar")["results"]
    assert "Mind the sandbar" in fetch(calibre, result["id"])["text"]


def test_the_calibre_tools_are_served(sample_site):
    call = ("calibre_fulltext_search", {"query": "trawler"})
    names, (found,) = over_mcp(f"{sample_site}/mcp/calibre", call)
    assert names == ["calibre_fulltext_search", "calibre_get_excerpt"]
    hit = json.loads(found.content[0].text)["hits"][0]
    assert list(hit) == ["book_id", "title", "isbn", "snippet"]


@pytest.mark.parametrize(
    ("query", "book_id", "shown"),
    [
        ("tide tables", 13, "High water"),
        ("0-8044-2957-x", 13, "High water"),
        ("sandbar", 13, "Mind the sandbar."),
        ("zeppelin", 12, "zeppelin"),
    ],
)
def test_search_covers_titles_isbns_comments_and_text(calibre, query, book_id, shown):
    hit = calibre_fulltext_search(calibre, query)["hits"][0]
    assert hit["book_id"] == book_id
    assert shown in hit["snippet"]


def test_search_shares_its_limit_between_records_and_text(calibre):
    hits = calibre_fulltext_search(calibre, "ferry", 2)["hits"]
    assert [hit["book_id"] for hit in hits] == [12, 14]
    assert len(calibre_fulltext_search(calibre, "Ada Wren", 3)["hits"]) == 3
    assert calibre_fulltext_search(calibre, " ")["hits"] == []
    with pytest.raises(BadArgument, match="from 1 to 100"):
        calibre_fulltext_search(calibre, "ferry", 101)


@pytest.mark.parametrize("name", [ISBN, "978-0-306-40615-7", "0306406152", "0-306-40615-2", 12])
def test_an_excerpt_comes_from_the_record_that_has_text(calibre, name):
    excerpt = calibre_get_excerpt(calibre, name)
    assert (excerpt["book_id"], excerpt["isbn"], excerpt["source_hint"]) == (12, ISBN, "Chapter 1")
    assert "Nobody in the town" in excerpt["text"]
    assert "#" not in excerpt["text"]


def test_a_hit_without_an_isbn_can_be_read_by_its_book_id(calibre, shelf):
    for library, word in ((calibre, "heard of the ferry"), (shelf, "渔网")):
        hit = calibre_fulltext_search(library, word)["hits"][0]
        assert hit["isbn"] is None
        assert word in calibre_get_excerpt(library, hit["book_id"], word)["text"]
    with pytest.raises(NotFound):
        calibre_get_excerpt(calibre, "9781861972712")


@pytest.mark.parametrize(
    ("isbn", "around", "shown", "hint"),
    [
        (SHELVED_ISBN, "Sandbar", "Mind the sandbar.", "comments"),
        (ISBN, "smuggling", "A tale of smuggling.", "comments"),
        (ISBN, "xylophone", "Nobody in the town", "Chapter 1 (the words were not found)"),
        (ISBN, "a tale of smuggling", "A tale of smuggling.", "comments"),
        (SHELVED_ISBN, "the xylophone", "Mind the", "comments (the words were not found)"),
    ],
)
def test_the_hint_says_where_an_excerpt_is_from(calibre, isbn, around, shown, hint):
    excerpt = calibre_get_excerpt(calibre, isbn, around, 200)
    assert shown in excerpt["text"]
    assert excerpt["source_hint"] == hint


def test_the_hint_owns_up_to_a_partial_match(calibre):
    excerpt = calibre_get_excerpt(calibre, ISBN, "a xylophone zeppelin")
    assert "zeppelin" in excerpt["text"]
    assert excerpt["source_hint"].endswith("(only some of the words were found)")


def test_the_parts_of_an_isbn_are_not_searched_for(calibre):
    hits = calibre_fulltext_search(calibre, "1-86197-271-7")["hits"]
    assert hits == []


@settings(max_examples=25)
@given(st.integers(200, 8000), st.integers(10, 1500))
def test_an_excerpt_is_whole_words_of_the_book_around_the_ones_asked_for(calibre, length, place):
    words = get_chapters(calibre, "The Ferry")["text"].replace("#", "").split()
    around = " ".join(words[place : place + 6])
    text = calibre_get_excerpt(calibre, ISBN, around, length)["text"]
    assert length - 50 < len(text) <= length
    assert f" {' '.join(text.split())} " in f" {' '.join(words)} "
    assert around.lower().strip(".") in " ".join(text.lower().split())
