"""The plugin's zip, and the plugin in a real Calibre with no screen."""

import ast
import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from datasette_bookshelf.research.settings import PROVIDER_SETTINGS, TUNING
from support.building import column, is_running
from support.model_server import model_server, refusal
from support.research import BOOKS, INVENTED, TRUE
from support.running import BOOKSHELF, bookshelf, free_port
from support.shelves import page

OWN_CONFIG = '[calibre]\nexclude_tags = ["Private"]\n[ask]\nmax_excerpts = 1\n'
DRAFT = f'He was wary [1].\n\nHis habit shows it: "{TRUE}" [1]. He never said "{INVENTED}" [1].'


def write_plugin(folder):
    done = bookshelf(folder / "none.db", "calibre-plugin", folder / "bookshelf.zip")
    assert done.returncode == 0, done.stderr
    return folder / "bookshelf.zip"


def test_the_zip_needs_nothing_but_calibre_6(tmp_path):
    with zipfile.ZipFile(write_plugin(tmp_path)) as plugin:
        modules = [plugin.read(name) for name in plugin.namelist() if name.endswith(".py")]
    imported = set()
    for module in modules:
        for node in ast.walk(ast.parse(module, feature_version=(3, 10))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert packages - (sys.stdlib_module_names - {"tomllib"}) == {"calibre", "qt"}


def test_it_replaces_itself_but_no_other_file(tmp_path):
    write_plugin(tmp_path)
    plugin = write_plugin(tmp_path)
    plugin.write_text("My notes")
    assert bookshelf(tmp_path / "none.db", "calibre-plugin", plugin).returncode == 1
    assert plugin.read_text() == "My notes"


def test_the_server_ends_when_the_program_that_started_it_is_gone(sample_library):
    command = [BOOKSHELF, "--library", sample_library, "serve", "--port", "0"]
    environment = os.environ | {"BOOKSHELF_STOP_WITH_INPUT": "1"}
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, **pipes) as server:
        try:
            assert any(line.startswith(b"Press Ctrl+C") for line in server.stderr)
            assert server.poll() is None
            server.stdin.close()
            assert server.wait(60) == 0
        finally:
            server.kill()


def set_up_calibre(folder):
    for name in ("config", "home", "shelf", "books"):
        (folder / name).mkdir()
    (folder / "config/dynamic.pickle.json").write_text('{"welcome_wizard_was_run": true}')
    (folder / "shelf/bookshelf.toml").write_text(OWN_CONFIG)
    for title, (author, body) in BOOKS.items():
        (folder / "books" / f"{title}.html").write_text(page(title, body, author), encoding="utf-8")
    return {name: value for name, value in os.environ.items() if "BOOKSHELF" not in name} | {
        "QT_QPA_PLATFORM": "offscreen",
        "QTWEBENGINE_DISABLE_SANDBOX": "1",
        "CALIBRE_CONFIG_DIRECTORY": str(folder / "config"),
        "CALIBRE_CACHE_DIRECTORY": str(folder / "home"),
        "HOME": str(folder / "home"),
        "USER": f"test-{os.getpid()}",  # names the socket that Calibre listens on
        # With this, `serve` would build again, without the user's exclusions.
        "CALIBRE_LIBRARY_PATH": str(folder / "calibre"),
    }


@pytest.mark.skipif(not shutil.which("calibre-debug"), reason="Calibre is not installed")
@pytest.mark.xdist_group("calibre")  # only one of its programs may run at a time
def test_in_calibre(tmp_path):
    environment = set_up_calibre(tmp_path)
    with model_server() as model:
        stalled = ["He was wary [1].\n\n", threading.Event()]
        model.script(stalled, DRAFT, "She counted the steps [1].", refusal(401, "No"))
        driver = Path(__file__).with_name("drive.py")
        for command in (
            ["calibre-customize", "--add-plugin", write_plugin(tmp_path)],
            ["calibre-debug", "-e", driver, "--", tmp_path, str(free_port()), model.base_url],
        ):
            done = subprocess.run(
                command, env=environment, capture_output=True, text=True, timeout=400
            )
            assert done.returncode == 0, done.stdout + done.stderr
    seen = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))
    assert "failure" not in seen, seen["failure"]
    assert "calibre_plugins.bookshelf" not in done.stderr  # as it would be in a traceback

    assert {*TUNING, *PROVIDER_SETTINGS, "host", "port", "library"} <= set(seen["settings"])
    assert "context_tokens" not in (tmp_path / "config/plugins/bookshelf/serve.toml").read_text()
    assert "could not be started" in seen["missing program"]
    assert "settings were damaged" in seen["damaged settings"]
    assert "damaged" not in seen["answer"]
    assert "is not a Calibre library" in seen["mistyped folder"]
    assert "In Settings, check the API key." in seen["refused key"]
    assert "BOOKSHELF_API_KEY" not in seen["refused key"]
    assert "In Settings: model is missing" in seen["no model's name"]
    assert seen["books behind the links"] and None not in seen["books behind the links"]
    assert seen["sources with the form's settings"] == 2
    assert "is in use" in seen["port in use"]

    assert seen["build"].startswith("2 books")
    titles = column(tmp_path / "shelf/library.db", "select title from books order by 1")
    assert titles == ["River Crossings", "The North Light"]
    assert (tmp_path / "shelf/bookshelf.toml").read_text() == OWN_CONFIG

    assert "No model is set up" in seen["without a model"]
    assert seen["in another library"] == ["Build the library", 0]
    assert "He was wary" in seen["while streaming"]
    assert "Stopped." in seen["stopped"]
    assert model.abandoned.is_set()
    assert f"“{TRUE}” (✓ The North Light" in seen["answer"]
    assert f"“{INVENTED}” [⚠ unconfirmed" in seen["answer"]
    assert "find(query=" in seen["with trace"]
    assert "find(query=" not in seen["answer"]
    follow_up = model.requests[-1]
    assert follow_up.data["earlier_conversation"][0]["question"].startswith("Did the keeper")
    assert follow_up.headers["authorization"] == "Bearer sk-typed-into-calibre"

    assert (seen["hidden"], seen["selected"]) == (1, ["The North Light"])
    assert not seen["another library's book"]

    server = seen["server"]
    assert "sk-typed" not in " ".join(server["arguments"]) + done.stdout + done.stderr
    assert not {"CALIBRE_LIBRARY_PATH", "QT_QPA_PLATFORM"} & set(server["variables"])
    assert not is_running(server["pid"])
    holders = [
        path
        for path in tmp_path.rglob("*")
        if path.is_file() and b"sk-typed-into-calibre" in path.read_bytes()
    ]
    assert [path.name for path in holders] == ["settings.json"]
    assert os.name == "nt" or holders[0].stat().st_mode & 0o077 == 0
