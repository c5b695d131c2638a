"""However a page is laid out, no word is lost or doubled."""

import random
import re
from collections import Counter

from bookshelf_build.document import Document, Metadata
from bookshelf_build.readers.layout import lay_out
from bookshelf_build.readers.layout.model import Box, Illustration, Line, Page, Tag, Transform

FORMS = [
    "{}", "{} {} {} {} {} {}", "A {} {} {} {}.", "{} {} {}.¹", "¹ {} {}", "Table 1. {}", "12", "²",
    "Figure 2: {} {}", "• {}", "5", "10", "Notes", "1. {}", "*", "-", "{} . . . . . 3", "Article 3",
]  # fmt: skip
WORD = re.compile("zz[a-j]+")


def random_page(sheet, chance):
    page, y = Page(sheet, 400, 600, Transform(), []), 50
    for _ in range(chance.randrange(40)):
        words = ["zz" + "".join(chance.choices("abcdefghij", k=6)) for _ in range(6)]
        text, size = chance.choice(FORMS).format(*words), chance.choice([10, 10, 10, 7, 18])
        x, y = chance.choice([10, 50, 50, 65, 210, 330]), (y + chance.choice([0, 5, 12, 12, 40]))
        line = Line(text, x, x + len(text) * size * 0.3, y % 590 + 5, size)
        line.has_math, line.mono, line.bold = (chance.random() < 0.1 for _ in range(3))
        line.tag = Tag(*chance.choices([0, 1, 2], k=5)) if chance.random() < 0.8 else None
        page.lines.append(line)
    for top in chance.sample(range(20, 500, 12), chance.randrange(6)):
        box = Box(45, top, chance.choice([130, 350]), top + chance.choice([0.5, 0.5, 90]))
        page.shapes.append(box)
        page.illustrations += [Illustration(box, "")] * (chance.random() < 0.2)
    return page


def test_every_word_is_kept_once():
    for seed in range(300):
        chance = random.Random(seed)
        pages = [random_page(sheet, chance) for sheet in range(2)]
        printed = Counter(word for page in pages for word in WORD.findall(page.text))
        document = Document("pdf", Metadata(), [], "")
        lay_out(document, pages)
        stored = Counter(word for block in document.blocks for word in WORD.findall(block.text))
        assert stored == printed, seed
