"""PDF with a text layer, written across or down, in the order in which its text was set."""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import islice, pairwise
from statistics import median

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTItem
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.model import Law
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.lines import Break, Line
from jobun.statute.readers.text import PAGE_NUMBER

logging.getLogger("pdfminer").addHandler(logging.NullHandler())

_FOOTER = re.compile(rf"{PAGE_NUMBER.pattern}|[0-9０-９]{{1,4}}(\s*(ページ|頁))?|(https?|file)://.*")
_MARGIN_SLACK = 2.5
"""Line-breaking rules move up to two characters to the next line."""


@dataclass(slots=True)
class _Row:
    """A printed line. `start` and `end` run along it, `place` across it."""

    text: str
    start: float
    end: float
    place: float
    size: float


def read_pdf(data: bytes) -> Law:
    _check_expansion(data)
    try:
        pages = [_rows(letters) for letters in _pages(data)]
    except SourceError:
        raise
    except PDFEncryptionError:
        raise SourceError("it is a PDF protected by a password") from None
    except Exception as error:  # pdfminer meets damage with errors of every kind
        raise SourceError("it is a damaged PDF") from error
    rows = _without_running_heads(pages)
    if not rows:
        raise SourceError("it is a PDF without a text layer, such as a scan; run OCR on it first")
    if any("(cid:" in row.text for row in rows):
        raise SourceError("it is a PDF whose fonts do not say which letters they show; export it again or run OCR")
    return read_lines(_lines(rows))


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


def _pages(data: bytes) -> Iterator[list[LTChar]]:
    pages = list(islice(PDFPage.get_pages(BytesIO(data)), limits.PDF_PAGES + 1))
    if len(pages) > limits.PDF_PAGES:
        raise SourceError(f"it has more than the limit of {limits.PDF_PAGES:,} pages")
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    for page in pages:
        PDFPageInterpreter(resources, device).process_page(page)
        yield list(_letters(device.get_result()))


def _letters(items: Iterable[LTItem]) -> Iterator[LTChar]:
    for item in items:
        if isinstance(item, LTChar) and item.get_text():
            yield item
        elif isinstance(item, LTContainer):
            yield from _letters(item)


def _rows(letters: list[LTChar]) -> list[_Row]:
    if not letters:
        return []
    usual = median(map(_size, letters))
    down = sum(abs(a.y0 - b.y0) > abs(a.x0 - b.x0) for a, b in pairwise(letters)) * 2 > len(letters)
    rows: list[_Row] = []
    for letter in _without_level_heads(letters) if down else letters:
        text, size = letter.get_text(), _size(letter)
        if size < usual * 0.65 and re.fullmatch("[ぁ-ヶー]", text):
            continue  # a ruby reading
        start, end = (-letter.y1, -letter.y0) if down else (letter.x0, letter.x1)
        place = -(letter.x0 + letter.x1 if down else letter.y0 + letter.y1) / 2
        row = rows[-1] if rows else None
        if row is None or abs(place - row.place) > 0.8 * row.size or start < row.end - 2 * row.size:
            rows.append(_Row(text, start, end, place, max(size, usual)))
        else:
            spaced = start - row.end > 0.45 * row.size and not (text.isspace() or row.text[-1].isspace())
            row.text += (
                COLUMN_GAP + text if spaced and _can_be_gap(row.text[-1], text, start - row.end, row.size) else text
            )
            row.end = end
    return [row for row in rows if row.text.strip()]


def _without_level_heads(letters: list[LTChar]) -> list[LTChar]:
    """On a page written downwards, headers and page numbers are still written across, above or below the text."""
    runs = [[letters[0]]]
    for before, letter in pairwise(letters):
        if letter.x0 > before.x0 and abs(letter.y0 - before.y0) < _size(letter) / 3:
            runs[-1].append(letter)
        else:
            runs.append([letter])
    heights = [run[0].y0 for run in runs if len(run) == 1] or [0]
    low, high = min(heights), max(heights)
    return [letter for run in runs for letter in run if low - _size(letter) <= run[0].y0 <= high + _size(letter)]


def _can_be_gap(before: str, after: str, gap: float, size: float) -> bool:
    """Punctuation fills only half of its square, and the rest is no space."""
    return gap > 0.95 * size or not (before in "、。）」︑︒︶﹂" or after in "（「、。︵﹁︑︒")


def _size(letter: LTChar) -> float:
    return max(letter.width, letter.height, 0.1)


def _without_running_heads(pages: list[list[_Row]]) -> list[_Row]:
    """Drops page numbers, and whatever stands at the same outermost place on most pages."""

    def mark(row: _Row) -> tuple[str, int]:
        return re.sub(r"[\d\s]", "", row.text), round(row.place)

    def outermost(page: list[_Row]) -> list[_Row]:
        places = [row.place for row in page] or [0]
        edge = [row for row in page if min(row.place - min(places), max(places) - row.place) < row.size / 2]
        return edge + [row for row in page[:1] + page[-1:] if _FOOTER.fullmatch(row.text.strip())]

    seen = Counter(key for page in pages for key in {mark(row) for row in outermost(page)})
    kept = []
    for page in pages:
        heads = {
            id(row)
            for row in outermost(page)
            if _FOOTER.fullmatch(row.text.strip())
            or (seen[mark(row)] >= max(2, len(pages) * 0.6) and not row.text.endswith("。"))
        }
        kept += [row for row in page if id(row) not in heads]
    return kept


def _lines(rows: list[_Row]) -> Iterator[Line]:
    size = median(row.size for row in rows)
    margins = _margins(rows, size)
    left = min(row.start for row in rows)
    break_ = Break.FIRM
    for row in rows:
        blanks = len(row.text) - len(row.text.lstrip())
        yield Line(row.text.strip(), break_, 2 * (round((row.start - left) / size) + blanks))
        is_full = any(-1.5 <= margin - row.end / size <= _MARGIN_SLACK for margin in margins)
        break_ = Break.WRAPPED if is_full else Break.FIRM


def _margins(rows: list[_Row], size: float) -> list[float]:
    """Where lines wrap, in letters: one place for each column of the page."""
    ends = Counter(round(row.end / size) for row in rows if len(row.text) > 12 and not row.text.endswith(("。", "︒")))
    common = [end for end, count in ends.items() if count >= max(3, max(ends.values()) / 4)]
    margins = [end for end in common if not any(end < other <= end + 3 for other in common)]
    return [*margins, max(row.end for row in rows) / size]
