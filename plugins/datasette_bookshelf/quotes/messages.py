"""Tell a person or a model what a verdict means, and what to do about it."""

from ..library.places import describe_place
from .difference import KINDS
from .finding import BORROWED
from .report import Match

NO_WORDS = "The quotation has no words: give the words to check."
NOT_SETTLED = "These words could be neither confirmed nor ruled out."
CUT_SHORT = "search-cut-short"
MAX_AUTHORS_NAMED = 2

CAUTIONS = {
    "not-the-author": (
        "These words are not by the book’s author: they are in another’s introduction or notes, "
        "an epigraph or the like."
    ),
    "perhaps-not-the-author": (
        "These words may be an editor’s, a translator’s or another writer’s: they are in a note, "
        "an introduction or the like, and the book does not say who wrote it."
    ),
    "stage-direction": "These words are a stage direction, which nobody speaks.",
    "ocr-text": "This text was read from a scan by OCR, so compare it with the printed page.",
    "doubtful-page": "The text of this page may have been read wrongly, so compare it with print.",
    "struck-text": "Some words here are struck through in the book, so compare them with it.",
    "book-in-review": "This book is marked for review, so its stored text may have faults.",
    "several-speakers": "The words run across more than one speaker.",
    "common-words": (
        "These are a few common words that many books hold, so the match proves nothing about "
        "their source."
    ),
    CUT_SHORT: (
        "The search was cut short, as too many passages have some of the words, so a better place "
        "may have been missed: name the book, or quote more words with fewer cuts."
    ),
}


def on_match(match: Match) -> str:
    place, verdict = _place(match), match["verdict"]
    meanings = [KINDS[mark["kind"]] for mark in match["marks"]]
    reason = next((each.reason for each in meanings if each.verdict == verdict), "")
    if verdict == "distorted":
        return f"Do not use this as it stands, since {reason}: copy the wording of {place}."
    if verdict == "edited":
        return (
            f"Not confirmed: the words are the book’s, but {reason}, which may change the sense. "
            f"Read the whole passage in {place}."
        )
    if verdict == "close":
        return f"Confirmed except for spelling: copy the spelling of {place}, and cite it."
    if meanings:
        return f"Confirmed: see that what you edited out keeps the sense, and cite {place}."
    return f"Confirmed word for word: cite {place}."


def on_match_elsewhere(match: Match, scope: str) -> str:
    if match["verdict"] == "distorted":
        return (
            f"These words are not in {scope}, but are a misquotation of {_place(match)}, "
            "so verify them against that book."
        )
    how = "edited from" if match["verdict"] == "edited" else "in"
    return (
        f"These words are not in {scope}, but they are {how} {_place(match)}, "
        "so correct the attribution."
    )


def on_nothing_found(scope: str | None, has_nearest: bool) -> str:
    where = f"{scope} or any other book of this library" if scope else "this library"
    if has_nearest:
        return (
            f"These words are not in {where}. They may be a memory of one of the nearest "
            "passages, which confirm nothing: if so, quote that passage as the book has it."
        )
    return (
        f"Nothing like these words is in {where}, which says nothing of other books or "
        "editions, so search by their key words or find the source before you quote them."
    )


def on_nothing_to_search(scope: str, has_books: bool, elsewhere: Match | None) -> str:
    """For a claimed book that has no text, or a claimed author who has no book."""
    message = f"No book was found for {scope}."
    if has_books:
        message = f"This cannot be checked, since the library has no text of {scope}."
    if elsewhere:
        what = "Similar words" if elsewhere["verdict"] == "distorted" else "The words"
        message += f" {what} are in {_place(elsewhere)}."
    return message


def on_unsearched(count: int) -> str:
    books = (
        "One book has no text, and was" if count == 1 else f"{count:,} books have no text, and were"
    )
    return f"{books} not searched."


def on_caution(code: str, match: Match) -> str:
    if code == "not-the-author" and match["section_author"]:
        return f"These words are not by the book’s author, but by {match['section_author']}."
    return CAUTIONS[code]


def _place(match: Match) -> str:
    """The book's author is not named for words that may be somebody else's."""
    title, authors = f"“{match['book_title']}”", match["authors"][:MAX_AUTHORS_NAMED]
    if match["section_author"] and match["section_author"] not in match["authors"]:
        title = f"{match['section_author']} in {title}"
    elif authors and BORROWED.isdisjoint(match["cautions"]):
        title = f"{title} by {' and '.join(authors)}"
    return f"{title}, {describe_place(match)}".removesuffix(".")
