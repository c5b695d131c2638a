import re
from collections import Counter
from pathlib import Path

from bookshelf_build import language

DATA = Path(language.__file__).with_name("data")


def keys_by_language():
    return {
        file.stem: Counter(re.findall(r"^(\w+):", file.read_text("utf-8"), re.MULTILINE))
        for file in DATA.glob("*.yml")
    }


def test_no_language_gives_a_key_twice():
    keys = keys_by_language()
    assert [(code, key) for code in keys for key, uses in keys[code].items() if uses > 1] == []


def test_the_english_file_explains_every_key():
    english = (DATA / "en.yml").read_text("utf-8")
    used = {key for keys in keys_by_language().values() for key in keys}
    assert {key for key in used if not re.search(rf"\b{key}\b", english)} == set()


def test_a_language_with_no_file_has_empty_lists():
    assert language.language("xx").words("abbreviations") == ()
    assert "mrs" in language.language("en").words("abbreviations")
