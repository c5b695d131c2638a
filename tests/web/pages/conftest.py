import pytest

from datasette_bookshelf.web.served import OWNER, ServedDatasette
from support.site import client_of, site_library


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return site_library(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def client(library):
    return client_of(ServedDatasette(library), OWNER)
