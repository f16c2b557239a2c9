"""Fits the last blend and the confidence, on rankings by rankers that had not seen their questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from jobun.assistant.ranking.blend import blend_columns, blended
from jobun.assistant.ranking.confidence import Calibration, confidence_features
from jobun.assistant.ranking.order import Ranking
from jobun.learning import Ranker, Settings, fit_matrix
from jobun.learning.logistic import fit_logistic
from jobun.training.answers.examples import Example, article_hash

_SURE, _SURE_WHEN_LIGHT, _HOPELESS = 0.8, 0.83, 0.04
_BLEND_SETTINGS = Settings(loss="listmle-any", l2=0.01, iterations=100)
_FREEDOM, _FOLDS, _TRUST = 0.008, 6, 0.7


@dataclass(frozen=True, slots=True)
class Final:
    example: Example
    finalists: Ranking

    @property
    def fold(self) -> int:
        return article_hash(self.example.case) % _FOLDS


def fit_last_blend(finals: Sequence[Final], report: Callable[[str], None]) -> tuple[Ranker, Calibration]:
    blends = [_fit_blend([one for one in finals if one.fold != fold]) for fold in range(_FOLDS)]
    rankings = [blended(one.finalists, blends[one.fold]) for one in finals]
    observed = [confidence_features(ranking) for ranking in rankings]
    right = [one.example.grades(ranking.entries) > 0 for one, ranking in zip(finals, rankings, strict=True)]
    rows = list(zip(finals, observed, right, strict=True))
    calibrations = [_calibrate([row for row in rows if row[0].fold != fold]) for fold in range(_FOLDS)]
    sure = np.array([calibrations[one.fold].probability(features) >= calibrations[0].sure for one, features, _ in rows])
    first, answerable = np.array([one[0] for one in right]), np.array([bool(one.example.right_ids) for one in finals])
    for name in dict.fromkeys(one.example.lesson.name for one in finals):
        its = np.array([one.example.lesson.name == name for one in finals])
        figures = {
            "at 1": first[its & answerable],
            "at 3": np.array([one[:3].any() for one in right])[its & answerable],
            "sure": sure[its & answerable],
            "right when sure": first[its & sure],
            "declined": ~sure[its & ~answerable],
        }
        listed = ", ".join(f"{figure} {flags.mean():.3f}" for figure, flags in figures.items() if len(flags))
        report(f"{name}: {its.sum()} questions, blended and cross-validated: {listed}")
    return _fit_blend(finals), _calibrate(rows)


def _fit_blend(finals: Sequence[Final]) -> Ranker:
    tables = [blend_columns(one.finalists) for one in finals]
    lists = [
        (np.column_stack(list(table.values())), one.example.grades(one.finalists.entries))
        for one, table in zip(finals, tables, strict=True)
        for _ in range(round(2 * one.example.lesson.share))
    ]
    matrix, grades = np.vstack([one for one, _ in lists]), np.concatenate([one for _, one in lists])
    fitted = fit_matrix(matrix, grades, [len(one) for one, _ in lists], list(tables[0]), _BLEND_SETTINGS)
    # Few real questions decide the small features' weights, so those go only part of the way.
    trust = [1 if name.endswith((".ranker", ".cross_encoder")) else _TRUST for name in fitted.names]
    return replace(fitted, weights=fitted.weights * trust)


def _calibrate(rows: Sequence[tuple[Final, dict[str, float], np.typing.NDArray[np.bool_]]]) -> Calibration:
    shares = [one.example.lesson.share for one, _, _ in rows]
    fitted = fit_logistic([one for _, one, _ in rows], [one[0] for _, _, one in rows], _FREEDOM, shares)
    sure = _SURE if "cross_encoder" in fitted.weights else _SURE_WHEN_LIGHT
    return Calibration(fitted.weights, fitted.bias, sure, _HOPELESS)
