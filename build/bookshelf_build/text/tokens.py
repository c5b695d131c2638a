"""Token counts in OpenAI's o200k_base, whose vocabulary (MIT licence) ships in this folder."""

import gzip
from binascii import a2b_base64
from pathlib import Path
from typing import TYPE_CHECKING

from ..once import once

if TYPE_CHECKING:
    import tiktoken

_VOCABULARY = Path(__file__).with_name("o200k_base.tiktoken.gz")
_CAPITALS = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_SMALL = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_PREFIX = r"[^\r\n\p{L}\p{N}]?"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_PIECES = (
    f"{_PREFIX}{_CAPITALS}*{_SMALL}+{_CONTRACTION}",
    f"{_PREFIX}{_CAPITALS}+{_SMALL}*{_CONTRACTION}",
    r"\p{N}{1,3}",
    r" ?[^\s\p{L}\p{N}]+[\r\n/]*",
    r"\s*[\r\n]+",
)
# As a group apart from the lookahead, the pieces are matched in one step, and not one by one.
_PATTERN = rf"(?:{'|'.join(_PIECES)})|\s+(?!\S)|\s+"


@once
def encoding() -> "tiktoken.Encoding":
    import tiktoken

    # Each line is a token and its rank, and the ranks count up from 0.
    tokens = gzip.decompress(_VOCABULARY.read_bytes()).split()[::2]
    ranks = dict(zip(map(a2b_base64, tokens), range(len(tokens)), strict=True))
    return tiktoken.Encoding(
        "o200k_base", pat_str=_PATTERN, mergeable_ranks=ranks, special_tokens={}
    )


def count_tokens(text: str) -> int:
    return len(encoding().encode_ordinary(text))
