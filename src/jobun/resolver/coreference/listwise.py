"""Coreference as ranking each mention's antecedents (Tran 2014, chapter 3)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from jobun.errors import InputError
from jobun.learning import Loss, Ranker, Settings, fit_matrix
from jobun.learning.vectoriser import Floats
from jobun.resolver.coreference.columns import Column, Indices, one_hot
from jobun.resolver.coreference.documents import Document
from jobun.resolver.coreference.features import CANDIDATE_WORDS, plausible, rich_features, thesis_features
from jobun.resolver.coreference.linking import linked
from jobun.resolver.coreference.mentions import Mentions
from jobun.resolver.coreference.metrics import Scores, score_entities
from jobun.resolver.coreference.pairs import Pairs, in_blocks

_RARE = 15


@dataclass(frozen=True, slots=True)
class Recipe:
    loss: Loss = "listmle-any"
    features: Literal["thesis", "rich"] = "rich"
    new: Literal["threshold", "joint", "both"] = "both"
    """How a mention is found to be new: no score reaches a tuned threshold; "new entity" is ranked with the
    candidates and wins; or it is ranked with them and the best one's lead over it falls short of a threshold."""
    candidates: Literal["all", "subset"] = "all"
    """For training. The subset stops at the closest antecedent."""
    hidden: int = 32
    max_pairs: int = 2_500_000
    """Past this, a random sample of the mentions is trained on."""


@dataclass(frozen=True, slots=True)
class ListwiseModel:
    recipe: Recipe
    ranker: Ranker
    threshold: float = 0.0

    def resolve(self, documents: Sequence[Document]) -> list[Document]:
        return self.choose(Mentions(documents)).link(self.threshold)

    def choose(self, mentions: Mentions) -> "Choices":
        best, strength = np.arange(len(mentions)), np.full(len(mentions), -np.inf)
        for block in in_blocks(mentions):
            pairs = plausible(block) if self.recipe.features == "rich" else block
            scores = self.ranker.score_matrix(one_hot(_features(pairs, self.recipe), self.ranker.names))
            lists = pairs.lists
            to_beat = scores[lists.starts] if self.recipe.new != "threshold" else 0
            scores = np.where(pairs.is_new, -np.inf, scores)
            top = np.lexsort((-scores, pairs.anaphor))[lists.starts]
            best[pairs.anaphor[top]], strength[pairs.anaphor[top]] = pairs.candidate[top], scores[top] - to_beat
        return Choices(mentions, best, strength)


@dataclass(frozen=True, slots=True)
class Choices:
    """Each mention's best candidate, before the threshold decides whether they are linked."""

    mentions: Mentions
    best: Indices
    strength: Floats

    def link(self, threshold: float) -> list[Document]:
        return linked(self.mentions, np.where(self.strength >= threshold, self.best, np.arange(len(self.best))))

    def curve(self, points: int = 40) -> list[tuple[float, Scores]]:
        """Precision and recall at thresholds that link from all of the mentions to hardly any."""
        strengths = self.strength[np.isfinite(self.strength)].astype(float)
        if not len(strengths):
            raise InputError("no threshold can be tried: no document has two mentions")
        thresholds = np.unique(np.quantile(strengths, np.linspace(0, 1, points, endpoint=False)).round(4) - 1e-4)
        return [(threshold, self._scores(threshold)) for threshold in thresholds.tolist()]

    def _scores(self, threshold: float) -> Scores:
        both = zip(self.mentions.documents, self.link(threshold), strict=True)
        return score_entities((key.entities, response.entities) for key, response in both)


def train(training: Mentions, development: Mentions, recipe: Recipe) -> ListwiseModel:
    """The weights come from the training documents and the threshold from the development ones."""
    pairs = _training_pairs(training, recipe)
    columns = _features(pairs, recipe)
    # A candidate's word is counted once for every list that it is in.
    rare = min(len(training) // 500, _RARE) + 1
    names = [
        n for name, column in columns.items() for n in column.names(name, rare * (25 if name in CANDIDATE_WORDS else 1))
    ]
    matrix, sizes = one_hot(columns, names), pairs.lists.sizes
    del columns
    ranker = fit_matrix(matrix, _grades(pairs, recipe), sizes, names, _settings(recipe, len(sizes)))
    model = ListwiseModel(recipe, ranker)
    if recipe.new == "joint":
        return model
    threshold, _ = max(model.choose(development).curve(), key=lambda point: point[1].semeval)
    return replace(model, threshold=threshold)


def _settings(recipe: Recipe, lists: int) -> Settings:
    # A fixed prior: the penalty fades as the lists grow in number.
    l2 = (10 if recipe.features == "rich" else 1) / lists * (10 if recipe.loss == "ranksvm" else 1)
    return Settings(recipe.loss, l2, recipe.hidden, epochs=max(4, min(100_000 // lists, 200)))


def _features(pairs: Pairs, recipe: Recipe) -> dict[str, Column]:
    return rich_features(pairs) if recipe.features == "rich" else thesis_features(pairs)


def _training_pairs(mentions: Mentions, recipe: Recipe) -> Pairs:
    if not any(len(entity) > 1 for document in mentions.documents for entity in document.entities):
        raise InputError("nothing to learn from: no two mentions of the training documents corefer")
    blocks = [_training_block(block, recipe) for block in in_blocks(mentions)]
    anaphor, candidate = np.concatenate([(block.anaphor, block.candidate) for block in blocks], axis=1)
    sampled = np.random.default_rng(0).random(len(mentions)) * len(anaphor) < recipe.max_pairs
    return Pairs(mentions, anaphor, candidate).where(sampled[anaphor])


def _training_block(pairs: Pairs, recipe: Recipe) -> Pairs:
    if recipe.features == "rich":
        pairs = plausible(pairs)
    if recipe.candidates == "subset":
        pairs = pairs.where(pairs.nearer(pairs.corefers) == 0)
    if recipe.new == "threshold":
        pairs = pairs.where(~pairs.is_new & pairs.anywhere(pairs.corefers))
    return pairs


def _grades(pairs: Pairs, recipe: Recipe) -> Floats:
    """The thesis's 1 for the closest antecedent and 0.5 for the others; listmle-any is content with any of them."""
    right = pairs.corefers
    farther = 1.0 if recipe.loss == "listmle-any" else 0.5
    is_first = pairs.is_new & ~pairs.anywhere(right)
    return np.select([is_first | (right & (pairs.nearer(right) == 0)), right], [1.0, farther])
