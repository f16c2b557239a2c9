"""CSV that a spreadsheet opens as it was written."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def write_csv_rows(rows: Iterable[Iterable[object]], out: TextIO) -> int:
    """Gives the number of rows. No cell can be taken for a formula."""
    out.write("\ufeff")  # without a byte-order mark, Excel takes it for Shift_JIS
    writer, count = csv.writer(out), 0
    for row in rows:
        writer.writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row)
        count += 1
    return count
