"""Which nouns a verb takes in statutes: one keeps (保存) a 帳簿, not a 事項. Counted from unlabelled text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

_PAIR = re.compile("([一-龥]{2}|(?<![一-龥])[一-龥])等?([をに][一-龥]{1,2})(?=[しすさせ]|(?<=[をに].)[ぁ-ん])")
_MIN_LAWS = 3


class Collocations:
    """In how many laws each noun, by its last two characters, stands right before each particle and verb."""

    def __init__(self, counts: dict[str, dict[str, int]]) -> None:
        self._counts = counts
        self._totals = {verb: sum(nouns.values()) for verb, nouns in counts.items()}

    @classmethod
    def count(cls, laws: Iterable[str]) -> Self:
        counts = defaultdict[str, dict[str, int]](dict)
        for (noun, verb), count in Counter(pair for text in laws for pair in set(_PAIR.findall(text))).items():
            if count >= _MIN_LAWS:
                counts[verb][noun] = count
        return cls(dict(counts))

    def affinity(self, noun: str, verb: str) -> int | None:
        """From 0, never seen together, to 3, among the verb's usual nouns. None for a verb that was not seen."""
        if verb not in self._counts:
            return None
        tail = re.search("[一-龥]{0,2}$", noun.removesuffix("等"))
        count = self._counts[verb].get(tail[0] if tail else "", 0)
        return max(1, min(3, round(4.5 + math.log(count / self._totals[verb], 6)))) if count else 0

    def save(self, path: Path) -> None:
        path.write_text("".join(self._lines()), "utf-8")

    def _lines(self) -> Iterator[str]:
        for verb, nouns in sorted(self._counts.items()):
            yield f"{verb}\t{' '.join(f'{noun} {count}' for noun, count in sorted(nouns.items()))}\n"

    @classmethod
    def load(cls, path: Path) -> Self:
        rows = (line.split() for line in path.read_text("utf-8").splitlines())
        return cls({verb: dict(zip(cells[::2], map(int, cells[1::2]), strict=True)) for verb, *cells in rows})
