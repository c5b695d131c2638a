"""The plugin's settings, and the files that it keeps among Calibre's."""

import json
import os
import secrets
import zipfile
from dataclasses import asdict, dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from calibre.constants import config_dir
from calibre.customize.ui import find_plugin

FOLDER = Path(config_dir, "plugins", "bookshelf")
DAMAGED = FOLDER / "settings.damaged.json"  # there until the settings are next saved by hand
_FILE = FOLDER / "settings.json"


@cache
def installation() -> dict[str, Any]:
    """What `bookshelf calibre-plugin` wrote down: its own path, the presets and the settings."""
    with zipfile.ZipFile(find_plugin("Bookshelf").plugin_path) as plugin:
        return dict(json.loads(plugin.read("installation.json")))


@dataclass
class Preferences:
    """What is left empty has a default that may change: see the settings form."""

    executable: str = ""
    calibre_library: str = ""
    library: str = ""
    host: str = "127.0.0.1"
    port: int = 8765
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    provider: str = ""
    base_url: str = ""
    model: str = ""
    key: str = field(default="", repr=False)
    timeout_seconds: int = field(default_factory=lambda: _default_of("timeout_seconds"))
    context_tokens: int = field(default_factory=lambda: _default_of("context_tokens"))
    tuning: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls) -> "Preferences":
        try:
            saved = json.loads(_FILE.read_text(encoding="utf-8-sig"))
            preferences = cls(**_saved_or_default(asdict(cls()), saved))
            defaults = {name: each["default"] for name, each in installation()["tuning"].items()}
            preferences.tuning = _saved_or_default(defaults, preferences.tuning)
            return preferences
        except FileNotFoundError:
            pass
        except ValueError:
            _FILE.replace(DAMAGED)
        cls().save()  # so that the token stays the same
        return cls.load()

    def save(self) -> None:
        """Not with Calibre's JSONConfig, whose files every user of the machine can read."""
        FOLDER.mkdir(parents=True, exist_ok=True)
        draft = _FILE.with_suffix(".new")
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            json.dump(asdict(self), file, indent=1)
        draft.replace(_FILE)

    def program(self) -> str:
        return str(Path(self.executable or installation()["executable"]).expanduser())

    def books_folder(self, open_library: str) -> Path:
        return Path(self.calibre_library or open_library).expanduser().absolute()

    def library_file(self, open_library: str) -> Path:
        """By default each Calibre library has its own, as their books' numbers would collide."""
        if self.library:
            return Path(self.library).expanduser().absolute()
        books = self.books_folder(open_library).resolve()
        digest = sha256(os.fsencode(books)).hexdigest()[:8]
        return FOLDER / f"{books.name}-{digest}" / "library.db"

    @property
    def has_provider(self) -> bool:
        return bool(self.provider or self.base_url)

    def server_config(self) -> Path | None:
        """A file of the plugin's own, for `serve` alone. Builds read the user's bookshelf.toml."""
        if not self.has_provider:
            return None
        names = ("provider", "base_url", "model", *installation()["limits"])
        values = {name: value for name in names if (value := getattr(self, name))}
        # A JSON string or number is also a TOML one.
        lines = [
            f"{name} = {json.dumps(each, ensure_ascii=False)}" for name, each in values.items()
        ]
        config = FOLDER / "serve.toml"
        config.write_text("\n".join(["[ask]", *lines, ""]), encoding="utf-8")
        return config


def _default_of(limit: str) -> int:
    return int(installation()["limits"][limit]["default"])


def _saved_or_default(defaults: dict[str, Any], saved: object) -> dict[str, Any]:
    """The saved value of each setting, or else its default."""
    if not isinstance(saved, dict):
        raise ValueError("the settings are not a JSON object")
    values = {name: saved.get(name, default) for name, default in defaults.items()}
    if any(type(values[name]) is not type(default) for name, default in defaults.items()):
        raise ValueError("a setting has the wrong type")
    return values
