"""The package works when it is installed, away from the checkout."""

import shutil
import subprocess
import sys

import httpx
import pytest

from support.running import EXAMPLES, ROOT, listening

UV = shutil.which("uv")


@pytest.mark.skipif(not UV, reason="uv is not on PATH")
def test_a_wheel_runs_the_main_job(tmp_path):
    subprocess.run([UV, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, home], check=True)
    subprocess.run([UV, "pip", "install", "--quiet", "--python", home, wheel], check=True)
    command = home / ("Scripts" if sys.platform == "win32" else "bin") / "bookshelf"
    with listening(command, "serve", EXAMPLES, cwd=tmp_path) as site:
        assert "The Keeper of Gannet Rock" in httpx.get(site, timeout=60).text
        verified = httpx.get(f"{site}/-/books/verify_quote.json?quote=Bread+can+tell", timeout=60)
        assert verified.json()["verdict"] == "exact"
