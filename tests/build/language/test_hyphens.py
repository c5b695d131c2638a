import pytest

from bookshelf_build.language.hyphens import Dehyphenator
from support.pdfs import prose


@pytest.mark.parametrize(
    ("above", "below", "elsewhere", "joined"),
    [
        ("the ferry-", "man", "", "the ferryman"),
        ("come to-", "morrow", "to-morrow", "come to-morrow"),
        ("come to-", "morrow", "tomorrow", "come tomorrow"),
        ("an unques-", "tionable", "", "an unquestionable"),
        ("a copper-", "handled", "", "a copper-handled"),
        ("a far-", "thing", "far thing", "a farthing"),
        ("Anglo-", "Norman", "", "Anglo-Norman"),
        ("pre-", "and post-war", "", "pre- and post-war"),
        ("Ein-", "und Ausgang", "", "Ein- und Ausgang"),
        ("in 1914-", "18", "", "in 1914-18"),
        ("wait -", "no", "", "wait - no"),
        ("wait --", "no", "", "wait -- no"),
        ("wait--", "no", "", "wait--no"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(above, below, elsewhere, joined):
    dehyphenator = Dehyphenator("\n".join([prose(0, 30), elsewhere, above, below]))
    assert "".join(dehyphenator.join(above, below)) + below == joined
