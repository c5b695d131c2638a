from functools import cache

import tiktoken
from hypothesis import given
from hypothesis import strategies as st

from bookshelf_build.text import tokens


@cache
def ungrouped():
    """The encoding with its pattern in the published form: one flat list of choices."""
    return tiktoken.Encoding(
        "ungrouped",
        pat_str="|".join([*tokens._PIECES, r"\s+(?!\S)", r"\s+"]),
        mergeable_ranks=tokens.encoding()._mergeable_ranks,
        special_tokens={},
    )


@given(
    st.lists(st.sampled_from([*"aB'sé山7/.” \t\r\n\xa0\u0301", "  ", "'LL", "the"])).map("".join)
)
def test_grouping_the_pattern_changes_no_token(text):
    assert tokens.encoding().encode_ordinary(text) == ungrouped().encode_ordinary(text)
