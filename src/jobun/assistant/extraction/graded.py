"""Tables and graded lists: the row that the asker's number or words select."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from jobun.assistant.extraction.excerpt import merged
from jobun.assistant.extraction.focus import keyword_worth
from jobun.assistant.question.query import Query
from jobun.japanese.periods import ERAS, day_as_quantity, days_named, periods
from jobun.japanese.quantities import Quantity, just_inside, quantities, ranges
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms
from jobun.statute.model import PlacedCell, Provision, Table

_MOST_ROWS = 80
_LEAST_LEAD, _LEAST_WORTH = 2.0, 0.2
"""Words select a row where they favour it twice as much as any other."""
# 勤続年数 counted from some later day is not the number that the asker knows.
_COUNTED_OTHERWISE = re.compile("から起算した")
_CALENDAR_MONTH = re.compile("[0-9]月")
_RANK = re.compile("第?[0-9０-９一二三四五六七八九十]+(?:等?級|種|類|群)")


@dataclass(frozen=True, slots=True)
class Grade:
    """A row or an item; in a table that runs sideways, a column."""

    case: tuple[Span, ...]
    value: tuple[Span, ...]

    @property
    def spans(self) -> list[Span]:
        return sorted({*self.case, *self.value})


@dataclass(frozen=True, slots=True)
class Grading:
    whole: Span
    grades: tuple[Grade, ...]
    header: Span | None = None


def grading_of(provision: Provision, focus: Span) -> Grading | None:
    """The table or list that gives a figure for each of several cases: the one with the focus, else the only one."""
    found = [_of_table(provision.text, table) for table in provision.tables[:5]] + [_of_items(provision)]
    graded = [one for one in found if 1 < len(one.grades) <= _MOST_ROWS]
    return next((one for one in graded if one.whole.covers(focus)), graded[0] if len(graded) == 1 else None)


def selected(grading: Grading, text: str, query: Query) -> list[Grade]:
    """Those that are left once the question has ruled out all it can."""
    grades = list(grading.grades)
    if grading.header and _COUNTED_OTHERWISE.search(grading.header.of(text)):
        return grades
    return [
        grades[place] for place in cases_left([" ".join(span.of(text) for span in one.case) for one in grades], query)
    ]


def with_merged_cells(provision: Provision, pieces: Sequence[Span]) -> tuple[Span, ...]:
    """The pieces, and the merged cells that their rows stand under: 二　両耳の… says nothing without its 一級."""
    covering = {
        cell.span
        for table in provision.tables
        if table.places
        for cells in table.grid()
        # A merged cell that is quoted for its own sake needs no other.
        if any(piece.overlaps(one.span) for piece in pieces for one in cells if one.rows == 1)
        for cell in cells
        if cell.rows > 1
    }
    return merged([*pieces, *covering], provision.text) if covering else tuple(pieces)


def cases_left(cases: Sequence[str], query: Query, *, by_words: bool = True) -> list[int]:
    """Where the cases are periods and the question names none, today's. Not where they are dates of birth."""
    text, left = query.question.text, list(range(len(cases)))
    given = [just_inside(one, text) for one in quantities(text) if not _CALENDAR_MONTH.search(one.span.of(text))]
    is_by_birth = any("生まれ" in case for case in cases)
    given += days_named(text) or ([] if is_by_birth else [day_as_quantity(query.shelf.day)])
    for measure in dict.fromkeys(one.measure for one in given):
        its = [one for one in given if one.measure == measure]
        # Two numbers of one kind may each be the one that counts.
        holding = {place for one in its for place in _holding(cases, one)}
        left = [place for place in left if place in holding] or left
    return _by_words(cases, left, query) if by_words else left


def _holding(cases: Sequence[str], given: Quantity) -> list[int]:
    """The cases whose range holds the number; among plain steps (一年, 二年), the last one that it has reached."""
    bounds = [[one for one in (*ranges(case), *periods(case)) if one.measure == given.measure] for case in cases]
    inside = [place for place, some in enumerate(bounds) if any(one.holds(given) for one in some)]
    floors = {
        place: one.least for place in inside for one in bounds[place] if one.most == math.inf and one.holds(given)
    }
    if len(floors) == len(inside):
        # Over six hours, over eight hours: the highest bar that is cleared.
        inside = [place for place in inside if floors[place] == max(floors.values())]
    steps = {
        place: one.value
        for place, case in enumerate(cases)
        for one in quantities(case)
        if one.measure == given.measure and not bounds[place] and one.value <= given.value
    }
    is_cumulative = given.measure in ("months", "people")
    reached = max(steps.values(), default=0) if is_cumulative and not inside else given.value
    return inside + [place for place, value in steps.items() if value == reached]


def _by_words(cases: Sequence[str], left: list[int], query: Query) -> list[int]:
    worth, _ = keyword_worth(query.question, query.weights)
    bags = {place: set(terms(sketch(cases[place]))) for place in left}
    shared = set.intersection(*bags.values())
    # 一年 and 三年 share 年, which selects nothing.
    scores = {
        place: sum(
            worth.get(term, 0) for term in bag - shared if len(term) > 1 and not quantities(term) and term not in ERAS
        )
        for place, bag in bags.items()
    }
    best = max(scores.values())
    return [place for place in left if scores[place] * _LEAST_LEAD > best] if best >= _LEAST_WORTH else left


def _of_table(text: str, table: Table) -> Grading:
    """A merged cell counts in every row and column that it covers."""
    # Past that many rows it is no grading, whatever its heading takes.
    grid = list(islice((cells for cells in table.grid() if len(cells) > 1), 2 * _MOST_ROWS))
    if not grid:
        return Grading(table.span, ())
    rows = [tuple(cell.span for cell in cells) for cells in grid]
    first = rows[0]

    def has_figure(cell: Span) -> bool:
        return cell.length < 40 and bool(re.search("[0-9０-９〇一二三四五六七八九十百千]", cell.of(text)))

    if len(first) > 3 and all(map(has_figure, first[1:])) and (columns := _columns(grid)):
        return Grading(table.span, columns)
    # The heading is as deep as its deepest cell, if that leaves any row.
    depth = 0 if has_figure(first[-1]) else max(cell.rows for cell in grid[0])
    depth = depth if depth < len(rows) else 1
    heading = [cell for row in rows[:depth] for cell in row]
    header = Span(min(heading).start, max(heading).end) if heading else None
    grades = [Grade(row[:-1], row[-1:]) for row in rows[depth:]]
    if len(first) > 2 and all(ranges(one.value[0].of(text)) for one in grades):
        # The range that selects stands last, after the figure.
        grades = [Grade((*one.case[:-1], *one.value), one.case[-1:]) for one in grades]
    if table.places and all(_RANK.fullmatch(text, *row[0]) for row in rows[depth:]) and not _has_amounts(text, grades):
        # 一級 is printed once for all its rows, and is what each of them comes to.
        return Grading(table.span, tuple(Grade(row, row[:1]) for row in rows[depth:]), header)
    has_figures = 2 * sum(has_figure(grade.value[0]) for grade in grades) > len(grades)
    return Grading(table.span, tuple(grades) if has_figures else (), header)


def _has_amounts(text: str, grades: Sequence[Grade]) -> bool:
    return 2 * sum(bool(quantities(one.value[0].of(text))) for one in grades) > len(grades)


def _columns(grid: Sequence[Sequence[PlacedCell]]) -> tuple[Grade, ...]:
    """The grades of a table that runs sideways; none unless its rows are equally wide."""
    (corner, *tops), *rest = grid
    if {cells[-1].column + cells[-1].columns for cells in rest} != {tops[-1].column + tops[-1].columns}:
        return ()

    def under(top: PlacedCell) -> list[Span]:
        return [
            cell.span
            for cells in rest
            for cell in cells
            if cell.column < tops[0].column or top.column - cell.columns < cell.column < top.column + top.columns
        ]

    return tuple(Grade((corner.span, top.span), tuple(under(top))) for top in tops)


def _of_items(provision: Provision) -> Grading:
    """An item's columns are parted by a space. A sub-item's case includes its parent's."""
    text, items = provision.text, provision.items
    grades: list[Grade] = []
    above: list[Span] = []
    for item, following in zip(items, [*items[1:], None], strict=False):
        gap = max(text.rfind(space, *item.body) for space in "　 ")
        case = Span(item.body.start, gap) if gap >= 0 else item.body
        above[item.depth :] = [case]
        if gap >= 0 and not (following and following.depth > item.depth):
            grades.append(Grade(tuple(above), (Span(gap + 1, item.body.end),)))
    figures = sum(bool(re.search("[円日月年分割人]", one.value[0].of(text)[-12:])) for one in grades)
    is_graded = 2 * figures > len(grades) and not any(one.value[0].of(text).endswith("をいう。") for one in grades)
    whole = Span(items[0].span.start, len(text)) if items else Span(0, 0)
    return Grading(whole, tuple(grades) if is_graded else ())
