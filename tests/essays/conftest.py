import pytest
from click.testing import CliRunner

from datasette_bookshelf.cli.main import bookshelf
from datasette_bookshelf.operations.sql_functions import open_shelf
from support.cited import cited_library


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return cited_library(tmp_path_factory.mktemp("cited"))


@pytest.fixture
def cited_shelf(library):
    with open_shelf(library) as opened:
        yield opened


@pytest.fixture
def check(library):
    def invoke(*arguments, **options):
        command = list(map(str, ["--library", library, "check", *arguments]))
        return CliRunner().invoke(bookshelf, command, catch_exceptions=False, **options)

    return invoke
