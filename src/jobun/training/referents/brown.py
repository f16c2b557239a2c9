"""Brown clustering: words are merged so that the bigrams of their clusters lose the least mutual information.

Words enter a window of clusters by falling frequency, and each entry is followed by the cheapest merge. The cost of
every merge is kept up to date, so a word takes time in the square of the window, not its cube.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def _information(pairs: Floats, expected: Floats) -> Floats:
    """Each bigram's term of the mutual information; 0 where it never occurs."""
    return pairs * np.log(np.maximum(pairs, 1e-300) / expected)


class Window:
    """The clusters now open, each in a slot. An empty slot has no bigrams, and so adds nothing to any cost."""

    def __init__(self, slots: int) -> None:
        self.pairs = np.zeros((slots, slots))
        self.shares = np.ones(slots)
        self.used = np.zeros(slots, dtype=bool)
        self._outer_costs = np.zeros((slots, slots))

    def put(self, slot: int, share: float, following: Floats, preceding: Floats) -> None:
        """Open a cluster, given how often each slot follows and precedes it."""
        self.used[slot], self.shares[slot] = True, share
        self.pairs[slot], self.pairs[:, slot] = following, preceding
        self._outer_costs += self._costs_through(slot)
        self._outer_costs[slot] = self._outer_costs[:, slot] = self._costs_with(slot)

    def merge(self, kept: int, freed: int) -> None:
        share = self.shares[kept] + self.shares[freed]
        following, preceding = self.pairs[kept] + self.pairs[freed], self.pairs[:, kept] + self.pairs[:, freed]
        following[kept] = preceding[kept] = following[kept] + following[freed]
        following[freed] = preceding[freed] = 0
        for slot in (kept, freed):
            self._outer_costs -= self._costs_through(slot)
            self.used[slot] = False
            self.pairs[slot] = self.pairs[:, slot] = 0
        self.put(kept, share, following, preceding)

    def costs(self) -> Floats:
        """The mutual information that merging each two slots would lose."""
        terms = _information(self.pairs, np.outer(self.shares, self.shares))
        own_terms, own_pairs = terms.diagonal(), self.pairs.diagonal()
        before = terms + terms.T + np.add.outer(own_terms, own_terms)
        inside = self.pairs + self.pairs.T + np.add.outer(own_pairs, own_pairs)
        after = _information(inside, np.add.outer(self.shares, self.shares) ** 2)
        return np.where(np.triu(np.outer(self.used, self.used), 1), self._outer_costs + before - after, np.inf)

    def cheapest(self) -> tuple[int, int]:
        return divmod(int(self.costs().argmin()), len(self.used))

    def _costs_through(self, third: int) -> Floats:
        """What merging each two other slots would lose in their bigrams with this one."""
        expected = self.shares * self.shares[third]
        costs = np.zeros_like(self.pairs)
        for pairs in (self.pairs[third], self.pairs[:, third]):
            apart = _information(pairs, expected)
            costs += np.add.outer(apart, apart)
            costs -= _information(np.add.outer(pairs, pairs), np.add.outer(expected, expected))
        costs[third] = costs[:, third] = 0
        return costs

    def _costs_with(self, slot: int) -> Floats:
        """What merging this slot with each other would lose in their bigrams with all the rest."""
        expected = np.outer(self.shares, self.shares)
        costs = np.zeros_like(self.pairs)
        for pairs in (self.pairs, self.pairs.T):
            apart = _information(pairs, expected)
            costs += apart + apart[slot] - _information(pairs + pairs[slot], expected + expected[slot])
        np.fill_diagonal(costs, 0)
        costs[:, slot] = 0
        return np.asarray(costs.sum(axis=1))


def _count(sentences: Iterable[Sequence[str]]) -> tuple[Counter[str], Counter[tuple[str, str]]]:
    words, bigrams = Counter[str](), Counter[tuple[str, str]]()
    for sentence in sentences:
        words.update(sentence)
        bigrams.update(pairwise(sentence))
    return words, bigrams


def cluster(sentences: Iterable[Sequence[str]], clusters: int = 200, vocabulary: int = 6000) -> dict[str, str]:
    """Each of the commonest words with its cluster's path from the root of the hierarchy, as a string of bits."""
    counts, bigrams = _count(sentences)
    total = counts.total()
    after, before = defaultdict[str, dict[str, int]](dict), defaultdict[str, dict[str, int]](dict)
    for (first, second), count in bigrams.items():
        after[first][second] = before[second][first] = count

    window, members = Window(clusters + 1), [list[str]() for _ in range(clusters + 1)]
    slot_of: dict[str, int] = {}

    def by_slot(neighbours: dict[str, int]) -> Floats:
        shares = np.zeros(clusters + 1)
        for neighbour, count in neighbours.items():
            if neighbour in slot_of:
                shares[slot_of[neighbour]] += count / total
        return shares

    for word, count in counts.most_common(vocabulary):
        slot = slot_of[word] = int(window.used.argmin())
        members[slot] = [word]
        window.put(slot, count / total, by_slot(after[word]), by_slot(before[word]))
        if window.used.all():
            kept, freed = window.cheapest()
            window.merge(kept, freed)
            slot_of.update(dict.fromkeys(members[freed], kept))
            members[kept] += members[freed]
    paths = _hierarchy(window)
    return {word: paths[slot] for word, slot in slot_of.items()}


def _hierarchy(window: Window) -> list[str]:
    """Merge what is left into one tree, and give each slot's path in it."""
    paths = [""] * len(window.used)
    leaves = [[slot] for slot in range(len(paths))]
    while window.used.sum() > 1:
        kept, freed = window.cheapest()
        window.merge(kept, freed)
        for bit, side in (("0", kept), ("1", freed)):
            for leaf in leaves[side]:
                paths[leaf] = bit + paths[leaf]
        leaves[kept] += leaves[freed]
    return paths
