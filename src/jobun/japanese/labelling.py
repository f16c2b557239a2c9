"""Sequence labelling with a CRF (python-crfsuite)."""

import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

import pycrfsuite

Features = Sequence[Sequence[str]]
"""For each element of a sequence, the names of the features that hold of it."""


def train_labeller(
    examples: Iterable[tuple[Features, Sequence[str]]], path: Path, *, l1: float = 0.05, l2: float = 0.1
) -> None:
    trainer = pycrfsuite.Trainer(verbose=False)
    for features, labels in examples:
        trainer.append(features, labels)
    trainer.set_params({"c1": l1, "c2": l2, "max_iterations": 100, "feature.possible_transitions": True})
    trainer.train(str(path))


class Labeller:
    """A trained model, safe to share among threads."""

    def __init__(self, path: Path) -> None:
        # Read here, since crfsuite cannot open every path on Windows; it borrows these bytes.
        self._model = path.read_bytes()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)
        self._lock = threading.Lock()

    def label(self, features: Features) -> list[str]:
        with self._lock:
            return list(self._tagger.tag(features))
