"""Lines up two sequences in about linear time, as patience diff does."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

Pair = tuple[int, int]
"""A place in the old sequence and one in the new."""


def unique_pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """The places of what each side holds exactly once, in the old order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {value: place for place, value in enumerate(new)}
    return [(place, places[value]) for place, value in enumerate(old) if in_old[value] == in_new[value] == 1]


def in_step(pairs: Sequence[Pair]) -> list[Pair]:
    """The most pairs that keep their order on both sides. They are given in the old order."""
    ends: list[int] = []
    before: list[int] = []
    for index, (_, place) in enumerate(pairs):
        length = bisect_left(ends, place, key=lambda end: pairs[end][1])
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    kept, index = [], ends[-1] if ends else -1
    while index >= 0:
        kept.append(pairs[index])
        index = before[index]
    return kept[::-1]


def gaps(pairs: Sequence[Pair], old_size: int, new_size: int) -> Iterator[tuple[range, range]]:
    """What lies between pairs that are in step, wherever either side has something."""
    for (old_start, new_start), (old_end, new_end) in pairwise([(-1, -1), *pairs, (old_size, new_size)]):
        if old_end - old_start > 1 or new_end - new_start > 1:
            yield range(old_start + 1, old_end), range(new_start + 1, new_end)
