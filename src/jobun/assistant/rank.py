"""Step 4: the candidates in order, by the learned ranker."""

from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from jobun.assistant.confidence import Calibration
from jobun.assistant.features import Columns
from jobun.assistant.weights import Tally, shipped_tally
from jobun.japanese.wordlists import DATA
from jobun.ranking import Ranker
from jobun.ranking.vectoriser import Floats

MODELS = DATA / "models"


@dataclass(frozen=True, slots=True)
class Models:
    """All that `jobun train answers` learns."""

    passages: Ranker
    focus: Ranker
    calibration: Calibration
    tally: Tally


class Reranker(Protocol):
    def score(self, question: str, passages: list[str]) -> Floats:
        """Higher for a passage that answers the question better."""


@cache
def shipped_models() -> Models:
    return Models(
        Ranker.load(MODELS / "passages.json"),
        Ranker.load(MODELS / "focus.json"),
        Calibration.load(MODELS / "confidence.json"),
        shipped_tally(),
    )


def score(ranker: Ranker, columns: Columns) -> Floats:
    return ranker.score_matrix(np.column_stack([columns[name] for name in ranker.names]))
