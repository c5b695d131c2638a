import json

import pytest

from datasette_bookshelf.library.errors import BadArgument, TooSlow
from datasette_bookshelf.operations.sql import query

FOREVER = "with c(n) as (select 1 union all select n + 1 from c)"


def test_rows_stop_at_the_limit(shelf):
    result = query(shelf, f"{FOREVER} select n, x'00' as bytes from c")
    assert (len(result["rows"]), result["truncated"]) == (1000, True)
    assert result["columns"] == ["n", "bytes"]
    assert json.loads(json.dumps(result)) == result


@pytest.mark.parametrize("select", ["max(n)", "max(verify_quote('salt and tide ' || n))"])
def test_runaway_sql_is_stopped(shelf, select):
    shelf.sql_seconds = 0.05
    with pytest.raises(TooSlow):
        query(shelf, f"{FOREVER} select {select} from c")
    assert query(shelf, "select 1")["rows"] == [[1]]


@pytest.mark.parametrize(
    "sql",
    [
        "delete from books",
        "with x as (select 1) delete from books",
        "select 1; select 2",
        "attach 'other.db' as other",
        "select file from pragma_database_list",
        "select zeroblob(1e9)",
    ],
)
def test_only_reading_the_library_is_allowed(shelf, sql):
    with pytest.raises(BadArgument):
        query(shelf, sql)


def test_quotations_can_be_verified_in_sql(shelf):
    sql = "select verify_quote(value) ->> 'verdict' from json_each('[\"red eye\", \"blue nose\"]')"
    assert query(shelf, sql)["rows"] == [["exact"], ["not_found"]]
