"""Tells what is printed in a page's margins from its text."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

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
            heads |= {row for row in outermost + page[:1] + page[-1:] if _FOOTER.fullmatch(row.text.strip())}
        for row in outermost:
            bands[round(row.place)].append(row)
            if all(abs(other - row.place) > _SET_OFF * pitch for other in own if abs(other - row.place) > row.size / 2):
                set_off.add(row)
    inner = {place for own in places for place in own[1:-1]}
    for place, band in bands.items():
        free = [row for row in band if not _is_text(row)]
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


def _mark(row: Row) -> str:
    """Its words, without the page's number. A heading's own number tells it from the next."""
    line = Line(row.text.strip())
    return re.sub(r"\s" if line.labels and line.labels[0].printed[0] == "第" else r"[\d\s]", "", line.text)


def _is_text(row: Row) -> bool:
    line = Line(row.text.strip())
    heads = is_appendix(line) or SUPPLEMENT.fullmatch(line.text) or line.label("条")
    return line.text.endswith("。") or bool(heads) or bool(caption_of(line.text) and line.text[0] in "（(")
