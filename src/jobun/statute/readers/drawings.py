"""What a PDF page draws besides letters: pictures, and the rules of tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pdfminer.layout import LTChar, LTCurve, LTImage, LTRect

from jobun.statute.marks import FIGURE
from jobun.statute.readers.running_heads import Row

_LARGEST_ICON = 16
_NEAR = 3
"""In points: rules this close meet."""
_MOST_RULES = 150
_MOST_PICTURES = 50
_MOST_COVERED = 20
"""A picture under more letters than this is a watermark, or the scan that they were read from."""


class _Rule(NamedTuple):
    place: float
    start: float
    end: float


def picture_rows(images: Sequence[LTImage], letters: Sequence[LTChar], page: int, *, down: bool) -> list[Row]:
    """A mark where each picture stands."""
    rows = []
    for image in [one for one in images if min(one.width, one.height) > _LARGEST_ICON][:_MOST_PICTURES]:
        if sum(image.x0 < one.x0 < image.x1 and image.y0 < one.y0 < image.y1 for one in letters) <= _MOST_COVERED:
            start, place = (-image.y1, -image.x1) if down else (image.x0, -image.y1)
            rows.append(Row(FIGURE, start, start, place, image.height, page))
    return rows


def with_pictures(rows: list[Row], pictures: list[Row], pages: int) -> list[Row]:
    """Each goes after the last line above it. One that stands alike on most pages is a logo."""

    def look(picture: Row) -> tuple[int, int, int]:
        return round(picture.start), round(picture.place), round(picture.size)

    seen = Counter(map(look, pictures))
    by_page: list[list[Row]] = [[] for _ in range(pages + 1)]
    for row in rows:
        by_page[row.page].append(row)
    for picture in sorted(pictures, key=lambda one: one.place):
        if seen[look(picture)] < max(2, pages * 0.6):
            page = by_page[picture.page]
            at = next((at for at, row in enumerate(page) if row.place > picture.place), len(page))
            if not (at and page[at - 1].text == FIGURE):  # a large picture is stored in strips
                page.insert(at, picture)
    return [row for page in by_page for row in page]


def has_merged_cells(curves: Sequence[LTCurve]) -> bool:
    """Whether a rule stops at one that others cross: it stops inside a table, so a cell spans it."""
    sides = [side for curve in curves for side in _sides(curve)]
    level = _joined([_Rule(y0, x0, x1) for x0, y0, x1, y1 in sides if y1 - y0 < _NEAR < x1 - x0])
    upright = _joined([_Rule(x0, y0, y1) for x0, y0, x1, y1 in sides if x1 - x0 < _NEAR < y1 - y0])
    return _stops_inside(level, upright) or _stops_inside(upright, level)


def _sides(curve: LTCurve) -> Iterator[tuple[float, float, float, float]]:
    """A rule is drawn as a line, a thin bar or a side of a cell's box. A box that is only filled is shading."""
    x0, y0, x1, y1 = curve.bbox
    if min(curve.width, curve.height) < _NEAR:
        yield curve.bbox
    elif isinstance(curve, LTRect) and curve.stroke:
        yield from ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1))


def _joined(pieces: list[_Rule]) -> list[_Rule]:
    """Rules are drawn a cell at a time, and a little out of line."""
    places = sorted({piece.place for piece in pieces})
    aligned = {place: place for place in places}
    for before, place in pairwise(places):
        if place - aligned[before] < _NEAR:
            aligned[place] = aligned[before]
    rules: list[_Rule] = []
    for piece in sorted(one._replace(place=aligned[one.place]) for one in pieces):
        if rules and rules[-1].place == piece.place and piece.start < rules[-1].end + _NEAR:
            rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
        else:
            rules.append(piece)
    return rules[:_MOST_RULES]


def _stops_inside(rules: list[_Rule], others: list[_Rule]) -> bool:
    for other in others:
        met = [rule for rule in rules if other.start - _NEAR < rule.place < other.end + _NEAR]
        stops = any(abs(end - other.place) < _NEAR for rule in met for end in (rule.start, rule.end))
        if stops and any(rule.start + _NEAR < other.place < rule.end - _NEAR for rule in met):
            return True
    return False
