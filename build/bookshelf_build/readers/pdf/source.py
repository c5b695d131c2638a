"""Open a PDF and its sheets, or say why it cannot be read."""

import re

import pypdfium2
import pypdfium2.raw as pdfium

from ...limits import Refusal

_HEADER_REACH = 1024  # bytes
_OBJECT = re.compile(rb"\d+ \d+ obj\b")


class OpenSheets:
    """Keeps a sheet open while it is in use, and with it the pictures that PDFium has decoded.

    The first stays open throughout, as it is drawn for the cover too. Closing the PDF closes all.
    """

    def __init__(self, pdf: pypdfium2.PdfDocument) -> None:
        self.pdf = pdf
        self._open: dict[int, pypdfium2.PdfPage] = {}

    def __getitem__(self, index: int) -> pypdfium2.PdfPage:
        if index not in self._open:
            for other in self._open.keys() - {0}:
                self._open.pop(other).close()
            self._open[index] = self.pdf[index]
        return self._open[index]


def open_pdf(data: bytes) -> pypdfium2.PdfDocument:
    if b"%PDF-" not in data[:_HEADER_REACH]:
        message = "The file is not a PDF, despite its name: it has no PDF header."
        raise Refusal(message, code="wrong-format", hint="Get a fresh copy.")
    # PDFium would read what is left of a file that was cut short, and not say so.
    last_trailer = data.rfind(b"startxref")
    if last_trailer < 0 or _OBJECT.search(data, last_trailer):
        message = "The PDF is truncated: its end is missing."
        raise Refusal(message, code="truncated", hint="Download or copy it again.")
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise _refusal(error.err_code) from error


def _refusal(cause: int | None) -> Refusal:
    if cause == pdfium.FPDF_ERR_PASSWORD:
        hint = "Save a copy without the password, and add that."
        return Refusal("The PDF needs a password to open.", code="password", hint=hint)
    if cause == pdfium.FPDF_ERR_SECURITY:
        message = "The PDF is locked with DRM, which Bookshelf does not remove."
        return Refusal(message, code="drm", hint="Add a copy without DRM.")
    message = "The PDF is damaged and cannot be opened."
    return Refusal(message, code="damaged-file", hint="Get a fresh copy.")
