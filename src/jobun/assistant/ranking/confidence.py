"""How likely the first candidate is to be right, and so whether to answer."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from jobun.assistant.answer import Status
from jobun.assistant.ranking.order import Ranking
from jobun.japanese.logic import Role
from jobun.japanese.slots import QUANTITIES
from jobun.learning import softmax

_OF_THE_BEST = (
    *("all.own", "all.with_pair", "all.with_headings", "all.anywhere", "near.with_headings", "near.anywhere"),
    *("asked.anywhere", "telling.anywhere", "missing_most", "runs.all", "fills.quantity", "fills.party", "fills.other"),
    *("heading.best", "heading.recall", "heading.dice", "heading.same_slot", "heading.present", "mentioned.caption"),
)


def confidence_features(ranking: Ranking) -> dict[str, float]:
    """What speaks for and against the best candidate: its lead, its own match, and words that no law here uses."""
    question, weights, odds = ranking.query.question, ranking.query.weights, softmax(ranking.scores)
    runner_up = float(odds[1]) if len(odds) > 1 else 0.0
    foreign = [
        (keyword, trust)
        for keyword, rarity, trust in zip(question.keywords, weights.rarity, weights.trust, strict=True)
        if not rarity and keyword.term
    ]
    strange = sum(trust for keyword, trust in foreign if not keyword.background)
    return {
        **{name: float(ranking.columns[name][0]) for name in _OF_THE_BEST},
        "probability": float(odds[0]),
        "log_probability": math.log(odds[0]),
        "margin": min(math.log(odds[0] / (runner_up + 1e-6)), 6),
        "foreign": strange / (sum(weights.trust) or 1),
        "any_foreign": min(strange, 2),
        "foreign_topic": float(any(Role.TOPIC in keyword.roles for keyword, _ in foreign)),
        "keywords": math.log1p(sum(weights.rarity)),
        "quantity": float(question.slot.name in QUANTITIES),
    }


@dataclass(frozen=True, slots=True)
class Calibration:
    """A logistic regression, fitted on questions that the ranker had not seen."""

    weights: Mapping[str, float]
    bias: float
    sure: float
    """The least confidence of an answer."""
    hopeless: float
    """Below this, not even the nearest provision is worth offering."""

    def confidence(self, observed: Mapping[str, float]) -> float:
        total = self.bias + sum(weight * observed[name] for name, weight in self.weights.items())
        return 1 / (1 + math.exp(-max(-30, total)))

    def status(self, confidence: float) -> Status:
        if confidence >= self.sure:
            return Status.ANSWERED
        return Status.UNSURE if confidence >= self.hopeless else Status.NO_ANSWER

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_text("utf-8")))
