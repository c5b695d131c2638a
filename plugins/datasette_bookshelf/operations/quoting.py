"""Prove a quotation."""

from typing import Annotated

from ..essays.attribution import CitedVerification, verify_cited
from ..library.shelf import Shelf
from ..quotes.verification import MAX_QUOTE_CHARACTERS
from .operation import About, operation

ClaimedBook = Annotated[
    str | None, About("The book that it is said to be from: id, title or ISBN.")
]
ClaimedAuthor = Annotated[str | None, About("The author that it is said to be by.")]


@operation
def verify_quote(
    shelf: Shelf,
    quote: Annotated[
        str, About("The words. Ellipses and [brackets] may edit them.", most=MAX_QUOTE_CHARACTERS)
    ],
    book_id: ClaimedBook = None,
    author: ClaimedAuthor = None,
    limit: Annotated[int, About("The most places to return.", least=1, most=50)] = 3,
    citation: Annotated[
        str | None,
        About("Its citation as you would write it, such as Hamlet 1.3, Polonius.", most=500),
    ] = None,
) -> CitedVerification:
    """Check a quotation against the books. Do this before you quote anything, however well known.

    Only `exact` and `close` (spelling differs) confirm it. For `edited` (a cut or bracket may
    change the sense) and `distorted`, use the true wording in `passage` instead. `not_found` means
    only that this library lacks it, and `nearest` confirms nothing. `attribution` judges your
    citation. Cite the first match's reference or page, and do what `message` says.
    """
    return verify_cited(shelf, quote, citation, book_id=book_id, author=author, limit=limit)
