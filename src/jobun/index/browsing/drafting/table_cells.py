"""What one side of a 新旧対照表 prints for a node: its number, indentation and words, with the changes marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from jobun.index.browsing.drafting.numerals import Numerals
from jobun.index.browsing.drafting.tree import Kind, Node, folded
from jobun.japanese.edits import edits
from jobun.japanese.span import Span
from jobun.statute.citation import display

_GAP = "\u3000"
_OMITTED = "（略）"
_LEAST_KEPT = 0.3
_DIVISION_INDENTS = {"編": 2, "章": 3, "節": 4, "款": 5, "目": 6}


class Piece(NamedTuple):
    text: str
    is_changed: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    pieces: tuple[Piece, ...]
    indent: int = 0
    """In characters, of the first line."""
    hangs: bool = True
    """The lines after the first start one character further in."""
    is_heading: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    pieces: tuple[Piece, ...] = ()
    columns: int = 1
    rows: int = 1
    """0 where the cell above reaches down."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Some rows of a table of the law."""

    columns: int
    rows: tuple[tuple[Cell, ...], ...]


def changed_spans(before: str, after: str) -> tuple[list[Span], list[Span]]:
    """Not where only the spelling differs; and all of both, where the little that they share is chance."""
    changes = [(gone, come) for gone, come in edits(before, after) if folded(gone.of(before)) != folded(come.of(after))]
    kept = len(after) - sum(come.length for _, come in changes)
    if len(changes) > 1 and kept < _LEAST_KEPT * min(len(before), len(after)):
        return [Span(0, len(before))], [Span(0, len(after))]
    return [gone for gone, _ in changes], [come for _, come in changes]


class Printer:
    """Prints the nodes of one text, in its own numerals."""

    def __init__(self, numerals: Numerals) -> None:
        self._numerals = numerals

    def label(self, node: Node) -> str:
        """A first paragraph bears its article's number."""
        provision, spelled = node.provision, self._numerals.spelled
        if node.kind is Kind.DIVISION:
            return spelled("第" + node.key.rpartition("第")[2])
        if provision is None or node.kind in (Kind.LINE, Kind.BAND):
            return ""
        if node.item:
            return provision.text[node.item.span.start : node.item.body.start].strip()
        if node.kind is Kind.APPENDIX:
            return spelled(provision.key.removeprefix(provision.scope))
        if node.kind is Kind.ARTICLE or (provision.article and provision.number == 1):
            return spelled(
                f"{provision.article}から{provision.through}まで" if provision.through else provision.article
            )
        is_alone = node.parent and sum(one.kind is Kind.PARAGRAPH for one in node.parent.children) == 1
        return "" if is_alone else self._numerals.digits(provision.number)

    def heading(self, node: Node, marks: Sequence[Span], *, is_renumbered: bool) -> list[Line]:
        """A caption, or the title of a division, a 附則 or an appendix."""
        words = _pieces(node.caption, Span(0, len(node.caption)), marks)
        if node.kind is Kind.DIVISION:
            label = self.label(node)
            indent = next(indent for unit, indent in _DIVISION_INDENTS.items() if unit in label)
            return [Line((Piece(label, is_renumbered), Piece(_GAP), *words), indent, is_heading=True)]
        if node.kind is Kind.SCOPE:
            title = re.sub(
                "（[0-9]+番目）", "", self._numerals.spelled(display(node.key)) if "号" in node.key else "附則"
            )
            return [Line((Piece(title.replace("附則", f"附{_GAP}則"), is_renumbered),), 3, is_heading=True)] * bool(
                node.key
            )
        if node.kind is Kind.APPENDIX:
            return [Line(words or (Piece(self.label(node), is_renumbered),), is_heading=True)]
        is_new = list(marks) == [Span(0, len(node.caption))] and is_renumbered
        return [Line((Piece("（", is_new), *words, Piece("）", is_new)), 1, is_heading=True)] * bool(words)

    def body(self, node: Node, marks: Sequence[Span], *, is_renumbered: bool) -> list[Line | Grid]:
        """Its own words; `marks` are spans of them."""
        if node.provision is None or node.kind is Kind.ARTICLE:
            return []
        marks = [mark.shifted(node.span.start) for mark in marks]
        if node.kind is Kind.BAND:
            return [_grid(node, node.provision.text, marks)]
        words = _pieces(node.provision.text, node.span, marks)
        if label := "" if node.kind is Kind.APPENDIX else self.label(node):
            is_new = is_renumbered and marks == [node.span]
            return [Line((Piece(label, is_renumbered), Piece(_GAP, is_new), *words), _indent(node))]
        return [Line(words or (Piece(""),), _indent(node) + (node.kind is not Kind.LINE), hangs=False)] * bool(words)

    def omitted(self, nodes: Sequence[Node], *, is_renumbered: bool) -> Line | Grid:
        """２・３　（略）, 一～五　（略）."""
        first = nodes[0]
        labels = [self.label(node) for node in (nodes if len(nodes) < 3 else (first, nodes[-1]))]
        label = ("・" if len(nodes) < 3 else "～").join(filter(None, labels))
        pieces = (Piece(label, is_renumbered), Piece(_GAP)) if label else ()
        return line_like(first, (*pieces, Piece(_OMITTED)))


def line_like(node: Node, pieces: tuple[Piece, ...]) -> Line | Grid:
    """Our own words where the node would stand."""
    return Grid(1, ((Cell(pieces),),)) if node.kind is Kind.BAND else Line(pieces, _indent(node))


def _indent(node: Node) -> int:
    if node.item:
        return node.item.depth + 1
    return _indent(node.parent) + 1 if node.kind is Kind.LINE and node.parent else 0


def _pieces(text: str, span: Span, marks: Sequence[Span]) -> tuple[Piece, ...]:
    pieces, done = [], span.start
    for mark in marks:
        if mark.length and mark.overlaps(span):
            start, end = max(mark.start, span.start), min(mark.end, span.end)
            pieces += [Piece(text[done:start]), Piece(text[start:end], True)]
            done = end
    return tuple(piece for piece in (*pieces, Piece(text[done : span.end])) if piece.text)


def _grid(band: Node, text: str, marks: Sequence[Span]) -> Grid:
    rows = range(band.cells[0].row, band.cells[-1].row + 1)
    return Grid(band.width, tuple(tuple(_row(band, row, text, marks)) for row in rows))


def _row(band: Node, row: int, text: str, marks: Sequence[Span]) -> Iterator[Cell]:
    """Every column is filled, as Word needs."""
    column, last = 0, band.cells[-1].row
    held = [cell for cell in band.cells if cell.row <= row < cell.row + cell.rows]
    for cell in sorted(held, key=lambda cell: cell.column):
        if cell.column > column:
            yield Cell(columns=cell.column - column)
        rows = min(cell.rows, last + 1 - row) if cell.row == row else 0
        yield Cell(_pieces(text, cell.span, marks) if rows else (), cell.columns, rows)
        column = cell.column + cell.columns
    if column < band.width:
        yield Cell(columns=band.width - column)
