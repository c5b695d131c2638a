"""Judge the author, title, speaker and translator that a citation names."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from bookshelf_build.language.names import family_name, has_first_name, is_same_person
from bookshelf_build.language.scripture import scripture_book
from bookshelf_build.text.fold import words
from bookshelf_build.text.titles import TitleFit, title_fit

from ...library.shelf import Row
from ...quotes.finding import BORROWED
from ..citing.citation import Citation, Name
from ..vocabulary import is_title_case, listed, table
from .finding import Finding, right
from .holdings import abbreviates
from .source import Source, contributors_of, is_person

# Out of 100. A name this like the author's may be another spelling of it.
LEAST_LIKENESS_OF_SPELLINGS = 60
WORDS_OF_A_FULL_NAME = range(2, 4)

_SETTLES = {"author": "author", "title": "title", "book": "title"}


def judge_names(citation: Citation, source: Source) -> Iterator[Finding]:
    judge = _NameJudge(citation, source)
    judged = [(name, finding) for name in citation.firm_names if (finding := judge.judge(name))]
    cited = [finding for name, finding in judged if name.strength == "cited"]
    yield from cited
    # A sentence names many people and books besides the source. So there only evidence counts,
    # and not against an author or title that the formal citation has right. A doubt is reported
    # if it is about who said or wrote the words, or if nothing else names the source.
    settled = {_SETTLES.get(each.topic) for each in cited if each.verdict == "right"}
    confirmed = {_SETTLES.get(each.topic) for _, each in judged if each.verdict == "right"}
    for name, finding in judged:
        if name.strength == "cited" or finding.topic in settled:
            continue
        may_be_title = name.role == "title" or (finding.topic == "source" and not name.is_subject)
        is_only_title = may_be_title and "title" not in confirmed
        is_only_claim = name.is_subject and not (confirmed or citation.is_formal)
        is_said_by = name.role in ("sayer", "writer") and not citation.is_pointed_to
        if finding.verdict != "unchecked":
            yield finding
        elif is_only_title or is_only_claim or is_said_by:
            yield finding._replace(topic="sentence")
    if citation.translator and not source.is_by(citation.translator):
        yield judge_translator(citation.translator, source.book)
    if citation.version:
        yield _judge_version(citation.version, source)
    if citation.key and not cited:
        yield Finding("unchecked", "key", f"No list of works explains the key {citation.key}.")


def judge_translator(name: str, book: Row) -> Finding:
    translators = contributors_of(book, "translator")
    if any(is_person(each, translators) for each in name.split(" and ")):
        return right("translator")
    if not translators:
        return Finding("unchecked", "translator", "This library’s copy names no translator.")
    sentence = f"this wording is by {' and '.join(translators)}."
    return Finding("wrong", "translator", sentence, f"translated by {name}")


def _judge_version(version: str, source: Source) -> Finding:
    if source.book["id"] in source.holdings.bibles(version):
        return right("version")
    sentence = f"The words are in {source.label}, which is not known to be the {version}."
    return Finding("unchecked", "version", sentence)


class _NameJudge:
    def __init__(self, citation: Citation, source: Source) -> None:
        self._citation = citation
        self._source = source
        self._holdings = source.holdings
        self._book_id = source.book["id"]

    def judge(self, name: Name) -> Finding | None:
        if name.is_subject and self._citation.is_secondhand:
            return None
        if name.role != "title" and (finding := self._as_speaker(name) or self._as_author(name)):
            return finding
        if self._is_title(name.text):
            # That the book is called Hamlet does not show that Hamlet says this.
            if name.role != "sayer":
                return right("title")
            return None if self._source.scripture_book else self._unmarked_speaker(name)
        return (
            self._as_scripture(name)
            or self._as_other_speaker(name)
            or self._as_other_author(name)
            or self._as_other_work(name)
            or self._unknown(name)
        )

    def _is_title(self, text: str) -> bool:
        book = self._source.book
        works = (self._holdings.book(each)["work"] for each in self._holdings.titled(text))
        return (
            book["id"] in self._holdings.titled(text)
            or (book["work"] is not None and book["work"] in works)
            or title_fit(text, book["title"], book["language"]) > TitleFit.NONE
            or abbreviates(text, book["title"])
            or self._source.has_heading(text)
        )

    def _as_speaker(self, name: Name) -> Finding | None:
        source = self._source
        labels = source.speakers_called(name.text) if source.speakers else []
        # "Hamlet" is the play, unless he is said to speak or the play is cited besides.
        is_play_cited = Name(name.text, "title", "cited") in self._citation.names
        may_be_play = name.role != "sayer" and not is_play_cited and self._is_title(name.text)
        if not labels or (may_be_play and not name.is_subject):
            return None
        if not set(labels).isdisjoint(source.speakers):
            return right("speaker")
        # One character may read out what another has written.
        return self._wrong_speaker(name, is_sure=not may_be_play and name.role != "writer")

    def _as_other_speaker(self, name: Name) -> Finding | None:
        """Somebody from another play."""
        holdings, citation = self._holdings, self._citation
        has_page = any(place.unit in ("page", "number") for place in citation.places)
        may_be_writer = name.strength == "cited" and (has_page or citation.year or citation.key)
        if name.role == "title" or may_be_writer or self._may_be_critic(name):
            return None
        if holdings.knows(name.text) or self._is_mentioned(name):
            return None
        return self._elsewhere("speaker", name.text) if holdings.plays_with(name.text) else None

    def _wrong_speaker(self, name: Name, is_sure: bool) -> Finding:
        source = self._source
        speakers = " and ".join(
            each.title() if each.isupper() else each for each in source.speakers
        )
        mentioned = (
            label for each in self._citation.mentions for label in source.speakers_called(each)
        )
        is_chorus = not listed("chorus_labels").isdisjoint(words(speakers))
        if not is_sure or is_chorus or not set(mentioned).isdisjoint(source.speakers):
            return Finding("unchecked", "speaker", f"The book gives the speaker as {speakers}.")
        return Finding("wrong", "speaker", f"the speaker is {speakers}.", name.text)

    def _as_author(self, name: Name) -> Finding | None:
        source, section = self._source, self._source.signed_section
        if section and is_person(name.text, [section["author"]]):
            return right("author")
        is_contributor = is_person(name.text, contributors_of(source.book))
        if is_contributor and not name.is_subject:
            return right("contributor")
        if source.is_by(name.text):
            return self._as_author_of_book(name)
        if not is_contributor:
            return None
        sentence = f"{source.label} credits {name.text}, but not with these words."
        return Finding("unchecked", "author", sentence)

    def _as_author_of_book(self, name: Name) -> Finding:
        """Not all that is in a book is by its author."""
        source, section = self._source, self._source.signed_section
        cautions = source.match["cautions"]
        if self._is_doubtful_first_name(name):
            return Finding("unchecked", "author", f"“{name.text}” may not mean the author.")
        if self._citation.is_secondhand:
            return right("author")
        is_anothers = "not-the-author" in cautions
        is_sole_authors = section and len(source.authors) == 1 and source.is_by(section["author"])
        # An anthology is cited under whoever compiled it, but they did not write its pieces.
        cites_anthology = self._citation.has_details and not (is_anothers or name.is_subject)
        if section and not (is_sole_authors or cites_anthology):
            sentence = f"the words are by {section['author']}, in {source.label}."
            return Finding("wrong", "author", sentence, name.text)
        if is_anothers:
            sentence = f"The words are in a part of {source.label} that is not the author’s."
            return Finding("wrong" if name.is_subject else "unchecked", "author", sentence)
        if BORROWED.isdisjoint(cautions):
            return right("author")
        return Finding("unchecked", "author", "The words may be an editor’s, not the author’s.")

    def _is_doubtful_first_name(self, name: Name) -> bool:
        """Dante goes by his. But James may be another author, and Charles a character."""
        holdings, book_id = self._holdings, self._book_id
        return any(has_first_name(each, name.text) for each in self._source.authors) and (
            book_id not in holdings.by(name.text) or holdings.is_about(name.text, book_id)
        )

    def _as_scripture(self, name: Name) -> Finding | None:
        cited, actual = scripture_book(name.text), self._source.scripture_book
        if not cited and actual and (first := scripture_book(f"1 {name.text}")):
            # "Corinthians" alone is either letter.
            cited, actual = first.partition(" ")[2], actual.lstrip("1234 ")
        if cited and cited == actual:
            return right("book")
        if not cited or (name.is_subject and self._may_speak_in_scripture(name, cited)):
            return None
        places = self._citation.places
        claimed = " ".join([name.text, *(place.written for place in places[:1])])
        if actual:
            return Finding("wrong", "title", f"it is {self._source.match['reference']}.", claimed)
        has_verse = any(":" in place.written for place in places)
        return (
            self._elsewhere("title", claimed) if has_verse and self._holdings.scriptures else None
        )

    def _may_speak_in_scripture(self, name: Name, book: str) -> bool:
        """John speaks in Matthew, and is held to have written Revelation."""
        actual = self._source.scripture_book
        is_same_writer = (book, actual) in table("scripture_by_same_writer")
        is_near = self._source.has_nearby(name.text)
        return not actual or actual.endswith(book) or is_same_writer or is_near

    def _as_other_work(self, name: Name) -> Finding | None:
        holdings = self._holdings
        titled = [holdings.book(each) for each in holdings.titled(name.text)]
        titled = [book for book in titled if book["status"] != "no_text"]
        if name.strength == "stated" and name.role != "title":
            # "In Paradise" or "Emma says" need not mean the book of that name.
            fits = (title_fit(name.text, book["title"], book["language"]) for book in titled)
            is_clear = max(fits, default=0) >= TitleFit.MAIN_TITLE or " " in name.text
            if not is_clear or self._is_mentioned(name):
                return None
        if titled and (name.role == "title" or not self._may_be_namesake_of_title(name)):
            return self._elsewhere("title", f"“{name.text}”")
        if name.role == "title" and holdings.sections_titled(self._book_id, name.text):
            heading = (self._source.match["headings"] or [self._source.match["chapter_title"]])[-1]
            return Finding("wrong", "section", f"it is in “{heading}”.", f"“{name.text}”")
        return None

    def _may_be_namesake_of_title(self, name: Name) -> bool:
        """Such as the Satan of "(Satan, Paradise Lost)", if another book is called "Satan"."""
        citation, actual = self._citation, self._source.scripture_book
        has_title = any(
            self._is_title(each.text) or (actual and scripture_book(each.text) == actual)
            for each in citation.firm_names
        )
        if has_title or self._may_be_critic(name):
            return True
        return not citation.places and self._holdings.is_about(name.text, self._book_id)

    def _as_other_author(self, name: Name) -> Finding | None:
        source = self._source
        if name.role == "title":
            return None
        if source.may_be_by(name.text):
            return right("author") if source.has_heading(name.text) else None
        books = [self._holdings.book(each) for each in self._holdings.by(name.text)]
        people = [author for book in books for author in book["authors"]]
        is_author = any(is_same_person(name.text, each) for each in people) or (
            books and name.strength == "cited"
        )
        if is_author and not self._may_be_namesake_of_author(name):
            return self._elsewhere("author", name.text)
        is_stranger = not self._holdings.titled(name.text) and self._is_stranger(name)
        return self._elsewhere("author", name.text) if is_stranger else None

    def _may_be_namesake_of_author(self, name: Name) -> bool:
        """Such as a critic, a character, or the London of "(Darwin, 1859, London)"."""
        source = self._source
        has_author = any(source.is_by(each.text) for each in self._citation.firm_names)
        if self._may_be_critic(name) or (has_author and not name.is_subject):
            return True
        if source.signed_section:
            return False
        return source.has_nearby(name.text) or self._holdings.is_about(name.text, self._book_id)

    def _may_be_critic(self, name: Name) -> bool:
        return name.is_subject and self._citation.is_pointed_to

    def _is_stranger(self, name: Name) -> bool:
        """Whether words are put in the mouth of somebody of whom their book knows nothing."""
        citation, source = self._citation, self._source
        firm = citation.firm_names
        is_alone = len(firm) == 1 and not citation.has_details
        is_full_name = len(name.text.split()) in WORDS_OF_A_FULL_NAME and not any(
            word in listed("title_small_words") for word in words(name.text)
        )
        is_before_title = name is firm[0] and any(self._is_title(each.text) for each in firm[1:])
        is_credited = name.strength == "cited" or (name.is_subject and not citation.is_woven_in)
        if not (is_credited and is_title_case(name.text) and source.authors):
            return False
        if not ((is_alone and is_full_name) or (is_before_title and name.strength == "cited")):
            return False
        family = "".join(words(family_name(name.text)))
        spellings = (
            "".join(words(form)) for each in source.authors for form in (each, family_name(each))
        )
        is_variant = any(
            fuzz.ratio(family, each) >= LEAST_LIKENESS_OF_SPELLINGS for each in spellings
        )
        return not is_variant and not self._is_mentioned(name)

    def _is_mentioned(self, name: Name) -> bool:
        return self._holdings.mentions(name.text.split()[-1], self._book_id)

    def _elsewhere(self, topic: str, claimed: str) -> Finding:
        source = self._source
        others = self._citation.mentions
        if any(self._is_title(each) or source.is_by(each) for each in others):
            return Finding("unchecked", topic, f"The words are in {source.label}.")
        if "common-words" in source.match["cautions"]:
            return Finding("unchecked", topic, "So few words prove nothing about the source.")
        signed = f", by {source.signed_section['author']}" if source.signed_section else ""
        return Finding("wrong", topic, f"the words are in {source.label}{signed}.", claimed)

    def _unmarked_speaker(self, name: Name) -> Finding:
        sentence = f"“{name.text}” may be a character, but the book does not mark who speaks."
        return Finding("unchecked", "character", sentence)

    def _unknown(self, name: Name) -> Finding:
        source = self._source
        if name.role != "title" and not source.authors and not source.scripture_book:
            sentence = f"The words are in {source.label}, which records no author."
        elif name.role != "title" and (
            source.has_nearby(name.text) or (name.is_subject and self._is_mentioned(name))
        ):
            return self._unmarked_speaker(name)
        elif self._holdings.knows(name.text):
            sentence = f"The words are in {source.label}; “{name.text}” may mean something else."
        else:
            sentence = f"The library has no “{name.text}”; the words are in {source.label}."
        return Finding("unchecked", "source", sentence)
