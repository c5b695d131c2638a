"""Each file in `cases/` is converted, and compared with the `.expected.md` file beside it.

A folder such as `play.epub/` holds the parts of a zip. To add a case, or to accept a change, run
these tests with UPDATE_GOLDEN=1, and read what they wrote.
"""

import os
import shutil
from pathlib import Path

import pytest

from bookshelf_build.limits import Limits
from bookshelf_build.stages.convert import convert
from support.office import write_zip
from support.sketches import chapter_texts

EXPECTED = ".expected.md"
CASES = sorted(
    path for path in Path(__file__).with_name("cases").iterdir() if not path.match(f"*{EXPECTED}")
)


def outline(book):
    yield f"title: {book.metadata.title}"
    yield from (f"author: {name}" for name in book.metadata.authors)
    yield from (f"{role}: {name}" for name, role in book.metadata.contributors)
    yield " ".join(["status:", book.quality.status, *(each.code for each in book.quality.notices)])
    for chapter in book.chapters:
        yield f"chapter {chapter.n} ({chapter.kind}): {chapter.title}"
        for block in chapter.blocks:
            for section in block.sections:
                title = ", by ".join([section.title, *filter(None, [section.author])])
                yield f"  section at depth {section.depth} ({section.kind}): {title}"
            facts = [
                *([f"spoken by {block.speaker}"] if block.speaker else []),
                *(f"at {mark.label or 'none'}" for mark in block.marks if mark.kind == "reference"),
                *sorted(block.cautions),
            ]
            if facts:
                yield f"  {', '.join(facts)}: {' '.join(block.text.split()[:4])}"


def described(book):
    texts = zip(book.chapters, chapter_texts(book.chapters), strict=True)
    parts = [f"<!-- chapter {each.n} -->\n\n{text}" for each, text in texts]
    return "\n\n".join(["\n".join(["<!--", *outline(book), "-->"]), *parts]) + "\n"


def packed(case, folder):
    if case.is_file():
        return case
    files = (path for path in sorted(case.rglob("*")) if path.is_file())
    parts = {path.relative_to(case).as_posix(): path.read_bytes() for path in files}
    return write_zip(folder / case.name, parts)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_book_is_stored_as_expected(case, tmp_path):
    if case.suffix == ".mobi" and not shutil.which("ebook-convert"):
        pytest.skip("needs Calibre")
    found = described(convert(packed(case, tmp_path), Limits()))
    expected = case.with_name(case.name + EXPECTED)
    if os.environ.get("UPDATE_GOLDEN"):
        expected.write_text(found, "utf-8", newline="\n")
    assert found == expected.read_text("utf-8")
