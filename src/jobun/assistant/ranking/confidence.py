"""How likely the first candidate is to be right, and so whether to answer."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from jobun.assistant.answer import Status
from jobun.assistant.ranking.bank_features import rival_scores
from jobun.assistant.ranking.order import Ranking
from jobun.japanese.logic import Role
from jobun.japanese.slots import QUANTITIES
from jobun.learning import softmax
from jobun.learning.logistic import Logistic

_OF_THE_BEST = (
    *("all.own", "all.with_pair", "all.with_headings", "all.anywhere", "near.with_headings", "near.anywhere"),
    *("asked.anywhere", "telling.anywhere", "missing_most", "runs.all", "fills.quantity", "fills.party", "fills.other"),
    *("bank.score", "bank.share", "bank.best_question", "bank.present", "bank.weight", "bank.law_share", "bank.slot"),
    *(
        "mentioned.caption",
        "echo",
        "own_rules",
        "all.heading",
        "ranker",
        "detailed",
        "bank.meaning",
        "bank.text",
        "cross_encoder",
    ),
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
    rivals, own = rival_scores(ranking.query.match), float(ranking.columns["own_rules"][0])
    strange = sum(trust for keyword, trust in foreign if not keyword.background)
    # Where the paragraph has all the question's words, that the bank knows something else says little.
    unmatched, best, scores = (
        1 - float(ranking.columns["all.own"][0]) ** 2,
        ranking.entries[0],
        ranking.columns["ranker"],
    )
    in_law = np.array([one.law == best.law for one in ranking.entries])
    in_article = in_law & [one.provision.article_key == best.provision.article_key for one in ranking.entries]
    return {
        **{name: float(ranking.columns[name][0]) for name in _OF_THE_BEST if name in ranking.columns},
        "other_law_nearer": max(0.0, rivals["elsewhere"] - rivals["here"]) * (1 - own) * unmatched,
        "outside_nearer": max(-0.15, rivals["outside"] - rivals["here"]) * unmatched,
        "share_here": rivals["share_here"] * (1 - own),
        "unread": float("cross_encoder" in ranking.columns and not ranking.columns["cross_encoder"].any()),
        "english": float(ranking.query.english),
        "length": math.log(len(question.text)),
        "probability": float(odds[0]),
        "log_probability": math.log(odds[0]),
        "margin": min(math.log(odds[0] / (runner_up + 1e-6)), 6),
        "article_probability": float(odds @ in_article),
        "law_probability": float(odds @ in_law),
        "finalists": math.log(len(odds)),
        "ranker_margin": float(scores[0] - scores[1:].max(initial=scores[0] - 4)),
        "large_library": float(ranking.query.shelf.is_large),
        "foreign": strange / (sum(weights.trust) or 1),
        "any_foreign": min(strange, 2),
        "foreign_topic": float(any(Role.TOPIC in keyword.roles for keyword, _ in foreign)),
        "keywords": math.log1p(sum(weights.rarity)),
        "quantity": float(question.slot.name in QUANTITIES),
    }


@dataclass(frozen=True, slots=True)
class Calibration(Logistic):
    """Fitted on questions that the ranker had not seen."""

    sure: float
    """The least confidence of an answer."""
    hopeless: float
    """Below this, not even the nearest provision is worth offering."""

    def status(self, confidence: float) -> Status:
        if confidence >= self.sure:
            return Status.ANSWERED
        return Status.UNSURE if confidence >= self.hopeless else Status.NO_ANSWER

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_text("utf-8")))
