"""Plain text: finds which line breaks are the writer's and which only the margin's."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.readers.cues import is_appendix
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.headings import SUPPLEMENT, caption_of
from jobun.statute.readers.lines import DIVISIONS, Break, Line
from jobun.statute.readers.reading import Reading, listed, quoted

PAGE_NUMBER = re.compile(r"[-－―—‐–]\s*[0-9０-９]{1,4}\s*[-－―—‐–]|[0-9]{1,4}\s*/\s*[0-9]{1,4}(\s*ページ)?")
_MARGIN_SLACK = 4
"""Line-breaking rules move up to two characters to the next line."""
_NARROWEST = 30
_RULE = re.compile(r"([-=~^*_#+＝─━＊])\1{2,}")
_HALF_WIDTH = re.compile("[ -~｡-ﾟ]")


def read_text(text: str) -> list[Reading]:
    return read_lines(text_lines(text), "", listed("left out as a page number", _lone_page_number(text)))


def _lone_page_number(text: str) -> list[str]:
    """One in the middle of the text, with no other before or after it, may be an amount or a fraction."""
    rows = [(number, row.strip()) for number, row in enumerate(text.splitlines(), 1) if row.strip()]
    found = [one for one in rows if PAGE_NUMBER.fullmatch(one[1])]
    is_lone = len(found) == 1 and found[0] in rows[1:-1] and not re.fullmatch(r"\D+[1１2２]\D+", found[0][1])
    return [f"{quoted(row)} (line {number})" for number, row in found if is_lone]


def text_lines(text: str, first_line: int = 1) -> list[Line]:
    rows = text.splitlines()
    if len(rows) > limits.TEXT_LINES:
        raise SourceError(f"it has more than the limit of {limits.TEXT_LINES:,} lines")
    kept = (at for at, row in enumerate(rows) if not (PAGE_NUMBER.fullmatch(row.strip()) or _is_rule(rows, at)))
    return list(_lines({first_line + at: rows[at].rstrip(" \t") for at in kept}))


def _is_rule(rows: list[str], at: int) -> bool:
    """A line under a heading or between articles. One between two bare terms is the bar of a fraction."""
    if not _RULE.fullmatch(rows[at].strip()):
        return False
    above, below = (Line(rows[near].strip() if 0 <= near < len(rows) else "") for near in (at - 1, at + 1))
    return at < 3 or any(
        not line.text
        or line.label("条" + DIVISIONS)
        or caption_of(line.text)
        or SUPPLEMENT.fullmatch(line.text)
        or is_appendix(line)
        for line in (above, below)
    )


def _lines(rows: dict[int, str]) -> Iterator[Line]:
    filled = [row for row in rows.values() if row.strip()]
    # Editors wrap by columns, scripts by characters.
    full = max((_full_rows(filled, measure) for measure in (_width, lambda row: 2 * len(row))), key=len)
    break_ = Break.FIRM
    for number, row in rows.items():
        if words := row.strip():
            yield Line(words, break_, _width(row[: len(row) - len(row.lstrip())]), place=f"line {number}")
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
