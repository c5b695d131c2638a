"""Bring a figure's picture within the size at which the library stores it."""

from io import BytesIO
from typing import TYPE_CHECKING

from ..document import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1200  # pixels
MOST_BYTES = 120_000
SMALLEST_SIDE = 24  # pixels; anything thinner is a bullet, a rule or a spacer
MOST_DECODED_PIXELS = 30_000_000

_WEB_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
_READ_FORMATS = (*_WEB_FORMATS, "BMP", "TIFF", "JPEG2000")
_PRIVATE_DETAILS = ("exif", "xmp", "photoshop")  # these may say where a photograph was taken
_JPEG_QUALITY = 70
_SHRINK_STEP = 0.75


def bounded_picture(source: "bytes | Image") -> Picture | None:
    """A picture that browsers show, within `LONGEST_SIDE` and `MOST_BYTES`.

    A file that fits already is kept without being decoded. The result is None for one that is
    broken, huge, tiny, or in a format that can hold scripts, such as SVG.
    """
    from PIL import Image

    try:
        image = (
            Image.open(BytesIO(source), formats=_READ_FORMATS)
            if isinstance(source, bytes)
            else source
        )
        if min(image.size) < SMALLEST_SIDE:
            return None
        if isinstance(source, bytes) and len(source) <= MOST_BYTES and _is_fit_to_keep(image):
            return Picture(source, Image.MIME[image.format or ""])
        return _shrunk(image)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _is_fit_to_keep(image: "Image") -> bool:
    has_private_details = any(key in image.info for key in _PRIVATE_DETAILS)
    fits = max(image.size) <= LONGEST_SIDE
    return fits and image.format in _WEB_FORMATS and not has_private_details


def _shrunk(image: "Image") -> Picture | None:
    from PIL import Image, ImageOps

    image.draft(None, (LONGEST_SIDE // 2, LONGEST_SIDE // 2))
    if image.width * image.height > MOST_DECODED_PIXELS:
        return None
    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    image = image.convert("L" if image.mode in ("1", "L") else "RGB")
    image.info.clear()
    side = min(LONGEST_SIDE, max(image.size))
    while True:
        image.thumbnail((side, side), Image.Resampling.BILINEAR, reducing_gap=1.0)
        jpeg = BytesIO()
        image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
        if jpeg.tell() <= MOST_BYTES:
            return Picture(jpeg.getvalue(), "image/jpeg")
        side = int(side * _SHRINK_STEP)
