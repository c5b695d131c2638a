"""The package works when it is installed, away from the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import httpx
import pytest

from datasette_bookshelf.research import extra
from support.running import EXAMPLES, ROOT, listening

UV = os.environ.get("UV") or shutil.which("uv")  # `uv run` sets the variable
README = (ROOT / "README.md").read_text(encoding="utf-8")
ADVICE = "from datasette_bookshelf.research.extra import *; print(how_to_install_ask())"


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.* run pytest$", README, re.MULTILINE)
    assert f"\n{command} " in (ROOT / ".ci/run").read_text(encoding="utf-8")


@pytest.mark.skipif(not UV or os.name == "nt", reason="needs uv, and a POSIX layout")
def test_installed_as_the_readme_says_it_runs_and_can_gain_its_extra(tmp_path):
    subprocess.run([UV, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    commands, python = tmp_path / "bin", tmp_path / "tools/datasette-bookshelf/bin/python"
    environment = os.environ | {
        "UV_TOOL_DIR": str(tmp_path / "tools"),
        "UV_TOOL_BIN_DIR": str(commands),
        "UV_PYTHON": sys.executable,
    }

    def run(*command):
        options = {"env": environment, "cwd": tmp_path, "text": True, "stdout": subprocess.PIPE}
        return subprocess.run(command, check=True, **options).stdout

    run(UV, *re.search(r"uv (tool install .*?) \. ", README)[1].split(), wheel)
    with listening(commands / "bookshelf", "serve", EXAMPLES, cwd=tmp_path) as site:
        assert "The Keeper of Gannet Rock" in httpx.get(site, timeout=60).text
        verified = httpx.get(f"{site}/-/books/verify_quote.json?quote=Bread+can+tell", timeout=60)
        assert verified.json()["verdict"] == "exact"
    run(UV, *shlex.split(run(python, "-c", ADVICE))[1:])
    run(python, "-c", "import openai")
    assert "Gannet Rock" in run(commands / "datasette", "library.db", "--get", "/library/books.csv")


@pytest.mark.parametrize(
    ("mark", "has_pip", "start"),
    [
        ("pipx_metadata.json", True, "pipx inject"),
        ("pyvenv.cfg", True, "/its/python -m pip install"),
        ("pyvenv.cfg", False, "uv pip install --python /its/python"),
    ],
)
def test_the_advice_for_ask_names_this_environment(tmp_path, monkeypatch, mark, has_pip, start):
    (tmp_path / mark).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/its/python")
    monkeypatch.setattr(extra, "find_spec", lambda _: has_pip)
    assert re.fullmatch(rf'{start} .*"openai[<>=,.\d]+"', extra.how_to_install_ask())
