"""Pairs a run of old nodes with a run of new ones: the sure pairs first, which then narrow down the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product

from jobun.index.browsing.drafting.tree import Kind, Node
from jobun.plumbing.sequences import Pair, gaps, in_step, unique_pairs

_ALIKE = 0.5
_FAINTLY_ALIKE = 0.25
_CLEAR_LEAD = 0.1
"""By how much the likest must beat the next, to be taken wherever it stands."""
_CAPTION_SHARE = 0.3
_KEPT = 0.7
_MOST_COMPARED = 2500
"""Pairs. Past that, only those that share rare wording are compared, which keeps the time linear."""
_RARE = 8
_CANDIDATES = 4


def likeness(old: Node, new: Node) -> float:
    """From 0 to 1. Words that are only added or only cut count for less than words that are replaced."""
    if old.deleted or new.deleted:
        return float(old.deleted and new.deleted)
    shared, sizes = len(old.shingles & new.shingles), (len(old.shingles), len(new.shingles))
    words = 0.75 * 2 * shared / sum(sizes) + 0.25 * shared / min(sizes)
    if not (old.heading and new.heading):
        return words
    share = 2 * _CAPTION_SHARE if old.kind is Kind.DIVISION else _CAPTION_SHARE
    ours, theirs = set(old.heading), set(new.heading)
    return (1 - share) * words + share * len(ours & theirs) / len(ours | theirs)


class Pairing:
    """`pairs` grows with each method that is called."""

    def __init__(self, old: Sequence[Node], new: Sequence[Node]) -> None:
        self.old, self.new = old, new
        self.pairs: dict[int, int] = {}
        self._taken: set[int] = set()

    def take(self, one: int, other: int) -> None:
        if one not in self.pairs and other not in self._taken:
            self.pairs[one] = other
            self._taken.add(other)

    def by_words(self) -> None:
        """Those that are alone of their wording. Look-alikes are told by their references only if none was changed."""
        ours, theirs = (
            Counter((node.heading, node.gist, node.words) for node in side) for side in (self.old, self.new)
        )
        mended = {twins[:2] for twins in theirs - ours} & {twins[:2] for twins in ours - theirs}

        def name(node: Node) -> Hashable:
            gist = (node.heading, node.gist)
            if node.deleted or (gist in mended and node.is_terse):
                return node
            return gist if gist in mended else (gist, node.words)

        self.by_name(name)

    def by_remainder(self) -> None:
        """An article that is split or takes another in goes with its caption and opening, not with its bulk."""
        names: tuple[Callable[[Node], Hashable], ...] = (
            lambda node: (node.heading, node.children[0].gist),
            lambda node: node.heading or node,
        )
        for name in names:
            for one, other in unique_pairs([*map(name, self.old)], [*map(name, self.new)]):
                if one not in self.pairs and _is_part_of_other(self.old[one], self.new[other]):
                    self.take(one, other)

    def by_name(self, name: Callable[[Node], Hashable]) -> None:
        for pair in unique_pairs([*map(name, self.old)], [*map(name, self.new)]):
            self.take(*pair)

    def by_likeness(
        self, least: float = _ALIKE, lead: float = _CLEAR_LEAD, unless: Callable[[Node, Node], bool] | None = None
    ) -> None:
        """Wherever they stand, so that a provision is followed that was both moved and edited."""
        scored = sorted(self._scored(*self._left(range(len(self.old)), range(len(self.new)))), reverse=True)
        rivals: dict[tuple[int, int], list[float]] = defaultdict(list)
        for score, *pair in scored:
            for side in enumerate(pair):
                rivals[side].append(score)
        for score, one, other in scored:
            next_best = max([*rivals[0, one][1:2], *rivals[1, other][1:2]], default=0)
            is_clear = score >= least and (not lead or score - next_best >= lead)
            if is_clear and not (unless and unless(self.old[one], self.new[other])):
                self.take(one, other)

    def by_order(self, least: float = _ALIKE) -> None:
        """Between the pairs so far, keeping the order: this tells look-alikes, and one 削除 from another."""
        for ours, theirs in self._gaps():
            for pair in self._aligned(ours, theirs, least):
                self.take(*pair)

    def by_place(self) -> None:
        """What was rewritten where it stands."""
        self.by_order(_FAINTLY_ALIKE)
        for ours, theirs in self._gaps():
            numbered = {self.new[other].key: other for other in theirs if self.new[other].key}
            same = [(one, numbered[key]) for one in ours if (key := self.old[one].key) in numbered]
            for one, other in zip(ours, theirs, strict=True) if len(ours) == len(theirs) else same:
                if not _are_other_matters(self.old[one], self.new[other]):
                    self.take(one, other)

    def _left(self, ours: range, theirs: range) -> tuple[list[int], list[int]]:
        return [one for one in ours if one not in self.pairs], [other for other in theirs if other not in self._taken]

    def _gaps(self) -> list[tuple[list[int], list[int]]]:
        between = gaps(in_step(sorted(self.pairs.items())), len(self.old), len(self.new))
        return [left for gap in between if all(left := self._left(*gap))]

    def _scored(self, ours: Sequence[int], theirs: Sequence[int]) -> Iterator[tuple[float, int, int]]:
        few = len(ours) * len(theirs) <= _MOST_COMPARED
        for one, other in product(ours, theirs) if few else self._sharing_rare_words(ours, theirs):
            if not self.old[one].deleted:
                yield likeness(self.old[one], self.new[other]), one, other

    def _sharing_rare_words(self, ours: Sequence[int], theirs: Sequence[int]) -> Iterator[Pair]:
        holders: dict[str, list[int]] = defaultdict(list)
        for other in theirs:
            for phrase in _phrases(self.new[other]):
                holders[phrase].append(other)
        for one in ours:
            lists = (holders.get(phrase, ()) for phrase in _phrases(self.old[one]))
            votes = Counter(other for held in lists if len(held) <= _RARE for other in held)
            yield from ((one, other) for other, _ in votes.most_common(_CANDIDATES))

    def _aligned(self, ours: Sequence[int], theirs: Sequence[int], least: float) -> list[Pair]:
        """The pairs in order with the greatest likeness in all."""
        if len(ours) * len(theirs) > _MOST_COMPARED:
            return self._aligned_from_ends(ours, theirs, least)
        best: list[tuple[float, list[Pair]]] = [(0, [])] * (len(theirs) + 1)
        for one in ours:
            above, best = best, [(0, [])]
            for place, other in enumerate(theirs):
                options = [above[place + 1], best[-1]]
                if (score := likeness(self.old[one], self.new[other])) >= least:
                    score += _tiebreak(self.old[one], self.new[other])
                    options.append((above[place][0] + score, [*above[place][1], (one, other)]))
                best.append(max(options, key=lambda option: option[0]))
        return best[-1][1]

    def _aligned_from_ends(self, ours: Sequence[int], theirs: Sequence[int], least: float) -> list[Pair]:
        pairs = []
        for run in (zip(ours, theirs, strict=False), zip(ours[::-1], theirs[::-1], strict=False)):
            for one, other in run:
                if likeness(self.old[one], self.new[other]) < least:
                    break
                pairs.append((one, other))
        return pairs


def _is_part_of_other(old: Node, new: Node) -> bool:
    few, many = sorted((old.children, new.children), key=len)
    if len(few) == len(many) or len(few) * len(many) > _MOST_COMPARED:
        return False
    return 2 * sum(any(likeness(one, other) >= _KEPT for other in many) for one in few) > len(few)


def _phrases(node: Node) -> dict[str, None]:
    return dict.fromkeys(node.gist[start : start + 5] for start in range(max(1, len(node.gist) - 4)))


def _tiebreak(old: Node, new: Node) -> float:
    return 0.02 * (old.words == new.words) + 0.001 * (old.key == new.key)


def _are_other_matters(old: Node, new: Node) -> bool:
    """An article under another caption, with other words, has taken the number of one that is gone."""
    return old.kind is Kind.ARTICLE and "" != old.heading != new.heading != "" and not (old.deleted or new.deleted)
