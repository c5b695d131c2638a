"""Time a build of EPUBs against the floor, then one with no change, then one more book.

python tests/benchmarks/build_speed.py FOLDER [--rounds N]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from multiply import vary

BOOKSHELF = Path(sys.executable).with_name("bookshelf")
FLOOR = Path(__file__).with_name("build_floor.py")


def seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def build(library, *arguments):
    return seconds(BOOKSHELF, "--library", library, "build", *arguments)


def one_round(books, extra, scratch):
    library, least = scratch / "library.db", scratch / "floor.db"
    floor = seconds(sys.executable, FLOOR, least, books)
    whole = build(library, books, "--no-pictures")
    pictured = scratch / "pictured.db"
    return {
        "floor, seconds": floor,
        "build, seconds": whole,
        "library, MB": library.stat().st_size / 1e6,
        "build time / floor's": whole / floor,
        "size / floor's": library.stat().st_size / least.stat().st_size,
        "with pictures, seconds": build(pictured, books),
        "with pictures, MB": pictured.stat().st_size / 1e6,
        "no change / build": build(pictured, books) / whole,
        "one more book / it alone": build(pictured, extra) / build(scratch / "one.db", extra),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    epubs = sorted(arguments.folder.rglob("*.epub"), key=lambda epub: epub.stat().st_size)
    if not epubs:
        parser.error("the folder has no EPUB")
    with tempfile.TemporaryDirectory() as temporary:
        books, extra = Path(temporary, "books"), Path(temporary, "extra.epub")
        books.mkdir()
        for number, epub in enumerate(epubs):
            shutil.copyfile(epub, books / f"{number}.epub")
        vary(epubs[len(epubs) // 2], extra, seed=0)
        rounds = []
        for _ in range(arguments.rounds):
            with tempfile.TemporaryDirectory() as scratch:
                rounds.append(one_round(books, extra, Path(scratch)))
    print(f"{len(epubs)} books, median of {len(rounds)}")
    for name in rounds[0]:
        print(f"{median(figures[name] for figures in rounds):8.2f}  {name}")


if __name__ == "__main__":
    main()
