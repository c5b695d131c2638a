import json

import pytest

from datasette_bookshelf.library.errors import BadArgument, TooSlow
from datasette_bookshelf.operations.sql import query

FOREVER = "with c(n) as (select 1 union all select n + 1 from c)"
MANY = "printf('%.*c', {}, 'a')".format
# Left to run, each of these would take minutes or hours.
SLOW_CALLS = {
    "instr": f"instr({MANY(9_000_000)}, {MANY(4_000_000)} || 'b')",
    "like": f"{MANY(9_000_000)} like '%' || {MANY(40_000)} || 'b'",
    "trim": f"ltrim({MANY(9_000_000)}, replace({MANY(40_000)}, 'a', 'b') || 'a')",
}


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


@pytest.mark.parametrize("call", SLOW_CALLS.values(), ids=SLOW_CALLS)
def test_one_slow_call_is_stopped(shelf, call):
    shelf.sql_seconds = 0.01
    with pytest.raises(TooSlow):
        query(shelf, f"select {call}")


@pytest.mark.parametrize(("count", "cause"), [(1, "8 MiB"), (3, "8 MiB"), (500, "memory")])
def test_huge_values_are_refused(shelf, count, cause):
    values = ", ".join(f"zeroblob(15000000) || {n}" for n in range(count))
    with pytest.raises(BadArgument, match=cause):
        query(shelf, f"select {values}")


def test_rows_stop_when_they_are_bulky(shelf):
    result = query(shelf, f"{FOREVER} select zeroblob(3000000) from c")
    assert (len(result["rows"]), result["truncated"]) == (2, True)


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
    quotes = 'json_each(\'["red eye", "blue nose"]\')'
    sql = f"select json_extract(verify_quote(value), '$.verdict') from {quotes}"
    assert query(shelf, sql)["rows"] == [["exact"], ["not_found"]]
