"""`bookshelf ask`."""

import json

import pytest

from datasette_bookshelf.research.settings import PRESETS, PROVIDER_SETTINGS, TUNING
from support.model_server import refusal
from support.research import INVENTED, TRUE
from support.running import ROOT, bookshelf


def test_it_prints_the_checked_answer(library, model, tmp_path):
    config = model.write_config(tmp_path / "ask.toml", use_model_planning=False)
    model.script(f'So "{TRUE}", and "{INVENTED}" [1].')
    done = bookshelf(library, "ask", "lantern", "--config", config, "--trace")
    assert done.returncode == 0, done.stderr
    assert "([✓ The North Light, The Tower, p. 12](http://127.0.0.1:8001/-/books/" in done.stdout
    assert f"~~{INVENTED}~~" in done.stdout
    assert "find(query='lantern'" in done.stderr


def test_a_failure_keeps_the_sources(library, model, tmp_path):
    model.script(refusal(429, "Slow down"))
    config = model.write_config(tmp_path / "ask.toml")
    done = bookshelf(library, "ask", "lantern", "--config", config)
    assert done.returncode == 1
    assert TRUE in done.stdout
    (line,) = done.stderr.splitlines()
    assert "rate limit" in line


def test_json_and_a_follow_up(library):
    options = ["--after", "Who is the ferryman?", "--set", "max_excerpts=1", "--json"]
    result = json.loads(bookshelf(library, "ask", "His daughter?", *options).stdout)
    assert [source["chapter_title"] for source in result["sources"]] == ["The Flood"]
    assert list(result) == ["answer", "sources", "quotes", "trace", "error"]


@pytest.mark.parametrize(
    "arguments", [["?"], ["lantern", "--set", "model=other"], ["a", "--site", "junk"]]
)
def test_wrong_usage(library, arguments):
    done = bookshelf(library, "ask", *arguments)
    assert (done.returncode, done.stdout) == (2, "")


def test_every_setting_and_preset_is_documented():
    manual = (ROOT / "docs/ask.md").read_text(encoding="utf-8")
    for name in [*TUNING, *PROVIDER_SETTINGS, *PRESETS, *PRESETS.values()]:
        assert f"`{name}`" in manual
