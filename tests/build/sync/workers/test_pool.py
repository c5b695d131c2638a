import os
import re
import threading
import time
from functools import partial
from pathlib import Path

import pytest

from bookshelf_build.errors import BookshelfError
from bookshelf_build.limits import Limits, Refusal, RetryableError
from bookshelf_build.listener import Listener
from bookshelf_build.readers import read
from bookshelf_build.sync.workers.messages import report_pages
from bookshelf_build.sync.workers.pool import LARGEST_IN_MEMORY, MOST_WAITING, Pool
from support.building import is_running


@pytest.fixture
def pool():
    with Pool(2, os.getpid, Listener()) as started:
        yield started


def test_a_crash_costs_one_call(pool):
    with pytest.raises(RetryableError, match="crashed"):
        pool.call(partial(os._exit, 3), 60)
    assert pool.call(partial(max, 1, 2), 60).open() == 2


def test_a_hang_inside_c_code_is_ended(pool):
    pid = pool.call(os.getpid, 60).open()
    with pytest.raises(RetryableError, match=r"limit of 0\.2 s"):
        pool.call(partial(re.match, "(a+)+b", "a" * 80), 0.2)
    assert pool.call(os.getpid, 60).open() != pid


def test_a_refusal_comes_through_and_an_error_hides_its_path(pool):
    with pytest.raises(Refusal, match="format"):
        pool.call(partial(read, Path("a.xyz"), Limits()), 60)
    with pytest.raises(RetryableError, match="ValueError") as raised:
        pool.call(partial(int, "/home/ada"), 60)
    assert "ada" not in str(raised.value)


def test_what_a_converter_prints_goes_nowhere(pool, capfd):
    assert pool.call(partial(os.write, 1, b"noise"), 60).open() == 5
    assert capfd.readouterr() == ("", "")


def test_a_large_result_comes_back_whole(pool):
    size = 2 * LARGEST_IN_MEMORY
    assert pool.call(partial(bytes, size), 60).open() == bytes(size)


def test_results_keep_their_order_and_only_so_many_wait(pool):
    begun = []

    def task(number):
        begun.append(number)
        time.sleep(0.2 if number == 0 else 0)
        return number

    results = pool.in_order(task, range(500))
    assert next(results) == 0
    assert len(begun) <= MOST_WAITING + 3
    assert list(results) == list(range(1, 500))


def test_items_that_are_started_first_run_once_and_keep_their_places():
    begun = []
    with Pool(1, os.getpid, Listener()) as pool:
        results = pool.in_order(lambda item: begun.append(item) or item, "abc", first={2: "c"})
        assert list(results) == list("abc")
    assert begun == list("cab")


def test_a_worker_that_cannot_start_stops_the_build():
    pool = Pool(1, partial(os._exit, 1), Listener())
    with pool, pytest.raises(BookshelfError, match="could not start") as raised:
        pool.call(os.getpid, 60)
    assert not isinstance(raised.value, Refusal)


def test_a_worker_that_fails_to_warm_up_early_is_not_used():
    with Pool(1, partial(int, "no number"), Listener()) as pool:
        pool.start_early()
        with pytest.raises(BookshelfError, match="could not start"):
            list(pool.in_order(partial(pool.call, seconds=60), [os.getpid]))


@pytest.mark.skipif(os.name == "nt", reason="needs ps")
def test_workers_end_with_their_pool():
    with Pool(1, os.getpid, Listener()) as pool:
        pid = pool.call(os.getpid, 60).open()
        assert is_running(pid)
    assert not is_running(pid)


def test_each_page_is_reported_and_starts_the_time_limit_afresh(pool, monkeypatch):
    pool.call(os.getpid, 60)
    pages, limits, timer = [], [], threading.Timer
    monkeypatch.setattr(threading, "Timer", lambda *given: limits.append(given[0]) or timer(*given))
    work = partial(list, map(report_pages, [1, 2], [2, 2]))
    pool.call(work, 60, lambda *progress: pages.append(progress))
    assert (pages, limits) == ([(1, 2), (2, 2)], [60, 60, 60])
