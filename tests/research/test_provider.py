"""The [ask] table, the key, and the ways in which a provider fails."""

import json
import sys
import threading

import pytest

from bookshelf_build.errors import BookshelfError
from bookshelf_build.text.tokens import count_tokens
from datasette_bookshelf.research.settings import PRESETS, Tuning, read_ask_table
from support.model_server import Ending, Raw, plan, refusal
from support.prose import paragraphs
from support.research import ask
from support.running import free_port
from support.shelves import build_library, page

KEY = "sk-test-4f9a1c7e2b8d6053"
STREAM = (("Content-Type", "text/event-stream"),)


@pytest.mark.parametrize("planning", [True, False])
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (refusal(401, f"Incorrect key: {KEY}"), "refused the key"),
        (refusal(429, "Slow down"), "rate limit or quota (429). It said: “Slow down”"),
        (refusal(403, "Not in your region"), "It said: “Not in your region”"),
        (refusal(401, "Key expired"), "It said: “Key expired”"),
        (["Half", Ending("content_filter: RECITATION")], "“content_filter: RECITATION”"),
        (["Half", Ending("tool_calls")], "cut the reply off"),
        (refusal(404, "No"), "has no model scripted on offer at this address. It said: “No”"),
        (refusal(400, f"Too long for {KEY[:12]}***"), "status 400. It said: “Too long for (key)"),
        (Raw(502, "<html>Bad gateway</html>", ()), "status 502"),
        (Raw(307, "", (("Location", "/elsewhere"),)), "status 307"),
        (Raw(200, "<html>Welcome</html>"), "malformed"),
        (Raw(200, "data: {broken\n\n", STREAM), "malformed"),
        (Raw(200, "data: [1]\n\n", STREAM), "malformed"),
        (Raw(200, 'data: {"choices": [{"delta": {"content": 5}}]}\n\n', STREAM), "malformed"),
        (Raw(200, f'data: {{"error": {{"message": "Busy {KEY}"}}}}\n\n', STREAM), "said: “Busy"),
        ("", "empty"),
        (["Half", Ending("content_filter")], "“content_filter”"),
        (["Half", Ending("error")], "“error”"),
        pytest.param(Raw(200, f"data: {'[' * 10**5}\n\n", STREAM), "malformed", id="nested"),
    ],
)
def test_a_failure_is_explained_and_keeps_the_sources(
    library, model, monkeypatch, planning, reply, message
):
    monkeypatch.setenv("BOOKSHELF_API_KEY", KEY)
    model.script(reply)
    result = ask(library, "lantern", model.table(use_model_planning=planning))
    assert message in result.error
    assert len(result.sources) == 2
    assert "## Books" in result.answer
    assert len(model.requests) == 1
    assert KEY[:12] not in repr(result)


def test_done_ends_a_reply_that_has_no_finish_reason(library, model):
    chunk = '{"choices": [{"delta": {"content": "An answer."}}]}'
    model.script(Raw(200, f"data: {chunk}\n\ndata: [DONE]\n\n", STREAM))
    result = ask(library, "lantern", model.table(use_model_planning=False))
    assert ("An answer." in result.answer, result.error) == (True, None)


def test_even_an_unforeseen_failure_ends_in_an_error_event(library, model, monkeypatch):
    monkeypatch.setattr("datasette_bookshelf.research.loop.Draft", None)
    result = ask(library, "lantern", model.table(use_model_planning=False))
    assert "research failed" in result.error
    assert result.sources


def test_a_null_setting_keeps_the_configs_value():
    assert Tuning(max_excerpts=9).changed({"max_excerpts": None}).max_excerpts == 9


def test_a_stalled_stream_times_out(library, model):
    model.script([threading.Event()])
    result = ask(library, "lantern", model.table(timeout_seconds=1))
    assert "timed out" in result.error
    assert result.sources


def test_a_server_that_is_not_there(library):
    table = {"base_url": f"http://127.0.0.1:{free_port()}/v1", "model": "any"}
    assert "connection" in ask(library, "lantern", table).error


def test_a_plan_that_runs_out_of_room_does_not_cost_the_answer(library, model):
    model.script(["On and on", Ending("length")], "An answer.")
    result = ask(library, "lantern", model.table(max_search_rounds=1))
    assert "An answer." in result.answer


def test_a_reply_without_end_is_cut_off(library, model, monkeypatch):
    monkeypatch.setattr("datasette_bookshelf.research.model.MAX_REPLY_CHARACTERS", 100)
    model.script("Again and again. " * 20)
    assert "past 100" in ask(library, "lantern", model.table(use_model_planning=False)).error


def test_without_the_extra(library, model, monkeypatch):
    monkeypatch.delitem(sys.modules, "datasette_bookshelf.research.model", raising=False)
    monkeypatch.setitem(sys.modules, "openai", None)
    result = ask(library, "lantern", model.table())
    assert "ask extra" in result.error
    assert result.sources


@pytest.mark.parametrize("key", ["", KEY])
def test_only_bookshelfs_own_key_is_sent(library, model, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Api-Key: ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.base_url}/ambient")
    monkeypatch.setenv("BOOKSHELF_API_KEY", key + "\r\n")
    model.script(f"Your key is {key}, or {key[:9]}\u200b{key[9:]}.")
    result = ask(library, "lantern", model.table(use_model_planning=False))
    (request,) = model.requests
    assert request.path == "/v1/chat/completions"
    assert request.headers.get("authorization") == (f"Bearer {key}" if key else None)
    assert "ambient" not in repr(request)
    assert KEY not in repr(result) + repr(read_ask_table(model.table()))


def test_the_defaults_name_no_provider():
    assert read_ask_table({}) == (None, Tuning())


@pytest.mark.parametrize("name", PRESETS)
def test_presets(name, monkeypatch):
    monkeypatch.delenv("BOOKSHELF_API_KEY", raising=False)
    provider, _ = read_ask_table({"provider": name, "model": "any"})
    assert provider.base_url == PRESETS[name]
    assert provider.lacks_key == (name != "ollama")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"provider": "acme"}, "provider must be one of openai"),
        ({"provider": "ollama"}, "model is missing"),
        ({"model": "any"}, "model needs a base_url"),
        ({"api_key": KEY}, "BOOKSHELF_API_KEY"),
        ({"base_url": f"https://me:{KEY}@example.invalid", "model": "any"}, "no password"),
        ({"base_url": f"https://example.invalid?key={KEY}", "model": "any"}, "no password"),
        ({"base_url": "localhost:1", "model": "any"}, "must look like"),
        ({"max_excerpts": 0}, "max_excerpts must be from 1 to 20"),
        ({"max_excerpts": True}, "must be of type integer"),
        ({"keyword_boolean_operator": "XOR"}, "one of AND, OR"),
        ({"max_exerpts": 3}, "no setting 'max_exerpts'"),
    ],
)
def test_a_bad_table_is_explained(table, message):
    with pytest.raises(BookshelfError, match=message) as refused:
        read_ask_table(table)
    assert KEY not in str(refused.value)


@pytest.mark.parametrize(
    "reasoning",
    [
        "<think>Perhaps the moon.\n\nNo.</think>",
        "<thought>Perhaps the moon.\n\nNo.</thought>",
        "Thinking Process:\n\n1. Perhaps it is about the moon.\n\n2. No.\n</think>",
        "Okay, let me see.\n\nThe moon?\n\nNo.\n</think>",
        "The user asks about a lantern. Perhaps the moon, as in excerpt [1] here.\n\nNo.\n</think>",
    ],
)
def test_reasoning_stays_out_of_the_answer(library, model, reasoning):
    model.script(f"{reasoning}\n\nHe was wary [1].\n\nThat is all.")
    result = ask(library, "lantern", model.table(use_model_planning=False))
    assert "He was wary" in result.answer and "That is all." in result.answer
    assert "moon" not in result.answer and "think" not in result.answer


def test_a_model_that_reasoned_while_planning_is_expected_to_reason_again(library, model):
    reasoning = "The moon is in [1].\n", "\nOr is it?\n\n", "No.\n</think>"
    model.script(f"Hmm.</think>{plan(['lantern'])}", [*reasoning, "\n\nHe was wary [1]."])
    result = ask(library, "lantern", model.table(max_search_rounds=1))
    assert "He was wary" in result.answer and "moon" not in result.answer


def test_content_may_be_a_list_of_parts(library, model):
    parts = [{"type": "thinking", "thinking": ["The moon."]}, {"type": "text", "text": "Wary."}]
    chunk = json.dumps({"choices": [{"delta": {"content": parts}, "finish_reason": "stop"}]})
    model.script(Raw(200, f"data: {chunk}\n\ndata: [DONE]\n\n", STREAM))
    result = ask(library, "lantern", model.table(use_model_planning=False))
    assert (result.error, "Wary." in result.answer, "moon" in result.answer) == (None, True, False)


def test_the_prompt_for_a_chinese_book_fits_a_local_models_context(tmp_path, model):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs("zh", 40))
    library = build_library(tmp_path, {"zh": page("灯塔", text, language="zh")})
    history = [{"question": "谁看守灯塔？", "answer": paragraphs("zh", 1)[0] * 3}] * 3
    sizes = []
    for settings in ({}, {"context_tokens": 32_000}):
        model.script("他不喜欢客人 [1]。")
        result = ask(library, "橘子", model.table(use_model_planning=False, **settings), history)
        (request,) = model.requests
        assert [each["text"] for each in request.data["excerpts"]] == [
            source["text"] for source in result.sources
        ]
        assert result.sources and not result.error
        sizes.append(sum(count_tokens(each["content"]) for each in request.body["messages"]))
    assert sizes[0] <= 2300 < 4096 < sizes[1]
