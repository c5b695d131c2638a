import pytest
from hypothesis import HealthCheck, settings

from datasette_bookshelf.operations.sql_functions import open_shelf
from support.running import serving
from support.shelves import shared_library

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sample_library(tmp_path_factory):
    return shared_library(tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="session")
def sample_site(sample_library):
    with serving(sample_library) as address:
        yield address


@pytest.fixture
def shelf(sample_library):
    with open_shelf(sample_library) as opened:
        yield opened
