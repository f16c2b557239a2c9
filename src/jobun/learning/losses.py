"""The losses. Each is set up once from the grades, then maps all scores to its sum over the lists and its gradient."""

from collections.abc import Callable
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from jobun.learning.vectoriser import Floats

Loss = Literal["listnet", "listmle", "listmle-any", "ranksvm"]
LOSSES: tuple[Loss, ...] = get_args(Loss)
Integers = NDArray[np.integer[Any]]
Objective = Callable[[Floats], tuple[float, Floats]]


class Runs:
    """Consecutive, non-empty runs of an array."""

    def __init__(self, sizes: Integers) -> None:
        self.sizes = sizes
        self.starts = np.cumsum(sizes) - sizes

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """One value a run becomes one an element."""
        return np.repeat(values, self.sizes)

    def sum(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(values, self.starts)

    def max(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(values, self.starts)

    def log_sum_exp(self, values: Floats) -> Floats:
        top = self.max(values)
        result: Floats = top + np.log(self.sum(np.exp(values - self.spread(top))))
        return result


class _Ties:
    """Candidates sorted by list and rising grade. Those of one list and grade are a tie: one cell of a table."""

    def __init__(self, grades: Floats, lists: Runs) -> None:
        owner = lists.spread(np.arange(len(lists.sizes)))
        self.order = np.lexsort((grades, owner))
        opens = np.r_[True, (np.diff(owner) != 0) | (np.diff(grades[self.order]) != 0)]
        starts = np.flatnonzero(opens)
        self.runs = Runs(np.diff(np.r_[starts, len(grades)]))
        self.row = owner[starts]
        self.level = np.arange(len(starts)) - np.searchsorted(self.row, self.row)

    def _table(self, logs: Floats) -> Floats:
        table = np.full((self.row[-1] + 1, self.level.max() + 2), -np.inf)
        table[self.row, self.level + 1] = logs
        return table

    def below(self, logs: Floats) -> Floats:
        """For each tie, the log of the sum over its list's lower ties."""
        sums: Floats = np.logaddexp.accumulate(self._table(logs), axis=1)[self.row, self.level]
        return sums

    def above(self, logs: Floats) -> Floats:
        table = np.pad(self._table(logs), ((0, 0), (0, 1)), constant_values=-np.inf)
        sums: Floats = np.logaddexp.accumulate(table[:, ::-1], axis=1)[:, ::-1][self.row, self.level + 2]
        return sums


def objective(loss: Loss, grades: Floats, sizes: Integers) -> Objective:
    """Lists follow one another, `sizes` long. A list whose grades are all equal adds nothing."""
    lists = Runs(sizes)
    if loss == "listnet":
        return _listnet(grades, lists)
    if loss == "ranksvm":
        return _ranksvm(grades, lists)
    return _listmle(grades, lists, any_of_a_tie=loss == "listmle-any")


def _listnet(grades: Floats, lists: Runs) -> Objective:
    """Cross-entropy of top-one probabilities. The lowest grade gets none, or a long list would drown its answer."""
    top, bottom = lists.spread(lists.max(grades)), -lists.spread(lists.max(-grades))
    gains = np.exp(grades - top) - np.exp(bottom - top)
    target = gains / lists.spread(np.maximum(lists.sum(gains), 1e-300))
    counted = top > bottom

    def evaluate(scores: Floats) -> tuple[float, Floats]:
        logs = scores - lists.spread(lists.log_sum_exp(scores))
        return -float(target @ logs), np.exp(logs) * counted - target

    return evaluate


def _listmle(grades: Floats, lists: Runs, any_of_a_tie: bool) -> Objective:
    """The Plackett-Luce likelihood of the right order, which says nothing of the order within a tie.

    Each member of a tie must be drawn before all lower grades; with `any_of_a_tie`, one member is enough.
    """
    ties = _Ties(grades, lists)

    def evaluate(scores: Floats) -> tuple[float, Floats]:
        ordered = scores[ties.order]
        mass = ties.runs.log_sum_exp(ordered)
        lower = ties.below(mass)
        if any_of_a_tie:
            drawn, total = mass, np.logaddexp(mass, lower)
            own = np.exp(ordered - ties.runs.spread(mass)) * ties.runs.spread(np.expm1(mass - total))
            pressure = ties.above(-total)
        else:
            drawn, total = ordered, np.logaddexp(ordered, ties.runs.spread(lower))
            own = np.expm1(ordered - total)
            pressure = ties.above(ties.runs.log_sum_exp(-total))
        gradient = np.empty_like(scores)
        gradient[ties.order] = own + np.exp(ordered + ties.runs.spread(pressure))
        return float((total - drawn).sum()), gradient

    return evaluate


def _ranksvm(grades: Floats, lists: Runs) -> Objective:
    """The squared hinge, which is smooth enough for L-BFGS, over every pair of unequal grades in a list."""
    ties = _Ties(grades, lists)
    first = lists.spread(lists.starts)
    pairs = Runs(ties.runs.spread(ties.runs.starts) - first)
    better = pairs.spread(ties.order)
    worse = ties.order[np.arange(len(better)) + pairs.spread(first - pairs.starts)]

    def evaluate(scores: Floats) -> tuple[float, Floats]:
        slack = np.maximum(1 - scores[better] + scores[worse], 0)
        gradient = np.bincount(worse, slack, len(scores)) - np.bincount(better, slack, len(scores))
        return float(slack @ slack), 2.0 * gradient

    return evaluate
