"""The systems that `jobun eval` sets side by side, by name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from typing import Protocol

import numpy as np

from jobun.assistant.ablation import NO_ABLATION, Ablation
from jobun.assistant.answer import Answer
from jobun.assistant.engine import Engine
from jobun.assistant.models import Models, load_models, models_folder
from jobun.assistant.ranking import similarity
from jobun.assistant.ranking.blend import REGISTERS
from jobun.assistant.ranking.confidence import Calibration
from jobun.assistant.ranking.reranker import Reranker
from jobun.errors import InputError
from jobun.eval.answers.collection import MOST_PROVISIONS, paragraphs
from jobun.eval.answers.plain import PlainBm25, PlainWhoosh
from jobun.eval.answers.thesis import Articles, Proposed, Traditional
from jobun.index.analysis import Analysis
from jobun.index.shelf import Shelf
from jobun.learning import Ranker
from jobun.learning.encoders.runtime import Encoders

OURS = "jobun"
_LIGHT = "light"
_EQUAL_WEIGHTS = "equal-weights"
_WITHOUT = {
    "no-headings": Ablation(bank=False),
    "no-synonyms": Ablation(paraphrases=False),
    "no-references": Ablation(references=False),
}
_MODULES = {"whoosh": "whoosh", "rank-bm25": "rank_bm25"}
_SIDE_BY_SIDE = (*_MODULES, "traditional", "thesis", OURS)
_ABLATION = (OURS, _LIGHT, *_WITHOUT, _EQUAL_WEIGHTS)
NAMES = tuple(dict.fromkeys((*_SIDE_BY_SIDE, *_ABLATION)))


class System(Protocol):
    def ask(self, typed: str, history: Sequence[str] = ()) -> Answer: ...


def chosen(names: Sequence[str], shelf: Shelf, *, ablation: bool = False) -> list[str]:
    """Without names, all that are installed and can hold the library."""
    for name in names:
        if not _is_installed(name):
            raise InputError(f'{name} needs the baselines extra: pip install ".[baselines]"')
    if names or ablation:
        return list(dict.fromkeys((*names, *(_ABLATION if ablation else ()))))
    return [name for name in _SIDE_BY_SIDE if _is_installed(name)] if shelf.size <= MOST_PROVISIONS else [OURS]


class Systems:
    """Builds systems over one shelf; what several of them need is read once."""

    def __init__(self, shelf: Shelf, reranker: Reranker | None = None, encoders: Encoders | None = None) -> None:
        self._shelf = shelf
        self._reranker, self._encoders = reranker, encoders

    def named(self, name: str) -> System:
        if name == "whoosh":
            return PlainWhoosh(self._paragraphs)
        if name == "rank-bm25":
            return PlainBm25(self._paragraphs)
        if name == "traditional":
            return Traditional(self._articles)
        if name == "thesis":
            return Proposed(self._articles, self._shelf)
        encoders = None if name in (_LIGHT, _EQUAL_WEIGHTS) else self._encoders
        models = _equal_weights() if name == _EQUAL_WEIGHTS else None
        return Engine(self._shelf, models, self._reranker, _WITHOUT.get(name, NO_ABLATION), encoders)

    @cached_property
    def _paragraphs(self) -> list[Analysis]:
        return paragraphs(self._shelf)

    @cached_property
    def _articles(self) -> Articles:
        return Articles(self._paragraphs)


def _is_installed(name: str) -> bool:
    return name not in _MODULES or find_spec(_MODULES[name]) is not None


def _equal_weights() -> Models:
    """The confidence was calibrated on the learned ranker's scores and means nothing here, so it always answers."""
    ranker = Ranker(similarity.NAMES, np.ones(len(similarity.NAMES)))
    as_ranked = Ranker(tuple(f"{register}.ranker" for register in REGISTERS), np.ones(len(REGISTERS)))
    calibration = Calibration({}, bias=30, sure=0, hopeless=0)
    return replace(
        load_models(models_folder(light=True)),
        paragraphs=ranker,
        blend=as_ranked,
        calibration=calibration,
    )
