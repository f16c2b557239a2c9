"""CSV that a spreadsheet opens as it was written."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from jobun.plumbing.controls import without_controls

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def as_text_cell(text: str) -> str:
    """It cannot be taken for a formula, and steers no terminal that the file is printed on."""
    return "'" * bool(_FORMULA.match(text)) + without_controls(re.sub("\r\n?", "\n", text))


def from_text_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def write_csv_rows(rows: Iterable[Iterable[object]], out: TextIO) -> int:
    """Gives the number of rows."""
    out.write("\ufeff")  # without a byte-order mark, Excel takes it for Shift_JIS
    writer, count = csv.writer(out), 0
    for row in rows:
        writer.writerow(as_text_cell(cell) if isinstance(cell, str) else cell for cell in row)
        count += 1
    return count
