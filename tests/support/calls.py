"""One good call of every operation on the shared library, for each face to make."""

from datasette_bookshelf.operations.searching import find
from datasette_bookshelf.operations.table import OPERATIONS


def every_call(shelf):
    calls = {
        "list_books": {"limit": 3},
        "list_chapters": {"book_id": "Small Hours"},
        "book_info": {"book_id": "Small Hours"},
        "find": {"query": "lighthouse"},
        "get_passage": {"ref": find(shelf, "trawler")["hits"][0]["ref"], "budget": 60},
        "get_figure": {"book_id": "Harbour Trials", "figure": 1},
        "gather": {"query": "fog", "budget": 500},
        "get_chapters": {"book_id": "Small Hours", "spec": "1-2"},
        "concordance": {"query": "sea"},
        "verify_quote": {"quote": "confidence is no proof at all"},
        "check_quotes": {"text": "He says “Bread can tell”."},
        "query": {"sql": "select count(*) from books"},
    }
    assert list(calls) == list(OPERATIONS)
    return calls
