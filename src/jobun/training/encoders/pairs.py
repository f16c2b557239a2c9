"""Fine-tunes the cross-encoder: a question's own paragraph against those of the rows that the bank confuses it with."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from jobun.index.bank.passages import passage_text
from jobun.index.bank.shipped_index import shipped_index
from jobun.japanese.spelling import tidied
from jobun.learning.encoders.descriptions import CROSS_ENCODER, SENTENCE_ENCODER, VOCABULARY
from jobun.learning.encoders.installing import published_file
from jobun.learning.encoders.runtime import Tokenizer
from jobun.training.encoders.adapted import Adapted
from jobun.training.encoders.matters import Matter

_FIRST_LAYER, _RATE = 4, 8e-4
_QUESTIONS_A_BATCH, _RIVALS, _NEAREST = 10, 2, 7
_HEADED_SHARE = 0.75
"""A paragraph without a row is read with its caption, so some lists are shown that way."""
_ALONE_WEIGHT = 0.5
"""Of each pair judged alone, which gives the score a level that the confidence can read."""


def fine_tune(matters: Sequence[Matter], minutes: float, out: Path, report: Callable[[str], None]) -> None:
    model = Adapted(CROSS_ENCODER, first_layer=_FIRST_LAYER)
    model.fit(_losses(model, _lists(matters)), _RATE, minutes, report)
    model.save(out)


def _losses(model: Adapted, lists: Iterator[list[list[int]]]) -> Iterator[Any]:
    functions = torch.nn.functional
    right = torch.eye(1, 1 + _RIVALS).expand(_QUESTIONS_A_BATCH, -1)
    while True:
        texts = [pair for _ in range(_QUESTIONS_A_BATCH) for pair in next(lists)]
        scores = _classified(model, model.pooled(texts, lambda states, _: states[:, 0])).reshape(right.shape)
        alone = functions.binary_cross_entropy_with_logits(scores, right)
        yield functions.cross_entropy(scores, right) + _ALONE_WEIGHT * alone


def _classified(model: Adapted, states: Any) -> Any:
    def through(name: str, given: Any) -> Any:
        return given @ model.weights[f"classifier.{name}.weight"].T + model.weights[f"classifier.{name}.bias"]

    return through("out_proj", through("dense", states).tanh())


def _lists(matters: Sequence[Matter]) -> Iterator[list[list[int]]]:
    """The tokens of a question beside its own paragraph, and then beside each rival's."""
    tokenizer, index = Tokenizer(published_file(SENTENCE_ENCODER, VOCABULARY)), shipped_index()
    random = np.random.default_rng(0)
    has_text = np.array([bool(one.passages) for one in matters])
    is_clause = np.isin(np.arange(len(matters)), index.clauses)
    shares = np.array([one.share * np.sqrt(len(one.questions) - 1) for one in matters]) * has_text
    while True:
        for row in random.choice(len(matters), 1000, p=shares / shares.sum()):
            question = tidied(matters[row].questions[random.integers(1, len(matters[row].questions))])
            nearness = index.rows.scores(question).mean(axis=1) + (has_text & (is_clause == is_clause[row]))
            nearness[row] = 0
            rivals = random.permutation(np.argsort(-nearness)[:_NEAREST])[:_RIVALS]
            is_headed = not is_clause[row] and random.random() < _HEADED_SHARE
            yield [tokenizer.pair(question, _passage(matters[one], is_headed, random)) for one in (row, *rivals)]


def _passage(matter: Matter, is_headed: bool, random: np.random.Generator) -> str:
    passage = matter.passages[random.integers(len(matter.passages))]
    return passage_text(passage.text, passage.title, matter.questions[0] if is_headed else passage.caption)
