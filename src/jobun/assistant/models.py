"""The fitted models that answering uses."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jobun.assistant.extraction.askers_case import CaseModel
from jobun.assistant.question.keyword_weights import Tally
from jobun.assistant.ranking.confidence import Calibration
from jobun.japanese.data_files import MODELS, rows
from jobun.learning import Ranker


@dataclass(frozen=True, slots=True)
class Models:
    """All that `jobun train answers` learns. One set is for answering light, and one for answering by meaning."""

    paragraphs: Ranker
    blend: Ranker
    focus: Ranker
    calibration: Calibration
    tally: Tally
    cases: CaseModel


def models_folder(*, light: bool, root: Path = MODELS) -> Path:
    return root / ("light" if light else "meaning")


@cache
def load_models(folder: Path) -> Models:
    return Models(
        Ranker.load(folder / "paragraphs.json"),
        Ranker.load(folder / "blend.json"),
        Ranker.load(folder / "focus.json"),
        Calibration.load(folder / "confidence.json"),
        {term: (int(matched), int(seen)) for term, matched, seen in rows("keyword-tally.tsv", folder)},
        CaseModel.load(folder / "cases.json"),
    )
