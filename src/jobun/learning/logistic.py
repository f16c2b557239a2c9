"""Logistic regression over named features."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, slots=True)
class Logistic:
    weights: Mapping[str, float]
    bias: float

    def probability(self, observed: Mapping[str, float]) -> float:
        total = self.bias + sum(weight * observed[name] for name, weight in self.weights.items())
        return 1 / (1 + math.exp(-max(-30, total)))


def fit_logistic(
    rows: Sequence[Mapping[str, float]], labels: Sequence[bool], freedom: float, shares: Sequence[float] | None = None
) -> Logistic:
    """`freedom` is scikit-learn's C, for features of the same spread."""
    from sklearn.linear_model import LogisticRegression

    table = np.array([list(row.values()) for row in rows])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 0.02
    model = LogisticRegression(C=freedom, max_iter=2000).fit((table - mean) / spread, labels, shares)
    weights = model.coef_[0] / spread
    named = {name: round(float(weight), 4) for name, weight in zip(rows[0], weights, strict=True)}
    return Logistic(named, round(float(model.intercept_[0] - weights @ mean), 4))
