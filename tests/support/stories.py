"""Books of invented words, long enough to be ranked, with a few real sentences planted in them."""

import random

from support.shelves import page

_SYLLABLES = "ka lo mi tu ren vash dor pel zun gri".split()


def filler(seed, sentences=12):
    """About 1,000 characters that no query matches, and that no other seed gives."""
    choose = random.Random(seed)

    def word():
        return "".join(choose.choices(_SYLLABLES, k=choose.randint(2, 4)))

    return " ".join(" ".join(word() for _ in range(9)).capitalize() + "." for _ in range(sentences))


def chapter(title, *planted, seed=None):
    """A paragraph, and so a passage, for each planted sentence, which stands in its middle."""
    paragraphs = (
        f"<p>{filler(f'{seed or title}{n}a', 6)} {sentence} {filler(f'{seed or title}{n}b', 6)}</p>"
        for n, sentence in enumerate(planted)
    )
    return f"<h1>{title}</h1>{''.join(paragraphs)}"


def story(title, *chapters, **details):
    """Each chapter is a list of planted sentences."""
    body = (
        chapter(f"Chapter {n}", *planted, seed=f"{title}{n}")
        for n, planted in enumerate(chapters, 1)
    )
    return page(title, "".join(body), **details)


def marked(result):
    return [hit["snippet"][start:end] for hit in result["hits"] for start, end in hit["highlights"]]
