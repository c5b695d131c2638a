"""Read scanned pages with OCR, in the book's language, and keep each finished page."""

from collections.abc import Callable, Iterator
from statistics import fmean, median

from langcodes import Language
from PIL import Image

from ...language.detection import detect_language, short_code
from ...limits import Limits, RetryableError
from .model import Page
from .tesseract import Reading, Tesseract, read_hocr

OCR_HINT = "Build with --ocr to read it with Tesseract."
OCR_SCALE, OCR_PIXELS = 300 / 72, 5000  # pixels to a point, and along the longer side

# A picture of a sheet, and how many of its pixels make a point.
DrawSheet = Callable[[int], tuple[Image.Image, float]]

_SAMPLED_PAGES = 2
_SURE, _UNREADABLE = 80, 50  # Tesseract's mean confidence, of 100
_TESSERACT_NAMES = {"zh": ("chi_sim", "chi_tra"), "nb": ("nor",), "nn": ("nor",)}
_SIZE_NOISE = 1.25  # the factor by which OCR may misjudge the size of a line


def recognise_pages(
    sheets: list[int], draw: DrawSheet, limits: Limits, stated_language: str | None = None
) -> Iterator[Page]:
    """The pages that hold text. A plate or a blank leaf gives none."""
    if not sheets:
        return
    reader = _PageReader(draw, limits, len(sheets))
    language = reader.choose_language(sheets, stated_language)
    for sheet in sheets:
        page, confidence = reader.read(sheet, language)
        reader.done += 1
        limits.report_pages(reader.done, len(sheets))
        if page.lines and confidence >= _UNREADABLE:
            page.doubt = "OCR was unsure of its words" if confidence < _SURE else None
            yield page


def even_out_sizes(pages: list[Page]) -> None:
    """OCR gives each line of one type a slightly different size."""
    lines = [line for page in pages if page.is_recognised for line in page.lines]
    printed = [line.size for page in pages if not page.is_recognised for line in page.lines]
    if not lines:
        return
    usual = median(line.size for line in lines)
    if printed and usual / _SIZE_NOISE < median(printed) < usual * _SIZE_NOISE:
        usual = median(printed)
    for line in lines:
        if usual / _SIZE_NOISE < line.size < usual * _SIZE_NOISE:
            line.size = usual


class _PageReader:
    def __init__(self, draw: DrawSheet, limits: Limits, total: int) -> None:
        self.done = 0
        self._draw, self._limits, self._total = draw, limits, total
        self._tesseract = Tesseract(limits)
        self._results: dict[str, bytes] = {}

    def choose_language(self, sheets: list[int], stated: str | None) -> str:
        """Tesseract's name for the language that the owner gives, or that sample pages show."""
        if given := short_code(self._limits.language):
            return self._installed(given)
        step = len(sheets) // (_SAMPLED_PAGES + 1)
        samples = sorted({sheets[step * (n + 1)] for n in range(_SAMPLED_PAGES)})
        likely = (*_names(short_code(stated) or "en"), "eng")
        trials: dict[str, list[Reading]] = {}
        for name in sorted(self._tesseract.languages, key=lambda name: name not in likely):
            trials[name] = [self.read(sheet, name) for sheet in samples]
            self._limits.report_pages(self.done, self._total)
            if _confidence(trials[name]) >= _SURE or not any(
                each.page.lines for each in trials[name]
            ):
                break
        best = max(trials.values(), key=_confidence, default=[])
        texts = [each.page.text for each in best if each.confidence >= _UNREADABLE]
        found = detect_language(stated, texts)
        return self._installed(found or "en")

    def read(self, sheet: int, language: str) -> Reading:
        name, cache = f"{sheet + 1}.{language}.hocr", self._limits.ocr_cache
        if cache and (cache / name).exists():
            return read_hocr((cache / name).read_bytes(), sheet)
        hocr = self._results.get(name) or self._tesseract.recognise(*self._draw(sheet), language)
        if cache:
            cache.mkdir(parents=True, exist_ok=True)
            unfinished = cache / f"{name}.part"
            unfinished.write_bytes(hocr)
            unfinished.replace(cache / name)
        else:
            self._results[name] = hocr
        return read_hocr(hocr, sheet)

    def _installed(self, code: str) -> str:
        names = _names(code)
        if installed := [name for name in names if name in self._tesseract.languages]:
            return "+".join(installed)
        package = f"tesseract-ocr-{names[0].replace('_', '-')}"
        raise RetryableError(
            f"Tesseract has no data for the book's language ({code}).",
            code="missing-ocr-language",
            hint=f"Install it (Debian: {package}; Homebrew: tesseract-lang), and build again.",
        )


def _names(code: str) -> tuple[str, ...]:
    return _TESSERACT_NAMES.get(code) or (Language.get(code).to_alpha3(),)


def _confidence(readings: list[Reading]) -> float:
    return fmean(reading.confidence for reading in readings)
