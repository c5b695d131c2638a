"""The files that ship beside the code: metadata.yml and the templates."""

from functools import cache
from pathlib import Path
from typing import Any

import bookshelf_data
import yaml

_FOLDER = Path(next(iter(bookshelf_data.__path__)))
TEMPLATES = _FOLDER / "templates"


@cache
def library_metadata() -> dict[str, Any]:
    """What metadata.yml says of a library database."""
    metadata = yaml.load((_FOLDER / "metadata.yml").read_bytes(), yaml.CSafeLoader)
    return dict(metadata["databases"]["library"])


def named_sql(name: str) -> str:
    return str(library_metadata()["queries"][name]["sql"])
