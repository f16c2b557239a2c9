"""Questions so alike that training on one would flatter the score of the other."""

import re
from collections.abc import Iterable

from jobun.index.analysis import character_pairs
from jobun.japanese.spelling import tidied

TWIN_LIKENESS = 0.5
"""Dice's coefficient over pairs of characters. Around it, two questions share their matter and most of their words."""


class TwinFinder:
    def __init__(self, questions: Iterable[str]) -> None:
        self._known = [(question, _pairs(question)) for question in questions]

    def twin_of(self, question: str) -> str | None:
        pairs = _pairs(question)
        alike = (one for one, its in self._known if 2 * len(pairs & its) >= TWIN_LIKENESS * (len(pairs) + len(its)))
        return next(alike, None)


def _pairs(question: str) -> frozenset[str]:
    return character_pairs("^" + re.sub(r"\W", "", tidied(question).lower()))
