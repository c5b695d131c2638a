import pytest

from bookshelf_build.limits import Limits, Refusal
from bookshelf_build.readers import fb2
from bookshelf_build.stages.convert import convert
from support.books import markdown_of
from support.office import write_zip
from support.prose import PROSE
from support.sketches import chapter_texts

DESCRIPTION = """<description><title-info><genre>prose</genre>
<author><first-name>Аглая</first-name><last-name>Верескова</last-name></author>
<author><nickname>Чайка</nickname></author><book-title>Маяк</book-title>
<annotation><p>Раз.</p><p>Два.</p></annotation><lang>ru</lang>
<coverpage><image l:href="#c"/></coverpage><sequence name="Острова" number="2"/></title-info>
<document-info><author><nickname>scanner</nickname></author></document-info>
<publish-info><year>1999</year><isbn>0-306-40615-2</isbn></publish-info></description>"""


def source(body, rest="", encoding="utf-8"):
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>'
        '<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0" '
        f'xmlns:l="http://www.w3.org/1999/xlink">{DESCRIPTION}<body>{body}</body>{rest}'
        '<binary id="c">Y292ZXI</binary></FictionBook>'
    ).encode(encoding)


def section(title, content):
    return f"<section><title><p>{title}</p></title>{content}</section>"


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "book.fb2").write_bytes(data)
        return fb2.read(tmp_path / "book.fb2", Limits())

    return read


def test_metadata(read):
    found = read(source("<p>Текст.</p>")).metadata
    assert (found.title, found.authors) == ("Маяк", ["Аглая Верескова", "Чайка"])
    assert (found.series, found.series_index, found.published) == ("Острова", 2, "1999")
    assert (found.description, found.cover) == ("Раз.\n\nДва.", b"cover")


def test_only_sections_have_headings(read):
    poem = "<poem><title><p>Песня</p></title><stanza><v>Раз,</v><v>два.</v></stanza></poem>"
    inner = section(
        "Глава 1</p><p>Отлив", f"<epigraph><p><emphasis>Да</emphasis></p></epigraph>{poem}"
    )
    blocks = read(source("<title><p>Маяк</p></title>" + section("Часть", inner))).blocks
    assert [(block.text, block.level) for block in blocks] == [
        ("Маяк", 0),
        ("Часть", 1),
        ("Глава 1 Отлив", 2),
        ("Да", 0),
        ("Песня", 0),
        ("Раз,\nдва.", 0),
    ]


def test_notes(read):
    body = '<p>Соль<a l:href="#a" type="note">[1]</a> и <a l:href="#b">рыба</a> тут.</p>'
    notes = (
        '<body name="notes"><section id="a"><title><p>1</p></title><p>Морская.</p></section>'
        '<section id="b"><p>Треска.</p><p>Свежая.</p></section></body>'
    )
    assert markdown_of(read(source(body, notes)).blocks) == [
        "Соль[^1] и рыба[^2] тут.",
        "[^1]: Морская.",
        "[^2]: Треска.\nСвежая.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1251", "koi8-r"])
@pytest.mark.parametrize("extra", ["", " Рябов & сыновья"])
def test_zipped_in_any_encoding(tmp_path, encoding, extra):
    text = PROSE["ru"] + extra
    data = source(section("Глава 1", f"<p>{text}</p>"), encoding=encoding)
    path = write_zip(tmp_path / "a.fb2.zip", {"__MACOSX/._a.fb2": b"junk", "a.FB2": data})
    book = convert(path, Limits())
    assert text in chapter_texts(book.chapters)[-1]
    assert book.quality.status == "ok"


def test_a_file_cut_short_is_refused_unless_its_text_is_whole(read):
    data = source(f"<p>{PROSE['ru']}</p><p>Конец.</p>")
    assert read(data[:-25]).blocks[-1].text == "Конец."
    with pytest.raises(Refusal, match="truncated"):
        read(data[: data.index("<p>Конец".encode())])


def test_other_files_are_refused(read, tmp_path):
    with pytest.raises(Refusal, match="not a FictionBook"):
        read(b"<html><body>Hello</body></html>")
    two = write_zip(tmp_path / "two.fb2.zip", {"a.fb2": source(""), "b.fb2": source("")})
    with pytest.raises(Refusal, match=r"2 \.fb2 files"):
        fb2.read(two, Limits())
