"""Format CSL items with citeproc-py, and mend the ways in which it departs from CSL."""

import json
import re
import threading
from copy import deepcopy
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import citeproc
from citeproc import model
from citeproc.source import VariableError
from citeproc.source.json import CiteProcJSON

from bookshelf_build.language.names import is_name_particle, split_off_particle
from bookshelf_build.text.fold import words
from bookshelf_build.text.titles import without_article

from .items import CITED_ROLES, Item
from .markup import ITALICS

_REMEMBERED_ENTRIES = 4096
_STYLES = Path(__file__).with_name("styles")
# A loaded style holds the state of the entry that it is writing.
_ONE_AT_A_TIME = threading.Lock()
_STOP_AFTER_END_OF_TITLE = re.compile(rf"(?<=[?!])([”{ITALICS}]?)\.(?!\.)")
_STOP_OUTSIDE_QUOTES = re.compile(r"”([.,])")
_CAPITAL_ROLE_AFTER_COMMA = re.compile(r", (?:Edited|Translated|Illustrated) by ")
_FORMATTER = SimpleNamespace(
    **vars(citeproc.formatter.plain) | {"Italic": lambda text: f"{ITALICS}{text}{ITALICS}"}
)


def sorted_entries(items: list[Item], style: str) -> list[tuple[Item, str]]:
    """Each item with its bibliography entry, in alphabetical order."""
    return sorted(((item, _entry(json.dumps(item), style)) for item in items), key=_alphabetical)


def in_text(item: Item, style: str, page: str | None, reference: str | None) -> str:
    # A reference such as "3.1.56" takes no label, and the processor has no word for "custom".
    # It makes every hyphen a dash, which is right only in a range of pages.
    place = citeproc.Locator("page", page) if page else None
    if reference:
        place = citeproc.Locator("custom", reference.replace("-", "\N{HYPHEN}"))
    cited = citeproc.CitationItem("item", **({"locator": place} if place else {}))
    with _ONE_AT_A_TIME:
        bibliography, citation = _bibliography_of(item, style, cited)
        return _punctuated(str(bibliography.cite(citation, None)).replace("\N{HYPHEN}", "-"))


@lru_cache(maxsize=_REMEMBERED_ENTRIES)
def _entry(item_as_json: str, style: str) -> str:
    cited = citeproc.CitationItem("item")
    with _ONE_AT_A_TIME:
        bibliography, _ = _bibliography_of(json.loads(item_as_json), style, cited)
        return _punctuated(str(bibliography.bibliography()[0]))


def _bibliography_of(item: Item, style: str, cited: Any) -> tuple[Any, Any]:
    # The note about guesses is added afterwards, since styles print notes in different ways.
    fields = {key: value for key, value in item.items() if key != "note"}
    for role in fields.keys() & {"author", *CITED_ROLES}:
        fields[role] = list(map(_with_particle_apart, fields[role]))
    # English title case must leave "Cyrano de Bergerac" alone.
    fields["title"] = " ".join(
        f'<span class="nocase">{word}</span>' if word.islower() and is_name_particle(word) else word
        for word in fields["title"].split(" ")
    )
    source = CiteProcJSON([fields | {"id": "item"}])
    bibliography = citeproc.CitationStylesBibliography(_style(style), source, _FORMATTER)
    citation = citeproc.Citation([cited])
    bibliography.register(citation)
    return bibliography, citation


def _with_particle_apart(name: dict[str, str]) -> dict[str, str]:
    """Styles differ on whether Goethe stands under G or under "von"."""
    particle, family = split_off_particle(name.get("family", ""))
    return name | {"non-dropping-particle": particle, "family": family} if particle else name


def _alphabetical(entry: tuple[Item, str]) -> list[str]:
    """In APA, a work with no date comes before its author's others."""
    item, text = entry[0], entry[1].replace(ITALICS, "").replace("(n.d.", "(0")
    return words(without_article(text, item.get("language")) if "author" not in item else text)


def _punctuated(text: str) -> str:
    """The processor does not merge punctuation, or lower a capital inside a sentence."""
    text = _STOP_OUTSIDE_QUOTES.sub(r"\1”", _STOP_AFTER_END_OF_TITLE.sub(r"\1", text))
    return _CAPITAL_ROLE_AFTER_COMMA.sub(lambda found: found[0].lower(), text)


@cache
def _style(name: str) -> Any:
    """Load a style, and spell out in it what the processor would not infer."""
    style = citeproc.CitationStylesStyle(str(_STYLES / f"{name}.csl"), validate=False)
    root = style.root
    # Names that stand in for the author are written as the author's would be.
    for names in root.xpath_search("//cs:substitute//cs:names[not(*)]"):
        parts = names.xpath_search("ancestor::cs:names[1]/*[not(self::cs:substitute)]")
        names.extend(map(deepcopy, parts))
    # The processor ignores initialize="false", and would cut every given name to its initials.
    if mark := root.attrib.pop("initialize-with", None):
        for each in root.xpath_search("//cs:name[not(@initialize='false' or @initialize-with)]"):
            each.set("initialize-with", mark)
    # It gives title case to no label, as it takes none for English.
    for label in root.xpath_search("//cs:label[@text-case='title']"):
        label.set("text-case", "capitalize-first")
    # It shortens the pages 5-13 to "5–3", so ranges are written in full.
    root.attrib.pop("page-range-format", None)
    # It takes this condition to be always true. A work that is cited alone is never ambiguous.
    for condition in root.xpath_search("//*[@disambiguate]"):
        condition.set("type", "none")
    root.macros = {macro.get("name"): macro for macro in root.xpath_search("cs:macro")}
    return style


# citeproc-py gives each element of a style the last-defined direct subclass of
# CitationStylesElement that has the element's name. So these replace its own.


class Text(model.Text, model.CitationStylesElement):  # type: ignore[misc]
    def get_macro(self, name: str) -> Any:
        """The processor would search the whole style each time, which is slow."""
        return self.get_root().macros[name]


class Substitute(model.Substitute, model.CitationStylesElement):  # type: ignore[misc]
    def render(self, item: Any, context: Any = None, **options: Any) -> Any:
        """Note what stands in for a missing author, so that it is not printed a second time."""
        text = super().render(item, context, **options)
        written = str(text or "").casefold()
        printed = context.get_layout().repressed
        for role in CITED_ROLES:
            people = item.reference.get(role)
            if people and people[0].get("family", people[0].get("literal")).casefold() in written:
                printed.setdefault("names", []).append(role)
        if "author" not in item.reference and str(item.reference["title"]).casefold() in written:
            printed.setdefault(f"{{{self.nsmap['cs']}}}text", []).append("title")
        return text


class Names(model.Names, model.CitationStylesElement):  # type: ignore[misc]
    def process(
        self, item: Any, names_context: Any = None, context: Any = None, **options: Any
    ) -> Any:
        printed = (self if context is None else context).get_layout().repressed.get("names", [])
        roles = [role for role in self.get("variable").split() if role in item.reference]
        if roles and set(roles) <= set(printed):
            raise VariableError
        return super().process(item, names_context, context, **options)
