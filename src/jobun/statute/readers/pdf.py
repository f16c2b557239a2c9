"""PDF with a text layer, written across or down, in the order in which its text was set."""

import logging
import re
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice, pairwise, product
from statistics import median

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTItem
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.marks import FIGURE, superscript
from jobun.statute.readers.cues import FIGURES
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.drawings import has_merged_cells, picture_rows, with_pictures
from jobun.statute.readers.lines import Break, Line
from jobun.statute.readers.reading import Reading, listed, quoted
from jobun.statute.readers.running_heads import Row, without_running_heads

logging.getLogger("pdfminer").addHandler(logging.NullHandler())

_MARGIN_SLACK = 2.5
"""Line-breaking rules move up to two characters to the next line."""
_OVERPRINT = 3
"""How many points from itself a letter is printed again."""
_TALLEST_CELL = 60
_DEEPEST_INDENT = 12
"""In half letters. Figures that start further in are a cell of a table."""


def read_pdf(data: bytes) -> list[Reading]:
    _check_expansion(data)
    try:
        pages, struck, merged, pictures = [], [], [], []
        for number, items in enumerate(_pages(data), 1):
            letters = _printed_once(item for item in items if isinstance(item, LTChar))
            curves = [item for item in items if isinstance(item, LTCurve)]
            images = [item for item in items if isinstance(item, LTImage)]
            pictures += picture_rows(images, letters, number, down=bool(images) and _runs_down(letters))
            merged += [f"page {number}"] * has_merged_cells(curves)
            crossed = list(_struck(letters, curves))
            pages.append(_with_figures_in_rows(_rows(letters, set(crossed), number)))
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
    warnings = listed("struck-out words left out", struck) + listed(
        "merged cells, whose columns may be misread", merged
    )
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


def _with_figures_in_rows(rows: list[Row]) -> list[Row]:
    """A table is set cell by cell, so figures stacked in a cell come after the lines that they stand beside."""
    kept: list[Row] = []
    for row in rows:
        level = (other for other in reversed(kept[-_TALLEST_CELL:]) if abs(other.place - row.place) < row.size / 3)
        left = next(level, None) if FIGURES.fullmatch(row.text.strip()) else None
        if left and left.end < row.start:
            left.text, left.end = f"{left.text.rstrip()}\t{row.text.strip()}", row.end
        else:
            kept.append(row)
    return kept


def _rows(letters: list[LTChar], struck: set[LTChar], page: int) -> list[Row]:
    if not letters:
        return []
    usual = median(map(_size, letters))
    down = _runs_down(letters)
    rows: list[Row] = []
    last_place = 0.0
    for letter in _without_level_heads(letters) if down else letters:
        text, size = "" if letter in struck else letter.get_text(), _size(letter)
        if size < usual * 0.65 and re.fullmatch("[ぁ-ヶー]", text):
            continue  # a ruby reading
        start, end = (-letter.y1, -letter.y0) if down else (letter.x0, letter.x1)
        place = -(letter.x0 + letter.x1 if down else letter.y0 + letter.y1) / 2
        row = rows[-1] if rows else None
        # The second line of a cell may be as near to the row's middle as the first, but it starts again.
        is_stacked = row and abs(place - last_place) > 0.8 * row.size and start < row.end - 0.3 * row.size
        last_place = place
        if row is None or is_stacked or abs(place - row.place) > 0.8 * row.size or start < row.end - 2 * row.size:
            rows.append(Row(text, start, end, place, max(size, usual), page))
        elif not row.text.strip():  # typed spaces indent a line as far as they reach
            row.text, row.start, row.end = text, start, end
        elif not text:
            row.end = end
        elif not down and size < row.size * 0.8 and place < row.place - row.size * 0.1 and row.text[-1].isalnum():
            row.text, row.end = row.text + superscript(text), end
        elif text.isspace():
            row.text += text
        else:
            spaced = start - row.end > 0.45 * row.size and not (text.isspace() or row.text[-1].isspace())
            row.text += (
                COLUMN_GAP + text if spaced and _can_be_gap(row.text[-1], text, start - row.end, row.size) else text
            )
            row.end = end
    return [row for row in rows if row.text.strip()]


def _runs_down(letters: list[LTChar]) -> bool:
    return sum(abs(a.y0 - b.y0) > abs(a.x0 - b.x0) for a, b in pairwise(letters)) * 2 > len(letters)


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


def _lines(rows: list[Row]) -> Iterator[Line]:
    size = median(row.size for row in rows if row.text != FIGURE)
    margins = _margins(rows, size)
    left = min(row.start for row in rows)
    break_ = Break.FIRM
    for row in rows:
        indent = 2 * round((row.start - left) / size)
        is_tabular = (
            "\t" in row.text or row.text == FIGURE or (indent > _DEEPEST_INDENT and FIGURES.fullmatch(row.text))
        )
        yield Line(row.text.strip(), Break.FIRM if is_tabular else break_, indent, place=f"page {row.page}")
        is_full = any(-1.5 <= margin - row.end / size <= _MARGIN_SLACK for margin in margins)
        break_ = Break.WRAPPED if is_full and not is_tabular else Break.FIRM


def _margins(rows: list[Row], size: float) -> list[float]:
    """Where lines wrap, in letters: one place for each column of the page."""
    ends = Counter(round(row.end / size) for row in rows if len(row.text) > 12 and not row.text.endswith(("。", "︒")))
    common = [end for end, count in ends.items() if count >= max(3, max(ends.values()) / 4)]
    margins = [end for end in common if not any(end < other <= end + 3 for other in common)]
    return [*margins, max(row.end for row in rows) / size]
