"""The peak memory and processor time of each kind of process in a build. Not on Windows.

python tests/benchmarks/build_memory.py PATH...
"""

import resource
import sys
import tempfile
from pathlib import Path

from bookshelf_build.sync.pipeline import build


def peak_megabytes(who):
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(who).ru_maxrss * unit / 1e6


def processor_seconds(who):
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rows = build(Path(scratch, "library.db"), sys.argv[1:])
    print(f"{len(rows)} books")
    print(f"{peak_megabytes(resource.RUSAGE_SELF):8.0f}  MB in the writer")
    print(f"{peak_megabytes(resource.RUSAGE_CHILDREN):8.0f}  MB in the largest worker")
    print(f"{processor_seconds(resource.RUSAGE_SELF):8.1f}  seconds in the writer")
    print(f"{processor_seconds(resource.RUSAGE_CHILDREN):8.1f}  seconds in all the workers")
