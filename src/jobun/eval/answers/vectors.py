"""Texts as tf-idf vectors (Tran 2014, equations 5.1 to 5.3)."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from jobun.assistant.ranking import similarity
from jobun.index.model import idf


class VectorSpace:
    def __init__(self, bags: Sequence[Counter[str]]) -> None:
        self._bags = bags
        self._rows_of: dict[str, list[int]] = defaultdict(list)
        for row, bag in enumerate(bags):
            for term in bag:
                self._rows_of[term].append(row)
        self._idf = {term: math.log(len(bags) / len(rows)) for term, rows in self._rows_of.items()}
        self._norms = [self._norm(bag) for bag in bags]
        self._average_length = sum(bag.total() for bag in bags) / max(1, len(bags)) or 1.0

    def nearest(self, asked: Counter[str], limit: int) -> list[int]:
        """Among the rows that hold any of the terms."""
        rows = sorted({row for term in asked for row in self._rows_of.get(term, ())})
        return [row for _, row in sorted(zip((-one for one in self.cosines(asked, rows)), rows, strict=True))[:limit]]

    def cosines(self, asked: Counter[str], rows: Sequence[int]) -> list[float]:
        norm = self._norm(asked)
        weights = {term: count * self._idf[term] ** 2 for term, count in asked.items() if term in self._idf}
        return [
            sum(weight * self._bags[row][term] for term, weight in weights.items()) / (norm * self._norms[row] or 1)
            for row in rows
        ]

    def bm25(self, asked: Counter[str], rows: Sequence[int]) -> list[float]:
        rarity = {term: idf(len(self._rows_of.get(term, ())), len(self._bags)) for term in asked}
        query = similarity.Query(asked, rarity, self._average_length)
        bags = [self._bags[row] for row in rows]
        return [similarity.bm25(query, bag, [term for term in asked if term in bag]) for bag in bags]

    def _norm(self, bag: Counter[str]) -> float:
        return math.hypot(*(count * self._idf.get(term, 0) for term, count in bag.items()))
