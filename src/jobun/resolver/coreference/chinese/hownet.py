"""HowNet's words and sememes, and the similarity of words and of contexts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from jobun.errors import SourceError
from jobun.learning.losses import Runs
from jobun.learning.vectoriser import Floats
from jobun.resolver.coreference.columns import Indices

_SEMEME = re.compile(r"(\W?)([A-Za-z][\w-]*\|\w+)")
_FIRST_SEMEME_SHARE = 0.7
_HALF_SIMILAR_AT = 1.6
"""The distance in the tree at which two sememes are half similar, as in Liu and Li (2002)."""
_MAX_OTHER_SEMEMES = 4
Sense = tuple[int, ...]


class HowNet:
    """From a folder with glossary.txt (word/POS/definition) and WHOLE.DAT (number, sememe, parent's number)."""

    def __init__(self, folder: Path) -> None:
        rows = [line.split() for line in _lines(folder, "WHOLE.DAT")]
        rows = [row for row in rows if len(row) == 3]
        index = {row[0]: position for position, row in enumerate(rows)}
        self._sememes = {row[1]: position for position, row in enumerate(rows)}
        self._senses = defaultdict[str, list[Sense]](list)
        self._bags = defaultdict[str, set[str]](set)
        for line in _lines(folder, "glossary.txt"):
            if len(cells := re.split(r"\s*/\s*|\s+", line.strip(), maxsplit=2)) == 3:
                self._add(cells[0], _SEMEME.findall(cells[2]))
        if not self._senses:
            raise SourceError(f"{folder}: no word of glossary.txt is defined by the sememes of WHOLE.DAT")
        self._names = [row[1] for row in rows]
        self._similarity = _tree_similarity([index.get(row[2], position) for position, row in enumerate(rows)])

    def _add(self, word: str, marked: list[tuple[str, str]]) -> None:
        """Relations such as *sing and location=place go into the bag, but are no part of a sense's similarity."""
        self._bags[word].update(sememe for _, sememe in marked)
        basic = (sememe for mark, sememe in marked if mark in ("", ",", "{"))
        sense = tuple(self._sememes[sememe] for sememe in basic if sememe in self._sememes)
        if sense and sense not in self._senses[word]:
            self._senses[word].append(sense)

    def bag(self, word: str) -> set[str]:
        """The sememes of all its senses."""
        return self._bags.get(word, set())

    def category(self, word: str) -> str:
        """The first sememe of its first sense."""
        return self._names[self._senses[word][0][0]] if word in self._senses else ""

    def word_similarity(self, words: Sequence[str]) -> Floats:
        """Equation 4 for each two of the words, by their closest senses. An unknown word is like itself alone."""
        matrix = np.eye(len(words), dtype=np.float32)
        known = [index for index, word in enumerate(words) if word in self._senses]
        if known:
            senses = [self._senses[words[index]] for index in known]
            starts = Runs(np.array([len(each) for each in senses])).starts
            by_sense = self._sense_similarity([sense for each in senses for sense in each])
            matrix[np.ix_(known, known)] = np.maximum.reduceat(np.maximum.reduceat(by_sense, starts), starts, axis=1)
        return matrix

    def _sense_similarity(self, senses: list[Sense]) -> Floats:
        first = np.array([sense[0] for sense in senses])
        others, which = np.unique(
            padded([sense[1:][:_MAX_OTHER_SEMEMES] for sense in senses]), return_inverse=True, axis=0
        )
        one, two = np.divmod(np.arange(len(others) ** 2), len(others))
        rest = aligned_similarity(self._similarity, others[one], others[two]).reshape(len(others), -1)
        # Two senses with nothing further to say agree in it.
        bare = (others < 0).all(axis=1)
        rest[np.ix_(bare, bare)] = 1
        firsts: Floats = self._similarity[np.ix_(first, first)]
        return _FIRST_SEMEME_SHARE * firsts + (1 - _FIRST_SEMEME_SHARE) * rest[np.ix_(which, which)]


def padded(rows: Sequence[Sequence[int]]) -> Indices:
    """Filled out with -1."""
    matrix = np.full((len(rows), max([1, *map(len, rows)])), -1, np.int32)
    for target, row in zip(matrix, rows, strict=True):
        target[: len(row)] = row
    return matrix


def aligned_similarity(similarity: Floats, first: Indices, second: Indices) -> Floats:
    """Figure 4, for many pairs of padded sets at once: pair off the most similar members first, and take the mean."""
    cells = similarity[first[:, :, None], second[:, None, :]]
    cells[(first < 0)[:, :, None] | (second < 0)[:, None, :]] = 0
    total, rows = np.zeros(len(cells), cells.dtype), np.arange(len(cells))
    for _ in range(min(cells.shape[1:]) if len(cells) else 0):
        one, two = np.divmod(cells.reshape(len(cells), -1).argmax(axis=1), cells.shape[2])
        total += cells[rows, one, two]
        cells[rows, one, :] = cells[rows, :, two] = 0
    mean: Floats = total / np.minimum((first >= 0).sum(axis=1), (second >= 0).sum(axis=1)).clip(1)
    return mean


def _tree_similarity(parents: list[int]) -> Floats:
    """Falls with the length of the path between two sememes; 0 from one tree to another."""
    ancestors = np.zeros((len(parents), len(parents)), np.float32)
    for row, node in zip(ancestors, range(len(parents)), strict=True):
        while not row[node]:
            row[node], node = 1, parents[node]
    shared, depth = ancestors @ ancestors.T, ancestors.sum(axis=1)
    distance = depth[:, None] + depth[None, :] - 2 * shared
    return np.where(shared > 0, _HALF_SIMILAR_AT / (distance + _HALF_SIMILAR_AT), 0).astype(np.float32)


def _lines(folder: Path, name: str) -> list[str]:
    path = next((file for file in sorted(folder.rglob("*")) if file.name.lower() == name.lower()), None)
    if not path:
        raise SourceError(f"{folder}: no {name} there; HowNet's folder holds glossary.txt and WHOLE.DAT")
    data = path.read_bytes()
    try:
        return data.decode("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        # The files were first published in GBK.
        return data.decode("gb18030", "replace").splitlines()
