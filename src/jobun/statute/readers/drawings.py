"""What a PDF page draws besides letters: pictures, and the rules of tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pdfminer.layout import LTChar, LTCurve, LTImage, LTRect

from jobun.statute.marks import FIGURE
from jobun.statute.readers.running_heads import Row

_LARGEST_ICON = 16
NEAR = 3
"""In points: rules this close meet."""
_MOST_RULES = 150
_MOST_PICTURES = 50
_WIDEST_BAR = 30
"""In letters."""
_MOST_COVERED = 20
"""A picture under more letters than this is a watermark, or the scan that they were read from."""


class Rule(NamedTuple):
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
    level, upright = rules_of(curves)
    return _stops_inside(level, upright) or _stops_inside(upright, level)


def watermark(letters: Sequence[LTChar]) -> dict[LTChar, None]:
    """The letters that are set aslant, or very large across the text. Empty where the whole page is."""
    usual = median([letter.height for letter in letters] or [0])
    large = [letter for letter in letters if letter.height > 2.5 * usual][:_MOST_PICTURES]
    under = (one for one in letters if one.height < 1.5 * usual for big in large if _covers(big, one))
    stamped = set(large) if next(under, None) else set()
    found = {
        one: None
        for one in letters
        if one in stamped or min(map(abs, one.matrix[:2])) > 0.2 * max(map(abs, one.matrix[:2]))
    }
    return found if len(found) < len(letters) else {}


def _covers(large: LTChar, letter: LTChar) -> bool:
    return large.x0 < letter.x0 and letter.x1 < large.x1 and large.y0 < letter.y0 and letter.y1 < large.y1


def has_fraction(letters: Sequence[LTChar], curves: Sequence[LTCurve]) -> bool:
    """Whether a short rule that is no part of a table has terms centred just above and below it."""
    level, upright = rules_of(curves)
    for bar in level:
        if any(
            bar.start - NEAR < one.place < bar.end + NEAR and one.start - NEAR < bar.place < one.end + NEAR
            for one in upright
        ):
            continue
        near = [
            one
            for one in letters
            if one.y0 - 0.8 * one.height < bar.place < one.y1 + 0.8 * one.height and one.get_text().strip()
        ]
        above = _term([one for one in near if one.y0 + one.height / 3 > bar.place], bar)
        below = _term([one for one in near if one.y1 - one.height / 3 < bar.place], bar)
        if above and below and abs(above - below) < 1 and any(re.match(r"[\d×÷=＝]", one.get_text()) for one in near):
            return True
    return False


def _term(letters: list[LTChar], bar: Rule) -> float:
    """The height of those along the bar, if they are centred on it and stop at its ends, as underlined words do not."""
    own = [one for one in letters if one.x1 > bar.start - 1 and one.x0 < bar.end + 1]
    if not own or bar.end - bar.start > _WIDEST_BAR * own[0].height:
        return 0
    left, right = min(one.x0 for one in own) - bar.start, bar.end - max(one.x1 for one in own)
    return own[0].height if min(left, right) > -1 and abs(left - right) < own[0].height else 0


def rules_of(curves: Sequence[LTCurve]) -> tuple[list[Rule], list[Rule]]:
    """The level ones and the upright ones."""
    sides = [side for curve in curves for side in _sides(curve)]
    level = _joined([Rule(y0, x0, x1) for x0, y0, x1, y1 in sides if y1 - y0 < NEAR < x1 - x0])
    upright = _joined([Rule(x0, y0, y1) for x0, y0, x1, y1 in sides if x1 - x0 < NEAR < y1 - y0])
    return level, upright


def _sides(curve: LTCurve) -> Iterator[tuple[float, float, float, float]]:
    """A rule is drawn as a line, a thin bar or a side of a cell's box. A box that is only filled is shading."""
    x0, y0, x1, y1 = curve.bbox
    if min(curve.width, curve.height) < NEAR:
        yield curve.bbox
    elif isinstance(curve, LTRect) and curve.stroke:
        yield from ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1))


def _joined(pieces: list[Rule]) -> list[Rule]:
    """Rules are drawn a cell at a time, and a little out of line."""
    places = sorted({piece.place for piece in pieces})
    aligned = {place: place for place in places}
    for before, place in pairwise(places):
        if place - aligned[before] < NEAR:
            aligned[place] = aligned[before]
    rules: list[Rule] = []
    for piece in sorted(one._replace(place=aligned[one.place]) for one in pieces):
        if rules and rules[-1].place == piece.place and piece.start < rules[-1].end + NEAR:
            rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
        else:
            rules.append(piece)
    return rules[:_MOST_RULES]


def _stops_inside(rules: list[Rule], others: list[Rule]) -> bool:
    for other in others:
        met = [rule for rule in rules if other.start - NEAR < rule.place < other.end + NEAR]
        stops = any(abs(end - other.place) < NEAR for rule in met for end in (rule.start, rule.end))
        if stops and any(rule.start + NEAR < other.place < rule.end - NEAR for rule in met):
            return True
    return False
