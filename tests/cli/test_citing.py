import json

from click.testing import CliRunner

from datasette_bookshelf.cli.citing import cite_command
from datasette_bookshelf.cli.reading import info_command


def test_one_call_gives_a_whole_bibliography(sample_library):
    done = CliRunner().invoke(cite_command, ["Harbour Trials", "Long Tide"], obj=sample_library)
    assert done.output == "Quill, Odo. The Long Tide.\nTolliver, Maren. Harbour Trials.\n"


def test_a_page_is_cited_in_one_book_only(sample_library):
    arguments = ["Long Tide", "--page", "3-4", "--style", "apa", "--json"]
    done = CliRunner().invoke(cite_command, arguments, obj=sample_library)
    assert json.loads(done.output)["in_text"] == "(Quill, n.d., pp. 3–4)"
    refused = CliRunner().invoke(cite_command, ["Small Hours", *arguments], obj=sample_library)
    assert refused.exit_code == 2


def test_info_shows_where_a_book_came_from(sample_library):
    done = CliRunner().invoke(info_command, ["Long Tide"], obj=sample_library)
    assert f"source         {sample_library.parent / 'books' / 'long.html'}" in done.output
