"""Every operation, in the order that a newcomer would use them."""

from .catalogue import book_info, list_books, list_chapters
from .checking import check_quotes
from .concordance import concordance
from .figures import get_figure
from .operation import AnyOperation
from .quoting import verify_quote
from .reading import get_chapters, get_passage
from .searching import find, gather
from .sql import query

_ALL: list[AnyOperation] = [
    list_books,
    list_chapters,
    book_info,
    find,
    get_passage,
    get_figure,
    gather,
    get_chapters,
    concordance,
    verify_quote,
    check_quotes,
    query,
]
OPERATIONS = {operation.name: operation for operation in _ALL}
