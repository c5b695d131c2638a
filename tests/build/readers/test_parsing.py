import zipfile

import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers.container import open_container
from bookshelf_build.readers.crude import crude_text
from bookshelf_build.readers.parsing import parse_html, parse_page, parse_xml, text_of
from support.office import write_zip


def test_common_faults_of_xml_are_mended():
    root = parse_xml(b"\n<?xml version='1.0'?><a>caf&eacute; R&D &x; <![CDATA[a&b]]>\x0c</a>")
    assert text_of(root) == "café R&D &x; a&b"


def test_a_plain_entity_is_expanded():
    assert (
        text_of(parse_xml(b'<!DOCTYPE a [<!ENTITY e "oar &amp; net">]><a>&e;</a>')) == "oar & net"
    )


@pytest.mark.parametrize(
    "entities",
    ['<!ENTITY a "x"><!ENTITY e "&a;&a;">', f'<!ENTITY e "{"x" * 50_000}">'],
    ids=["nested", "huge"],
)
def test_entities_that_multiply_are_refused(entities):
    with pytest.raises(Refusal, match="entities"):
        parse_xml(f"<!DOCTYPE a [{entities}]><a>{'&e;' * 5000}</a>".encode())


@pytest.mark.parametrize("parse", [parse_xml, lambda data: parse_page(data)[0]])
def test_markup_cannot_read_a_local_file(tmp_path, parse):
    secret = tmp_path / "secret.txt"
    secret.write_text("buried treasure")
    source = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]><a>open &e;</a>'
    text = text_of(parse(source.encode()))
    assert "open" in text
    assert "treasure" not in text


@pytest.mark.parametrize("depth", [257, 5000])
def test_deep_markup_is_refused(depth):
    source = "<div>" * depth + "well" + "</div>" * depth
    with pytest.raises(Refusal, match="256 levels"):
        parse_xml(source.encode())
    with pytest.raises(Refusal, match="256 levels"):
        parse_html(source)
    with pytest.raises(Refusal, match="256 levels"):
        parse_page(source.encode())


def test_tags_that_html_need_not_close_are_not_deep_markup():
    root, _ = parse_page(b"<html><body>" + b"<p>tide<br>" * 400 + b"</body></html>")
    assert len(root.findall("body/p")) == 400


def test_crude_text_is_what_lies_between_tags():
    source = "<head><title>No</title></head><!-- no --><script/><p>a &amp; b<rt>no</rt></p>"
    assert crude_text(source).split() == ["a", "&", "b"]


def test_an_archive_past_the_limit_is_refused_unread(tmp_path):
    path = write_zip(tmp_path / "a.zip", {"big": " " * 2**21})
    with (
        pytest.raises(Refusal, match="max_unpacked_mib"),
        open_container(path, Limits(max_unpacked_mib=1)),
    ):
        pass


def test_a_method_with_no_bound_on_its_output_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("page", "text")
    with (
        open_container(tmp_path / "a.zip", Limits()) as box,
        pytest.raises(Refusal, match="method"),
    ):
        box.read("page")


def test_a_damaged_entry_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("page", "harbour")
    data = (tmp_path / "a.zip").read_bytes().replace(b"harbour", b"harbors")
    with open_container(data, Limits()) as box, pytest.raises(Refusal, match="damaged"):
        box.read("page")


def test_names_match_in_any_case_and_unicode_form(tmp_path):
    path = write_zip(tmp_path / "a.zip", {"Text/Mare\u0301e.html": "tide"})
    with open_container(path, Limits()) as box:
        assert box.read("text/./marée.html") == b"tide"


def test_a_folder_gives_nothing_outside_it(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "secret").write_text("treasure")
    try:
        (tmp_path / "book" / "link").symlink_to(tmp_path / "secret")
    except OSError:
        pytest.skip("this account may not make links")
    with open_container(tmp_path / "book", Limits()) as box:
        assert [box.read(name) for name in ("link", "../secret", str(tmp_path / "secret"))] == [
            None
        ] * 3


def test_a_bare_less_than_sign_is_text():
    assert parse_xml(b"<p>2 < 4 and 1<3</p>").text == "2 < 4 and 1<3"
