"""Plain text: finds which line breaks are the writer's and which only the margin's."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.model import Law
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.lines import Break, Line

PAGE_NUMBER = re.compile(r"[-－―—‐–]\s*[0-9０-９]{1,4}\s*[-－―—‐–]|[0-9]{1,4}\s*/\s*[0-9]{1,4}(\s*ページ)?")
_MARGIN_SLACK = 4
"""Line-breaking rules move up to two characters to the next line."""
_NARROWEST = 30
_HALF_WIDTH = re.compile("[ -~｡-ﾟ]")


def read_text(text: str) -> Law:
    return read_lines(text_lines(text))


def text_lines(text: str) -> list[Line]:
    rows = text.splitlines()
    if len(rows) > limits.TEXT_LINES:
        raise SourceError(f"it has more than the limit of {limits.TEXT_LINES:,} lines")
    return list(_lines([row.rstrip(" \t") for row in rows if not PAGE_NUMBER.fullmatch(row.strip())]))


def _lines(rows: list[str]) -> Iterator[Line]:
    filled = [row for row in rows if row.strip()]
    # Editors wrap by columns, scripts by characters.
    full = max((_full_rows(filled, measure) for measure in (_width, lambda row: 2 * len(row))), key=len)
    break_ = Break.FIRM
    for row in rows:
        if words := row.strip():
            yield Line(words, break_, _width(row[: len(row) - len(row.lstrip())]))
            break_ = Break.WRAPPED if row in full else Break.FIRM if full else Break.LOOSE
        elif break_ is Break.LOOSE:
            break_ = Break.FIRM


def _full_rows(rows: list[str], measure: Callable[[str], int]) -> set[str]:
    """The rows that reach the margin; none if the text was not wrapped."""
    sizes = {row: measure(row) for row in rows}
    unfinished = Counter(size for row, size in sizes.items() if not row.endswith(("。", "）", ")")))
    margin = max(unfinished, key=lambda size: (unfinished[size] * size, size), default=0)
    at_margin = sum(count for size, count in unfinished.items() if abs(size - margin) <= _MARGIN_SLACK)
    beyond = sum(size > margin + _MARGIN_SLACK for size in sizes.values())
    if margin < _NARROWEST or at_margin < 2 or beyond * 10 > at_margin:
        return set()
    return {row for row, size in sizes.items() if size >= margin - _MARGIN_SLACK}


def _width(text: str) -> int:
    return 2 * len(text) - len(_HALF_WIDTH.findall(text))
