"""A provision while its lines are still coming in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from jobun.japanese.numerals import NUMBER
from jobun.statute import limits
from jobun.statute.builder import COLUMN_GAP, TextBuilder
from jobun.statute.cells import Cell
from jobun.statute.numbering import numbered, subitem_label
from jobun.statute.readers.lines import BULLETS, LIST_BULLETS, Label, Line

_ANNOUNCES_TABLE = re.compile("(?:次|左|下記?)の?表|左ノ表|[上下左右]欄")
_NAMES_TABLE = re.compile("(?:次|左)の?表")
_NAMES_ITEMS = re.compile("各号|次に|左に|次の[^表]|[号イ]に")
_ANNOUNCES_MORE = re.compile("次[のにをで]|左[のにノ]|以下の|下記|各号|とおり|通り")
_ANNOUNCES_AMENDMENT = re.compile("(?:次|左)の(?:ように|とおり)改正する。$|左ノ通改正ス$")
_AMOUNT = re.compile(f"(?:{NUMBER}|[万、,，・.])+[円年月日]?")
_DEEPEST = 10


@dataclass
class Block:
    """The lead, an item, a row of a table or any other line."""

    text: str
    label: Label | None = None
    depth: int = 0
    """How many items are open above it."""
    cells: tuple[Cell, ...] = ()
    level: int | None = None
    indent: int = 0
    announces_table: bool = False
    bullet: bool = False

    def __post_init__(self) -> None:
        text, self.text = self.text, ""
        self.extend(text)

    def extend(self, text: str) -> None:
        self.announces_table |= bool(_ANNOUNCES_TABLE.search(self.text[-3:] + text))
        self.text = joined(self.text, text)
        limits.check_sentence(self.text)


@dataclass
class Draft:
    """A paragraph or an appendix."""

    article: str = ""
    number: int = 0
    caption: str = ""
    through: str = ""
    blocks: list[Block] = field(default_factory=lambda: [Block("")])
    open_items: list[Block] = field(default_factory=list)

    @property
    def last(self) -> Block:
        return self.blocks[-1]

    @property
    def is_empty(self) -> bool:
        return len(self.blocks) == 1 and not self.last.text

    @property
    def amends(self) -> bool:
        return bool(_ANNOUNCES_AMENDMENT.search(self.blocks[0].text[-20:]))

    @property
    def announces_more(self) -> bool:
        return bool(_ANNOUNCES_MORE.search(self.blocks[0].text))

    @property
    def has_table(self) -> bool:
        return not self.number or any(block.announces_table for block in (self.blocks[0], *self.open_items))

    def add_line(self, line: Line) -> None:
        depth = len(self.open_items)
        if line.level is not None:
            depth = sum(item.level is None or item.level < line.level for item in self.open_items)
        elif depth and not self.open_items[-1].announces_table and (line.cells or self.has_table):
            depth = 0 if self.blocks[0].announces_table else depth
        cells = line.cells or tuple(Cell(text.strip()) for text in line.text.split("\t") if "\t" in line.text)
        bullet = not cells and (line.level is not None or line.text.startswith(LIST_BULLETS))
        self.blocks.append(Block(line.text, None, depth, cells, line.level, line.indent, bullet=bullet))

    def add_item(self, line: Line, label: Label, depth: int) -> None:
        del self.open_items[depth:]
        self.blocks.append(Block(label.body, label, depth, level=line.level, indent=line.indent))
        self.open_items.append(self.last)

    def next_item(self, line: Line) -> tuple[Label, int] | None:
        """The line's label and depth, if it carries on an open list."""
        places = [
            (label, depth)
            for depth, item in enumerate(self.open_items)
            for label in line.labels
            if item.label and _series(label) == _series(item.label) and item.level == line.level
            if label.follows(item.label.through or item.label.numbers)
        ]

        def fit(place: tuple[Label, int]) -> tuple[bool, bool, int]:
            item = self.open_items[place[1]]
            return bool(item.label and item.label.style == place[0].style), item.indent == line.indent, place[1]

        return max(places, key=fit, default=None)

    def first_item(self, line: Line) -> tuple[Label, int] | None:
        """The line's label and depth, if it opens a list."""
        label = next((label for label in line.labels if label.numbers == (1,)), None)
        if not label or len(self.open_items) > _DEEPEST or self._is_row(line, label):
            return None
        if line.level is not None:
            return label, sum(item.level is None or item.level < line.level for item in self.open_items)
        above = self.open_items[-1] if self.open_items else None
        starts_again = above and above.label and above.label.style == label.style and line.indent <= above.indent
        return label, len(self.open_items) - bool(starts_again)

    def _is_row(self, line: Line, label: Label) -> bool:
        """The numbered rows of a table are no items."""
        above = (self.open_items or self.blocks)[-1 if self.open_items else 0]
        only_table = _NAMES_TABLE.search(above.text[:2000]) and not _NAMES_ITEMS.search(above.text)
        return line.level is None and above.announces_table and bool("\t" in label.body or only_table)

    def later_item(self, line: Line) -> tuple[Label, int] | None:
        """The line's label and depth, if it comes after a gap, as in an excerpt."""
        for depth, item in reversed(list(enumerate(self.open_items))):
            for label in line.labels:
                if item.label and label.style == item.label.style and item.level == line.level:
                    return (label, depth) if label.numbers > item.label.numbers or line.level is not None else None
        return next(((label, 0) for label in line.labels if label.style == "一" and not self.open_items), None)

    def free_first_item(self, line: Line) -> None:
        """「…得た率イ　当該年度の…」 before a line that starts with ロ: the first item had run on."""
        label = next((label for label in line.labels if label.numbers == (2,) and label.style in ("イ", "(1)")), None)
        found = label and re.search(
            f"(?<![ァ-ヶー号]){'イ' if label.style == 'イ' else '[（(][1１][）)]'}\u3000", self.last.text
        )
        if found and found.start():
            first = Line(self.last.text[found.start() :])
            self.last.text = self.last.text[: found.start()].rstrip()
            self.add_item(first, first.labels[0], len(self.open_items))

    def build(self) -> TextBuilder:
        text = TextBuilder()
        text.add_lead(self.blocks[0].text)
        if self.amends:
            text.add_amendment("\n".join(_printed(block) for block in self.blocks[1:]))
            return text
        for is_item, run in groupby(_with_nested_bullets(self.blocks[1:]), lambda block: block.label is not None):
            for block in run if is_item else ():
                _add_item(block, text)
            if not is_item:
                self._add_lines(list(run), text)
        return text

    def _add_lines(self, blocks: list[Block], text: TextBuilder) -> None:
        if _is_table_of_amounts(self.blocks[0].text, blocks):
            text.add_table((left.text, right.text) for left, right in zip(blocks[::2], blocks[1::2], strict=True))
            return
        tabular = self.has_table
        for (depth, is_row), run in groupby(blocks, lambda block: (block.depth, bool(_cells(block, tabular)))):
            text.close_items(depth)
            if is_row:
                text.add_table(_cells(block, tabular) for block in run)
            else:
                for block in run:
                    text.add_line(block.text)


def joined(before: str, after: str) -> str:
    """Japanese runs on without a space; Latin words need theirs back."""
    latin = (before[-1:] + after[:1]).isascii() and before[-1:].isalpha() and after[:1].isalpha()
    return f"{before} {after}" if latin else before + after


def _series(label: Label) -> str:
    """Typists mix (1) with 2), and ○1 with ②."""
    return {"1)": "(1)", "○1": "①"}.get(label.style, label.style)


def _with_nested_bullets(blocks: list[Block]) -> list[Block]:
    """Where bullets are nested they become items, counted from one, since only an item has a depth."""
    bullets = [block for block in blocks if block.bullet]
    if len({(block.level, block.indent) for block in bullets}) < 2 and not any(b.level and b.depth for b in bullets):
        return blocks
    nested, above = [], list[Block]()
    counts: dict[int, int] = {}
    for block in blocks:
        if block.bullet or block.label:
            while above and not _is_inside(block, above):
                above.pop()
            depth = len(above)
            counts = {at: count for at, count in counts.items() if at <= depth}
            counts[depth] = block.label.numbers[0] if block.label else counts.get(depth, 0) + 1
            label = block.label or Label("", "・", (counts[depth],), (), block.text, set_apart=True)
            above.append(block)
            nested.append(replace(block, label=label, depth=depth))
        else:
            nested.append(block)
    return nested


def _is_inside(block: Block, above: list[Block]) -> bool:
    parent = above[-1]
    if block.level is not None and parent.level is not None:
        return block.level > parent.level
    if block.bullet:
        return not parent.bullet or (block.indent > parent.indent and len(above) < _DEEPEST)
    return not parent.bullet and len(above) <= block.depth


def _add_item(block: Block, text: TextBuilder) -> None:
    assert block.label
    label = block.label
    if block.depth:
        counted = label.style.startswith(("①", "・", "1.1"))
        key, through = str(label.numbers[0]) if counted else subitem_label(label.printed).rstrip("."), ""
        key = f"({key})" if key.isdigit() else key
    else:
        key, through = (numbered(list(map(str, end)), "号") if end else "" for end in (label.numbers, label.through))
    text.add_item(block.depth, key, label.printed, block.text.replace("\t", COLUMN_GAP), through)


def _printed(block: Block) -> str:
    return COLUMN_GAP.join(filter(None, (block.label.printed, block.text))) if block.label else block.text


def _cells(block: Block, tabular: bool) -> Sequence[str | Cell]:
    spaced = tabular and COLUMN_GAP in block.text and not block.text.startswith(BULLETS)
    return block.cells or (tuple(block.text.split(COLUMN_GAP)) if spaced else ())


def _is_table_of_amounts(lead: str, blocks: list[Block]) -> bool:
    """A copied table arrives a cell a line. Only two columns with amounts on the right can be put back safely."""
    return (
        "下欄" in lead
        and len(blocks) >= 4
        and len(blocks) % 2 == 0
        and all(_AMOUNT.fullmatch(block.text[:30]) for block in blocks[3::2])
        and not any(block.cells or _AMOUNT.fullmatch(block.text[:30]) for block in blocks[::2])
    )
