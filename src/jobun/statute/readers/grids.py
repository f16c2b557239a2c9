"""The ruled tables of a PDF page: which cell each letter stands in, and the rows that the cells make."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

from pdfminer.layout import LTChar, LTCurve

from jobun.statute.builder import COLUMN_GAP
from jobun.statute.cells import Cell, unnested
from jobun.statute.readers.cues import FIGURES
from jobun.statute.readers.drafts import joined
from jobun.statute.readers.drawings import NEAR, Rule, rules_of
from jobun.statute.readers.lines import Line
from jobun.statute.readers.running_heads import Row

_MOST_LINES = 20
"""A box with more is a frame around the text."""
_Place = tuple[int, int]


class Grid:
    """As in a `Row`, `start` and `end` run along the lines, so that a page written downwards is no other case."""

    def __init__(self, level: list[Rule], upright: list[Rule]) -> None:
        self._tops, self._starts = _edges(level, upright), _edges(upright, level)
        self._owners: dict[_Place, _Place] = {}
        """The first place of the cell that covers each place."""
        for row, column in product(range(len(self._tops) - 1), range(len(self._starts) - 1)):
            owner = row, column
            if column and not _is_drawn(upright, self._starts[column], *self._tops[row : row + 2]):
                owner = self._owners[row, column - 1]
            elif row and not _is_drawn(level, self._tops[row], *self._starts[column : column + 2]):
                owner = self._owners[row - 1, column]
            self._owners[row, column] = owner

    def cell_at(self, letter: LTChar, *, down: bool) -> _Place | None:
        x, y = (letter.x0 + letter.x1) / 2, (letter.y0 + letter.y1) / 2
        along, across = (-y, -x) if down else (x, -y)
        return self._owners.get((bisect_right(self._tops, across) - 1, bisect_right(self._starts, along) - 1))

    def rows(self, letters: list[LTChar], lines_of: Callable[[list[LTChar]], list[Row]], *, down: bool) -> list[Row]:
        """Empty where the rules only lay out the page."""
        held = defaultdict(list)
        for letter in letters:
            held[self.cell_at(letter, down=down)].append(letter)
        lines = {place: own for place, inside in held.items() if place and (own := lines_of(inside))}
        if len(lines) < 2 or any(map(_holds_articles, lines.values())):
            return []
        ends = {owner: place for place, owner in self._owners.items()}
        table: list[list[Cell]] = [[] for _ in self._tops[1:]]
        stacked = {row for row in range(len(table)) if _are_rows([own for at, own in lines.items() if at[0] == row])}
        for (row, column), (last_row, last_column) in ends.items():
            own = lines.get((row, column), [])
            texts = [one.text.strip() for one in own] if row in stacked else []
            first, *below = texts or [_unwrapped(own, self._starts[last_column + 1])]
            table[row].append(Cell(first, last_row - row + 1, max(1, last_column - column + 1), below=tuple(below)))
        model = next(iter(lines.values()))[0]
        places = [
            top + (bottom - top) * (index + 0.5) / count
            for (top, bottom), cells in zip(pairwise(self._tops), table, strict=True)
            for count in [len(unnested([cells]))]
            for index in range(count)
        ]
        return [
            Row(text, self._starts[0], self._starts[-1], place, model.size, model.page, tuple(cells))
            for cells, place in zip(unnested(table), places, strict=True)
            if (text := COLUMN_GAP.join(cell.text for cell in cells)).strip()
        ]


def grids(curves: Sequence[LTCurve], *, down: bool) -> Iterator[Grid]:
    """One for each set of rules that meet and part at least two columns."""
    level, upright = rules_of(curves)
    if down:
        level, upright = ([Rule(-one.place, -one.end, -one.start) for one in rules] for rules in (upright, level))
    else:
        level = [one._replace(place=-one.place) for one in level]
        upright = [Rule(one.place, -one.end, -one.start) for one in upright]
    groups: list[tuple[list[Rule], set[Rule]]] = []
    for rule in level:
        met = {other for other in upright if _reaches(rule, other.place) and _reaches(other, rule.place)}
        # An underline may touch the side of its cell.
        if len(met) > 1 or any(rule.start + NEAR < other.place < rule.end - NEAR for other in met):
            touched = [group for group in groups if group[1] & met]
            groups = [group for group in groups if not group[1] & met]
            groups.append(
                ([rule, *(one for own, _ in touched for one in own)], met.union(*(own for _, own in touched)))
            )
    for across, along in groups:
        if len(across) > 1 and len(_edges(list(along), across)) > 2:
            yield Grid(across, list(along))


def _reaches(rule: Rule, place: float) -> bool:
    return rule.start - NEAR < place < rule.end + NEAR


def _edges(rules: list[Rule], others: list[Rule]) -> list[float]:
    """A table may be open at its sides."""
    places = sorted({rule.place for rule in rules})
    low, high = min(one.start for one in others), max(one.end for one in others)
    return [low] * (low < places[0] - NEAR) + places + [high] * (high > places[-1] + NEAR)


def _is_drawn(rules: list[Rule], place: float, start: float, end: float) -> bool:
    return any(rule.place == place and rule.start < (start + end) / 2 < rule.end for rule in rules)


def _holds_articles(lines: list[Row]) -> bool:
    labels = (Line(one.text.strip()).label("条") for one in lines)
    has_article = any(label and label.set_apart and label.body for label in labels)
    return len(lines) > _MOST_LINES or (has_article and any("。" in one.text for one in lines))


def _are_rows(cells: list[list[Row]]) -> bool:
    """Between two rules may stand several rows: each cell has as many lines, and one has figures on each."""
    has_figures = any(all(FIGURES.fullmatch(line.text.strip()) for line in lines) for lines in cells)
    return has_figures and len({len(lines) for lines in cells}) == 1


def _unwrapped(lines: list[Row], edge: float) -> str:
    text = lines[0].text.strip() if lines else ""
    for before, line in pairwise(lines):
        words = line.text.strip()
        wraps = edge - before.end < 2.5 * before.size and not (
            words[0].isdigit() and (text[-1].isdigit() or FIGURES.fullmatch(words))
        )
        text = joined(text, words) if wraps else text + COLUMN_GAP + words
    return text
