"""Table cells as a reader finds them, and the columns that merged ones leave to the others."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from jobun.errors import SourceError
from jobun.japanese.span import Span
from jobun.statute.model import Place, Table

_WIDEST = 1000
"""HTML's own limit on colspan."""
_LONGEST_REPEAT = 30


class Cell(NamedTuple):
    """As in HTML, the rows below leave out the places that a cell covers, unless they hold one that `continues`."""

    text: str
    rows: int = 1
    columns: int = 1
    continues: bool = False
    """If it is empty, it is the lower part of the cell above it: Word's vMerge, or a rule left undrawn."""
    below: tuple[str, ...] = ()
    """The further rows of a table that stands inside it, until `unnested` gives each a row."""


def span_count(attribute: str | None) -> int:
    """The value of a rowspan, colspan or gridSpan; 1 where it is missing or no number."""
    digits = re.match(r"\s*([0-9]{1,7})", attribute or "")
    return max(1, int(digits[1])) if digits else 1


def unnested(rows: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
    """Each row of an inner table becomes a row of the outer one, beside cells that are merged down over them all."""
    heights = (1 + max((len(cell.below) for cell in row), default=0) for row in rows)
    tops = [0, *accumulate(heights)]
    flat: list[list[Cell]] = [[] for _ in range(tops[-1])]
    for index, row in enumerate(rows):
        for cell in row:
            last, end = tops[index] + len(cell.below), tops[min(len(rows), index + cell.rows)]
            for at, text in enumerate((cell.text, *cell.below), tops[index]):
                flat[at].append(Cell(text, end - at if at == last else 1, cell.columns, cell.continues))
    return flat


def places_of(rows: Sequence[Sequence[Cell]]) -> tuple[tuple[Place, ...], ...]:
    """For the rows that hold words, which alone are printed. Empty where no cell is merged."""
    if all(cell == Cell(cell.text) for row in rows for cell in row):
        return ()
    is_printed = [any(cell.text for cell in row) for row in rows]
    printed_before = [0, *accumulate(is_printed)]
    places = tuple(
        tuple(
            Place(one.column, printed_before[min(one.end, len(rows))] - printed_before[index], one.columns)
            for one in row
        )
        for index, row in enumerate(list(_boxes(rows)))
        if is_printed[index]
    )
    is_plain = all(place == Place(column) for row in places for column, place in enumerate(row))
    return () if is_plain else places


def spelled_out(text: str, tables: Sequence[Table], within: Span | None = None) -> str:
    """The text for a face without tables. A merged cell is repeated in 〔〕 in each further row that it covers."""
    done, end = within or (0, len(text))
    pieces = []
    for table in (one for one in tables if one.places):
        for row, cells in enumerate(table.grid()):
            for cell in (one for one in cells if one.row < row and one.span.length):
                words = text[cell.span.start : min(cell.span.end, cell.span.start + _LONGEST_REPEAT)]
                repeat = f"〔{words}{'…' * (cell.span.length > _LONGEST_REPEAT)}〕"
                after = next((one for one in cells if one.row == row and one.column > cell.column), None)
                at = after.span.start if after else table.rows[row][-1].end
                if done <= at <= end:
                    pieces += [text[done:at], f"{repeat}\u3000" if after else f"\u3000{repeat}"]
                    done = at
    return "".join(pieces) + text[done:end]


class _Box:
    def __init__(self, column: int, columns: int, end: int) -> None:
        self.column, self.columns = column, columns
        self.end = end
        """The first row below it, which a cell that continues it moves down."""


def _boxes(rows: Sequence[Sequence[Cell]]) -> Iterator[list[_Box]]:
    above: list[_Box] = []
    for index, row in enumerate(rows):
        ending = {(one.column, one.columns): one for one in above if one.end == index}
        reaching = sorted((one for one in above if one.end > index), key=lambda one: -one.column)
        if len(reaching) > _WIDEST:
            raise SourceError(f"a table has more than {_WIDEST:,} merged cells side by side")
        above, own, column = list(reaching), [], 0
        for cell in row:
            while reaching and reaching[-1].column <= column:
                passed = reaching.pop()
                column = max(column, passed.column + passed.columns)
            # Where a source lets two cells overlap, the one from above keeps its place.
            room = reaching[-1].column - column if reaching else _WIDEST
            box = _Box(column, max(1, min(cell.columns, room, _WIDEST)), index + max(1, cell.rows))
            upper = ending.get((box.column, box.columns)) if cell.continues and not cell.text else None
            if upper:
                upper.end, box.end = box.end, index
            above.append(upper or box)
            own.append(box)
            column += box.columns
        yield own
