"""Puts the letters of a PDF page into printed lines and the rows of tables."""

import re
from collections.abc import Callable
from functools import partial
from itertools import groupby, pairwise
from statistics import median

from pdfminer.layout import LTChar, LTCurve

from jobun.statute.builder import COLUMN_GAP
from jobun.statute.marks import subscript, superscript
from jobun.statute.readers.cues import FIGURES
from jobun.statute.readers.grids import grids
from jobun.statute.readers.lines import Line
from jobun.statute.readers.running_heads import Row

_TALLEST_CELL = 60


def page_rows(letters: list[LTChar], struck: set[LTChar], curves: list[LTCurve], page: int) -> list[Row]:
    """A table stands where its first letter was set."""
    if not letters:
        return []
    down = runs_down(letters)
    lines_of = partial(_rows, struck=struck, page=page, usual=median(map(size_of, letters)), down=down)
    letters = _without_level_heads(letters) if down else letters
    tables: dict[int, list[Row]] = {}
    table_of: dict[LTChar, int] = {}
    for index, grid in enumerate(grids(curves, down=down)):
        inside = [letter for letter in letters if letter not in table_of and grid.cell_at(letter, down=down)]
        if own := grid.rows(inside, lines_of, down=down):
            tables[index] = own
            table_of |= dict.fromkeys(inside, index)
    rows: list[Row] = []
    for table, run in groupby(letters, table_of.get):
        rows += _with_figures_in_rows(lines_of(list(run))) if table is None else tables.pop(table, [])
    return rows


def _rows(letters: list[LTChar], struck: set[LTChar], page: int, usual: float, *, down: bool) -> list[Row]:
    rows: list[Row] = []
    last_place = last_gap = 0.0
    base, shifted = letters[0], ""
    for letter in letters:
        text, size = "" if letter in struck else letter.get_text(), size_of(letter)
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
        elif text.isspace():
            row.text += text
        elif not down and start - row.end < 0.45 * row.size and (shift := _shift(letter, base)):
            row.text, row.end = row.text.removesuffix(shift(shifted)) + shift(shifted + text), end
            shifted += text
            continue
        else:
            gap = start - row.end
            row.has_columns |= gap > 2 * row.size and not _is_label(row.text)
            row.text += COLUMN_GAP * _is_space(row.text[-1], text, gap / row.size, last_gap / row.size) + text
            row.end, last_gap = end, gap
        base, shifted = letter, ""
    return [row for row in rows if row.text.strip()]


def _shift(letter: LTChar, base: LTChar) -> Callable[[str], str] | None:
    """How to write a letter that is smaller than the one before it and off its line."""
    if letter.height > 0.9 * base.height or not re.fullmatch(r"[\w)）]", base.get_text()):
        return None
    if letter.y0 + letter.y1 - base.y0 - base.y1 > 0.2 * base.height:
        return superscript
    is_lowered = base.matrix[5] - letter.matrix[5] > 0.05 * base.height or base.y0 - letter.y0 > 0.15 * base.height
    return subscript if is_lowered and letter.get_text().isascii() else None


def _is_label(text: str) -> bool:
    labels = Line(text.strip()).labels if len(text) < 20 else ()
    return bool(labels) and not labels[0].body


def _is_space(before: str, after: str, gap: float, last_gap: float) -> bool:
    """Gaps are in letters. Punctuation fills only half of its square, and the digits of one number touch."""
    if before.isdigit() and after.isdigit() and gap > 0.2 and last_gap < 0.05:
        return True
    is_punctuation = before in "、。）」︑︒︶﹂" or after in "（「、。︵﹁︑︒"
    return not before.isspace() and gap > (0.95 if is_punctuation else 0.45)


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


def runs_down(letters: list[LTChar]) -> bool:
    return sum(abs(a.y0 - b.y0) > abs(a.x0 - b.x0) for a, b in pairwise(letters)) * 2 > len(letters)


def _without_level_heads(letters: list[LTChar]) -> list[LTChar]:
    """On a page written downwards, headers and page numbers are still written across, above or below the text."""
    runs = [[letters[0]]]
    for before, letter in pairwise(letters):
        if letter.x0 > before.x0 and abs(letter.y0 - before.y0) < size_of(letter) / 3:
            runs[-1].append(letter)
        else:
            runs.append([letter])
    heights = [run[0].y0 for run in runs if len(run) == 1] or [0]
    low, high = min(heights), max(heights)
    return [letter for run in runs for letter in run if low - size_of(letter) <= run[0].y0 <= high + size_of(letter)]


def size_of(letter: LTChar) -> float:
    return max(letter.width, letter.height, 0.1)
