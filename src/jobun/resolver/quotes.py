"""The quoted words of a 読替え, in 「」 or in a table, and the provision to which they belong."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from jobun.japanese.span import Span
from jobun.resolver.address import NOWHERE, UNKNOWN_LAW, Address
from jobun.resolver.law_names import LawNames
from jobun.resolver.layout import Layout
from jobun.resolver.lists import AND, Chain, Pointer
from jobun.statute.model import Provision, Table

_WITHIN = re.compile("(?:の規定|の見出し|の[^「」、。\n]{0,30}?[項欄表]|の部分|[上中下]欄)?中")
_SUBJECT = re.compile("(?:の規定)?(?:の[適準]用について|[はを])")
_THESE = re.compile("(?:これら|当該各?|この)の?規定(?:（[^（）]{0,80}）)?中")
_ALSO_WITHIN = re.compile(f"(?:の規定)?(?:{AND}|、)")
_READ_AS = re.compile("とあ(?:るの[はを]|るは)、?(?:それぞれ、?)?|トアルハ")
_ALSO = re.compile(f"(?:とあ(?:り|るの))?(?:、?(?:{AND})|、)")
_TABLE_LEAD = re.compile("字句|読み替え(?:る|られる)|読替|規定中")
_COLUMN_OF = re.compile(
    "(?:欄に掲げる|表に掲げる|読み替える|読み替えられる|読替えに係る)[^、。\n\u3000]{1,120}?(?=の規定(?!によ))"
)
_APPLIED = re.compile("(?:の規定)?(?:の[適準]用について|を[適準]用する場合|の技術的読替|中)")
_MOST_JOINED = 12
_LONGEST_LEAD = 4000


class Swap(NamedTuple):
    """「old」とあるのは「new」, without the marks."""

    old: Span
    new: Span
    hosts: tuple[Chain, ...]
    """The lists that name what is reworded."""


class Quotes:
    """Follows the mentions of a provision as they are resolved, to know whose words each quotation holds."""

    def __init__(self, provision: Provision, layout: Layout, names: LawNames) -> None:
        self._layout, self._names, self._text = layout, names, provision.text
        self._hosts: list[tuple[int, tuple[Chain, ...]]] = []
        self._row_hosts: list[tuple[int, tuple[Chain, ...]]] = []
        self._subjects: list[tuple[int, tuple[Chain, ...]]] = []
        self._mentioned: list[tuple[int, tuple[Chain, ...]]] = []
        self._joined: tuple[int, tuple[Chain, ...]] = (-1, ())
        self._by_end: dict[int, Pointer] = {}
        self._pairs = self._find_pairs() if "とあ" in self._text or "トアル" in self._text else []
        self._pair_of = {quote: pair for pair in self._pairs for quote in pair}
        tables = provision.tables
        rewords = tables and _TABLE_LEAD.search(self._text, 0, tables[0].rows[0][-1].end)
        self._rows = [row for table in tables for row in _rows_of(table, self._text)] if rewords else []
        self._row_starts = [row[0].start for row in self._rows]
        self.any = bool(self._rows) or "「" in self._text

    def swap_around(self, mention: Pointer) -> Swap | None:
        """The swap in whose old or new words a mention stands. A lone quotation is both."""
        if row := self._row_at(mention.position):
            return Swap(row[-2], row[-1], self._hosts_of_row(row)) if mention.position >= row[-2].start else None
        if mention.quote is None:
            return None
        old, new = self._pair_of.get(mention.quote, (mention.quote, mention.quote))
        return Swap(_inside(old), _inside(new), self._hosts_at(old.start))

    def column_start(self, mention: Pointer) -> Address | None:
        """What the lead says that a table's first column is part of: 次の表の上欄に掲げる法の規定中."""
        row = self._row_at(mention.position)
        return self._column if row and mention.position < row[-2].start and not mention.bracket else None

    def note(self, mention: Pointer, chain: Chain) -> None:
        if mention.quote:
            return
        self._by_end[chain.end if mention is chain.mentions[-1] else mention.end] = mention
        if mention is not chain.mentions[-1] or mention.bracket:
            if mention.bracket and mention is chain.mentions[-1] and _WITHIN.match(self._text, chain.end):
                self._hosts.append((mention.position, (chain,)))
            return
        # 第三条の規定及び第五条の規定中 are two lists, and both are reworded.
        chains = (*self._joined[1][-_MOST_JOINED:], chain) if self._joined[0] == chain.mentions[0].start else (chain,)
        if row := self._row_at(mention.position):
            if mention.position < row[-2].start:
                self._row_hosts.append((row[0].start, chains))
        elif _WITHIN.match(self._text, chain.end):
            self._hosts.append((mention.position, chains))
        elif _SUBJECT.match(self._text, chain.end):
            self._subjects.append((mention.position, chains))
        elif self._text.startswith("の規定", chain.end) and not self._subjects:
            self._mentioned.append((mention.position, chains))
        if also := _ALSO_WITHIN.match(self._text, chain.end):
            self._joined = (also.end(), chains)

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
            if read_as and read_as.end() in closers:
                done = closers[read_as.end()]
                pairs += [(old, Span(read_as.end(), done)) for old in olds]
                olds = []
            elif not _ALSO.match(text, quote.end):
                olds = []
        return pairs

    @cached_property
    def _withins(self) -> list[int]:
        return [
            found.start() for found in re.finditer("中、?「", self._text) if not self._layout.quote_at(found.start())
        ]

    def _hosts_at(self, offset: int) -> tuple[Chain, ...]:
        """The provisions named by the last 〜中; for これらの規定中, or without any 中, the sentence's subject."""
        index = bisect_right(self._withins, offset)
        within = self._withins[index - 1] if index else -1
        if index and not _THESE.search(self._text, max(0, within - 90), within + 1):
            hosts = _last_before(self._hosts, within)
            named = hosts and (found := _WITHIN.match(self._text, hosts[-1].end)) and found.end() > within
            return hosts if named else ()
        if index:
            return _last_before(self._subjects, offset) or _last_before(self._mentioned, offset)
        return _last_before(self._hosts, offset) or _last_before(self._subjects, offset)

    def _row_at(self, offset: int) -> tuple[Span, ...] | None:
        index = bisect_right(self._row_starts, offset) - 1
        return self._rows[index] if index >= 0 and offset < self._rows[index][-1].end else None

    def _hosts_of_row(self, row: tuple[Span, ...]) -> tuple[Chain, ...]:
        """A row without a first cell goes on from the row above."""
        index = bisect_right(self._row_hosts, row[0].start, key=lambda host: host[0])
        if len(row) > 2 and row[0].length and not (index and self._row_hosts[index - 1][0] == row[0].start):
            return ()
        return self._row_hosts[index - 1][1] if index else self._hosts_at(row[0].start)

    @cached_property
    def _column(self) -> Address | None:
        end = min(self._rows[0][0].start, _LONGEST_LEAD)
        said = [found.end() for found in _COLUMN_OF.finditer(self._text, 0, end)]
        applied = [found.start() for found in _APPLIED.finditer(self._text, 0, end)]
        for offset in said + applied[::-1]:
            if (mention := self._by_end.get(offset)) and not mention.bracket:
                return mention.places[-1] if mention.places else NOWHERE
            if (named := self._names.before(offset)) and (offset in said or named.law is not UNKNOWN_LAW):
                return Address(named.law)
        first = next(iter(self._by_end.values()), None)
        return Address(first.places[0].law) if first and first.places and "技術的読替" in self._text else None


def _last_before(hosts: list[tuple[int, tuple[Chain, ...]]], offset: int) -> tuple[Chain, ...]:
    index = bisect_right(hosts, offset, key=lambda host: host[0])
    return hosts[index - 1][1] if index else ()


def _rows_of(table: Table, text: str) -> list[tuple[Span, ...]]:
    """The rows that hold old and new words, without the heading."""
    return [row for row in table.rows if len(row) > 1 and not text.endswith("字句", *row[-1])]


def _inside(quote: Span) -> Span:
    return Span(quote.start + 1, quote.end - 1)
