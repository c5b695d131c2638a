"""Find where a book's front matter ends and its back matter begins."""

from ...language import words_of_any_language
from ...language.titles import is_titled, reads_as_prose
from ...text.fold import words
from .boundaries import WORD, Boundary, Text
from .outline import Division

_TITLE_PAGE = 150 * WORD
_CLOSING_LINES = 400 * WORD
# Divisions with ordinary titles may lie amid the front or back matter, but only so many of them,
# and only such a share of the book.
_MOST_UNEXPLAINED = 5
_UNEXPLAINED_SHARE = 0.05
_UNEXPLAINED_SHARE_BEFORE_CHAPTER_ONE = 0.1
_LARGEST_UNEXPLAINED_SHARE = 1 / 3
_BYLINE_REACH = 4  # words
_INDEX_SAMPLE = 5  # blocks
_NOT_BODY = ("front", "contents", "back", "notes")


def body_start(
    divisions: list[Division], text: Text, chapter_one: int | None, names: list[str]
) -> int:
    """Before a chapter 1, all is front matter unless it is plainly story, or too much to be so."""
    sizes = text.sizes(divisions)
    total = sum(sizes)
    allowance = total * (_UNEXPLAINED_SHARE if chapter_one is None else _LARGEST_UNEXPLAINED_SHARE)
    start = unexplained = 0
    story = chapter_one
    for place, division in enumerate(divisions[: -1 if chapter_one is None else chapter_one]):
        heading, size = division.heading, sizes[place]
        # An article's introduction, which follows its abstract, is its first section.
        is_first_section = (
            chapter_one is None
            and heading.is_titled("introduction")
            and divisions[place - 1].heading.is_titled("abstract")
        )
        if is_first_section:
            return place
        if heading.role in _NOT_BODY or (size < _TITLE_PAGE and _is_title_page(heading, names)):
            start, unexplained = place + 1, 0
        elif heading.role or division.parts or _is_full_chapter(heading, size):
            story = None if chapter_one is None else place
            break
        else:
            unexplained += size
        if unexplained > allowance or (chapter_one is None and place - start >= _MOST_UNEXPLAINED):
            return start
    is_too_much = unexplained > total * _UNEXPLAINED_SHARE_BEFORE_CHAPTER_ONE
    return start if story is None or is_too_much else story


def body_end(divisions: list[Division], text: Text, last_chapter: int | None) -> int:
    """The place of the first division of the back matter."""
    sizes = text.sizes(divisions)
    headings = [division.heading for division in divisions]
    if last_chapter is not None:
        return _end_after(last_chapter, headings, sizes)
    end = _start_of_supplement(headings, sizes)
    for place in range(end - 1, 0, -1):
        role = None if _only_sounds_like_index(headings[place], text) else headings[place].role
        is_too_much = sum(sizes[place:end]) > sum(sizes) * _UNEXPLAINED_SHARE
        if role in _NOT_BODY:
            end = place
        elif role or is_too_much or end - place > _MOST_UNEXPLAINED:
            break
    return end


def is_appendix(heading: Boundary) -> bool:
    """Also a numbered chapter that is one, or that introduces the appendices."""
    if not heading.label:
        is_lettered = heading.title.startswith(("A. ", "A: "))
        return is_lettered or heading.is_titled("appendix", "appendices")
    # The name may have come from the next line, after the label was read.
    name = heading.label.rest or heading.title.partition(": ")[2]
    return is_titled(name, "appendix") or any(is_titled(w, "appendices") for w in name.split())


def _is_full_chapter(heading: Boundary, size: int) -> bool:
    return heading.rank in ("chapter", "piece") and size > _TITLE_PAGE


def _is_title_page(heading: Boundary, names: list[str]) -> bool:
    title = words(heading.title)
    known = filter(None, map(words, names))
    is_named = any(title[: len(name)] == name[: len(title)] for name in known)
    is_byline = any(word in title[:_BYLINE_REACH] for word in words_of_any_language("byline_words"))
    return is_named or is_byline or heading.rank == "part"


def _only_sounds_like_index(heading: Boundary, text: Text) -> bool:
    """A chapter may be called `Register` or `Index`."""
    sample = text.blocks[heading.start + 1 : heading.start + _INDEX_SAMPLE]
    is_guessed = heading.is_titled("index") and heading.stated_role in (None, "body")
    return is_guessed and sum(reads_as_prose(block.text) for block in sample) > len(sample) / 2


def _start_of_supplement(headings: list[Boundary], sizes: list[int]) -> int:
    """All that follows an article's references and the title of a supplement is back matter."""
    for place in range(1, len(headings)):
        before, this = headings[place - 1], headings[place]
        is_supplement = this.role == "back" and before.is_titled("bibliography")
        if is_supplement and sum(sizes[:place]) > sum(sizes) / 2:
            return place
    return len(headings)


def _end_after(last_chapter: int, headings: list[Boundary], sizes: list[int]) -> int:
    """After the last chapter, the body ends at the first back matter, or before a few lines."""
    later = range(last_chapter + 1, len(headings))
    closing = (n for n in later if headings[n].role in _NOT_BODY or is_appendix(headings[n]))
    end = first_back = next(closing, len(headings))
    story = [n for n in later if headings[n].is_titled("epilogue") or headings[n].role == "chapter"]
    if story and story[-1] >= end:
        return _end_after(story[-1], headings, sizes)
    while (
        end - 1 in later
        and not headings[end - 1].role
        and sum(sizes[end - 1 : first_back]) < _CLOSING_LINES
    ):
        end -= 1
    return end
