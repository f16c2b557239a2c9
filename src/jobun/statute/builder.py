"""Assembles a `Law` piece by piece, so that every format's reader gives the same text, spans and keys."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jobun.japanese.span import Span
from jobun.statute.cells import Cell, places_of
from jobun.statute.model import (
    MAIN,
    ORIGINAL_SUPPLEMENT,
    READER_VERSION,
    Division,
    Item,
    Law,
    LawInfo,
    Provision,
    Supplement,
    Table,
)
from jobun.statute.numbering import appendix_key, era_date, law_number

COLUMN_GAP = "\u3000"


class TextBuilder:
    """The text of one provision, line by line."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.items: list[Item] = []
        self.tables: list[Table] = []
        self.amendments: list[Span] = []
        self.lead = Span(0, 0)
        self._open_items: list[int] = []
        self._next = 0

    def add_lead(self, text: str) -> None:
        self.lead = Span(0, self.add_line(text).end)

    def add_line(self, text: str) -> Span:
        """A line that belongs to the open items, or to the paragraph when there are none."""
        if not text:
            return Span(max(0, self._next - 1), max(0, self._next - 1))
        span = Span(self._next, self._next + len(text))
        self.lines.append(text)
        self._next = span.end + 1
        for index in self._open_items:
            item = self.items[index]
            self.items[index] = Item(item.key, item.depth, Span(item.span.start, span.end), item.body, item.through)
        return span

    def add_item(self, depth: int, key: str, label: str, body: str, through: str = "") -> None:
        """`key` is this level's part alone: 第2号 or イ."""
        self.close_items(depth)
        parent = self.items[self._open_items[-1]].key if self._open_items else ""
        line = self.add_line(COLUMN_GAP.join(filter(None, (label, body))))
        self._open_items.append(len(self.items))
        self.items.append(Item(parent + key, depth, line, Span(line.end - len(body), line.end), through))

    def close_items(self, depth: int = 0) -> None:
        while self._open_items and self.items[self._open_items[-1]].depth >= depth:
            self._open_items.pop()

    def add_table(self, rows: Iterable[Sequence[str | Cell]]) -> None:
        """A merged cell is a `Cell`. Give every row, the empty ones too, since a cell's `rows` counts them."""
        given = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
        filled = [words for row in given if any(words := [cell.text for cell in row])]
        if not filled:
            return
        whole = self.add_line("\n".join(COLUMN_GAP.join(row) for row in filled))
        start, spans = whole.start, []
        for row in filled:
            cells = []
            for cell in row:
                cells.append(Span(start, start + len(cell)))
                start += len(cell) + 1
            spans.append(tuple(cells))
        self.tables.append(Table(whole, tuple(spans), places_of(given)))

    def add_amendment(self, text: str) -> None:
        if text:
            self.amendments.append(self.add_line(text))


class LawBuilder:
    """Takes divisions, 附則 and provisions in the order of the text."""

    def __init__(self) -> None:
        self.provisions: list[Provision] = []
        self.scope = MAIN
        self._divisions: list[Division] = []
        self._supplements: list[Supplement] = []
        self._path: list[tuple[int, str]] = []
        self._taken: Counter[str] = Counter()

    def open_division(self, own_key: str, title: str) -> None:
        """`own_key` is 第2節 or 第3章の2; it closes the open divisions of its level and below."""
        level = next(index for index, unit in enumerate("編章節款目") if unit in own_key)
        self._path = [step for step in self._path if step[0] < level]
        parent = self._path[-1][1] if self._path else ""
        key = self._unique((parent or self.scope) + own_key)
        self._path.append((level, key))
        self._divisions.append(Division(key, title, parent))

    def open_supplement(self, amending_law: str = "", *, excerpt: bool = False) -> None:
        """`amending_law` is the number printed beside 附則, if any."""
        name = law_number(amending_law)
        repeat = self._count(name + ORIGINAL_SUPPLEMENT)
        self.scope = name + (f"({repeat})" if repeat > 1 else "") + ORIGINAL_SUPPLEMENT
        self._path = []
        self._supplements.append(Supplement(self.scope, era_date(amending_law), excerpt))

    def close_supplements(self) -> None:
        """What follows, such as the law's 別表, belongs to the main provisions again."""
        self.scope, self._path = MAIN, []

    def add_paragraph(self, article: str, number: int, text: TextBuilder, caption: str = "", through: str = "") -> None:
        self._add(f"{article}第{number}項", article, number, text, caption, through)

    def add_appendix(self, title: str, text: TextBuilder, kind: str = "別表") -> None:
        """`kind` is the key of one without a title."""
        self._path = []
        self._add(appendix_key(title) or kind, "", 0, text, title, "")

    def build(self, info: LawInfo, enactment: str = "") -> Law:
        info = replace(info, reader_version=READER_VERSION)
        return Law(info, tuple(self.provisions), tuple(self._divisions), tuple(self._supplements), enactment)

    def _add(self, key: str, article: str, number: int, text: TextBuilder, caption: str, through: str) -> None:
        self.provisions.append(
            Provision(
                key=self._unique(self.scope + key),
                scope=self.scope,
                article=article,
                number=number,
                text="\n".join(text.lines),
                lead=text.lead,
                caption=caption,
                division=self._path[-1][1] if self._path else "",
                items=tuple(text.items),
                tables=tuple(text.tables),
                amendments=tuple(text.amendments),
                through=through,
            )
        )

    def _count(self, key: str) -> int:
        self._taken[key] += 1
        return self._taken[key]

    def _unique(self, key: str) -> str:
        """Some laws print one number twice; the later ones are told apart, not lost."""
        repeat = self._count(key)
        return key if repeat == 1 else f"{key}〔{repeat}〕"
