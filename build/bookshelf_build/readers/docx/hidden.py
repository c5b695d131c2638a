"""Runs of text that Word does not show: hidden, tiny, or white on bare paper."""

from ..hidden_text import is_unreadable
from ..parsing import Element, whole_number
from .styles import Styles, attribute

_NO_FILL = (None, "auto", "none", "FFFFFF", "ffffff", "white")


def remove_hidden_runs(story: Element, styles: Styles) -> list[str]:
    """Remove them, and return their texts."""
    has_backdrop = story.find("{*}background") is not None or bool(story.xpath("//*[@behindDoc=1]"))
    hidden = []
    for run in list(story.iter("{*}r")):
        paragraph = next(run.iterancestors("{*}p"), None)
        if paragraph is not None and _is_hidden(run, paragraph, has_backdrop, styles):
            hidden.append("".join(text.text or "" for text in run.iter("{*}t")))
            run.clear()
    return hidden


def _is_hidden(run: Element, paragraph: Element, has_backdrop: bool, styles: Styles) -> bool:
    own, around = run.find("{*}rPr"), paragraph.find("{*}pPr")
    style_ids = (
        attribute(run.find("{*}rPr/{*}rStyle")),
        attribute(paragraph.find("{*}pPr/{*}pStyle")),
    )
    if styles.is_on("vanish", own, *style_ids):
        return True
    colour = attribute(styles.run_setting("color", own, *style_ids)) or ""
    points = whole_number(attribute(styles.run_setting("sz", own, *style_ids)), 0) / 2
    if not is_unreadable(colour, points):
        return False
    fills = (
        attribute(styles.run_setting("highlight", own, *style_ids)),
        attribute(styles.run_setting("shd", own, *style_ids), "fill"),
        attribute(next(styles.paragraph_settings("shd", around), None), "fill"),
    )
    is_boxed = next(paragraph.iterancestors("{*}tc", "{*}txbxContent"), None) is not None
    is_on_paper = not (has_backdrop or is_boxed) and all(fill in _NO_FILL for fill in fills)
    return is_unreadable(colour if is_on_paper else "", points)
