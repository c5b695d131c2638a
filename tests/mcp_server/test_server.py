import asyncio
import json

import pytest
from mcp import Client, MCPError, StdioServerParameters

from bookshelf_build.text.tokens import count_tokens
from datasette_bookshelf.mcp import calling
from datasette_bookshelf.mcp.server import mcp_server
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
            (content,) = (await client.call_tool(name, arguments)).content
            assert json.loads(content.text) == json.loads(
                json.dumps(OPERATIONS[name].run(shelf, arguments))
            )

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
