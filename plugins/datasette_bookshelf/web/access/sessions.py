"""The browsers that are signed in. The server keeps the list, so that signing out ends a session.

A session's cookie gives its reading key, and the key gives the name of an empty file, which
exists for as long as the session does. Neither step can be reversed, and both need the token.
"""

import os
import re
import secrets
import time
from pathlib import Path

from .token import Token, make_private

SESSION_SECONDS = 30 * 24 * 3600

# Cookies, keys and file names all start with the time at which the session expires.
_SECRET = re.compile(r"[0-9]{1,12}\.[0-9a-f]{64}")


class Sessions:
    def __init__(self, folder: Path, token: Token) -> None:
        self._folder = folder / "sessions"
        self._token = token
        self._in_memory: set[str] = set()  # where no file can be kept; a restart ends these

    def start(self) -> str:
        """Return the cookie of a new session."""
        cookie = f"{int(time.time()) + SESSION_SECONDS}.{secrets.token_hex(32)}"
        name = self._derive(self.reading_key(cookie))
        try:
            self._folder.parent.mkdir(mode=0o700, exist_ok=True)
            make_private(self._folder / name)
            for file in self._folder.iterdir():
                if not _is_current(file.name):
                    file.unlink(missing_ok=True)
        except OSError:
            self._in_memory.add(name)
        return cookie

    def end(self, cookie: str) -> None:
        name = self._derive(self.reading_key(cookie))
        self._in_memory.discard(name)
        if self._is_on_disk(name):
            (self._folder / name).unlink(missing_ok=True)

    def reading_key(self, cookie: str) -> str:
        """A bearer token for the Connect page to show. It can only read, and ends at sign-out."""
        return self._derive(cookie)

    def accepts_cookie(self, cookie: str) -> bool:
        return _is_current(cookie) and self.accepts_key(self.reading_key(cookie))

    def accepts_key(self, key: str) -> bool:
        if not _is_current(key):
            return False
        name = self._derive(key)
        return name in self._in_memory or self._is_on_disk(name)

    def _is_on_disk(self, name: str) -> bool:
        """A session whose file could not be deleted could not be ended, so it does not count."""
        return os.access(self._folder, os.W_OK) and (self._folder / name).exists()

    def _derive(self, secret: str) -> str:
        return f"{secret.partition('.')[0]}.{self._token.sign(f'session {secret}')}"


def _is_current(secret: str) -> bool:
    return bool(_SECRET.fullmatch(secret)) and int(secret.partition(".")[0]) > time.time()
