import pytest

from datasette_bookshelf.web.served import OWNER, ServedDatasette
from support.building import write_story
from support.site import client_of, parsed
from support.upkeep import build, in_process  # noqa: F401


@pytest.fixture
def datasette(tmp_path):
    """It has one refused file, and one book whose file has vanished."""
    books = write_story(tmp_path / "books/tide.html").parent
    (books / "<b>torn.epub").write_text("not a zip")
    build(tmp_path / "library.db", [books])
    (books / "tide.html").unlink()
    served = ServedDatasette(tmp_path / "library.db")
    yield served
    served.close()


def test_the_owner_sees_refused_and_vanished_files_with_what_to_do(datasette, tmp_path):
    text = parsed(client_of(datasette, OWNER).get("/-/books/quality")).text_content()
    assert "No book needs review" not in text
    for shown in ("1 file could not be stored", "books/<b>torn.epub", "books/tide.html", "--prune"):
        assert shown in text


def test_a_visitor_sees_no_file_and_no_path(datasette, tmp_path):
    page = client_of(datasette).get("/-/books/quality").text
    assert "No book needs review" in page
    assert "torn" not in page and tmp_path.name not in page
