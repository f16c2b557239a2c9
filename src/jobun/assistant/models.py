"""The fitted models that answering uses."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jobun.assistant.question.keyword_weights import Tally
from jobun.assistant.ranking.confidence import Calibration
from jobun.japanese.data_files import MODELS, rows
from jobun.learning import Ranker


@dataclass(frozen=True, slots=True)
class Models:
    """All that `jobun train answers` learns."""

    paragraphs: Ranker
    focus: Ranker
    calibration: Calibration
    tally: Tally


@cache
def shipped_models() -> Models:
    return load_models(MODELS)


def load_models(folder: Path) -> Models:
    return Models(
        Ranker.load(folder / "paragraphs.json"),
        Ranker.load(folder / "focus.json"),
        Calibration.load(folder / "confidence.json"),
        {term: (int(matched), int(seen)) for term, matched, seen in rows("keyword-tally.tsv", folder)},
    )
