"""What one law holds and in which order: the map against which positions are read."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from jobun.resolver.address import THIS_LAW, Address
from jobun.resolver.model import State
from jobun.statute.model import ORIGINAL_SUPPLEMENT, Item, Law, Provision

_DIGITS = re.compile("[0-9]{1,9}")
_ITEM = re.compile("第[0-9]+号(?:の[0-9]+)*")
_DIVISION_UNITS = "編章節款目"


@lru_cache(maxsize=8192)
def order_of(key: str) -> tuple[int, ...]:
    """第92条の4 sorts as (92, 4)."""
    return tuple(map(int, _DIGITS.findall(key)))


def unit_of(division: str) -> str:
    """第3章第2節 is a 節."""
    return next((char for char in reversed(division) if char in _DIVISION_UNITS), "")


def _shape(appendix: str) -> tuple[str, tuple[int, ...]]:
    return "form" if re.search("[様書]式|別記|別紙|^第", appendix) else appendix[:2], order_of(appendix)


class Siblings:
    """Keys of one level in the order of the text, some of which stand for a deleted range."""

    __slots__ = ("_ranges", "keys", "places")

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.places: dict[str, int] = {}
        self._ranges: list[tuple[tuple[int, ...], tuple[int, ...], int]] = []

    def add(self, key: str, through: str = "") -> None:
        if key not in self.places:
            if through:
                self._ranges.append((order_of(key), order_of(through), len(self.keys)))
            self.places[key] = len(self.keys)
            self.keys.append(key)

    def place(self, key: str) -> int | None:
        """Where the key stands, or the deleted range that swallows it."""
        place = self.places.get(key)
        if place is None and self._ranges:
            order = order_of(key)
            index = bisect_right(self._ranges, order, key=lambda deleted: deleted[0]) - 1
            if index >= 0 and order <= self._ranges[index][1]:
                return self._ranges[index][2]
        return place


_NO_SIBLINGS = Siblings()


class Items:
    """The items of one provision as a tree."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.by_key: dict[str, Item] = {}
        self._children: dict[str, Siblings] = defaultdict(Siblings)
        self._starts = [item.span.start for item in items]
        self._paths: list[tuple[Item, tuple[str, ...]]] = []
        path: list[tuple[Item, str]] = []
        for item in items:
            while path and path[-1][0].depth >= item.depth:
                path.pop()
            parent = path[-1][0].key if path else ""
            path.append((item, item.key.removeprefix(parent)))
            self.by_key.setdefault(item.key, item)
            self._children[parent].add(path[-1][1], item.through)
            self._paths.append((item, tuple(label for _, label in path)))

    def under(self, parent: str) -> Siblings:
        return self._children.get(parent, _NO_SIBLINGS)

    def path_at(self, offset: int) -> tuple[str, tuple[str, ...]]:
        """The item and sub-items in which a character stands."""
        index = bisect_right(self._starts, offset) - 1
        if index < 0 or offset >= self._paths[index][0].span.end:
            return "", ()
        path = self._paths[index][1]
        return (path[0], path[1:]) if _ITEM.match(path[0]) else ("", path)


_NO_ITEMS = Items(())


class Outline:
    def __init__(self, law: Law) -> None:
        self.law = law
        self.provisions = {provision.key: provision for provision in law.provisions}
        self.parents = {division.key: division.parent for division in law.divisions}
        self.scopes = {provision.scope for provision in law.provisions}
        self.excerpts = {supplement.scope for supplement in law.supplements if supplement.excerpt}
        self._articles: dict[str, Siblings] = defaultdict(Siblings)
        self._paragraphs: dict[str, list[Provision]] = defaultdict(list)
        self._divisions: dict[tuple[str, str], Siblings] = defaultdict(Siblings)
        self._appendices: dict[str, Siblings] = defaultdict(Siblings)
        self._forms: dict[tuple[str, str, tuple[int, ...]], str] = {}
        self._items: dict[str, Items] = {}
        self._states: dict[Address, State] = {}
        for provision in law.provisions:
            if provision.article:
                self._articles[provision.scope].add(provision.article, provision.through)
            if provision.number:
                self._paragraphs[provision.scope + provision.article].append(provision)
            else:
                key = provision.key.removeprefix(provision.scope)
                self._appendices[provision.scope].add(key)
                self._forms.setdefault((provision.scope, *_shape(key)), key)
        for division in law.divisions:
            self._divisions[division.parent, unit_of(division.key)].add(division.key)
        self.numbers_on = self.articles(ORIGINAL_SUPPLEMENT).keys[:1] not in ([], ["第1条"])
        """An old law's 附則 numbers its articles on from the main text, and they are cited without 附則."""

    def articles(self, scope: str) -> Siblings:
        return self._articles.get(scope, _NO_SIBLINGS)

    def appendices(self, scope: str) -> Siblings:
        return self._appendices.get(scope, _NO_SIBLINGS)

    def appendix_called(self, scope: str, key: str) -> str:
        """The text may say 別記様式第一号 of what is headed 第一号様式."""
        return key if scope + key in self.provisions else self._forms.get((scope, *_shape(key)), key)

    def paragraphs(self, address: Address) -> Sequence[Provision]:
        return self._paragraphs.get(address.scope + address.article, ())

    def divisions_beside(self, key: str) -> Siblings:
        return self._divisions.get((self.parents.get(key, ""), unit_of(key)), _NO_SIBLINGS)

    def items(self, paragraph_key: str) -> Items:
        if (items := self._items.get(paragraph_key)) is None:
            provision = self.provisions.get(paragraph_key)
            items = self._items[paragraph_key] = Items(provision.items) if provision and provision.items else _NO_ITEMS
        return items

    def address_of(self, provision: Provision) -> Address:
        appendix = "" if provision.number else provision.key.removeprefix(provision.scope)
        return Address(
            THIS_LAW, provision.scope, provision.article, provision.number, "", (), provision.division, appendix
        )

    def is_partial(self, scope: str) -> bool:
        """Whether provisions may be left out. An amending law's 附則 is often cut without being marked 抄."""
        return scope in self.excerpts or scope not in ("", ORIGINAL_SUPPLEMENT)

    def state(self, address: Address) -> State:
        """Whether this law holds the place."""
        if (state := self._states.get(address)) is None:
            state = self._states[address] = self._look_up(address)
        return state

    def _look_up(self, address: Address) -> State:
        if not (address.article or address.paragraph or address.appendix or address.item or address.subitems):
            known = address.division in self.parents if address.division else address.scope in self.scopes
            return State.FOUND if known else State.MISSING
        provision = self.provisions.get(address.paragraph_key)
        if provision is None:
            return self._state_of_absent(address)
        if provision.deleted:
            return State.DELETED
        if not (address.item or address.subitems):
            return State.FOUND
        items = self.items(provision.key)
        if (item := items.by_key.get(address.item_key)) is not None:
            return State.DELETED if item.body.length < 4 and "削除" in item.body.of(provision.text) else State.FOUND
        swallowed = address.item not in items.by_key and items.under("").place(address.item) is not None
        return State.DELETED if swallowed else State.MISSING

    def _state_of_absent(self, address: Address) -> State:
        paragraphs = self.paragraphs(address)
        if paragraphs and address.article and not address.appendix:
            if paragraphs[0].deleted:
                return State.DELETED
            if not address.paragraph and not address.item:
                return State.FOUND
        elif address.article and self.articles(address.scope).place(address.article) is not None:
            return State.DELETED
        return State.MISSING
