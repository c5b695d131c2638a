from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from support.building import story
from support.upkeep import command, in_process  # noqa: F401


@pytest.mark.parametrize("option", ["--pictures", "--no-pictures"])
def test_a_figure_links_to_its_file_or_leaves_its_caption(tmp_path, option):
    png = BytesIO()
    Image.new("RGB", (60, 60), "teal").save(png, "png")
    source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    figure = f'<figure><img src="{source}"><figcaption>The [old] weir</figcaption></figure>'
    book, library, folder = tmp_path / "tide.html", tmp_path / "library.db", tmp_path / "out"
    book.write_text(story("Tide").replace("</p>", f"</p>{figure}", 1), encoding="utf-8")
    command(library, "build", book, option)

    assert command(library, "export", "Tide", folder).exit_code == 0

    text = "".join(file.read_text(encoding="utf-8") for file in folder.glob("*.md"))
    pictures = {file.name: file.read_bytes() for file in folder.glob("figure*")}
    if option == "--pictures":
        assert "\n![The \\[old\\] weir](figure-1.png)\n" in text
        assert pictures == {"figure-1.png": png.getvalue()}
    else:
        assert "\nThe \\[old\\] weir\n" in text and not pictures


def test_code_that_looks_like_a_figure_is_left_as_it_is(tmp_path):
    code = "![A weir](figure:7)"
    book, library, folder = tmp_path / "tide.html", tmp_path / "library.db", tmp_path / "out"
    book.write_text(story("Tide").replace("</p>", f"</p><pre>{code}</pre>", 1), encoding="utf-8")
    command(library, "build", book)
    assert command(library, "export", "Tide", folder).exit_code == 0
    assert any(code in file.read_text(encoding="utf-8") for file in folder.glob("*.md"))
