"""Find and run the outside programs that some formats need."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..limits import Limits, RetryableError

# A program is stopped a little before its book's time is up, so that the reason can name it.
SHARE_OF_TIME = 0.9


def find_program(name: str, product: str) -> str | None:
    """A program on the PATH, or where its product's installer puts it on Windows or macOS."""
    windows = filter(None, map(os.environ.get, ("ProgramFiles", "ProgramFiles(x86)")))
    usual = [
        *(Path(folder, product + suffix) for folder in windows for suffix in ("2", "")),
        Path("/Applications", f"{product}.app/Contents/MacOS"),
    ]
    return shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, usual)))


def run_program(
    command: Sequence[str], folder: Path, limits: Limits, environment: Mapping[str, str] = {}
) -> bool:
    """Run a command in a folder, and say whether it succeeded. What it prints holds local paths."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=SHARE_OF_TIME * limits.max_seconds,
        )
    except subprocess.TimeoutExpired as error:
        raise RetryableError(
            f"{Path(command[0]).stem} did not finish within the limit of {limits.max_seconds:g} s.",
            code="timeout",
            hint="If the book is very large, raise max_seconds in the config file.",
        ) from error
    except OSError as error:
        raise RetryableError(
            f"{Path(command[0]).stem} cannot be started.",
            code="missing-program",
            hint="Install it again.",
        ) from error
    return done.returncode == 0
