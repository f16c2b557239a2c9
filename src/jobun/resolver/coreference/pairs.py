"""Mentions paired with their candidate antecedents."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from jobun.learning.losses import Runs
from jobun.resolver.coreference.columns import Column, Indices
from jobun.resolver.coreference.mentions import Mentions

Truths = NDArray[np.bool_]
_BLOCK = 400_000


@dataclass(frozen=True)
class Pairs:
    """A list for each anaphor, nearest candidate first. A mention paired with itself stands for "new entity"."""

    mentions: Mentions
    anaphor: Indices
    candidate: Indices

    @classmethod
    def preceding(cls, mentions: Mentions, anaphors: Indices) -> Self:
        lists = Runs(mentions.position[anaphors] + 1)
        anaphor = lists.spread(anaphors)
        return cls(mentions, anaphor, anaphor - np.arange(len(anaphor)) + lists.spread(lists.starts))

    def where(self, kept: Truths) -> "Pairs":
        return Pairs(self.mentions, self.anaphor[kept], self.candidate[kept])

    @property
    def lists(self) -> Runs:
        return Runs(np.unique(self.anaphor, return_counts=True)[1])

    @property
    def is_new(self) -> Truths:
        return np.equal(self.anaphor, self.candidate)

    @property
    def corefers(self) -> Truths:
        entity = self.mentions.entity
        return np.equal(entity[self.anaphor], entity[self.candidate]) & ~self.is_new

    def nearer(self, truth: Truths) -> Indices:
        """For each pair, of how many nearer candidates this is true."""
        counted, lists = truth & ~self.is_new, self.lists
        before: Indices = np.cumsum(counted) - counted
        before -= lists.spread(before[lists.starts])
        return before

    def anywhere(self, truth: Truths) -> Truths:
        """For each pair, whether this is true of any candidate in its list."""
        lists = self.lists
        return lists.spread(lists.max(truth & ~self.is_new))

    def up_to_antecedent(self) -> "Pairs":
        """Soon's sample: each anaphor's closest antecedent and the mentions in between."""
        return self.where((self.nearer(self.corefers) == 0) & self.anywhere(self.corefers))

    def same(self, field: str) -> Truths:
        codes = self.mentions.column(field).codes
        return np.equal(codes[self.anaphor], codes[self.candidate])

    def gap(self, field: str) -> Indices:
        numbers = self.mentions.numbers(field)
        return numbers[self.anaphor] - numbers[self.candidate]

    def agree(self, field: str) -> Column:
        known = ~self.mentions.column(field).among("")
        return Column(np.where(known[self.anaphor] & known[self.candidate], self.same(field), 2), ("no", "yes", "NA"))

    def both(self, field: str) -> Column:
        column = self.mentions.column(field)
        return column[self.candidate] & column[self.anaphor]

    @property
    def overlap(self) -> Truths:
        """One stands inside the other."""
        return self.mentions.numbers("end")[self.candidate] > self.mentions.numbers("start")[self.anaphor]


def in_blocks(mentions: Mentions) -> Iterator[Pairs]:
    """Every mention with all that precede it, a bounded number of pairs at a time."""
    block = np.cumsum(mentions.position + 1) // _BLOCK
    for anaphors in np.split(np.arange(len(mentions)), np.flatnonzero(np.diff(block)) + 1):
        if len(anaphors):
            yield Pairs.preceding(mentions, anaphors)
