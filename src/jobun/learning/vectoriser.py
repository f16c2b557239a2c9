"""Named features as matrix columns."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Features = Mapping[str, float]
"""One candidate. A feature left out is 0."""
Matrix = Any
"""A row a candidate: a NumPy array or a SciPy sparse array."""
Floats = NDArray[np.floating[Any]]


class Vectoriser:
    """Gives each name a column. Names that it does not know are ignored."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self._columns = {name: column for column, name in enumerate(self.names)}

    @classmethod
    def learn(cls, candidates: Iterable[Features], min_count: int = 1) -> Self:
        """From the names that are not 0 in at least `min_count` candidates."""
        counts = Counter(name for features in candidates for name, value in features.items() if value)
        return cls(sorted(name for name, count in counts.items() if count >= min_count))

    def dense(self, candidates: Sequence[Features]) -> Floats:
        matrix = np.zeros((len(candidates), len(self.names)))
        for row, features in zip(matrix, candidates, strict=True):
            for name, value in features.items():
                if (column := self._columns.get(name)) is not None:
                    row[column] = value
        return matrix

    def sparse(self, candidates: Iterable[Features]) -> Matrix:
        from scipy.sparse import csr_array

        values, columns, ends = array("f"), array("i"), array("i", [0])
        for features in candidates:
            for name, value in features.items():
                if value and (column := self._columns.get(name)) is not None:
                    values.append(value)
                    columns.append(column)
            ends.append(len(values))
        parts = (np.asarray(values), np.asarray(columns), np.asarray(ends))
        return csr_array(parts, shape=(len(ends) - 1, len(self.names)))
