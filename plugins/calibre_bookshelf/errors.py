"""Word Bookshelf's errors for someone who gave it its settings through the plugin's form."""

from typing import Any

from .preferences import Preferences

# By the error's code. Bookshelf's own hints speak of options, variables and the config file.
_HINTS = {
    "weak-token": "In Settings, give a longer token.",
    "port-in-use": "Choose another in Settings.",
    "cannot-listen": "In Settings, check the host and the port.",
}
_PROVIDER_HINTS = {
    "key-missing": "In Settings, give the API key.",
    "key-refused": "In Settings, check the API key.",
    "no-connection": "See that it is running, and in Settings, check the base URL.",
    "malformed-reply": "In Settings, check the base URL. It usually ends in /v1.",
    "model-not-found": "In Settings, check the model and the base URL.",
    "model-timeout": "Ask again, or in Settings, allow the model more time.",
    "prompt-too-long": "Shorten them, or in Settings, give the model's true context.",
    "reply-too-long": "In Settings, give the model fewer excerpts.",
}


def describe_error(error: dict[str, Any], preferences: Preferences) -> str:
    """Takes an `error` event of `ask`, or the JSON of an error that ended a command."""
    code = error.get("code", "")
    hints = _HINTS
    if preferences.has_provider:  # or else the provider is bookshelf.toml's after all
        if code == "bad-ask-setting":
            return f"In Settings: {error['problem']}"
        hints = _HINTS | _PROVIDER_HINTS
    if code in hints:
        return f"{error.get('cause', error['message'])} {hints[code]}"
    return str(error.get("error", error["message"]))
