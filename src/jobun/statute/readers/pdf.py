"""PDF with a text layer, written across or down, in the order in which its text was set."""

import logging
import re
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice, product
from statistics import median

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTItem
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.marks import FIGURE
from jobun.statute.readers.cues import FIGURES
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.drawings import has_fraction, has_merged_cells, picture_rows, watermark, with_pictures
from jobun.statute.readers.lines import Break, Line, row_of
from jobun.statute.readers.pdf_rows import page_rows, runs_down
from jobun.statute.readers.reading import Reading, listed, quoted
from jobun.statute.readers.running_heads import Row, without_running_heads

logging.getLogger("pdfminer").addHandler(logging.NullHandler())

_MARGIN_SLACK = 2.5
"""Line-breaking rules move up to two characters to the next line."""
_OVERPRINT = 3
"""How many points from itself a letter is printed again."""
_DEEPEST_INDENT = 12
"""In half letters. Figures that start further in are a cell of a table."""


def read_pdf(data: bytes) -> list[Reading]:
    _check_expansion(data)
    try:
        pages, struck, merged, stacked, pictures = [], [], [], [], []
        stamps: dict[str, str] = {}
        for number, items in enumerate(_pages(data), 1):
            letters = _printed_once(item for item in items if isinstance(item, LTChar))
            if stamp := watermark(letters):
                words = quoted("".join(letter.get_text() for letter in stamp))
                stamps.setdefault(words, f"{words} (page {number})")
                letters = [letter for letter in letters if letter not in stamp]
            curves = [item for item in items if isinstance(item, LTCurve)]
            images = [item for item in items if isinstance(item, LTImage)]
            pictures += picture_rows(images, letters, number, down=bool(images) and runs_down(letters))
            merged += [f"page {number}"] * has_merged_cells(curves)
            crossed = list(_struck(letters, curves))
            pages.append(page_rows(letters, set(crossed), curves, number))
            stacked += [f"page {number}"] * has_fraction(letters, curves)
            if words := "".join(letter.get_text() for letter in crossed).strip():
                struck.append(f"{quoted(words)} (page {number})")
    except SourceError:
        raise
    except PDFEncryptionError:
        raise SourceError("it is a PDF protected by a password") from None
    except Exception as error:  # pdfminer meets damage with errors of every kind
        raise SourceError("it is a damaged PDF") from error
    rows = without_running_heads(pages)
    if not rows:
        raise SourceError("it is a PDF without a text layer, such as a scan; run OCR on it first")
    if any("(cid:" in row.text for row in rows):
        raise SourceError("it is a PDF whose fonts do not say which letters they show; export it again or run OCR")
    warnings = [
        *listed("struck-out words left out", struck),
        *listed("watermarks left out", list(stamps.values())),
        *listed("merged cells, whose columns may be misread", merged),
        *listed("fractions, whose bars are lost", stacked),
    ]
    return read_lines(_lines(with_pictures(rows, pictures, len(pages))), "", warnings)


def _check_expansion(data: bytes) -> None:
    """pdfminer unpacks a stream whole, however large it gets."""
    unpacked = 0
    for stream in re.finditer(rb"(?<!end)stream\r?\n", data):
        unpacker, start = zlib.decompressobj(), stream.end()
        with suppress(zlib.error):
            while not unpacker.eof and start < len(data):
                unpacked += len(unpacker.decompress(data[start : start + 4096]))
                start += 4096
                limits.check_expansion(unpacked, len(data))


def _pages(data: bytes) -> Iterator[list[LTItem]]:
    pages = list(islice(PDFPage.get_pages(BytesIO(data)), limits.PDF_PAGES + 1))
    if len(pages) > limits.PDF_PAGES:
        raise SourceError(f"it has more than the limit of {limits.PDF_PAGES:,} pages")
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    for page in pages:
        PDFPageInterpreter(resources, device).process_page(page)
        yield list(_marks(device.get_result()))


def _marks(items: Iterable[LTItem]) -> Iterator[LTItem]:
    for item in items:
        if isinstance(item, LTCurve | LTImage) or (isinstance(item, LTChar) and item.get_text()):
            yield item
        elif isinstance(item, LTContainer):
            yield from _marks(item)


def _printed_once(letters: Iterable[LTChar]) -> list[LTChar]:
    """Bold and shadows are made by printing a letter again, on or just beside itself."""
    seen: dict[tuple[str, int, int], LTChar] = {}
    kept = []
    for letter in letters:
        text, x, y = letter.get_text(), int(letter.x0 // _OVERPRINT), int(letter.y0 // _OVERPRINT)
        near = filter(None, (seen.get((text, *cell)) for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1))))
        reach = min(_OVERPRINT, letter.width / 3)
        if not any(max(abs(other.x0 - letter.x0), abs(other.y0 - letter.y0)) < reach for other in near):
            seen[text, x, y] = letter
            kept.append(letter)
    return kept


def _struck(letters: list[LTChar], curves: list[LTCurve]) -> Iterator[LTChar]:
    """The letters that a line is drawn through from side to side."""
    rules = sorted(((a.y0 + a.y1) / 2, a.x0, a.x1) for a in curves if a.height < 1.5)
    for letter in letters if rules else ():
        low, high = (bisect_left(rules, (letter.y0 + letter.height * share,)) for share in (0.35, 0.7))
        edge = letter.width / 4
        if any(start <= letter.x0 + edge and letter.x1 - edge <= end for _, start, end in rules[low:high][:200]):
            yield letter


def _lines(rows: list[Row]) -> Iterator[Line]:
    size = median(row.size for row in rows if row.text != FIGURE)
    prose = [row for row in rows if not row.cells] or rows
    margins = _margins(prose, size)
    left = min(row.start for row in prose)
    break_ = Break.FIRM
    for row in rows:
        if row.cells:
            yield row_of(list(row.cells), f"page {row.page}")
            break_ = Break.FIRM
            continue
        indent = 2 * round((row.start - left) / size)
        is_tabular = (
            "\t" in row.text or row.text == FIGURE or (indent > _DEEPEST_INDENT and FIGURES.fullmatch(row.text))
        )
        yield Line(row.text.strip(), Break.FIRM if is_tabular else break_, indent, place=f"page {row.page}")
        is_full = any(-1.5 <= margin - row.end / size <= _MARGIN_SLACK for margin in margins)
        break_ = Break.WRAPPED if is_full and not (is_tabular or row.has_columns) else Break.FIRM


def _margins(rows: list[Row], size: float) -> list[float]:
    """Where lines wrap, in letters: one place for each column of the page."""
    ends = Counter(round(row.end / size) for row in rows if len(row.text) > 12 and not row.text.endswith(("。", "︒")))
    common = [end for end, count in ends.items() if count >= max(3, max(ends.values()) / 4)]
    margins = [end for end in common if not any(end < other <= end + 3 for other in common)]
    return [*margins, max(row.end for row in rows) / size]
