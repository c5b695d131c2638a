"""Rewrite Word's XML so that mammoth keeps all that a reader sees, and nothing else."""

from lxml import etree

from ..html.formulas import spaced_from
from ..office import LIST_NUMBER, class_names, in_symbol_font
from ..parsing import Element, local_name, text_of
from .equations import equation_text
from .hidden import remove_hidden_runs
from .numbering import Numbering
from .styles import Styles, attribute, namespace_of

ITEM_BOOKMARK = "bookshelf-item-"  # and then the number of a list's item

_UNSEEN = ("moveFrom", "rt", "rubyPr", "Choice", "hlinkClick", "pPrChange")
# Mammoth skips these with the text inside them, or follows them to other files.
_WRAPPERS = ("fldSimple", "hyperlink", "ruby", "rubyBase", "dir", "bdo")


def prepare(story: Element, styles: Styles, numbering: Numbering) -> list[str]:
    """Rewrite the body or the notes, and return the hidden text that was taken out."""
    word = namespace_of(story)
    etree.strip_elements(story, *(f"{{*}}{name}" for name in _UNSEEN), with_tail=False)
    etree.strip_tags(story, *(word + name for name in _WRAPPERS))
    for formula in list(story.iter("{*}oMathPara", "{*}oMath")):
        before = "".join(map(text_of, formula.xpath("preceding-sibling::*[1]")))
        _become_run(formula, word, spaced_from(before, equation_text(formula)))
    for frame in list(story.iter(word + "framePr")):
        if attribute(frame, "dropCap") in ("drop", "margin"):
            _join_drop_cap(next(frame.iterancestors(word + "p"), None), word)
    for mark in story.iter(word + "cr", word + "br", word + "ptab"):
        is_line_end = local_name(mark) != "ptab" and attribute(mark, "type") != "page"
        mark.tag = word + ("br" if is_line_end else "tab")
        mark.attrib.clear()
    hidden = remove_hidden_runs(story, styles)
    for run in story.iter(word + "r"):
        _prepare_run(run, word, styles)
    for paragraph in list(story.iter(word + "p")):
        _prepare_paragraph(paragraph, word, styles, numbering)
    return hidden


def settle_notes(document: Element, note_parts: list[Element]) -> None:
    """Remove calls that have no note, and notes whose calls were deleted."""
    notes = {
        (local_name(note), attribute(note, "id")): note for part in note_parts for note in part
    }
    called = set()
    for call in list(document.iter("{*}footnoteReference", "{*}endnoteReference")):
        key = (local_name(call).removesuffix("reference"), attribute(call, "id"))
        if key in notes and key not in called and next(call.iterancestors("{*}del"), None) is None:
            called.add(key)
            _remove_custom_mark(call)
        else:
            _remove(call)
    for key in notes.keys() - called:
        _remove(notes[key])


def _join_drop_cap(initial: Element | None, word: str) -> None:
    """Word keeps a dropped capital in a paragraph of its own."""
    rest = None if initial is None else next(initial.itersiblings(word + "p"), None)
    if initial is not None and rest is not None:
        start = len(rest.findall(word + "pPr"))
        rest[start:start] = [child for child in initial if child.tag != word + "pPr"]
        _remove(initial)


def _remove_custom_mark(call: Element) -> None:
    if attribute(call, "customMarkFollows") in ("1", "true"):
        for mark in list(call.itersiblings("{*}t", "{*}sym")):
            _remove(mark)


def _prepare_paragraph(paragraph: Element, word: str, styles: Styles, numbering: Numbering) -> None:
    properties = paragraph.find(word + "pPr")
    if properties is None:
        return
    style = properties.find(word + "pStyle")
    meaning = styles.of_paragraph(properties)
    list_id, depth = styles.list_place(properties)
    if meaning.is_contents:
        _remove(paragraph)
        return
    is_deleted = properties.find("{*}rPr/{*}del") is not None
    label = "" if is_deleted else numbering.next_label(list_id, depth)
    number = LIST_NUMBER.fullmatch(label)
    if meaning.tag == "p" and list_id and (number or not label):
        # Mammoth makes the list, but would count from 1 after each interruption.
        if number:
            name = {word + "name": ITEM_BOOKMARK + number[1]}
            properties.addnext(etree.Element(word + "bookmarkStart", name))
        return
    if label:
        properties.addnext(run := etree.Element("run"))
        _become_run(run, word, f"{label} ")
    style = etree.SubElement(properties, word + "pStyle") if style is None else style
    style.set(word + "val", styles.html_id("p", meaning.tag, meaning.classes))


def _prepare_run(run: Element, word: str, styles: Styles) -> None:
    """Mammoth knows nothing of fonts, double strokes, or a character style's name and looks."""
    properties, style = run.find(word + "rPr"), run.find(f"{word}rPr/{word}rStyle")
    if attribute(styles.run_setting("rFonts", properties, attribute(style)), "ascii") == "Symbol":
        for text in run.iterfind(word + "t"):
            text.text = in_symbol_font(text.text or "")
    if properties is None:
        return
    if any(styles.is_on(line, properties, attribute(style)) for line in ("strike", "dstrike")):
        properties.insert(0, etree.Element(word + "strike"))
    if style is None:
        return
    for switch in ("i", "b"):
        if styles.is_on(switch, properties, attribute(style)):
            etree.SubElement(properties, word + switch)
    classes = class_names(styles.names(attribute(style)))
    style.set(word + "val", styles.html_id("r", "span", classes))


def _become_run(element: Element, word: str, text: str) -> None:
    element.clear()
    element.tag = word + "r"
    etree.SubElement(element, word + "t").text = text


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
