"""Twenty clients on one loopback server: searches, checks and runaway SQL. Not on Windows.

python tests/benchmarks/load.py LIBRARY_OR_FOLDER [--seconds 30] [--runaways 6] [--build FOLDER]

It exits with 1 if a request fails or starves, or if memory is still growing in the last third.
"""

import argparse
import json
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

from bookshelf_build.sync.pipeline import build
from bookshelf_build.text.markup import plain

BOOKSHELF = Path(sys.executable).with_name("bookshelf")
CLIENTS = 20
MAX_SECONDS = 600
MAX_REQUESTS_EACH = 20_000
STARVED_SECONDS = 30
LEVEL = 1.15  # how much the last third's peak of memory may exceed the peak before it
ENDLESS = "with recursive c(n) as (select 1 union all select n + 1 from c) select max(n) from c"


def sample_texts(library):
    """Runs of 30 words, from all over the library."""
    with closing(sqlite3.connect(library)) as connection:
        rows = connection.execute("select text from passages where id % 7 = 1 limit 5000")
        runs = [plain(text).replace('"', "").split()[:30] for (text,) in rows]
    return [words for words in runs if len(words) == 30]


def reader_request(choose, texts):
    """Its kind, path and body, and what a right answer holds."""
    words = choose.choice(texts)
    search = {"query": " ".join(sorted(words, key=len)[-2:])}
    altered = " ".join([*words[:12], "nevver", *words[13:]])
    essay = "\n\n".join(f"> {' '.join(quoted)}" for quoted in choose.choices(texts, k=5))
    call = {"name": "gather", "arguments": search}
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    return choose.choice(
        [
            ("find", "/-/books/find.json", search, b'"hits"'),
            ("search page", f"/-/books/find?{urlencode(search)}", None, b"<main"),
            ("verify_quote", "/-/books/verify_quote.json", {"quote": altered}, b'"matches"'),
            ("check_quotes", "/-/books/check_quotes.json", {"text": essay}, b'"results"'),
            ("gather by MCP", "/mcp", rpc, b"passages"),
            ("quick query", "/-/books/query.json", {"sql": "select count(*) from books"}, b"rows"),
        ]
    )


def runaway_request(choose, _):
    return choose.choice(
        [
            ("runaway query", "/-/books/query.json", {"sql": ENDLESS}, b"time limit"),
            ("runaway ?sql=", f"/library.json?{urlencode({'sql': ENDLESS})}", None, b"too long"),
        ]
    )


def client(number, next_request, texts, port, deadline):
    """Rows of a kind, its seconds, and what went wrong if anything did."""
    choose, results = random.Random(number), []
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    while time.monotonic() < deadline and len(results) < MAX_REQUESTS_EACH:
        kind, path, body, expected = next_request(choose, texts)
        started = time.monotonic()
        try:
            with closing(HTTPConnection("127.0.0.1", port, timeout=STARVED_SECONDS)) as connection:
                connection.request(
                    "POST" if body else "GET", path, body and json.dumps(body), headers
                )
                response = connection.getresponse()
                answer = response.read()
            problem = None if response.status < 500 and expected in answer else answer[:200]
        except (OSError, HTTPException) as error:
            problem = error
        results.append((kind, time.monotonic() - started, problem))
    return results


def megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1000


def start(stack, library, *arguments):
    command = [BOOKSHELF, "--library", library, *arguments]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    stack.callback(process.communicate)
    stack.callback(process.terminate)
    return process


def measure(library, options):
    texts = sample_texts(library)
    with ExitStack() as stack, ThreadPoolExecutor(CLIENTS) as pool:
        server = start(stack, library, "serve", "--host", "127.0.0.1", "--port", "0")
        port = int(server.stderr.readline().strip("/\n").rpartition(":")[2])
        if options.build:
            start(stack, library, "build", options.build)
        deadline = time.monotonic() + min(options.seconds, MAX_SECONDS)
        kinds = [
            runaway_request if n < options.runaways else reader_request for n in range(CLIENTS)
        ]
        clients = [pool.submit(client, *each, texts, port, deadline) for each in enumerate(kinds)]
        memory = []
        while not all(each.done() for each in clients):
            memory.append(megabytes(server.pid))
            time.sleep(0.5)
        return [row for each in clients for row in each.result()], memory


def report(results, memory):
    times = defaultdict(list)
    for kind, seconds, _ in results:
        times[kind].append(seconds)
    print(f"{'':16}{'requests':>9}{'median s':>10}{'worst s':>9}")
    for kind, each in sorted(times.items()):
        print(f"{kind:16}{len(each):9}{statistics.median(each):10.2f}{max(each):9.2f}")
    failures = [(kind, problem) for kind, _, problem in results if problem is not None]
    print(f"{len(failures)} failed", *failures[:5], sep="\n")
    peaks = [max(memory[len(memory) * n // 3 : len(memory) * (n + 1) // 3 + 1]) for n in range(3)]
    print("Peak MB in each third:", *(f"{peak:.0f}" for peak in peaks))
    return not failures and peaks[2] <= LEVEL * max(peaks[:2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, help="a library, which is copied, or a folder to build")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--runaways", type=int, default=6, help="clients that send only such SQL")
    parser.add_argument("--build", help="a folder to add to the library meanwhile")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library.db")
        if options.books.is_dir():
            build(library, [options.books])
        else:
            shutil.copy(options.books, library)
        sys.exit(not report(*measure(library, options)))
