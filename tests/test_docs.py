"""The manual agrees with the product."""

import os
import re
import shlex
import shutil
import subprocess

import click
import pytest

from bookshelf_build.sync.pipeline import build
from datasette_bookshelf.cli.main import ALIASES, COMMANDS, bookshelf
from datasette_bookshelf.library.passage_range import Locator
from datasette_bookshelf.operations.sql import query
from datasette_bookshelf.operations.sql_functions import open_shelf
from datasette_bookshelf.operations.table import OPERATIONS
from support.running import BOOKSHELF, EXAMPLES, ROOT, free_port, serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DOCUMENTED_SITE = "http://127.0.0.1:8001"


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(language):
    """The fenced blocks in one language, as parameters of a test."""
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [
        pytest.param(block.replace("\\\n", ""), id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(fence.findall(page.read_text(encoding="utf-8")), 1)
    ]


def is_shown_by(shown, output):
    """In a manual's output, … stands for any text, and white space may be laid out otherwise."""
    pieces = re.split(r"\[…\]|…", shown)
    pattern = ".*".join(re.escape(" ".join(piece.split())) for piece in pieces)
    return bool(re.fullmatch(pattern, " ".join(output.split())))


@pytest.fixture(scope="module")
def examples_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("examples") / "library.db"
    build(library, [EXAMPLES], jobs=1)
    return library


@pytest.fixture(scope="module")
def examples_site(examples_library):
    with serving(examples_library) as address:
        yield address


def test_every_command_is_documented():
    assert {*COMMANDS, *ALIASES} <= set(re.findall(r"`([a-z-]+)", read("commands.md")))


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_every_argument_and_field_is_documented(operation):
    text = read("operations.md")
    row, result = re.search(rf"^\| `{operation.name}` \|(.*?)\|(.*)", text, re.MULTILINE).groups()
    row = row.replace("filters", re.search(r"The filters are `(.*?)`", text)[1])
    assert set(re.findall(r"[a-z_]+", row)) - {"or", "with"} == set(operation.parameters)
    locator = Locator.__annotations__ if "a locator" in result else ()
    fields = re.search("`(.*)`", result)[1].split(", ")
    assert {*locator, *fields} == set(operation.result_fields)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_its_heading(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:|figure:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in anchors, file


def test_shown_output_must_match_wherever_it_is_not_elided():
    assert is_shown_by("exact: …\n  p. 3  […]", "exact: Confirmed.\nA Guide, p. 3 [ref]")
    assert not is_shown_by("exact: …", "distorted: not exact: at all")
    assert not is_shown_by("exact", "exact, and more")


@pytest.mark.parametrize("block", blocks("console"))
def test_a_console_example_prints_what_it_shows(block, examples_library, tmp_path, request):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    shutil.copytree(ROOT / "docs", tmp_path / "docs", ignore=shutil.ignore_patterns("images"))
    if "bookshelf build" not in block:
        shutil.copy(examples_library, tmp_path)
    elif not block.startswith("$ bookshelf build examples"):
        build(tmp_path / "library.db", [tmp_path / "examples"], jobs=1)  # a build goes by paths
    port = free_port()
    environment = {
        **{name: value for name, value in os.environ.items() if "BOOKSHELF" not in name},
        "PATH": os.pathsep.join([BOOKSHELF.removesuffix("bookshelf"), os.environ["PATH"]]),
        # With these, `serve --open` starts, opens nothing, and stops.
        "MCP_HTTP_PORT": str(port),
        "BROWSER": "true",
        "BOOKSHELF_STOP_WITH_INPUT": "1",
    }
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        if command.startswith("curl"):
            site = request.getfixturevalue("examples_site")
            command = command.replace(DOCUMENTED_SITE, site).replace("curl", "curl -sS", 1)
        done = subprocess.run(
            f"exec 2>&1; {command}",
            shell=True,
            cwd=tmp_path,
            env=environment,
            input="",
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        output = done.stdout.replace(f"http://127.0.0.1:{port}", DOCUMENTED_SITE)
        assert done.returncode in (0, 1) and output, f"{command}\n{output}"
        if shown.strip():
            assert is_shown_by(shown, output), f"{command}\n{output}"
        else:
            assert not re.search("^(Error:|Traceback)", output, re.MULTILINE), output


@pytest.mark.parametrize("block", blocks("sql"))
def test_a_sql_example_gives_the_rows_in_its_closing_comments(block, examples_library):
    sql, *shown = re.split(r"^-- ", block, flags=re.MULTILINE)
    with open_shelf(examples_library) as shelf:
        shelf.sql_seconds = 60
        rows = [" | ".join(map(str, row)) for row in query(shelf, sql)["rows"]]
    assert rows and rows == [row.strip() for row in shown]


@pytest.mark.parametrize("block", blocks("sh"))
def test_a_command_that_is_shown_without_output_has_those_options(block):
    for line in re.findall(r"^bookshelf (.*)", block, re.MULTILINE):
        context = click.Context(bookshelf)
        _, (name, *arguments), _ = bookshelf.make_parser(context).parse_args(
            shlex.split(line, comments=True)
        )
        options = {
            option
            for parameter in bookshelf.get_command(context, name).params
            for option in (*parameter.opts, *parameter.secondary_opts)
        }
        assert set(re.findall(r"(?<![\w-])--[a-z-]+", " ".join(arguments))) <= options, line
