"""Make small PDFs, line by line. Places are in points from the top left corner."""

import io
import subprocess
import textwrap
from dataclasses import replace
from itertools import product

import pypdf
from PIL import Image
from pypdf.generic import DecodedStreamObject, NameObject
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from bookshelf_build.limits import Limits
from bookshelf_build.readers import pdf
from bookshelf_build.text.markdown_writer import MarkdownWriter
from bookshelf_build.text.markup import BLOCK_BREAK

WIDTH, HEIGHT = 400, 600
LEFT, TOP, LEADING, MEASURE = 50, 80, 12, 300
HEAD, FOOT = 40, 570
CHINESE = "STSong-Light"

pdfmetrics.registerFont(UnicodeCIDFont(CHINESE))

_SENTENCES = [
    f"The {who} {did} the {what} {when}."
    for when, what, did, who in product(
        ["before the tide turned", "after the rain", "while the town slept", "at noon"],
        ["narrow boat", "lantern", "harbour ledger", "copper bell", "old net"],
        ["mended", "carried", "painted", "counted on", "looked for"],
        ["ferryman", "miller", "younger sister"],
    )
]


def prose(start, count):
    """Sentences that differ from those of any other start."""
    return " ".join(_SENTENCES[start : start + count])


def wrap(text, letters=68):
    return textwrap.wrap(text, letters, break_on_hyphens=False)


class Pdf:
    def __init__(self, width=WIDTH, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=(width, HEIGHT), invariant=True, **options)

    def line(self, text, x=LEFT, y=TOP, size=10, font="Times-Roman", fill=None):
        """`fill` is a width to justify the line to. Returns where the line ends."""
        self.canvas.setFont(font, size)
        width = pdfmetrics.stringWidth(text, font, size)
        stretch = (fill - width) / max(text.count(" "), 1) if fill else 0
        self.canvas.drawString(x, HEIGHT - y, text, wordSpace=stretch)
        return x + (fill or width)

    def lines(self, texts, x=LEFT, y=TOP, measure=MEASURE, indent=0, ends=True, **style):
        """A justified paragraph, or with `ends=False` a part of one. Returns the next line's y."""
        for index, text in enumerate(texts):
            inset = 0 if index else indent
            fill = None if ends and index == len(texts) - 1 else measure - inset
            self.line(text, x + inset, y + index * LEADING, fill=fill, **style)
        return y + len(texts) * LEADING

    def raised(self, text, x, y):
        return self.line(text, x, y - 4, size=6)

    def picture(self, margin=0, box=None):
        grey = ImageReader(Image.new("L", (8, 8), 200))
        self.canvas.drawImage(
            grey, *box or (margin, margin, WIDTH - 2 * margin, HEIGHT - 2 * margin)
        )

    def bookmark(self, title, y=None, level=0):
        key = f"{title}-{self.canvas.getPageNumber()}"
        self.canvas.bookmarkPage(key, **({"fit": "XYZ", "left": 0, "top": HEIGHT - y} if y else {}))
        self.canvas.addOutlineEntry(title, key, level)

    def turn(self):
        self.canvas.showPage()

    def save(self, folder):
        self.canvas.save()
        path = folder / "book.pdf"
        path.write_bytes(self._file.getvalue())
        return path

    def read(self, folder):
        return read(self.save(folder))


def read(path):
    return pdf.read(path, Limits())


def texts(document):
    """Each block as Markdown, but a heading without its hashes."""
    blocks = (replace(b, kind="paragraph") if b.kind == "heading" else b for b in document.blocks)
    return [written.markdown for written in MarkdownWriter().write(blocks)]


def markdown(document):
    return BLOCK_BREAK.join(texts(document))


def paged(count, dress=None, **options):
    """A PDF with one paragraph a page. `dress(book, index)` adds to each page."""
    book = Pdf(**options)
    for index in range(count):
        book.lines(wrap(page_text(index)), indent=15)
        if dress:
            dress(book, index)
        book.turn()
    return book


def page_text(index):
    return prose(index * 7, 7)


def remap(path, characters):
    """Make the fonts of a saved PDF say that each key of `characters` stands for its value."""
    writer = pypdf.PdfWriter(clone_from=path)
    pairs = (
        f"<{ord(old):02x}> <{new.encode('utf-16-be').hex()}>" for old, new in characters.items()
    )
    table = DecodedStreamObject()
    table.set_data(
        f"begincmap {len(characters)} beginbfchar {' '.join(pairs)} endbfchar endcmap".encode()
    )
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        font.get_object()[NameObject("/ToUnicode")] = writer._add_object(table)
    writer.write(path)
    return path


def printed_by_chromium(html, folder):
    page, printed = folder / "page.html", folder / "page.pdf"
    page.write_text(f'<meta charset="utf-8">{html}', "utf-8")
    options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={folder}"]
    command = ["chromium", *options, f"--print-to-pdf={printed}", page]
    subprocess.run(command, check=True, capture_output=True)
    return printed
