"""Lays out a 新旧対照表: a row for each pair of lines, so that what corresponds stands level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from jobun.index.browsing.drafting.matching import Match, Matching
from jobun.index.browsing.drafting.numerals import numerals_of
from jobun.index.browsing.drafting.table_cells import Grid, Line, Piece, Printer, changed_spans, line_like
from jobun.index.browsing.drafting.tree import Kind, Node, folded
from jobun.japanese.span import Span

_NEW, _GONE = "（新設）", "（削る）"
_ALWAYS_PRINTED = (Kind.SCOPE, Kind.DIVISION)

Block = Line | Grid


@dataclass(frozen=True, slots=True)
class Row:
    after: Sequence[Block]
    before: Sequence[Block]

    @property
    def is_heading(self) -> bool:
        """It stays on the page of what follows it."""
        return any(isinstance(block, Line) and block.is_heading for block in (*self.after[-1:], *self.before[-1:]))


@dataclass(frozen=True, slots=True)
class ComparisonTable:
    title: str
    law: str
    """The amended law's title and number."""
    rows: Sequence[Row]


def comparison_table(matching: Matching, key: str = "") -> ComparisonTable:
    """With a key, only the articles that hold a change within it."""
    old = matching.old.law.info
    number = f"（{numerals_of(matching.old.law).spelled(old.number)}）" if old.number else ""
    return ComparisonTable(f"{old.title}　新旧対照表", f"○{old.title}{number}", list(_Layout(matching, key).rows()))


class _Layout:
    def __init__(self, matching: Matching, key: str) -> None:
        self._matching, self._key = matching, key
        self._old, self._new = (Printer(numerals_of(tree.law)) for tree in (matching.old, matching.new))

    def rows(self) -> Iterator[Row]:
        before, after = (tree.law.info.title for tree in (self._matching.old, self._matching.new))
        if folded(before) != folded(after) and not self._key:
            yield Row([Line((Piece(after, True),), 3)], [Line((Piece(before, True),), 3)])
        main, *supplements = self._matching.side_by_side(
            self._matching.old.root.children, self._matching.new.root.children
        )
        pairs = self._children(*main)
        # A law prints its appendices last.
        yield from self._part([pair for pair in pairs if _either(pair).kind is not Kind.APPENDIX])
        for pair in supplements:
            if self._is_wanted(pair) and not (all(pair) and self._is_same(pair)):
                yield from self._pair(pair)
        yield from self._part([pair for pair in pairs if _either(pair).kind is Kind.APPENDIX])

    def _part(self, pairs: Sequence[Match]) -> Iterator[Row]:
        if any(self._is_wanted(pair) and self._run_name(pair, 0) != (_either(pair).kind, False) for pair in pairs):
            yield from self._siblings(pairs)

    def _children(self, old: Node | None, new: Node | None) -> list[Match]:
        pairs = self._matching.side_by_side(*(_in_print_order(node) if node else [] for node in (old, new)))
        # The articles below a heading that has not changed say where they stand.
        return [pair for pair in pairs if _either(pair).kind is not Kind.DIVISION or not self._is_same_heading(pair)]

    def _siblings(self, pairs: Sequence[Match]) -> Iterator[Row]:
        wanted = [(place, pair) for place, pair in enumerate(pairs) if self._is_wanted(pair)]
        for name, named in groupby(wanted, lambda row: self._run_name(row[1], row[0])):
            run = [pair for _, pair in named]
            if isinstance(name, int):
                yield from self._pair(run[0])
                continue
            for part in _unbroken([(old, new) for old, new in run if old and new]):
                before, after = zip(*part, strict=True)
                yield Row(
                    [self._new.omitted(after, is_renumbered=name[1])],
                    [self._old.omitted(before, is_renumbered=name[1])],
                )

    def _run_name(self, pair: Match, place: int) -> tuple[Kind, bool] | int:
        """Those that are left out together have one name: their kind, and whether they are renumbered."""
        old, new = pair
        is_head = bool(new and new.cells and new.cells[0].row == 0)  # a table's first row names its columns
        if old is None or new is None or new.kind in _ALWAYS_PRINTED or is_head or not self._is_same(pair):
            return place
        return new.kind, self._is_renumbered(old, new)

    def _pair(self, pair: Match) -> Iterator[Row]:
        old, new = pair
        if old is None or new is None:
            yield from self._one_sided(_either(pair), is_new=old is None)
            return
        is_renumbered = self._is_renumbered(old, new)
        yield from self._headings(old, new, is_renumbered=is_renumbered and new.kind is not Kind.ARTICLE)
        gone, come = changed_spans(old.text, new.text)
        before = self._old.body(old, gone, is_renumbered=is_renumbered)
        if (after := self._new.body(new, come, is_renumbered=is_renumbered)) or before:
            yield Row(after, before)
        if new.kind is not Kind.DIVISION:
            yield from self._siblings(self._children(old, new))

    def _one_sided(self, node: Node, *, is_new: bool) -> Iterator[Row]:
        note = [line_like(node, (Piece(_NEW if is_new else _GONE),))]
        for place, blocks in enumerate(_whole(self._new if is_new else self._old, node)):
            other = [] if place else note
            yield Row(blocks, other) if is_new else Row(other, blocks)

    def _headings(self, old: Node, new: Node, *, is_renumbered: bool) -> Iterator[Row]:
        gone, come = changed_spans(old.caption, new.caption)
        is_marked = is_renumbered or bool(old.caption) != bool(new.caption)
        before = self._old.heading(old, gone, is_renumbered=is_marked)
        if (after := self._new.heading(new, come, is_renumbered=is_marked)) or before:
            yield Row(after or [Line((Piece(_GONE),), 1)], before or [Line((Piece(_NEW),), 1)])

    def _is_wanted(self, pair: Match) -> bool:
        """An article is printed whole, or not at all."""
        nodes = [node for node in pair if node]
        if not self._key or (nodes[0].parent and nodes[0].parent.kind > Kind.SCOPE and nodes[0].provision):
            return True
        return any(part.is_within(self._key) for node in nodes for part in node.walk() if part.key)

    def _is_same(self, pair: Match) -> bool:
        """In all but its own number."""
        old, new = pair
        if old is None or new is None or folded(old.caption) != folded(new.caption):
            return False
        # As for `changes`, the text decides, however it was cut into items and cells.
        if new.kind in (Kind.PARAGRAPH, Kind.APPENDIX) and old.provision and new.provision:
            return folded(old.provision.text) == folded(new.provision.text)
        if new.kind not in (Kind.SCOPE, Kind.ARTICLE) and old.words != new.words:
            return False
        if [self._matching.became.get(child) for child in old.children] != new.children:
            return False
        below = zip(old.children, new.children, strict=True)
        return all(self._is_same(one) and (new.kind is Kind.ARTICLE or not self._is_renumbered(*one)) for one in below)

    def _is_same_heading(self, pair: Match) -> bool:
        old, new = pair
        return bool(old and new and folded(old.caption) == folded(new.caption) and not self._is_renumbered(old, new))

    def _is_renumbered(self, old: Node, new: Node) -> bool:
        return folded(self._old.label(old)) != folded(self._old.label(new))


def _either(pair: Match) -> Node:
    return next(node for node in pair if node)


def _whole(printer: Printer, top: Node) -> Iterator[Sequence[Block]]:
    """All of a node that is new or gone, a row at a time."""
    heading = printer.heading(top, [Span(0, len(top.caption))], is_renumbered=True)
    body = printer.body(top, [Span(0, len(top.text))], is_renumbered=True)
    yield from filter(None, (heading, body))
    for child in _in_print_order(top) if top.kind is not Kind.DIVISION else ():
        yield from _whole(printer, child)


def _in_print_order(node: Node) -> list[Node]:
    """A division's heading stands before its first article."""
    if node.kind is not Kind.SCOPE:
        return node.children
    divisions = [part for child in node.children if child.kind is Kind.DIVISION for part in child.walk()]
    starts, following = {}, float("inf")
    for division in reversed(divisions):
        following = starts[division] = division.articles[0].order if division.articles else following
    others = [child for child in node.children if child.kind is not Kind.DIVISION]
    return sorted([*divisions, *others], key=lambda one: starts.get(one, one.order))


def _unbroken(run: Sequence[tuple[Node, Node]]) -> list[list[tuple[Node, Node]]]:
    """One label names only neighbours, and a first paragraph, which bears its article's number, stands alone."""
    parts: list[list[tuple[Node, Node]]] = []
    for pair in run:
        if parts and all(map(_goes_on, parts[-1][-1], pair)):
            parts[-1].append(pair)
        else:
            parts.append([pair])
    return parts


def _goes_on(before: Node, node: Node) -> bool:
    opens_article = before.kind is Kind.PARAGRAPH and before.parent and before.parent.order + 1 == before.order
    return node.order == max(part.order for part in before.walk()) + 1 and not (
        opens_article and before.provision and before.provision.article
    )
