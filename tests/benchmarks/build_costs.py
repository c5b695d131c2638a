"""Where a build's processor time and memory go, and how many cores it can use. Not on Windows.

python tests/benchmarks/build_costs.py PATH... [--no-pictures] [--jobs N]

The arguments are those of `bookshelf build`. The writer is the main process, with its start-up.
"""

import os
import resource
import sys
import tempfile
import time
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path

MANY_CORES = 8


def megabytes(usage):
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def build(library, arguments):
    from datasette_bookshelf.cli.main import bookshelf

    with redirect_stdout(StringIO()), suppress(SystemExit):  # it exits 1 if a book fails
        bookshelf(["--library", str(library), "build", *arguments])


def main():
    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        build(Path(scratch, "library.db"), sys.argv[1:])
        elapsed = time.perf_counter() - started
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    writer, workers = (usage.ru_utime + usage.ru_stime for usage in usages)
    total = writer + workers
    figures = {
        "seconds by the clock": elapsed,
        "processor seconds in the writer": writer,
        "processor seconds in all the workers": workers,
        "% is the writer's share": 100 * writer / total,
        f"% of {os.cpu_count()} cores was not used": 100 * (1 - total / elapsed / os.cpu_count()),
        "cores at most can be kept busy": total / writer,
        f"seconds at least on {MANY_CORES} cores": max(writer, total / MANY_CORES),
        "MB in the writer": megabytes(usages[0]),
        "MB in the largest worker": megabytes(usages[1]),
    }
    for name, figure in figures.items():
        print(f"{figure:8.1f}  {name}")


if __name__ == "__main__":
    main()
