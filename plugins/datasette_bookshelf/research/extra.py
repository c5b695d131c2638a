"""How to add the `ask` extra to the environment that this Bookshelf is installed in."""

import json
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = "datasette-bookshelf"


def how_to_install_ask() -> str:
    """A command to run. Its double quotes suit the shells of every system."""
    environment = Path(sys.prefix)
    if (environment / "uv-receipt.toml").exists() and (source := _source()):
        return f'uv tool install --with-executables-from datasette "{_PACKAGE}[ask] @ {source}"'
    needed = " ".join(f'"{requirement}"' for requirement in _requirements_of_ask())
    if (environment / "pipx_metadata.json").exists():
        return f"pipx inject {environment.name} {needed}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if find_spec("pip"):
        return f"{python} -m pip install {needed}"
    return f"uv pip install --python {python} {needed}"


def _source() -> str | None:
    """Where Bookshelf was installed from. By its name alone, a registry might give a stranger's."""
    origin = json.loads(distribution(_PACKAGE).read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        return f"{repository['vcs']}+{origin['url']}@{repository['commit_id']}"
    return str(origin["url"]) if origin else None


def _requirements_of_ask() -> list[str]:
    listed = (requirement.partition(";") for requirement in distribution(_PACKAGE).requires or [])
    return [name.strip() for name, _, marker in listed if "extra" in marker and "ask" in marker]
