"""Classifying pairs by SVM, maximum entropy or both, and linking them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from jobun.errors import InputError
from jobun.learning import Ranker
from jobun.learning.vectoriser import Floats, Matrix
from jobun.resolver.coreference.chinese.features import Context, Evidence
from jobun.resolver.coreference.chinese.hownet import HowNet
from jobun.resolver.coreference.columns import Indices
from jobun.resolver.coreference.documents import Document
from jobun.resolver.coreference.linking import linked
from jobun.resolver.coreference.mentions import Mentions
from jobun.resolver.coreference.pairs import Pairs, in_blocks

Classifier = Literal["svm", "maxent", "combined"]
Link = Literal["first", "best"]
_COSTS = {"svm": (0.003, 0.01, 0.03, 0.1, 0.3), "maxent": (0.03, 0.1, 0.3, 1.0, 3.0)}
_FOLDS = 5


@dataclass(frozen=True, slots=True)
class PairRecipe:
    classifier: Classifier = "svm"
    link: Link = "first"
    """To the nearest candidate that is classified as coreferent, or to the surest."""
    context: Context = field(default_factory=Context)


@dataclass(frozen=True, slots=True)
class PairModel:
    recipe: PairRecipe
    scorers: tuple[Ranker, ...]
    """Each gives the log-odds that a pair corefers. Of two, the surer one decides."""
    uses_hownet: bool

    def resolve(self, documents: Sequence[Document], hownet: HowNet | None) -> list[Document]:
        if self.uses_hownet and not hownet:
            raise InputError("this model was trained with HowNet: give its folder with --hownet")
        return self.resolve_evidence(Evidence(documents, hownet if self.uses_hownet else None))

    def resolve_evidence(self, evidence: Evidence) -> list[Document]:
        antecedents = np.arange(len(evidence.mentions))
        blocks = (block.where(~block.is_new) for block in in_blocks(evidence.mentions))
        for pairs, matrix in evidence.matrices(blocks, self.recipe.context, self.scorers[0].names):
            odds = np.array([scorer.score_matrix(matrix) for scorer in self.scorers])
            surest = odds[np.abs(odds).argmax(axis=0), np.arange(odds.shape[1])]
            chosen = choose_links(pairs, surest, self.recipe.link)
            antecedents[chosen.anaphor] = chosen.candidate
        return linked(Mentions(evidence.originals), antecedents)


def choose_links(pairs: Pairs, odds: Floats, link: Link) -> Pairs:
    positive, odds = pairs.where(odds > 0), odds[odds > 0]
    order = np.lexsort((-odds if link == "best" else -positive.candidate, positive.anaphor))[positive.lists.starts]
    return Pairs(pairs.mentions, positive.anaphor[order], positive.candidate[order])


def train_pairs(evidence: Evidence, recipe: PairRecipe) -> PairModel:
    """On each anaphor's closest antecedent and the mentions in between."""
    blocks = [block.up_to_antecedent() for block in in_blocks(evidence.mentions)]
    both = np.concatenate([np.empty((2, 0), int), *((block.anaphor, block.candidate) for block in blocks)], axis=1)
    pairs = Pairs(evidence.mentions, *both)
    pairs = pairs.where(~pairs.is_new)
    truth = pairs.corefers
    if min(truth.sum(), (~truth).sum()) < _FOLDS:
        raise InputError(f"too little to learn from: it takes {_FOLDS} pairs that corefer and {_FOLDS} that do not")
    names = tuple(evidence.names(pairs, recipe.context))
    _, matrix = next(evidence.matrices([pairs], recipe.context, names))
    kinds = ("svm", "maxent") if recipe.classifier == "combined" else (recipe.classifier,)
    scorers = tuple(Ranker(names, _fit(kind, matrix, truth.astype(int))) for kind in kinds)
    return PairModel(recipe, scorers, evidence.has_hownet)


def _fit(kind: str, matrix: Matrix, truth: Indices) -> Floats:
    """The cost is chosen by cross-validation, whose held-out margins also give the scale from margin to log-odds."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict
    from sklearn.svm import LinearSVC

    def classifier(cost: float) -> Any:
        if kind == "svm":
            return LinearSVC(C=cost, fit_intercept=False, dual=False, tol=1e-3)
        return LogisticRegression(C=cost, fit_intercept=False, solver="liblinear", tol=1e-3)

    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    margins = {
        cost: cross_val_predict(classifier(cost), matrix, truth, cv=_FOLDS, method="decision_function")
        for cost in _COSTS[kind]
    }
    best = max(margins, key=lambda cost: np.mean((margins[cost] > 0) == truth))
    scale = LogisticRegression(fit_intercept=False).fit(margins[best][:, None], truth).coef_[0, 0]
    weights: Floats = classifier(best).fit(matrix, truth).coef_[0] * max(scale, 0.01)
    return weights
