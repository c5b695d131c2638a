"""The owner's token."""

import hmac
import os
import re
import secrets
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from bookshelf_build.errors import BookshelfError

VARIABLE = "BOOKSHELF_TOKEN"
MIN_CHARACTERS = 16

_USABLE = re.compile(rf"[!-~]{{{MIN_CHARACTERS},}}")


class Token:
    """Unless the environment gives one, it is read or made when first needed, and announced."""

    def __init__(self, folder: Path, announce: Callable[[str], object]) -> None:
        self._file = folder / "token"
        self._announce = announce
        self._given = os.environ.get(VARIABLE, "").strip()
        if self._given and not _USABLE.fullmatch(self._given):
            raise BookshelfError(
                f"${VARIABLE} must be at least {MIN_CHARACTERS} ASCII characters, with no spaces, "
                "so that nobody can guess it.",
                code="weak-token",
                hint="Unset it to have one generated.",
            )

    def matches(self, offered: str) -> bool:
        return hmac.compare_digest(self.sign(offered.strip()), self.sign(self._value))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the token, and does not reveal it."""
        return self.sign("fingerprint")

    def sign(self, text: str) -> str:
        """A digest of the text that only the token's holder can make."""
        return hmac.digest(self._value.encode(), text.encode(errors="replace"), "sha256").hex()

    @cached_property
    def _value(self) -> str:
        if self._given:
            self._announce(f"The token is the one in ${VARIABLE}.")
            return self._given
        try:
            token, place = self._read_or_make(), f"It is kept in {self._file}."
        except OSError as error:
            token = secrets.token_urlsafe(32)
            place = f"It lasts only for this run: {self._file} cannot be used ({error.strerror})."
        self._announce(f"Token: {token}\n{place}")
        return token

    def _read_or_make(self) -> str:
        make_private(self._file)
        token = self._file.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not _USABLE.fullmatch(token):
            token = secrets.token_urlsafe(32)
            self._file.write_text(token + "\n", encoding="utf-8")
        return token


def make_private(file: Path) -> None:
    """Create the file if it is missing, and let only this user read it."""
    file.parent.mkdir(mode=0o700, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)
    if file.stat().st_mode & 0o077:
        file.chmod(0o600)
