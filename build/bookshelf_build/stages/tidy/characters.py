"""One spelling for each character, and none that a reader cannot see."""

import re
import unicodedata

from ...document import Block, Entry
from ...editing import collapse_spaces, substitute, without_empty
from ...text.markup import one_line

# The joiners and direction marks stay: some scripts are spelled with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2064"
    "\ud800-\udfff\ufeff\ufffe\uffff]+"
)
_LIGATURE = re.compile("[\ufb00-\ufb06\ufb13-\ufb17\ufb50-\ufdef\ufe70-\ufefc\u2f00-\u2fd5]")
_OTHER_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_LOOSE_SPACE = re.compile(r"[^\S\t]{2}|\A[^\S\t]|[^\S\t]\Z")
# What may compose into one letter. Edits this small leave styles and marks where they were.
_UNCOMPOSED = re.compile(r"[\u1100-\u11ff]+|.[^\w\x00-\x7f]+|[^\x00-\x7f]")
_PLAIN_ASCII = b"\n" + bytes(range(0x20, 0x7F))
_LONGEST_GAP = 120
_LONG_GAP = re.compile(rf"[^\S\n]{{{_LONGEST_GAP},}}")


def clean_characters(blocks: list[Block]) -> list[Block]:
    odd = _odd_characters(blocks)
    cleaned = [block if _is_clean(block, odd) else _cleaned(block) for block in blocks]
    return without_empty([_with_clean_entries(each) if each.entries else each for each in cleaned])


def _odd_characters(blocks: list[Block]) -> str:
    """The book's unprintable characters and ligatures. Most books have none, or one or two."""
    encoded = b"".join([block.text.encode(errors="surrogatepass") for block in blocks])
    used = set(encoded.translate(None, _PLAIN_ASCII).decode(errors="surrogatepass"))
    return "".join(each for each in used if not each.isprintable() or _LIGATURE.match(each))


def _is_clean(block: Block, odd: str) -> bool:
    text = block.text
    for character in odd:
        if character in text:
            return False
    if "\n" in text:
        text = text.replace("\n", " ")
    return "  " not in text and text.strip() == text and unicodedata.is_normalized("NFC", text)


def _cleaned(block: Block) -> Block:
    block = _with_plain_letters(substitute(block, _OTHER_LINE_END, "\n"))
    if block.kind in ("code", "table") and block.text.strip():
        return substitute(block, _LONG_GAP, " " * _LONGEST_GAP)
    return collapse_spaces(block) if _LOOSE_SPACE.search(block.text) else block


def _with_clean_entries(block: Block) -> Block:
    cleaned = block.copy()
    cleaned.entries = tuple(
        Entry(one_line(_with_plain_letters(Block(title)).text), depth)
        for title, depth in block.entries
    )
    return cleaned


def _with_plain_letters(block: Block) -> Block:
    block = substitute(block, _INVISIBLE, "")
    block = substitute(block, _LIGATURE, lambda found: unicodedata.normalize("NFKC", found[0]))
    if unicodedata.is_normalized("NFC", block.text):
        return block
    return substitute(block, _UNCOMPOSED, lambda found: unicodedata.normalize("NFC", found[0]))
