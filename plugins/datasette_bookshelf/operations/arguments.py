"""Arguments that several operations take."""

from typing import Annotated

from ..search.syntax import MAX_QUERY_CHARACTERS
from .operation import About

LEAST_BUDGET = 50

BookId = Annotated[str, About("A book's id. An unambiguous prefix, title or ISBN also works.")]
InBook = Annotated[str | None, About("Only this book: its id, title or ISBN.")]
Author = Annotated[str | None, About("Only books by this author, in any form of the name.")]
Tag = Annotated[str | None, About("Only books with this tag.")]
Series = Annotated[str | None, About("Only books in this series.")]
Language = Annotated[str | None, About("Only books in this language, as a code such as en.")]
Format = Annotated[str | None, About("Only books held in this format, such as epub.")]
Custom = Annotated[str | None, About("Only books with this in a Calibre column: Column=Value.")]
Offset = Annotated[int, About("How many to skip: the next_offset of the result before.")]
Limit = Annotated[int, About("The most to return.", least=1, most=1000)]
Budget = Annotated[int, About("The most tokens of text to return.", least=LEAST_BUDGET)]
WithFacets = Annotated[bool, About("Also count by author, tag, series, language and format.")]
SearchQuery = Annotated[
    str,
    About(
        'Words or a question. Also "exact phrase", a OR b, -excluded, prefix* and a NEAR/5 b.',
        most=MAX_QUERY_CHARACTERS,
    ),
]
