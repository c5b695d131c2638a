"""A small library that the query side's tests share: the examples, and books with traps."""

import base64
import io
import random

from PIL import Image

from bookshelf_build.sync.pipeline import build
from support.running import EXAMPLES


def _picture():
    file = io.BytesIO()
    Image.linear_gradient("L").save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


TRIALS = """\
<h1>Chapter 1. The Claim</h1>
<p>The harbour master was not a generous man, and he never pretended to be one. I can't pay the
toll, said the widow, for we're poor this winter. The fine was 1.5 crowns, or £3 in the city, and
the frost stood at -5 degrees. She owed twenty-five shillings and 1,000 herrings.</p>
<p>To-day the colour of the water is grey, and the clerks theorise about it in the café. The
pilot was not able to land. He thought the whole business immoral, and said so to Mr. Pell without
any hesitation whatever. Nobody answered him. The tide was not yet full. Gulls settled on the
roof of the customs house<a role="doc-noteref" href="#n1">1</a> and waited for the boats.</p>
<p>The reeds lean over<br>water gone to slate<br>and no one calls the ferry.</p>
<p>[Exit the widow, with not one of her 3 baskets.] It was a non-violent protest, and the unhappy
clerk walked home. No one can deny that the ledger closed at sunset.</p>
<aside role="doc-footnote" id="n1"><p>It has since been pulled down to make a car park.</p></aside>
<h1>Chapter 2. The Answer</h1>
<p>Morning brought a letter from the assessor. The apprentice typed &lt;script&gt; into the form,
and 2*3 into the margin. He runs to the quay, as he has run every day, and running suits him.</p>
"""
TRIALS += f'<figure><img src="{_picture()}"><figcaption>Figure 1. The weir</figcaption></figure>'
OTHER_LANGUAGES = {
    "ru": ("Переправа", "Ёлку привезли на пароме, и старый паромщик не взял за неё денег. "
           "Она любила смотреть на реку, когда лёд ещё не стал."),
    "zh": ("渡口", "摆渡的老人修好了蓝色的渔网，那时潮水还没有转向。守夜的人把盐背上了山坡。"),
    "ja": ("渡し場", "灯台の下で年老いた漁師が朝まで静かに古い歌を歌っていた。"
           "彼は船に乗らないで家へ帰った。"),
    "de": ("Die Fähre", "Der Fährmann war nicht müde, und er ruderte die Gäste über den Fluss."),
}  # fmt: skip
_VOCABULARY = (
    "the and of a to in was he she it not that with salt tide net oar lamp rope ferry pilot ledger "
    "winter village carried counted mended waited slowly never again under before grey narrow "
    "can't we're o'clock well-known 1.5 1,200 naïve"
).split()


def invented_prose(seed, sentences):
    """Few words, in orders that hardly ever repeat."""
    choose = random.Random(seed)
    return " ".join(
        " ".join(choose.choices(_VOCABULARY, k=choose.randint(6, 18))).capitalize() + "."
        for _ in range(sentences)
    )


def page(title, body, author="Maren Tolliver", language="en"):
    return (
        f'<!DOCTYPE html><html lang="{language}"><head><meta charset="utf-8"><title>{title}</title>'
        f'<meta name="author" content="{author}"></head><body>{body}</body></html>'
    )


def long_book():
    """Chapters of very different sizes, with page turns inside their paragraphs."""
    chapters, folio = [], 0
    for n, paragraphs in enumerate([3, 14, 1, 2, 6], 1):
        chapters.append(f"<h1>Chapter {n}</h1>")
        for index in range(paragraphs):
            folio += 1
            turn = f'<span role="doc-pagebreak" aria-label="{folio}"></span>'
            first, second = (invented_prose(f"{n}.{index}.{half}", 2 + index) for half in "ab")
            chapters.append(f"<p>{first} {turn}{second}</p>")
    return page("The Long Tide", "".join(chapters), author="Odo Quill")


def build_library(folder, books, *others):
    """Build a library from pages of HTML, given by file name."""
    sources = folder / "books"
    sources.mkdir(exist_ok=True)
    for name, html in books.items():
        (sources / f"{name}.html").write_text(html, encoding="utf-8")
    rows = build(folder / "library.db", [sources, *others], jobs=1)
    assert all(row["id"] for row in rows), rows
    return folder / "library.db"


def shared_library(folder):
    books = {
        "trials": page("Harbour Trials", TRIALS),
        "revised": page(
            "Harbour Trials Revised", TRIALS.split("<p>To-day")[0].replace("generous", "kindly")
        ),
        "long": long_book(),
    }
    for language, (title, text) in OTHER_LANGUAGES.items():
        books[language] = page(title, f"<p>{text}</p>", f"Author {language.title()}", language)
    return build_library(folder, books, EXAMPLES)
