import shutil

import pytest

from support.guarded import PUBLIC_URL, visiting


@pytest.fixture(scope="session")
def tunnelled_library(sample_library, tmp_path_factory):
    return shutil.copy(sample_library, tmp_path_factory.mktemp("tunnelled"))


@pytest.fixture(scope="session")
def _tunnelled(tunnelled_library):
    with visiting(tunnelled_library, "--public-url", PUBLIC_URL) as site:
        yield site


@pytest.fixture
def tunnelled(_tunnelled):
    _tunnelled.cookies.clear()
    return _tunnelled
