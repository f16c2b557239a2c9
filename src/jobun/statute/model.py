"""A law as a flat run of provisions. A provision's `key` is its citation in ASCII digits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span

MAIN = ""
"""The scope of the main provisions (本則)."""
ORIGINAL_SUPPLEMENT = "附則"
"""The scope of a law's own 附則. That of an amending law has its number in front: 平成16年法律第104号附則."""
READER_VERSION = 1
"""Raise it whenever the same file would give a truer text, and say what is gained in index/browsing/rereading.py."""


@dataclass(frozen=True, slots=True)
class Item:
    """An item (号) or sub-item, as spans of its paragraph's text."""

    key: str
    """What follows the paragraph's key: 第2号, 第3号の2, 第2号イ, 第2号イ(1)."""
    depth: int
    """0 for an item, 1 for イ, 2 for (1)."""
    span: Span
    """From its label to the end of its last sub-item."""
    body: Span
    """Its own words, without label or sub-items. An ideographic space parts columns."""
    through: str = ""
    """The last item of a deleted range (三から五まで　削除)."""


class Place(NamedTuple):
    """Where a cell stands in its table: its first column, and how many rows and columns it covers."""

    column: int
    rows: int = 1
    """0 for an empty cell that is only the lower part of the one above it."""
    columns: int = 1


class PlacedCell(NamedTuple):
    span: Span
    row: int
    column: int
    rows: int
    columns: int


@dataclass(frozen=True, slots=True)
class Table:
    """A table, as spans of its paragraph's text: a row a line, an ideographic space between cells."""

    span: Span
    rows: tuple[tuple[Span, ...], ...]
    """A merged cell is printed once, in its first row."""
    places: tuple[tuple[Place, ...], ...] = ()
    """Parallel to `rows`; empty where no cell is merged."""

    def grid(self) -> Iterator[list[PlacedCell]]:
        """Each row as it is read, from left to right: with the cells that reach down into it."""
        cells: list[PlacedCell] = []
        for row, spans in enumerate(self.rows):
            places = self.places[row] if self.places else map(Place, range(len(spans)))
            own = [PlacedCell(span, row, *place) for span, place in zip(spans, places, strict=True)]
            cells = sorted((one for one in cells + own if one.row + one.rows > row), key=lambda one: one.column)
            yield cells


@dataclass(frozen=True, slots=True)
class Provision:
    """One paragraph (項) with its items and tables, or one appendix (別表, 様式): the unit of search and citation."""

    key: str
    """第12条第4項, 附則第3項, 平成16年法律第104号附則第19条第1項, 別表第1, 前文. Unique within a law."""
    scope: str
    article: str
    """第92条の4, without the scope; empty where there are no articles."""
    number: int
    """The paragraph's number; 0 for an appendix or the preamble."""
    text: str
    """The words as printed, without the paragraph's own number. Each item and table row starts a line."""
    lead: Span
    """The sentences before any item or table (柱書)."""
    caption: str = ""
    """The 見出し printed above its article or itself, without parentheses; an appendix's title."""
    division: str = ""
    """The key of the innermost division that holds it."""
    items: tuple[Item, ...] = ()
    tables: tuple[Table, ...] = ()
    amendments: tuple[Span, ...] = ()
    """Instructions that amend another law, with the text that they insert."""
    through: str = ""
    """The last article of a deleted range (第十九条から第二十八条まで　削除)."""

    @property
    def article_key(self) -> str:
        """The key of its article, or its own key where it stands in none."""
        return self.scope + self.article if self.article else self.key

    @property
    def deleted(self) -> bool:
        return self.text in ("削除", "削除。")

    @property
    def sentences(self) -> list[Span]:
        """The sentences of the lead."""
        return split_sentences(self.text, self.lead)

    def span_of(self, key: str) -> Span:
        """Where the item with this full key stands; the whole text for any other key."""
        own = key.removeprefix(self.key)
        return next((item.span for item in self.items if item.key == own), Span(0, len(self.text)))


@dataclass(frozen=True, slots=True)
class Division:
    """A 編, 章, 節, 款 or 目. Its key holds the whole path: 第3章第2節."""

    key: str
    title: str
    """Without its number: 老齢基礎年金."""
    parent: str = ""


@dataclass(frozen=True, slots=True)
class Supplement:
    """One 附則."""

    scope: str
    promulgated: date | None = None
    excerpt: bool = False
    """抄: some of its articles are left out."""


@dataclass(frozen=True, slots=True)
class Repeal:
    """The end of a law's force."""

    status: str
    """e-Gov's word: Repeal, Expire, Suspend or LossOfEffectiveness."""
    day: date | None = None
    remains_in_force: bool = False
    """True where it keeps some effect even so."""


@dataclass(frozen=True, slots=True)
class LawInfo:
    """Which revision of which law. `law_id` and `revision` identify it; titles are not unique."""

    law_id: str
    title: str
    number: str = ""
    """In ASCII digits: 昭和34年法律第141号."""
    revision: date | None = None
    """The day this text came into force. Without one it is always in force."""
    amendment_id: str = ""
    """e-Gov's id of the amending law that made this revision."""
    short_titles: tuple[str, ...] = ()
    sample: bool = False
    """True for the invented laws that ship with Jobun."""
    updated: str | None = None
    """When e-Gov last issued this text. None where its API told nothing of this or the next three, as for a file."""
    latest_day: date | None = None
    """The last possible day, under which e-Gov files a revision until its day is fixed."""
    day_rule: str = ""
    """How the day is to be fixed: 公布の日から起算して一年を超えない範囲内において政令で定める日."""
    repeal: Repeal | None = None
    reader_version: int = field(default=0, compare=False)
    """The `READER_VERSION` that read its file."""


@dataclass(frozen=True, slots=True)
class Law:
    """One revision of a law. Everything is in the order of the text."""

    info: LawInfo
    provisions: tuple[Provision, ...]
    divisions: tuple[Division, ...] = ()
    supplements: tuple[Supplement, ...] = ()
    enactment: str = ""
    """The words that enact an order (制定文), which name the provisions it rests on."""
    printed_numbers: tuple[str, ...] = field(default=(), compare=False)
    """Its articles' numbers as its file prints them, which shows its style of numerals. No library keeps them."""


def shared_captions(provisions: Sequence[Provision]) -> list[str]:
    """An article without a caption shares that of the one before it (共通見出し)."""
    captions, caption, place = [], "", ("", "")
    for provision in provisions:
        if provision.caption or (provision.scope, provision.division) != place:
            caption, place = provision.caption, (provision.scope, provision.division)
        captions.append(caption)
    return captions
