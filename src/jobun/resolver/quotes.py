"""The quoted words of a 読替え, in 「」 or in a table, and the provision to which they belong."""

import re
from bisect import bisect_right
from typing import NamedTuple

from jobun.japanese.span import Span
from jobun.resolver.address import NOWHERE, Address
from jobun.resolver.law_names import LawNames
from jobun.resolver.layout import Layout
from jobun.resolver.lists import Chain, Mention
from jobun.statute.model import Provision, Table

OWN_WORDS = -1
"""The passage of all that is not quoted."""

_WITHIN = re.compile("(?:の規定|の見出し|の表[^「」、。\n]{0,30}?|の[^「」、。\n]{1,12}の[項欄]|の部分|[上中下]欄)?中")
_SUBJECT = re.compile("の規定(?:の適用について)?[はを]|の適用について|[はを]")
_THESE = re.compile("(?:これら|当該各?|この)の?規定中")
_READ_AS = re.compile("とあ(?:るの[はを]|るは|り)、?(?:それぞれ、?)?|トアル[ハノ]ハ?")
_ALSO = re.compile("(?:とあ(?:り|るの))?(?:、?及び|、?並びに|、?又は|、)、?")
_TABLE_LEAD = re.compile("字句|読み替え|読替")
_COLUMN_OF = re.compile(
    "(?:掲げる|読み替える|読み替えられる|に係る)[^、。\n\u3000]{1,80}?(?=の規定(?:中|\u3000|$))", re.MULTILINE
)
_MOST_JOINED = 12


class Swap(NamedTuple):
    """「old」とあるのは「new」, without the marks."""

    old: Span
    new: Span
    hosts: tuple[Chain, ...]


class Quotes:
    """Follows the mentions of a provision as they are resolved, to know whose words each quotation holds."""

    def __init__(self, provision: Provision, layout: Layout, names: LawNames) -> None:
        self._provision, self._layout, self._names = provision, layout, names
        self._text = provision.text
        self._hosts: list[tuple[int, Chain]] = []
        self._subjects: list[tuple[int, Chain]] = []
        self._by_end: dict[int, Mention] = {}
        self._pairs = self._find_pairs() if "とあ" in self._text or "トアル" in self._text else []
        self._old_of = {new.start: old.start for old, new in self._pairs}
        rewords = provision.tables and _TABLE_LEAD.search(self._text, 0, provision.tables[0].rows[0][-1].end)
        self._rows = [row for table in provision.tables for row in _rows_of(table, self._text)] if rewords else []
        self._row_starts = [row[0].start for row in self._rows]
        self._row_hosts: list[tuple[int, Chain]] = []
        self._column: Address | None = None
        self._column_known = False
        self._these = [found.start() for found in _THESE.finditer(self._text)] if layout.spans else []

    def passage_of(self, mention: Mention) -> tuple[int, Address | None]:
        """Which run of words a mention shares its history with and, if it is quoted, the provision it is read in."""
        if row := self._row_at(mention.position):
            if mention.position >= row[-2].start:
                return row[-2].start, self._first_place(self._hosts_of_row(row))
        elif mention.quote:
            start = mention.quote.start
            return self._old_of.get(start, start), self._first_place(self._hosts_at(start))
        return OWN_WORDS, None

    def column_start(self, mention: Mention) -> Address | None:
        """What the lead says that a table's first column is part of: 次の表の上欄に掲げる法の規定中."""
        row = self._row_at(mention.position)
        if not row or mention.position >= row[-2].start:
            return None
        if not self._column_known:
            self._column_known, self._column = True, self._find_column()
        return self._column

    def note(self, mention: Mention, chain: Chain) -> None:
        if mention.quote:
            return
        self._by_end[mention.end] = mention
        if mention is not chain.mentions[-1]:
            return
        if row := self._row_at(mention.position):
            if mention.position < row[-2].start and not mention.bracket:
                self._row_hosts.append((row[0].start, chain))
        elif self._layout.spans or self._rows:
            if _WITHIN.match(self._text, chain.end):
                self._hosts.append((mention.position, chain))
            elif not mention.bracket and _SUBJECT.match(self._text, chain.end):
                self._subjects.append((mention.position, chain))

    def swaps(self) -> list[Swap]:
        """To be asked once every mention is resolved."""
        swaps = [Swap(_inside(old), _inside(new), self._hosts_at(old.start)) for old, new in self._pairs]
        return swaps + [Swap(row[-2], row[-1], self._hosts_of_row(row)) for row in self._rows if row[-2].length]

    def _find_pairs(self) -> list[tuple[Span, Span]]:
        text, closers = self._text, self._layout.closers
        pairs: list[tuple[Span, Span]] = []
        olds: list[Span] = []
        done = 0
        for quote in self._layout.spans:
            if quote.start < done or text[quote.start] != "「":
                continue
            done = quote.end
            olds = [*olds[-_MOST_JOINED:], quote]
            read_as = _READ_AS.match(text, quote.end)
            if read_as and not read_as[0].startswith("とあり") and read_as.end() in closers:
                done = closers[read_as.end()]
                pairs += [(old, Span(read_as.end(), done)) for old in olds]
                olds = []
            elif not _ALSO.match(text, quote.end):
                olds = []
        return pairs

    def _hosts_at(self, offset: int) -> tuple[Chain, ...]:
        """The provisions named by the last 〜中; for これらの規定中, or without any 中, those that the sentence is about."""
        index = bisect_right(self._hosts, offset, key=lambda host: host[0])
        these = bisect_right(self._these, offset)
        if index and not (these and self._these[these - 1] > self._hosts[index - 1][0]):
            return (self._hosts[index - 1][1],)
        index = bisect_right(self._subjects, offset, key=lambda subject: subject[0])
        return (self._subjects[index - 1][1],) if index else ()

    def _row_at(self, offset: int) -> tuple[Span, ...] | None:
        index = bisect_right(self._row_starts, offset) - 1
        return self._rows[index] if index >= 0 and offset < self._rows[index][-1].end else None

    def _hosts_of_row(self, row: tuple[Span, ...]) -> tuple[Chain, ...]:
        """A row without a first cell goes on from the row above."""
        index = bisect_right(self._row_hosts, row[0].start, key=lambda host: host[0])
        if len(row) > 2 and row[0].length and not (index and self._row_hosts[index - 1][0] == row[0].start):
            return ()
        return (self._row_hosts[index - 1][1],) if index else self._hosts_at(row[0].start)

    def _find_column(self) -> Address | None:
        for found in _COLUMN_OF.finditer(self._text, 0, self._rows[0][0].start):
            if mention := self._by_end.get(found.end()):
                return mention.places[-1] if mention.places else NOWHERE
            if named := self._names.before(found.end()):
                return Address(named.law)
        first = next(iter(self._by_end.values()), None)
        return Address(first.places[0].law) if first and first.places and "技術的読替" in self._text else None

    @staticmethod
    def _first_place(hosts: tuple[Chain, ...]) -> Address:
        return hosts[0].mentions[0].places[0] if hosts and hosts[0].mentions[0].places else NOWHERE


def _rows_of(table: Table, text: str) -> list[tuple[Span, ...]]:
    """The rows that hold old and new words, without the heading."""
    return [row for row in table.rows if len(row) > 1 and not text.endswith("字句", *row[-1])]


def _inside(quote: Span) -> Span:
    return Span(quote.start + 1, quote.end - 1)
