import asyncio
import base64
import io
import json

import pytest
from mcp import Client, MCPError, StdioServerParameters
from PIL import Image

from bookshelf_build.text.tokens import count_tokens
from datasette_bookshelf.mcp import calling
from datasette_bookshelf.mcp.server import mcp_server
from datasette_bookshelf.mcp.tool_sets import TOOL_SETS
from datasette_bookshelf.operations.table import OPERATIONS
from support.calls import every_call
from support.running import BOOKSHELF

LONG = "odo-quill-the-long-tide"


def session(server, work, **options):
    async def connected():
        async with Client(server, **options) as client:
            return await work(client)

    return asyncio.run(connected())


@pytest.fixture
def server(shelf):
    async def run(operation, arguments):
        return operation.run(shelf, arguments)

    return mcp_server(run)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_every_tool_gives_its_operations_result(
    shelf, sample_library, sample_site, transport, mode
):
    stdio = StdioServerParameters(command=BOOKSHELF, args=["--library", str(sample_library), "mcp"])

    async def work(client):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == list(OPERATIONS)
        assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
        for name, arguments in every_call(shelf).items():
            content = (await client.call_tool(name, arguments | {"full": True})).content[0]
            expected = json.loads(json.dumps(OPERATIONS[name].run(shelf, arguments)))
            expected.pop("picture", None)
            assert json.loads(content.text) == expected
            brief = json.loads((await client.call_tool(name, arguments)).content[0].text)
            assert brief.keys() == expected.keys()

    session(stdio if transport == "stdio" else f"{sample_site}/mcp", work, mode=mode)


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("find", {"q": "tide"}, "It takes query"),
        ("find", {"query": "tide", "limit": "many"}, "limit"),
        ("book_info", {"book_id": "smal hours"}, "Did you mean"),
        ("grep", {}, "list_books"),
    ],
)
def test_errors_say_what_to_try(server, tool, arguments, advice):
    result = session(server, lambda client: client.call_tool(tool, arguments))
    assert result.is_error and advice in result.content[0].text


@pytest.mark.parametrize(
    ("tool", "arguments", "goes_on"),
    [
        ("get_chapters", {"book_id": LONG, "spec": "2", "budget": 10**6}, "cursor"),
        ("find", {"query": "tide", "limit": 100}, "next_offset"),
        ("concordance", {"query": "the", "limit": 1000}, "next_offset"),
        ("check_quotes", {"quotes": ["The tide was not yet full"] * 50}, "next_offset"),
        ("query", {"sql": "select * from passages"}, "truncated"),
        ("query", {"sql": "select group_concat(text) from passages"}, "truncated"),
    ],
)
def test_a_large_result_is_cut_and_says_how_to_go_on(server, monkeypatch, tool, arguments, goes_on):
    monkeypatch.setattr(calling, "MAX_TOKENS", 3000)
    text = session(server, lambda client: client.call_tool(tool, arguments)).content[0].text
    result = json.loads(text)
    assert 1000 < count_tokens(text) <= 3000
    assert result["cut"] and result[goes_on]
    if goes_on == "next_offset":
        assert result["next_offset"] == len(next(v for v in result.values() if isinstance(v, list)))


def test_a_result_of_nothing_but_spaces_is_cut_too(server):
    sql = {"sql": "select printf('%3000000s', '')"}
    result = session(server, lambda client: client.call_tool("query", sql))
    assert json.loads(result.content[0].text)["truncated"]


def test_books_and_chapters_are_resources(server):
    async def work(client):
        book = next(r for r in (await client.list_resources()).resources if r.title == "Переправа")
        assert "# Переправа" in (await client.read_resource(book.uri)).contents[0].text
        assert "паромщик" in (await client.read_resource(f"{book.uri}/chapters/1")).contents[0].text
        with pytest.raises(MCPError, match="chapter 9"):
            await client.read_resource(f"{book.uri}/chapters/9")

    session(server, work)


def test_prompts_carry_their_argument(server):
    async def work(client):
        for prompt in (await client.list_prompts()).prompts:
            given = await client.get_prompt(prompt.name, {prompt.arguments[0].name: "fog horns"})
            yield given.messages[0].content.text

    async def collect(client):
        return [text async for text in work(client)]

    texts = session(server, collect)
    assert len(texts) == 2
    assert all("fog horns" in text and "check_quotes" in text for text in texts)


def test_a_figure_comes_as_a_picture(server):
    arguments = {"book_id": "Harbour Trials", "figure": 1}
    text, image = session(server, lambda client: client.call_tool("get_figure", arguments)).content
    assert json.loads(text.text)["caption"] == "Figure 1. The weir"
    assert Image.open(io.BytesIO(base64.b64decode(image.data))).size == (256, 256)


def test_a_long_read_is_bounded_in_characters_and_loses_no_word(server, shelf, monkeypatch):
    monkeypatch.setattr(calling, "MAX_CHARACTERS", 6000)

    async def read(client):
        texts, cursor = [], None
        while cursor or not texts:
            arguments = {"book_id": LONG, "cursor": cursor}
            (content,) = (await client.call_tool("get_chapters", arguments)).content
            assert len(content.text) <= 6000
            result = json.loads(content.text)
            texts.append(result["text"])
            cursor = result["cursor"]
        return texts

    texts = session(server, read)
    assert len(texts) > 2
    assert " ".join(texts).split() == OPERATIONS["get_chapters"](shelf, LONG)["text"].split()


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("concordance", {"query": "tide"}),
        ("check_quotes", {"quotes": ["The tide was not yet full"] * 20}),
    ],
)
def test_a_brief_result_is_half_the_full_one(server, tool, arguments):
    async def both(client):
        calls = [await client.call_tool(tool, arguments | {"full": full}) for full in (False, True)]
        return [count_tokens(call.content[0].text) for call in calls]

    brief, full = session(server, both)
    assert brief < 0.5 * full


def test_gather_names_a_book_once_and_gives_no_link_that_cannot_be_opened(server, shelf):
    arguments = {"query": "tide", "book_id": LONG}
    text = session(server, lambda client: client.call_tool("gather", arguments)).content[0].text
    passages = json.loads(text)["passages"]
    whole = OPERATIONS["gather"].run(shelf, arguments)["passages"]
    assert [(each["ref"], each["page"], each["text"]) for each in passages] == [
        (each["ref"], each["page"], each["text"]) for each in whole
    ]
    assert len(passages) > 1 and text.count("The Long Tide") == 1 and '"url"' not in text


def test_a_brief_check_gives_the_true_wording_and_why_a_citation_is_wrong(server):
    essay = 'He says "the play is a triumph of the modern stage". "Bread can tell" (Odo Quill).'
    called = session(server, lambda client: client.call_tool("check_quotes", {"text": essay}))
    misquoted, miscredited = json.loads(called.content[0].text)["results"]
    assert "is not a triumph" in misquoted["matches"][0]["passage"]
    assert miscredited["attribution"]["verdict"] == "wrong" and "Quill" in miscredited["message"]


def test_chatgpts_tools_declare_what_they_give(shelf):
    async def run(operation, arguments):
        return operation.run(shelf, arguments)

    async def work(client):
        schemas = {tool.name: tool.output_schema for tool in (await client.list_tools()).tools}
        assert schemas["search"]["required"] == ["results"]
        assert {"id", "title", "text", "url"} <= set(schemas["fetch"]["required"])
        # The client checks each result against its schema.
        found = (await client.call_tool("search", {"query": "trawler"})).structured_content
        fetched = await client.call_tool("fetch", {"id": found["results"][-1]["id"]})
        assert "trawler" in fetched.structured_content["text"]

    session(mcp_server(run, TOOL_SETS["chatgpt"]), work)
