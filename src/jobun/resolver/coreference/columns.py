"""Features held a column at a time, so that a million pairs cost a few array operations."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from jobun.learning.vectoriser import Matrix

Indices = NDArray[np.integer[Any]]


@dataclass(frozen=True, slots=True)
class Column:
    """One categorical feature: each row has a code, and each code a label."""

    codes: Indices
    labels: Sequence[str]

    @classmethod
    def of(cls, values: Iterable[Hashable]) -> Self:
        seen: dict[Hashable, int] = {}
        codes = np.fromiter((seen.setdefault(value, len(seen)) for value in values), np.int32)
        return cls(codes, [str(value) for value in seen])

    @classmethod
    def flag(cls, truth: NDArray[np.bool_]) -> Self:
        return cls(truth.astype(np.int32), ("no", "yes"))

    @classmethod
    def binned(cls, values: NDArray[Any], *lows: float) -> Self:
        """A bin for values below the first of `lows`, and one from each of them up."""
        codes = np.searchsorted(lows, values, side="right").astype(np.int32)
        return cls(codes, (f"<{lows[0]}", *(f"{low}+" for low in lows)))

    def __getitem__(self, rows: Indices) -> "Column":
        return Column(self.codes[rows], self.labels)

    def __and__(self, other: "Column") -> "Column":
        """Both features as one."""
        labels = [f"{ours},{theirs}" for ours in self.labels for theirs in other.labels]
        return Column(self.codes * len(other.labels) + other.codes, labels)

    def among(self, *labels: str) -> NDArray[np.bool_]:
        truth: NDArray[np.bool_] = np.array([label in labels for label in self.labels], bool)[self.codes]
        return truth

    def only(self, rows: NDArray[np.bool_]) -> "Column":
        """Absent from the other rows."""
        return Column(np.where(rows, self.codes, -1), self.labels)

    def names(self, name: str, min_count: int = 1) -> list[str]:
        """The matrix columns that this feature needs."""
        counts = np.bincount(self.codes + 1, minlength=len(self.labels) + 1)[1:]
        frequent = np.flatnonzero(counts >= min_count).tolist()
        return list(dict.fromkeys(f"{name}={self.labels[code]}" for code in frequent))


def one_hot(columns: dict[str, Column], names: Sequence[str]) -> Matrix:
    """A sparse matrix with a column for each of the names."""
    position = {name: index for index, name in enumerate(names)}
    rows = len(next(iter(columns.values())).codes)
    cells = np.empty((len(columns), rows), np.int32)
    for cell, (name, column) in zip(cells, columns.items(), strict=True):
        positions = [position.get(f"{name}={label}", -1) for label in column.labels]
        cell[:] = np.array([*positions, -1], np.int32)[column.codes]
    present = cells >= 0
    indices, ends = cells.T[present.T], np.r_[0, np.cumsum(present.sum(axis=0))].astype(np.int32)
    return csr_array((np.ones(len(indices), np.float32), indices, ends), shape=(rows, len(names)))


class Sets:
    """A set of strings for each row."""

    def __init__(self, sets: Iterable[Iterable[str]]) -> None:
        distinct = [set(members) for members in sets]
        members = Column.of(member for each in distinct for member in each)
        self.sizes = np.array([len(each) for each in distinct], np.int32)
        parts = (np.ones(len(members.codes), np.int32), members.codes, np.r_[0, np.cumsum(self.sizes)])
        self._matrix = csr_array(parts, shape=(len(distinct), len(members.labels) + 1))
        self._matrix.sort_indices()

    def shared(self, first: Indices, second: Indices) -> Indices:
        """How many members each two rows have in common."""
        return np.asarray(self._matrix[first].multiply(self._matrix[second]).sum(axis=1))
