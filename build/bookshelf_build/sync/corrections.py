"""What the owner has corrected with `edit`. It is laid over each conversion of the book."""

import json
from dataclasses import replace
from typing import Any

from ..document import Contributor, Metadata
from .ledger import Ledger

# By the name of a field of `Metadata`, or of a contributor's role, or CHAPTERS.
Corrections = dict[str, Any]

CHAPTERS = "chapters"
ROLES = ("translator", "editor")


def corrections_of(ledger: Ledger, book_id: str | None) -> Corrections:
    saved = ledger.corrections.get(book_id)
    return dict(json.loads(saved.fields)) if saved else {}


def corrected(metadata: Metadata, corrections: Corrections) -> Metadata:
    fields = {name: value for name, value in corrections.items() if name not in (CHAPTERS, *ROLES)}
    if "series" in fields and not fields["series"]:
        fields["series_index"] = None
    contributors = [each for each in metadata.contributors if each.role not in corrections]
    contributors += [
        Contributor(name, role) for role in ROLES for name in corrections.get(role, ())
    ]
    guessed = [name for name in metadata.guessed if name not in corrections]
    return replace(metadata, **fields, contributors=contributors, guessed=guessed)
