import shutil

from support.running import EXAMPLES, ROOT, bookshelf


def test_a_library_of_each_released_format_opens_whole(tmp_path):
    fixtures = sorted((ROOT / "tests" / "fixtures").glob("format-*.db"))
    assert fixtures
    for fixture in fixtures:
        library = shutil.copy(fixture, tmp_path)
        verified = bookshelf(library, "verify", "confidence is no evidence at all")
        assert verified.returncode == 0 and "page 2" in verified.stdout
        assert bookshelf(library, "rm", "A Short Guide").returncode == 0
        assert bookshelf(library, "build", EXAMPLES).returncode == 0
        assert bookshelf(library, "doctor").returncode == 0
