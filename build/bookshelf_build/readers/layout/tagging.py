"""Judge whether a file's tags are good enough to follow."""

from itertools import pairwise

from .model import Line, Page

_LEAST_TAGGED = 0.7  # the share of the lines
_LEAST_WHOLE = 0.8  # the share of the sentences over two lines that stay in one paragraph
_MOST_LINES = 20  # in the average paragraph


def keep_good_tags(pages: list[Page]) -> bool:
    """Some programs tag each line, or each whole page, as a paragraph. Such tags are dropped."""
    lines = [line for page in pages for line in page.lines]
    tagged = [line for line in lines if line.tag and line.tag.paragraph]
    if not tagged:
        return False
    running_on = [
        above.shares_tag_with(line)
        for above, line in pairwise(tagged)
        if above.page == line.page and above.y + 1 < line.y and _runs_on(above, line)
    ]
    paragraphs = {(line.page, line.tag) for line in tagged}
    is_good = (
        len(tagged) >= _LEAST_TAGGED * len(lines)
        and sum(running_on) >= _LEAST_WHOLE * len(running_on)
        and len(tagged) <= _MOST_LINES * len(paragraphs)
    )
    if not is_good:
        for line in lines:
            line.tag = None
    return is_good


def _runs_on(above: Line, line: Line) -> bool:
    is_in_table = line.tag is not None and line.tag.cell > 0
    return above.text[-1].isalpha() and line.text[0].islower() and not is_in_table
