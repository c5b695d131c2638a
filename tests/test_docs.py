"""The manual agrees with the product."""

import re
import shlex

import pytest

from datasette_bookshelf.cli.main import ALIASES, COMMANDS
from datasette_bookshelf.operations.sql import query
from datasette_bookshelf.operations.table import OPERATIONS
from support.running import ROOT, bookshelf

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_command_is_documented():
    assert {*COMMANDS, *ALIASES} <= set(re.findall(r"`([a-z-]+)", read("commands.md")))


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_every_argument_is_documented(operation):
    text = read("operations.md")
    row = re.search(rf"^\| `{operation.name}` \|(.*?)\|", text, re.MULTILINE)[1]
    row = row.replace("filters", re.search(r"The filters are `(.*?)`", text)[1])
    assert set(re.findall(r"[a-z_]+", row)) - {"or", "with"} == set(operation.parameters)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|figure:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_examples_in_the_docs_run(sample_library, shelf):
    text = read("searching.md") + read("quotations.md") + read("operations.md")
    commands = re.findall(r"^bookshelf (.*)", text, re.MULTILINE)
    statements = re.findall(r"```sql\n(.*?)```", text, re.DOTALL)
    assert commands and statements
    for command in commands:
        assert bookshelf(sample_library, *shlex.split(command), cwd=ROOT).stdout, command
    assert all(query(shelf, sql)["rows"] for sql in statements)
