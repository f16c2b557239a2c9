"""Fitting a ranker by L-BFGS, or by Adam on batches where the data are large."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from jobun.errors import InputError
from jobun.learning.losses import LOSSES, Integers, Loss, Objective, Runs, objective
from jobun.learning.model import HiddenLayer, Ranker
from jobun.learning.vectoriser import Features, Floats, Matrix, Vectoriser


@dataclass(frozen=True, slots=True)
class Settings:
    loss: Loss = "listmle"
    """Where several candidates share a grade, listmle wants all above the lower grades, and listmle-any just one."""
    l2: float = 1e-3
    """Times half the squared weights, added to the mean loss of a list."""
    hidden: int = 0
    """Units of the hidden layer; 0 for a linear ranker."""
    iterations: int = 200
    seed: int = 0
    epochs: int = 0
    """Above 0, this many passes of Adam replace L-BFGS: far quicker for a hidden layer over many thousand lists."""


_DEFAULTS = Settings()
_BATCH = 128
_STEP = 0.01


def fit(
    lists: Iterable[tuple[Sequence[Features], Sequence[float]]], settings: Settings = _DEFAULTS, min_count: int = 1
) -> Ranker:
    """From lists of (candidates, their grades). Higher grades are better; features rarer than `min_count` go."""
    kept = list(lists)
    if any(len(candidates) != len(grades) for candidates, grades in kept):
        raise ValueError("each candidate needs one grade")
    rows = [features for candidates, _ in kept for features in candidates]
    vectoriser = Vectoriser.learn(rows, min_count)
    grades = [grade for _, grades in kept for grade in grades]
    return fit_matrix(vectoriser.sparse(rows), grades, [len(each) for each, _ in kept], vectoriser.names, settings)


def fit_matrix(
    matrix: Matrix, grades: ArrayLike, sizes: ArrayLike, names: Sequence[str], settings: Settings = _DEFAULTS
) -> Ranker:
    """From a dense or sparse matrix whose lists follow one another, `sizes` rows each. float32 is fastest."""
    from scipy.optimize import minimize

    lengths = np.asarray(sizes, int)
    problem = Problem(matrix, np.asarray(grades, float), lengths[lengths > 0], tuple(names), settings)
    if settings.epochs:
        return problem.ranker(_adam(problem, settings))
    options = {"maxiter": settings.iterations, "ftol": 1e-7}
    return problem.ranker(minimize(problem.evaluate, problem.start(), jac=True, method="L-BFGS-B", options=options).x)


class Problem:
    """The regularised loss as a function of one vector of parameters, in which every feature has the same scale."""

    def __init__(self, matrix: Matrix, grades: Floats, sizes: Integers, names: tuple[str, ...], settings: Settings):
        if settings.loss not in LOSSES:
            raise InputError(f"unknown loss {settings.loss}: choose from {', '.join(LOSSES)}")
        if matrix.shape != (len(grades), len(names)) or sizes.sum() != len(grades) or len(set(names)) < len(names):
            raise ValueError("the matrix needs a row for each grade and a column for each distinct name")
        lists = Runs(sizes)
        self._lists = float((lists.max(grades) > -lists.max(-grades)).sum())
        if not self._lists or not names:
            raise InputError("nothing to learn from: no list has features and candidates of different grades")
        self._matrix = matrix if matrix.dtype.kind == "f" else matrix.astype(np.float32)
        self._names, self._settings = names, settings
        self._scale = _typical_values(self._matrix)
        if not np.isfinite(self._scale).all():
            raise ValueError(f"feature {names[int(np.argmin(np.isfinite(self._scale)))]} is not finite")
        self._grades, self._sizes = grades, sizes

    @cached_property
    def _loss(self) -> Objective:
        return objective(self._settings.loss, self._grades, self._sizes)

    def batches(self, random: np.random.Generator) -> list["Problem"]:
        """The lists dealt out at random into smaller problems, whose mean is this one."""
        starts, order = Runs(self._sizes).starts, random.permutation(len(self._sizes))
        hands = np.array_split(order, -(-len(order) // _BATCH))
        batches = []
        for hand in hands:
            runs = Runs(self._sizes[hand])
            rows = np.arange(runs.sizes.sum()) + runs.spread(starts[hand] - runs.starts)
            batch = copy(self)
            batch._matrix, batch._grades, batch._sizes = self._matrix[rows], self._grades[rows], runs.sizes
            batch._lists = self._lists / len(hands)
            batches.append(batch)
        return batches

    def start(self) -> Floats:
        features, units = len(self._names), self._settings.hidden
        random = np.random.default_rng(self._settings.seed)
        inner, outer = random.normal(0, 0.1, features * units), random.normal(0, 0.1, units)
        return np.concatenate([np.zeros(features), inner, np.zeros(units), outer])

    def ranker(self, parameters: Floats) -> Ranker:
        """With the scaling folded into the weights."""
        features, units, kind = len(self._names), self._settings.hidden, self._matrix.dtype
        linear, inner, bias, output = np.split(parameters, np.cumsum([features, features * units, units]))
        inner = inner.reshape(features, units) / self._scale[:, None]
        hidden = HiddenLayer(inner.astype(kind), bias.astype(kind), output.astype(kind)) if units else None
        return Ranker(self._names, (linear / self._scale).astype(kind), hidden)

    def evaluate(self, parameters: Floats) -> tuple[float, Floats]:
        ranker, matrix = self.ranker(parameters), self._matrix
        scores = matrix @ ranker.weights
        if layer := ranker.hidden:
            units = layer.activations(matrix)
            scores += units @ layer.output
        loss, slope = self._loss(scores.astype(float))
        # Denormal numbers would slow the products below many times over.
        slope = np.where(np.abs(slope) < 1e-20, 0, slope).astype(matrix.dtype)
        parts = [matrix.T @ slope / self._scale]
        if layer:
            back = (units > 0) * slope[:, None]
            inner = matrix.T @ back * layer.output / self._scale[:, None]
            parts += [inner.ravel(), back.sum(axis=0) * layer.output, slope @ units]
        l2 = self._settings.l2
        penalty = l2 / 2 * float(parameters @ parameters)
        return loss / self._lists + penalty, np.concatenate(parts) / self._lists + l2 * parameters


def _adam(problem: Problem, settings: Settings) -> Floats:
    """The step shrinks to nothing by the end, which settles the noise of the batches."""
    random = np.random.default_rng(settings.seed)
    batches, parameters = problem.batches(random), problem.start()
    order = np.concatenate([random.permutation(len(batches)) for _ in range(settings.epochs)])
    mean, variance = np.zeros_like(parameters), np.zeros_like(parameters)
    for step, batch in enumerate(order, 1):
        gradient = batches[batch].evaluate(parameters)[1]
        mean += 0.1 * (gradient - mean)
        variance += 0.001 * (gradient * gradient - variance)
        rate = _STEP * (1 - step / (len(order) + 1)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        parameters -= rate * mean / (np.sqrt(variance) + 1e-8)
        # Weights that decay for ever end as denormal numbers, which are slow.
        parameters[np.abs(parameters) < 1e-12] = 0
    return parameters


def _typical_values(matrix: Matrix) -> Floats:
    """The root mean square of each column's values other than 0, so that a rare yes-or-no feature stays 1."""
    squares = np.asarray(
        (matrix * matrix if isinstance(matrix, np.ndarray) else matrix.power(2)).sum(axis=0, dtype=float)
    ).ravel()
    counts = np.asarray((matrix != 0).sum(axis=0)).ravel()
    return np.where(squares == 0, 1.0, np.sqrt(squares / np.maximum(counts, 1)))
