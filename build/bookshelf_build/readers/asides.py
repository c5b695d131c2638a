"""Take side notes, sidebars and figures out of the sentence that they interrupt."""

from ..document import Block
from ..editing import join_blocks
from ..language.sentences import ends_sentence

# Classes of blocks:
ASIDE = "aside"  # it stands apart from the running text
PLACED = "placed"  # it has a fixed place on its page, and so may be just one line of a paragraph


def with_asides_after_paragraphs(blocks: list[Block]) -> list[Block]:
    """Join the parts of each paragraph that asides or a fixed layout cut, with the asides last."""
    kept: list[Block] = []
    waiting: list[Block] = []
    for block in blocks:
        if ASIDE in block.classes or block.kind == "figure" or (waiting and not block.text):
            waiting.append(block)
        elif (waiting or PLACED in block.classes) and kept and _is_continued(kept[-1], block):
            page_turns = [each for each in waiting if each.kind == "paragraph" and not each.text]
            kept[-1] = join_blocks([kept[-1], *page_turns, block])
            waiting = [each for each in waiting if each not in page_turns]
        elif waiting:
            kept += (*waiting, block)
            waiting = []
        else:
            kept.append(block)
    return kept + waiting


def _is_continued(before: Block, after: Block) -> bool:
    is_prose = before.kind == after.kind == "paragraph" and not after.entries
    is_cut = bool(before.text) and not ends_sentence(before.text) and before.text[-1] != ":"
    return is_prose and is_cut and after.text[:1].islower()
