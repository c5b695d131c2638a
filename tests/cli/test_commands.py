import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from datasette_bookshelf.cli.main import bookshelf
from datasette_bookshelf.operations.table import OPERATIONS

ESSAY = "He says “confidence is no evidence at all”.\n\nAnd « about it in the cafe ».\n"


@pytest.fixture
def run(sample_library):
    def invoke(*arguments, library=sample_library, **options):
        command = list(map(str, ["--library", library, *arguments]))
        return CliRunner().invoke(bookshelf, command, catch_exceptions=False, **options)

    return invoke


@pytest.mark.parametrize(
    ("command", "operation", "arguments"),
    [
        (["list"], "list_books", {}),
        (["list", "Small Hours"], "list_chapters", {"book_id": "Small Hours"}),
        (["info", "Small Hours"], "book_info", {"book_id": "Small Hours"}),
        (
            ["get", "odo", "--budget", 99, "--from", 2],
            "get_chapters",
            {"book_id": "odo", "budget": 99, "from_chapter": 2},
        ),
        (["find", "tide", "--author", "quill"], "find", {"query": "tide", "author": "quill"}),
        (["concordance", "red", "eye"], "concordance", {"query": "red eye"}),
        (["verify", "Bread can tell"], "verify_quote", {"quote": "Bread can tell"}),
    ],
)
def test_json_is_the_operations_result(run, shelf, command, operation, arguments):
    expected = json.loads(json.dumps(OPERATIONS[operation].run(shelf, arguments)))
    printed = json.loads(run(*command, "--json").stdout)
    printed.pop("sources", None)  # which only the owner's command may show
    assert printed == expected
    assert run(*command).stdout.strip()


@pytest.mark.parametrize(
    ("quote", "code", "printed"),
    [
        ("Bread can tell", 0, "exact: "),
        ("about it in the cafe", 0, "close: "),
        ("confidence is no proof at all", 1, "distorted: "),
        ("blue nose", 1, "not_found: "),
        ("…", 2, ""),
    ],
)
def test_verify_exits_by_verdict(run, quote, code, printed):
    result = run("verify", quote)
    assert result.exit_code == code and result.stdout.startswith(printed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_check_reports_by_line(run, tmp_path, encoding):
    (tmp_path / "essay.txt").write_bytes(ESSAY.encode(encoding))
    result = run("check", tmp_path / "essay.txt")
    assert result.exit_code == 0
    assert "essay.txt:1: exact" in result.stdout and "essay.txt:3: close" in result.stdout
    assert "p. 2" in result.stdout


def test_a_quotation_that_never_closes_fails_the_check(run):
    assert run("check", "-", input="He says “Bread can tell.".encode()).exit_code == 1


def test_an_exclusion_is_not_taken_for_an_option(run):
    assert json.loads(run("find", "assessor", "-shilling", "--json").stdout)["total"] == 1
    assert run("find", "assessor", "--colour").exit_code == 2


def test_strict_accepts_only_exact(run):
    assert run("check", "--strict", "-", input=ESSAY.encode()).exit_code == 1


def test_check_reads_word_documents(run, tmp_path):
    paragraphs = "".join(f"<p><r><t>{line}</t></r></p>" for line in ESSAY.split("\n\n"))
    with zipfile.ZipFile(tmp_path / "essay.docx", "w") as docx:
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        docx.writestr(
            "word/document.xml",
            f'<document xmlns="{namespace}"><body>{paragraphs}</body></document>',
        )
    results = json.loads(run("check", "--json", tmp_path / "essay.docx").stdout)["results"]
    assert [(each["line"], each["verdict"]) for each in results] == [(1, "exact"), (2, "close")]


def test_export_writes_chapters_and_overwrites_nothing(run, tmp_path):
    assert run("export", "odo", tmp_path).exit_code == 0
    chapters = sorted(tmp_path.glob("0*.md"))
    texts = [path.read_text(encoding="utf-8") for path in chapters]
    assert "\n".join(texts) == run("get", "odo").stdout
    assert all(
        path.name in (tmp_path / "index.md").read_text(encoding="utf-8") for path in chapters
    )
    chapters[0].write_text("my notes")
    assert run("export", "odo", tmp_path).exit_code == 1
    assert chapters[0].read_text() == "my notes"


@pytest.mark.parametrize("command", [["list"], ["find", "tide"], ["mcp"]])
@pytest.mark.parametrize(
    ("setup", "advice"),
    [
        (None, "bookshelf build"),
        ("create table t (x)", "not a Bookshelf library"),
        ("pragma application_id = 0x424B5348; pragma user_version = 99", "Upgrade"),
    ],
)
def test_a_missing_foreign_or_newer_library_gets_one_line(run, tmp_path, command, setup, advice):
    if setup:
        with closing(sqlite3.connect(tmp_path / "x.db")) as connection:
            connection.executescript(setup)
    result = run(*command, library=tmp_path / "x.db")
    assert (result.exit_code, result.stdout) == (1, "")
    assert advice in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize("command", ["find", "verify"])
def test_quick_commands_load_nothing_heavy(sample_library, command):
    program = (
        "import sys; from datasette_bookshelf.cli.main import bookshelf\n"
        "bookshelf(sys.argv[1:], standalone_mode=False)\n"
        "assert not {'datasette', 'mcp', 'tiktoken', 'lxml', 'spellchecker'} & set(sys.modules)"
    )
    arguments = ["--library", str(sample_library), command, "Bread can tell"]
    assert subprocess.run([sys.executable, "-c", program, *arguments]).returncode == 0
