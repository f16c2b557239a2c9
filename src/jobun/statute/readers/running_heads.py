"""Tells what is printed in a page's margins from its text."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from jobun.statute.cells import Cell
from jobun.statute.numbering import appendix_key
from jobun.statute.readers.cues import is_appendix
from jobun.statute.readers.headings import SUPPLEMENT, caption_of
from jobun.statute.readers.lines import Line
from jobun.statute.readers.text import PAGE_NUMBER

_FOOTER = re.compile(rf"{PAGE_NUMBER.pattern}|[0-9０-９]{{1,4}}(\s*(ページ|頁))?|(https?|file)://.*")
_SET_OFF = 1.5
"""How many times the usual distance between lines a margin lies from the text."""


@dataclass(slots=True, eq=False)
class Row:
    """A printed line. `start` and `end` run along it, `place` across it."""

    text: str
    start: float
    end: float
    place: float
    size: float
    page: int
    cells: tuple[Cell, ...] = ()
    """Set for a row of a ruled table."""
    has_columns: bool = False
    """Wide gaps part its words, so the next line does not carry it on."""


def without_running_heads(pages: list[list[Row]]) -> list[Row]:
    for is_outer in (True, False):  # a head may have two lines
        heads = _heads(pages, is_outer=is_outer)
        pages = [[row for row in page if row not in heads] for page in pages]
    return [row for page in pages for row in page]


def _heads(pages: list[list[Row]], *, is_outer: bool) -> set[Row]:
    """Page numbers, and the lines at a distance from the edge at which pages repeat themselves or have no text."""
    places = [sorted({round(row.place) for row in page}) for page in pages]
    pitch = median([b - a for own in places for a, b in pairwise(own)] or [0])
    bands: dict[int, list[Row]] = defaultdict(list)
    heads, set_off = set(), set()
    for page, own in zip(pages, places, strict=True):
        outermost = [row for row in page if min(row.place - own[0], own[-1] - row.place) < row.size / 2]
        if is_outer:
            heads |= {row for row in outermost + page[:1] + page[-1:] if _is_footer(row, page)}
        for row in outermost:
            bands[round(row.place)].append(row)
            if all(abs(other - row.place) > _SET_OFF * pitch for other in own if abs(other - row.place) > row.size / 2):
                set_off.add(row)
    inner = {place for own in places for place in own[1:-1]}
    names = {row: _appendix_named(row) for page in pages for row in page}
    headed = {name for row, name in names.items() if name and row not in set_off}
    for place, band in bands.items():
        # 附則 or 別表第1 in the margin only repeats a heading in the text.
        free = [row for row in band if not _is_text(row) or (row in set_off and names[row] in headed)]
        seen = Counter(mark for mark, _ in {(_mark(row), row.page) for row in free})
        repeated = [row for row in free if seen[_mark(row)] > 1]
        heads |= {row for row in free if seen[_mark(row)] >= max(2, len(pages) * 0.6)}
        # A head that changes with the chapter or the rules still has its band to itself.
        is_margin = is_outer and len(free) == len(band) and place not in inner
        spread = len({row.page for row in band})
        if is_margin and (
            len(repeated) * 2 >= len(band) or (set_off.issuperset(band) and spread >= max(2, len(pages) - 1))
        ):
            heads.update(band)
    return heads


def _is_footer(row: Row, page: list[Row]) -> bool:
    """A figure just under another is the last of a table's column."""
    if row.cells or not _FOOTER.fullmatch(row.text.strip()):
        return False
    above = (
        one for one in page if 0 < row.place - one.place < 2 * row.size and one.start < row.end <= one.end + row.size
    )
    return not (row.text.strip().isdigit() and any(one.text[-1].isdigit() for one in above))


def _mark(row: Row) -> str:
    """Its words, without the page's number. A heading's own number tells it from the next."""
    if row.cells and not re.search("頁|ページ|[/／]", row.text):
        return row.text
    line = Line(row.text.strip())
    return re.sub(r"\s" if line.labels and line.labels[0].printed[0] == "第" else r"[\d\s]", "", line.text)


def _appendix_named(row: Row) -> str:
    text = row.text.strip()
    return appendix_key(text) if is_appendix(Line(text)) else "附則" * bool(re.fullmatch(r"[附付]\s*則", text))


def _is_text(row: Row) -> bool:
    line = Line(row.text.strip())
    article = line.label("条")
    is_guide = article and article.through and not article.body  # 第2条―第5条, as a dictionary heads its pages
    heads = is_appendix(line) or SUPPLEMENT.fullmatch(line.text) or (article and not is_guide)
    return line.text.endswith("。") or bool(heads) or bool(caption_of(line.text) and line.text[0] in "（(")
