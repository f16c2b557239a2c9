"""Tf-idf over rows of short texts, in a few arrays. A row's texts are matched together, as one."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from jobun.index.bank.cache_files import Arrays
from jobun.learning.vectoriser import Floats

Keys = NDArray[np.uint32]
"""The hashed features of a text."""

_PIVOT = 0.35
"""How far a row's norm is drawn to the median, so that a row of one heading does not win by being short."""
_LEAST_RARITY = 1.6
"""A key that a fifth of the rows hold is most of the work of scoring, and tells little."""
_MIXER = np.uint32(0x9E3779B1)
_BREAK = "\n"


def character_runs(texts: Sequence[str], sizes: Iterable[int]) -> tuple[Keys, NDArray[np.intp]]:
    """Each run of so many characters, and the index of the text that it stands in."""
    codes = np.frombuffer((_BREAK.join(texts) + _BREAK).encode("utf-32-le", "replace"), np.uint32)
    owners = np.cumsum(codes == ord(_BREAK)) - (codes == ord(_BREAK))
    keys, places = [], []
    for size in sizes:
        count = max(0, len(codes) - size + 1)
        run, whole = np.full(count, size, np.uint32), np.ones(count, bool)
        for offset in range(size):
            run = (run ^ (run >> 15)) * _MIXER + codes[offset : offset + count]
            whole &= codes[offset : offset + count] != ord(_BREAK)
        keys.append(run[whole])
        places.append(owners[:count][whole])
    return np.concatenate(keys), np.concatenate(places)


def word_keys(words: Iterable[str]) -> Keys:
    return np.array([zlib.crc32(word.encode()) for word in words], np.uint32)


@dataclass(frozen=True, slots=True)
class TextIndex:
    keys: Keys
    """Sorted."""
    starts: NDArray[np.int32]
    """Where each key's postings start."""
    rarity: Floats
    rows: NDArray[np.int32]
    weights: Floats
    shape: Floats
    """The number of rows, their median norm, and the rarity of a key that none holds."""

    @classmethod
    def build(cls, keys: Keys, rows: NDArray[np.intp], size: int, like: Self | None = None) -> Self:
        """`keys[n]` stands in `rows[n]`. With `like`, rarity is that index's, so that the scores of the two compare."""
        pairs, counts = np.unique(keys.astype(np.uint64) << 32 | rows.astype(np.uint64), return_counts=True)
        owners = (pairs & 0xFFFFFFFF).astype(np.int32)
        distinct, frequencies = np.unique((pairs >> 32).astype(np.uint32), return_counts=True)
        rarity = like.rarity_of(distinct) if like else np.log((size + 1) / frequencies).astype(np.float32)
        weights = (1 + np.log(counts)) * np.repeat(rarity, frequencies)
        norms = np.sqrt(np.bincount(owners, weights**2, size))
        median = float(like.shape[1] if like else np.median(norms))
        # A user's few headings are meant to be found, however short.
        weights /= (norms if like else (1 - _PIVOT) * norms + _PIVOT * median)[owners]
        starts = np.r_[0, np.cumsum(frequencies)].astype(np.int32)
        shape = np.array([size, median, like.shape[2] if like else np.log(size + 1)])
        return cls(distinct, starts, rarity, owners, weights.astype(np.float16), shape)

    @classmethod
    def from_arrays(cls, name: str, arrays: Arrays) -> Self:
        return cls(*(arrays[f"{name}.{field}"] for field in cls.__slots__))

    def to_arrays(self, name: str) -> Arrays:
        return {f"{name}.{field}": getattr(self, field) for field in self.__slots__}

    def scores(self, keys: Keys) -> Floats:
        """The cosine of each row with a text. What no row holds still counts against them all."""
        distinct = np.unique(keys)
        rarity, (places, known) = self.rarity_of(distinct), self._find(distinct)
        known &= rarity >= min(_LEAST_RARITY, self.shape[2] / 4)
        first, lengths = self.starts[places[known]], self.starts[places[known] + 1] - self.starts[places[known]]
        postings = np.arange(lengths.sum()) + np.repeat(first - np.cumsum(lengths) + lengths, lengths)
        shares = np.repeat(rarity[known] / (np.linalg.norm(rarity) or 1), lengths)
        return np.bincount(self.rows[postings], self.weights[postings] * shares, int(self.shape[0])).astype(float)

    def rows_with(self, word: str) -> NDArray[np.int32]:
        (place,), (known,) = self._find(word_keys([word]))
        return self.rows[self.starts[place] : self.starts[place + 1]] if known else self.rows[:0]

    def rarity_of(self, keys: Keys) -> Floats:
        places, known = self._find(keys)
        rarity = np.full(len(keys), self.shape[2], np.float32)
        rarity[known] = self.rarity[places[known]]
        return rarity

    def _find(self, keys: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        places = np.searchsorted(self.keys, keys)
        known = places < len(self.keys)
        known[known] = self.keys[places[known]] == keys[known]
        return places, known
