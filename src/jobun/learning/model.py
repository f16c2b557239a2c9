"""A trained ranker: scoring, saving and loading."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from jobun.errors import SourceError
from jobun.learning.vectoriser import Features, Floats, Matrix, Vectoriser

_FORMAT = 1


@dataclass(frozen=True, eq=False)
class HiddenLayer:
    """Rectified units whose weighted sum is added to the linear score."""

    weights: Floats
    """A row a feature, a column a unit."""
    bias: Floats
    output: Floats

    def activations(self, matrix: Matrix) -> Floats:
        units: Floats = matrix @ self.weights
        units += self.bias
        return np.maximum(units, 0, out=units)


@dataclass(frozen=True, eq=False)
class Ranker:
    """Scores candidates: within one list, higher is better."""

    names: tuple[str, ...]
    weights: Floats
    hidden: HiddenLayer | None = None

    @cached_property
    def vectoriser(self) -> Vectoriser:
        return Vectoriser(self.names)

    def score(self, candidates: Sequence[Features]) -> Floats:
        return self.score_matrix(self.vectoriser.dense(candidates))

    def score_matrix(self, matrix: Matrix) -> Floats:
        """For a matrix whose columns are `names`."""
        scores: Floats = matrix @ self.weights
        return scores + self.hidden.activations(matrix) @ self.hidden.output if self.hidden else scores

    def to_json(self) -> dict[str, Any]:
        """Plain data, for a file that holds more than the ranker."""
        data = {"format": _FORMAT, "weights": dict(zip(self.names, _rounded(self.weights), strict=True))}
        if layer := self.hidden:
            rows = [_rounded(row) for row in layer.weights]
            data["hidden"] = {"weights": rows, "bias": _rounded(layer.bias), "output": _rounded(layer.output)}
        return data

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Raises ValueError for anything that `to_json` did not write."""
        try:
            if data["format"] != _FORMAT:
                raise ValueError(f"its format is {data['format']}, and this version reads {_FORMAT}")
            hidden = None
            if layer := data.get("hidden"):
                hidden = HiddenLayer(*(np.array(layer[part], float) for part in ("weights", "bias", "output")))
            ranker = cls(tuple(data["weights"]), np.array(list(data["weights"].values()), float), hidden)
            if not np.isfinite(ranker.score([{}])).all():
                raise ValueError("a weight is not a number")
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("its weights are missing") from error
        return ranker

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.to_json(), ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls.from_json(json.loads(path.read_text("utf-8-sig")))
        except ValueError as error:
            raise SourceError(f"{path} is not a ranking model: {error}") from error


def softmax(scores: Floats) -> Floats:
    """Each candidate's probability of coming first, for a ranker trained with a listwise loss."""
    odds: Floats = np.exp(scores - scores.max(initial=-np.inf))
    return odds / float(odds.sum())


def _rounded(values: Floats) -> list[float]:
    return [float(f"{value:.5g}") for value in values]
