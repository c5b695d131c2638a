"""Shrink a cover to the size at which the shelf shows it."""

import struct
from io import BytesIO

SIZE = (240, 360)
MOST_PIXELS = 30_000_000
MOST_BYTES = 12_000
_QUALITIES = (65, 45, 30)
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP")
_GUTENBERG_PLACEHOLDER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 1600, 2400)


def is_gutenberg_placeholder(data: bytes | None) -> bool:
    """For a book with no cover, Project Gutenberg draws the title over a pattern in this form."""
    return bool(data and data.startswith(_GUTENBERG_PLACEHOLDER))


def small_cover(data: bytes | None) -> bytes | None:
    """A JPEG of the picture alone, with none of its EXIF. None for a broken or huge image."""
    if not data:
        return None
    from PIL import Image, ImageOps

    try:
        image: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
        image.draft("RGB", (SIZE[0] * 3 // 4, SIZE[1] * 3 // 4))
        if image.width * image.height > MOST_PIXELS:
            return None
        if image.mode not in ("RGB", "L"):
            image = image.convert("RGBA")
        image.thumbnail(SIZE, reducing_gap=1.0)
        image = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    page = Image.new("RGB", image.size, "white")
    page.paste(image, mask=image)
    for quality in _QUALITIES:
        jpeg = BytesIO()
        page.save(jpeg, "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= MOST_BYTES:
            break
    return jpeg.getvalue()
