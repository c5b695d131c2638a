"""Invented books that are cited in each way: by scene, verse, line, chapter and page."""

from support.shelves import build_library, invented_prose, page


def _speech(speaker, *lines):
    return f"<p>{speaker}.<br>{'<br>'.join(lines)}</p>"


def _scene(number, speeches, seed):
    names = ("ORLA", "KING", "ORLA", "LADY ORLA", "BRAN", "LADY ORLA")
    filler = (
        _speech(name, f"{invented_prose(f'{seed}{name}{n}', 1)} Is it so?")
        for n in "ab"
        for name in names
    )
    return f"<h2>SCENE {number}.</h2>{speeches}{''.join(filler)}"


def _verses(name, chapters):
    verses = (
        f"<p>{chapter}:{verse} {text or invented_prose(f'{name}{chapter}.{verse}', 1)}</p>"
        for chapter in (1, 2, 3)
        for verse in range(1, 13)
        for text in [chapters.get((chapter, verse))]
    )
    return f"<h1>{name}</h1>{''.join(verses)}"


def _canto(number, lines):
    verse = (lines.get(n) or invented_prose(f"{number}{n}", 1)[:38].title() for n in range(1, 121))
    return f"<h1>Book {number}</h1><p>{'<br>'.join(verse)}</p>"


def _chapter(number, pages):
    paragraphs = (
        f'<p><span role="doc-pagebreak" aria-label="{folio}"></span>{text} '
        f"{invented_prose(folio, 12)}</p>"
        for folio, text in pages.items()
    )
    return f"<h1>Chapter {number}</h1>{''.join(paragraphs)}"


def _with_meta(html, name, value):
    return html.replace("</head>", f'<meta name="{name}" content="{value}"></head>')


PLAY = (
    "<h1>Dramatis Personae</h1><p>ORLA, a pilot<br>MORCANT, King of the Isles<br>BRAN, a clerk</p>"
    "<h1>ACT I</h1>"
    + _scene("I", _speech("BRAN", "Lend nothing to a man who owns a boat."), 1)
    + _scene("II", _speech("KING", "My crown is but a barnacle of gold."), 2)
    + "<h1>ACT II</h1>"
    + _scene("I", _speech("LADY ORLA", "Out of my kitchen, thou unsalted cod!"), 3)
    + _scene("II", _speech("ORLA", "The rest is ballast.", "Give me a bare marlinspike."), 4)
)
_SCRIPTURE = (
    _verses(
        "Matthew", {(2, 5): "Happy are the menders of small things.", (1, 9): "Keep thy lamp dry."}
    )
    + _verses("Luke", {(3, 2): "Keep thy lamp dry."})
    + _verses(
        "The First Epistle to Timothy", {(3, 10): "The love of herring is a snare unto many."}
    )
)
_POEM = _canto(
    "I",
    {
        63: "Better to row in fog than sit in port,",
        64: "And bail the bitter sea with borrowed cups.",
    },
)
_POEM += _canto("II", {75: "Which way I steer is shoal and hidden reef."})
_TREATISE = _chapter(1, {
    1: "The study of knots is apt to begin in a tangle.",
    2: "Every splice is a promise made to a stranger, and it must be kept in all weathers.",
    3: "Here lies the slipway to pedantry.",
}) + _chapter(2, {
    4: "A good hitch sets the hands free for harder work.",
    5: "Nobody goes to market to buy half a rope.",
})  # fmt: skip
_NOVEL = "<h1>Irina Volkova</h1><p>by Lev Tolmachev</p><p>Translated by Clara Garnet</p>" + "".join(
    f"<h1>Chapter {n}</h1><p>{text} {invented_prose(f'novel{n}', 30)}</p>"
    for n, text in enumerate(
        ["Dry households are all alike in their dullness.", "You sink my heart."], 1
    )
)
_NUMBERED = "<p>7. A damp cellar is the best of tutors.</p>"
_EPIGRAPH = '<p class="epigraph">Rust never hurries and is never late.</p>'


def cited_library(folder):
    books = {
        "play": page("Orla", PLAY, "Wystan Shaw"),
        "scripture": page("The King James Bible", _SCRIPTURE, ""),
        "poem": page("Harbour Lost", _POEM + _canto("III", {}), "Jonas Mildmay"),
        "treatise": _with_meta(
            page("An Introduction to Knots", _TREATISE, "Alma North Whitlock"), "dc.date", "1911"
        ),
        "novel": page("Irina Volkova", _NOVEL + _NUMBERED + _EPIGRAPH, "Lev Tolmachev"),
    }
    return build_library(folder, books)


def outcomes(check):
    """One word for each quotation, in the order of the text."""

    def outcome(each):
        if "reason" in each:
            return "unpaired" if each["fails"] else "skipped"
        return each["problem"] or each["attribution"]["verdict"]

    found = sorted(check["results"] + check["skipped"], key=lambda each: each["start"])
    return " ".join(map(outcome, found))
