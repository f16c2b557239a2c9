"""Trained models as JSON files."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import msgspec

from jobun.errors import SourceError
from jobun.learning import Ranker
from jobun.resolver.coreference.chinese.classifying import PairModel, PairRecipe
from jobun.resolver.coreference.listwise import ListwiseModel, Recipe

Model = ListwiseModel | PairModel
_FORMAT = "jobun-coreference-1"


@dataclass(frozen=True, slots=True)
class _File:
    format: str
    rankers: list[Any]
    listwise: Recipe | None = None
    threshold: float = 0.0
    pairs: PairRecipe | None = None
    uses_hownet: bool = False


def save(model: Model, path: Path) -> None:
    if isinstance(model, ListwiseModel):
        file = _File(_FORMAT, [model.ranker.to_json()], model.recipe, model.threshold)
    else:
        file = _File(_FORMAT, [each.to_json() for each in model.scorers], None, 0.0, model.recipe, model.uses_hownet)
    path.write_text(json.dumps(asdict(file), ensure_ascii=False) + "\n", "utf-8")


def load(path: Path) -> Model:
    try:
        file = msgspec.convert(json.loads(path.read_text("utf-8-sig")), _File)
        if file.format != _FORMAT:
            raise ValueError(f"its format is {file.format}, and this version reads {_FORMAT}")
        rankers = tuple(map(Ranker.from_json, file.rankers))
        if rankers and file.listwise:
            return ListwiseModel(file.listwise, rankers[0], file.threshold)
        if rankers and file.pairs:
            return PairModel(file.pairs, rankers, file.uses_hownet)
        raise ValueError("it holds no weights")
    except (ValueError, msgspec.ValidationError) as error:
        raise SourceError(f"{path} is not a model from `jobun coref train`: {error}") from error
