"""A law as a tree, down to its sub-items, lines and table rows: what is matched between two texts."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property
from itertools import groupby

from jobun.japanese.numerals import NUMBER
from jobun.japanese.span import Span
from jobun.resolver.address import Address
from jobun.statute.marks import OMISSION
from jobun.statute.model import MAIN, Item, Law, PlacedCell, Provision, Table

_FOLDED = str.maketrans("っゃゅょ−", "つやゆよ-", "^_{}")
_STEP = f"(?:第{NUMBER}|前{NUMBER}|前各|[前次同])[編章節款目条項号](?:の{NUMBER})*|別表第{NUMBER}"
_POSITIONS = re.compile(f"(?:{_STEP})(?:(?:、|及び|又は|から)?(?:{_STEP})(?:まで)?)*")
_NUMBERED_ITEM = re.compile("第[0-9]+号")
_TERSE = 16
_LINE = re.compile(".+")


class Kind(IntEnum):
    LAW = auto()
    SCOPE = auto()  # the main provisions, or one 附則
    DIVISION = auto()
    ARTICLE = auto()
    APPENDIX = auto()
    PARAGRAPH = auto()
    ITEM = auto()  # or sub-item
    LINE = auto()  # any other line of a provision, such as a table's 備考
    BAND = auto()  # a row of a table, with the rows that its cells reach down into


@dataclass(eq=False, repr=False)
class Node:
    kind: Kind
    address: Address | None = None
    """None for what cannot be cited."""
    provision: Provision | None = None
    span: Span = field(default=Span(0, 0))
    """Its own words in the provision's text, without its label and its children."""
    caption: str = ""
    item: Item | None = None
    cells: tuple[PlacedCell, ...] = ()
    width: int = 0
    """The number of columns in a band's table."""
    order: int = 0
    """Its place among all the nodes of its law."""
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    articles: list["Node"] = field(default_factory=list)
    """Those in a division. They are children of its scope, since their numbers run through the divisions."""

    @property
    def key(self) -> str:
        return self.address.key if self.address else ""

    @property
    def text(self) -> str:
        return self.span.of(self.provision.text) if self.provision else ""

    @cached_property
    def own_words(self) -> str:
        return folded(self.text)

    @cached_property
    def words(self) -> str:
        """With those of all that it holds, and without labels, which renumbering changes."""
        return self.own_words + "".join(one.words for one in self.articles or self.children)

    @cached_property
    def gist(self) -> str:
        """The words without their references, which mending changes."""
        return _POSITIONS.sub("§", self.own_words) + "".join(one.gist for one in self.articles or self.children)

    @cached_property
    def heading(self) -> str:
        """An appendix's is without its own number."""
        return without_positions(self.caption)

    @property
    def is_terse(self) -> bool:
        """第五条の規定による認定 is little but its reference, which must then help to tell it."""
        return len(self.gist) < _TERSE

    @cached_property
    def shingles(self) -> frozenset[str]:
        text = f"^{self.gist}$" + self.words * self.is_terse
        return frozenset(text[start : start + 2] for start in range(len(text) - 1))

    @property
    def deleted(self) -> bool:
        """It only keeps its number: 第五条　削除."""
        return self.words in ("削除", "削除。", "(削除)")

    @property
    def scope(self) -> "Node":
        return self.parent.scope if self.parent and self.kind is not Kind.SCOPE else self

    def is_within(self, key: str) -> bool:
        """Whether a citation takes it in; that of an item takes in its paragraph. The empty key is the whole law."""
        holders = (self.key, self.provision.division if self.provision else "", self.scope.key)
        is_below = any(one == key or one.startswith(f"{key}第") for one in holders)
        return not key or is_below or (self.kind >= Kind.APPENDIX and key.startswith(f"{self.key}第"))

    def add(self, child: "Node") -> "Node":
        child.parent = self
        self.children.append(child)
        return child

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Tree:
    """Tables whose first row is in `by_row` are cut at every row: the other text has them without merged cells."""

    def __init__(self, law: Law, by_row: Container[str] = ()) -> None:
        self.law = law
        self.root = Node(Kind.LAW)
        self.provisions: list[Node] = []
        """Parallel to `law.provisions`."""
        self._scopes: dict[str, Node] = {}
        self._divisions: dict[str, Node] = {}
        self._scope(MAIN)
        for division in law.divisions:
            holder = self._divisions.get(division.parent) or self._scope("".join(division.key.rpartition("附則")[:2]))
            node = Node(Kind.DIVISION, Address(division=division.key), caption=division.title)
            self._divisions[division.key] = holder.add(node)
        for (scope, article), provisions in groupby(law.provisions, lambda one: (one.scope, one.article)):
            held = list(provisions)
            holder = self._article(held[0]) if article else self._scope(scope)
            self.provisions += [holder.add(_provision(provision, by_row)) for provision in held]
        self.by_key: dict[str, Node] = {}
        for order, node in enumerate(self.root.walk()):
            node.order = order
            if node.key:
                self.by_key.setdefault(node.key, node)

    def _scope(self, scope: str) -> Node:
        if scope not in self._scopes:
            self._scopes[scope] = self.root.add(Node(Kind.SCOPE, Address(scope=scope)))
        return self._scopes[scope]

    def _article(self, first: Provision) -> Node:
        node = Node(Kind.ARTICLE, Address(scope=first.scope, article=first.article), first, caption=first.caption)
        division = self._divisions.get(first.division)
        while division and division.kind is Kind.DIVISION:
            division.articles.append(node)
            division = division.parent
        return self._scope(first.scope).add(node)


def folded(text: str) -> str:
    """Two copies of one text differ in spaces, widths, the size of their kana and our own marks."""
    return "".join(unicodedata.normalize("NFKC", OMISSION.sub("", text)).split()).translate(_FOLDED)


def without_positions(text: str) -> str:
    return _POSITIONS.sub("§", folded(text))


def unmerged_tables(law: Law) -> set[str]:
    """The first rows of its tables in which no cell reaches down."""
    tables = ((provision, table) for provision in law.provisions for table in provision.tables)
    return {
        _first_row(provision, table)
        for provision, table in tables
        if all(cell.rows == 1 for placed in table.grid() for cell in placed)
    }


def _first_row(provision: Provision, table: Table) -> str:
    return folded("".join(provision.text[cell.start : cell.end] for row in table.rows[:1] for cell in row))


def _provision(provision: Provision, by_row: Container[str]) -> Node:
    appendix = "" if provision.number else provision.key.removeprefix(provision.scope)
    address = Address(scope=provision.scope, article=provision.article, paragraph=provision.number, appendix=appendix)
    caption = "" if provision.article else provision.caption
    top = Node(Kind.APPENDIX if appendix else Kind.PARAGRAPH, address, provision, provision.lead, caption)
    holder = top
    for start, node in sorted(_parts(provision, by_row), key=lambda part: part[0]):
        while holder.item and holder.parent and start >= holder.item.span.end:
            holder = holder.parent
        holder.add(node)
        if node.item and holder.address:
            node.address = _within(holder.address, node.item.key.removeprefix(holder.item.key if holder.item else ""))
            holder = node
    return top


def _within(holder: Address, label: str) -> Address:
    if holder.item_key or not _NUMBERED_ITEM.match(label):
        return holder._replace(subitems=(*holder.subitems, label))
    return holder._replace(item=label)


def _parts(provision: Provision, by_row: Container[str]) -> Iterator[tuple[int, Node]]:
    """All that follows the lead, each with where it starts."""
    parts = [(item.span.start, Node(Kind.ITEM, None, provision, item.body, item=item)) for item in provision.items]
    parts += [(band.span.start, band) for table in provision.tables for band in _bands(provision, table, by_row)]
    done = provision.lead.end
    for start, node in [*sorted(parts, key=lambda part: part[0]), (len(provision.text), None)]:
        for line in _LINE.finditer(provision.text, done, start):
            yield line.start(), Node(Kind.LINE, None, provision, Span(*line.span()))
        if node:
            done = max(done, node.span.end)
            yield start, node


def _bands(provision: Provision, table: Table, by_row: Container[str]) -> Iterator[Node]:
    cells: list[PlacedCell] = []
    grid = list(table.grid())
    width = max((cell.column + cell.columns for placed in grid for cell in placed), default=1)
    is_cut = _first_row(provision, table) in by_row
    for row, placed in enumerate(grid):
        cells += [cell for cell in placed if cell.row == row]
        if cells and (is_cut or row + 1 == len(table.rows) or all(cell.row + cell.rows <= row + 1 for cell in placed)):
            span = Span(table.rows[cells[0].row][0].start, table.rows[row][-1].end)
            yield Node(Kind.BAND, None, provision, span, cells=tuple(cells), width=width)
            cells = []
