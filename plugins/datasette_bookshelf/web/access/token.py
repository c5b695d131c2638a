"""The owner's token, and the sign-in cookies that stand for it."""

import hmac
import os
import re
import secrets
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from bookshelf_build.errors import BookshelfError

VARIABLE = "BOOKSHELF_TOKEN"
MIN_CHARACTERS = 16
SESSION_SECONDS = 30 * 24 * 3600

_USABLE = re.compile(rf"[!-~]{{{MIN_CHARACTERS},}}")
_SESSION = re.compile(r"([0-9]{1,12})\.([0-9a-f]{64})")


class Token:
    """Unless the environment gives one, it is read or made when first needed, and announced."""

    def __init__(self, folder: Path, announce: Callable[[str], object]) -> None:
        self._file = folder / "token"
        self._announce = announce
        self._given = os.environ.get(VARIABLE, "").strip()
        if self._given and not _USABLE.fullmatch(self._given):
            raise BookshelfError(
                f"${VARIABLE} must be at least {MIN_CHARACTERS} ASCII characters, with no spaces, "
                "so that nobody can guess it. Unset it to have one generated."
            )

    def matches(self, offered: str) -> bool:
        return hmac.compare_digest(self._mark(offered.strip()), self._mark(self._value))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the token, and does not reveal it."""
        return self._mark("fingerprint")

    def new_session(self) -> str:
        expiry = int(time.time()) + SESSION_SECONDS
        return f"{expiry}.{self._mark(f'session {expiry}')}"

    def opened(self, session: str) -> bool:
        found = _SESSION.fullmatch(session)
        if not found or int(found[1]) < time.time():
            return False
        return hmac.compare_digest(found[2], self._mark(f"session {found[1]}"))

    def _mark(self, text: str) -> str:
        return hmac.digest(self._value.encode(), text.encode(errors="replace"), "sha256").hex()

    @cached_property
    def _value(self) -> str:
        if self._given:
            self._announce(f"The token is the one in ${VARIABLE}.")
            return self._given
        try:
            token, place = self._kept(), f"It is kept in {self._file}."
        except OSError as error:
            token = secrets.token_urlsafe(32)
            place = f"It lasts only for this run: {self._file} cannot be used ({error.strerror})."
        self._announce(f"Token: {token}\n{place}")
        return token

    def _kept(self) -> str:
        make_private(self._file)
        token = self._file.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not _USABLE.fullmatch(token):
            token = secrets.token_urlsafe(32)
            self._file.write_text(token + "\n", encoding="utf-8")
        return token


def make_private(file: Path) -> None:
    """Have the file exist, for this user alone."""
    file.parent.mkdir(mode=0o700, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)
    if file.stat().st_mode & 0o077:
        file.chmod(0o600)
