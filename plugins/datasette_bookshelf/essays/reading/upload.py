"""Read an uploaded manuscript in a process that can be stopped, and keep none of it."""

import pickle
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ...library.errors import BadArgument
from ..manuscript import Manuscript
from .limits import MAX_SECONDS_TO_READ, too_large, unreadable


def manuscript_of_upload(name: str, data: bytes, bib: bytes | None = None) -> Manuscript:
    suffix = re.search(r"(?:\.fb2)?\.\w{1,10}\Z", name)
    with TemporaryDirectory(prefix="bookshelf-") as folder:
        files = {f"manuscript{suffix[0] if suffix else ''}": data, "works.bib": bib or b""}
        for file, content in files.items():
            Path(folder, file).write_bytes(content)
        command = [sys.executable, "-P", "-m", __name__, *files]
        try:
            done = subprocess.run(
                command, cwd=folder, capture_output=True, timeout=MAX_SECONDS_TO_READ
            )
        except subprocess.TimeoutExpired as error:
            raise too_large(
                f"The manuscript was not read within {MAX_SECONDS_TO_READ} seconds."
            ) from error
    if done.returncode:
        raise unreadable("It is damaged.")
    read = pickle.loads(done.stdout)
    if isinstance(read, Manuscript):
        return read
    message, code, hint = read
    raise BadArgument(message, code=code, hint=hint)


def _read_for_parent(file: str, bib_file: str) -> None:
    from bookshelf_build.errors import BookshelfError

    from .files import manuscript_of_file

    read: object
    try:
        read = manuscript_of_file(Path(file), [Path(bib_file)])
    except BookshelfError as error:
        read = error.message, error.code, error.hint
    pickle.dump(read, sys.stdout.buffer)


if __name__ == "__main__":
    _read_for_parent(*sys.argv[1:])
