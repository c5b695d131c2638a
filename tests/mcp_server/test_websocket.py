import json

import httpx
import pytest

from datasette_bookshelf.mcp.tool_sets import WEBSOCKET_TOOLS
from datasette_bookshelf.operations.table import OPERATIONS
from support.calls import every_call
from support.guarded import handshake_status, open_socket


@pytest.fixture
def site(sample_site):
    with httpx.Client(base_url=sample_site) as client:
        yield client


@pytest.fixture
def exchange(site):
    def send(request):
        socket.send(request if isinstance(request, str | bytes) else json.dumps(request))
        return json.loads(socket.recv())

    with open_socket(site) as socket:
        yield send


def call(name, arguments):
    return {"id": 7, "method": "call_tool", "params": {"name": name, "arguments": arguments}}


def test_it_lists_the_operations_and_the_calibre_tools(exchange):
    reply = exchange({"id": "a", "method": "list_tools"})
    tools = reply["result"]["tools"]
    assert reply["id"] == "a"
    names = [*OPERATIONS, "calibre_fulltext_search", "calibre_get_excerpt"]
    assert [tool["name"] for tool in tools] == names
    assert all(tool["description"] and tool["input_schema"]["properties"] for tool in tools)


def test_every_tool_gives_its_result(exchange, shelf):
    calls = every_call(shelf) | {
        "calibre_fulltext_search": {"query": "паромщик"},
        "calibre_get_excerpt": {"isbn": "Small Hours"},
    }
    for name, arguments in calls.items():
        (content,) = exchange(call(name, arguments))["result"]["content"]
        assert content["type"] == "text"
        expected = WEBSOCKET_TOOLS[name].run(shelf, arguments)
        assert json.loads(content["text"]) == json.loads(json.dumps(expected))


@pytest.mark.parametrize(
    ("request_", "id_", "code", "words"),
    [
        ("{", None, 400, "JSON"),
        (b"\xff\xfe\xff", None, 400, "JSON"),
        pytest.param("[" * 100_000, None, 400, "JSON", id="deep"),
        ("[]", None, 400, "object"),
        ({"id": 1, "method": "ping"}, 1, 404, "list_tools"),
        ({"id": 1, "method": "call_tool"}, 1, 400, "params"),
        (call("grep", {}), 7, 404, "calibre_get_excerpt"),
        (call("find", "tide"), 7, 400, "arguments"),
        (call("find", {"q": "tide"}), 7, 400, "It takes query"),
        (call("book_info", {"book_id": "zzzz"}), 7, 404, "zzzz"),
    ],
)
def test_a_failure_is_an_error_and_the_connection_goes_on(exchange, request_, id_, code, words):
    reply = exchange(request_)
    assert (reply["id"], reply["error"]["code"]) == (id_, code)
    assert words in reply["error"]["message"]
    assert "result" in exchange({"method": "list_tools"})


def test_other_paths_have_no_websocket(site):
    assert {handshake_status(site, path) for path in ("/mcp", "/library", "/-/sign-in")} == {404}
