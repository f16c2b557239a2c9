"""Fits the two models that relate the asker's case to the rule, given the right paragraph."""

from collections.abc import Callable, Sequence

import numpy as np

from jobun.assistant.extraction.askers_case import CaseModel, case_features
from jobun.eval.answers.cases import entries_of
from jobun.learning.encoders.runtime import Encoders
from jobun.learning.logistic import Logistic, fit_logistic
from jobun.learning.vectoriser import Floats
from jobun.training.answers.examples import Example, article_hash

CASE_LESSON = "yes or no"
_FREEDOM, _FOLDS = 0.05, 6
_LEAST = {"excepted": 0.5, "not_listed": 0.7, "in_doubt": 0.12}
_SILENT = Logistic({}, -30)


def fit_cases(examples: Sequence[Example], encoders: Encoders | None, report: Callable[[str], None]) -> CaseModel:
    """Without questions of both classes, the model flags nothing."""
    rows = [
        case_features(
            one.candidates.query, entries_of(one.case, one.case.label.provisions, one.lesson.shelf)[0], encoders
        )[0]
        for one in examples
    ]
    folds = np.array([article_hash(one.case) % _FOLDS for one in examples])
    models = []
    for kind in ("excepted", "not_listed"):
        labels = [one.case.kind == kind for one in examples]
        if len(set(folds[labels])) < 2:
            models.append(_SILENT)
            continue
        flagged = cross_validated(rows, labels, folds) >= _LEAST[kind]
        right = (flagged & labels).sum()
        report(f"{kind}: cross-validated: {right} of {sum(labels)} flagged, and {flagged.sum() - right} wrongly")
        models.append(fit_logistic(rows, labels, _FREEDOM))
    return CaseModel(models[0], models[1], _LEAST)


def cross_validated(rows: Sequence[dict[str, float]], labels: Sequence[bool], folds: Floats) -> Floats:
    chances = np.zeros(len(rows))
    for fold in set(folds):
        others = np.flatnonzero(folds != fold).tolist()
        model = fit_logistic([rows[one] for one in others], [labels[one] for one in others], _FREEDOM)
        chances[folds == fold] = [model.probability(rows[one]) for one in np.flatnonzero(folds == fold).tolist()]
    return chances
