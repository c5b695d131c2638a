import pytest

from support.model_server import model_server
from support.research import research_library


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return research_library(tmp_path_factory.mktemp("research"))


@pytest.fixture
def model(monkeypatch):
    monkeypatch.delenv("BOOKSHELF_API_KEY", raising=False)
    with model_server() as server:
        yield server
