"""Make a larger collection from a folder of EPUBs, by varying their text.

python tests/benchmarks/multiply.py FOLDER NEW_FOLDER TIMES

Each copy respells its own third of the words of four letters or more, so that the vocabulary grows
with the collection, as a real one's does, and no two books are taken for one work.
"""

import re
import shutil
import sys
import zipfile
import zlib
from functools import cache
from pathlib import Path

ONE_WORD_IN = 3
_LONG_WORD = re.compile(rb"<[^>]*>|&\w+;|\b([a-z]{4,})\b")


def vary(epub, copy, seed):
    @cache
    def respell(word):
        draw = zlib.crc32(b"%d %s" % (seed, word))
        if draw % ONE_WORD_IN:
            return word
        return word[:3] + bytes([ord("a") + draw // ONE_WORD_IN % 26]) + word[3:]

    with zipfile.ZipFile(epub) as original, zipfile.ZipFile(copy, "w") as varied:
        for member in original.infolist():
            content = original.read(member)
            if member.filename.endswith(("html", "htm")):
                content = _LONG_WORD.sub(
                    lambda found: respell(found[1]) if found[1] else found[0], content
                )
            varied.writestr(member, content)
        varied.comment = b"copy %d" % seed  # a book in another script differs only here


def main(folder, new_folder, times):
    target = Path(new_folder)
    target.mkdir(parents=True)
    for number, epub in enumerate(sorted(Path(folder).rglob("*.epub"))):
        shutil.copyfile(epub, target / f"{number}-0.epub")
        for seed in range(1, int(times)):
            vary(epub, target / f"{number}-{seed}.epub", seed)


if __name__ == "__main__":
    main(*sys.argv[1:])
