"""Converting each PDF in a folder, against PDFium's bare text extraction, in processor time.

python tests/benchmarks/pdf_speed.py FOLDER
"""

import gc
import sys
import time
from pathlib import Path

import pypdfium2

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.stages.convert import convert


def extract(path):
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_range() for page in document]


def least_seconds(function, *arguments):
    """Of three runs, so that imports and the tokenizer's loading do not count."""
    times = []
    for _ in range(3):
        started = time.process_time()
        function(*arguments)
        times.append(time.process_time() - started)
    return min(times)


def main(folder):
    gc.set_threshold(1_000_000)  # as in the workers of a build
    pairs = []
    for path in sorted(Path(folder).rglob("*.pdf")):
        try:
            ours, bare = least_seconds(convert, path, Limits()), least_seconds(extract, path)
        except Refusal:
            print(f" refused  {path.name}")
            continue
        pairs.append((ours, bare))
        print(f"{ours / bare:8.2f}  {path.name} ({ours:.2f} s)")
    if not pairs:
        sys.exit("The folder has no readable PDF.")
    ours, bare = map(sum, zip(*pairs, strict=True))
    print(f"{ours / bare:8.2f}  all together")


if __name__ == "__main__":
    main(*sys.argv[1:])
