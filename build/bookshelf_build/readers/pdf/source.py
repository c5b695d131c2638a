"""Open a PDF, or say why it cannot be read."""

import pypdfium2
import pypdfium2.raw as pdfium

from ...limits import Refusal

_DAMAGED = "The PDF is damaged and cannot be opened. Get a fresh copy."
_CAUSES = {
    pdfium.FPDF_ERR_PASSWORD: (
        "The PDF needs a password to open. Save a copy without the password, and add that."
    ),
    pdfium.FPDF_ERR_SECURITY: "The PDF is locked with DRM, which Bookshelf does not remove.",
}


def open_pdf(data: bytes) -> pypdfium2.PdfDocument:
    if b"%PDF-" not in data[:1024]:
        raise Refusal("The file is not a PDF, despite its name: it has no PDF header.")
    # PDFium would read what is left of a file that was cut short, and not say so.
    last_trailer = data.rfind(b"startxref")
    if last_trailer < 0 or b" obj" in data[last_trailer:]:
        raise Refusal("The PDF is truncated: its end is missing. Download or copy it again.")
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise Refusal(_CAUSES.get(error.err_code, _DAMAGED)) from error
