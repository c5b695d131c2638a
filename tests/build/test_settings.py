import pytest

from bookshelf_build.errors import BookshelfError
from bookshelf_build.limits import Limits
from bookshelf_build.settings import TAGS, Rule, Settings, load_settings


def test_no_file_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path / "library.db", None) == Settings()


def test_the_file_beside_the_library_is_read_as_notepad_saves_it(tmp_path):
    text = '[limits]\r\nmax_seconds = 5\r\n[calibre]\r\nexclude_tags = ["Été"]\r\n[ask]\r\nany = 1'
    (tmp_path / "bookshelf.toml").write_bytes(text.encode("utf-8-sig"))
    assert load_settings(tmp_path / "library.db", None) == Settings(
        Limits(max_seconds=5), (Rule(False, TAGS, ("Été",)),), ask={"any": 1}
    )


def test_a_named_file_wins_and_must_exist(tmp_path):
    (tmp_path / "bookshelf.toml").write_text("nonsense")
    with pytest.raises(BookshelfError, match=r"other\.toml cannot be read"):
        load_settings(tmp_path / "library.db", tmp_path / "other.toml")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[limit]", "'limit'"),
        ("limits = 3", "must be a table"),
        ("[limits]\nmax_secs = 1", "max_secs"),
        ("[limits]\nmax_seconds = 0", "max_seconds"),
        ("[limits]\nmax_seconds = true", "max_seconds"),
        ("[limits]\nmax_file_mib = nan", "max_file_mib"),
        ('[calibre]\nexclude_tags = "Private"', "exclude_tags must be a list"),
        ('[calibre]\nexclude_columns = ["#shelf"]', "exclude_columns must be a table"),
        ('[build]\npictures = "no"', "pictures must be true or false"),
        ("[limits]\nocr_cache = 1", "ocr_cache"),
        ("[calibre\n", "line 1"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, named):
    (tmp_path / "bookshelf.toml").write_text(text)
    with pytest.raises(BookshelfError, match=named):
        load_settings(tmp_path / "library.db", None)


def test_switches_columns_and_patterns_are_read(tmp_path):
    (tmp_path / "bookshelf.toml").write_text(
        '[build]\npictures = false\nocr = true\nexclude_paths = ["Private", "./drafts"]\n'
        '[calibre]\ncolumns = ["Genre"]\nexclude_columns = {"#secret" = true}'
    )
    assert load_settings(tmp_path / "library.db", None) == Settings(
        Limits(pictures=False, ocr=True),
        (Rule(False, "#secret", ("Yes",)),),
        ("Private", (tmp_path / "drafts").as_posix()),
        ("#genre",),
    )
