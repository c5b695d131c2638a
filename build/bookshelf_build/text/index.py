"""What the full-text index holds for a passage, and how to ask it for a phrase.

A passage is indexed with the book's next few words after it, so that a phrase which runs over
its end is found. Those words carry a mark. Nothing but such a phrase matches them, so no word is
found or counted twice.

After them come labels, which no typed word can match either: one for the book's language, and one
for each word that is printed with an accent.
"""

from collections.abc import Sequence

OVERLAP_WORDS = 8
OVERLAP_MARK = "»"
LONGEST_PHRASE = OVERLAP_WORDS + 1


def index_texts(folded_passages: Sequence[str]) -> list[str]:
    """The text to index for each of a book's passages, given `fold` of each, in order."""
    texts = []
    following: list[str] = []
    for folded in reversed(folded_passages):
        texts.append(f" {OVERLAP_MARK}".join([folded, *following]))
        following = [*folded.split(maxsplit=OVERLAP_WORDS), *following][:OVERLAP_WORDS]
    return texts[::-1]


def language_label(language: str) -> str:
    return f"{OVERLAP_MARK}§{''.join(filter(str.isalnum, language))}"


def accent_label(folded_word: str) -> str:
    return f"{OVERLAP_MARK}´{folded_word}"


def phrase_forms(words: Sequence[str]) -> list[str]:
    """FTS5 phrases, one of which matches each passage where these folded words begin.

    The first is the unbroken phrase. Only the first LONGEST_PHRASE words are asked for.
    """
    words = words[:LONGEST_PHRASE]
    return [phrase_form(words, cut) for cut in range(len(words), 0, -1)]


def maybe_broken(words: Sequence[str]) -> str:
    """Matches each passage whose end falls within the first LONGEST_PHRASE of two words or more.

    It needs half of them side by side and one more in its place, so a rare passage matches by
    chance. In return it has few terms, and each term costs a look into every segment of the index.
    """
    words = words[:LONGEST_PHRASE]
    middle = len(words) // 2
    marked = [OVERLAP_MARK + word for word in words]
    early = f"NEAR({phrase(words[:1])} {phrase(marked[middle:])}, {middle - 1})"
    if len(words) == 2:
        return early
    between = len(words) - middle - 2
    return f"{early} OR NEAR({phrase(words[: middle + 1])} {phrase(marked[-1:])}, {between})"


def phrase_form(words: Sequence[str], cut: int) -> str:
    """The FTS5 phrase for a passage that ends after the first `cut` of these words."""
    overlap = words[cut : cut + OVERLAP_WORDS]
    return phrase([*words[:cut], *(OVERLAP_MARK + word for word in overlap)])


def phrase(words: Sequence[str]) -> str:
    """The FTS5 phrase for these folded words, unbroken."""
    return f'"{" ".join(words)}"'
