"""Fine-tunes the sentence encoder.

A row's questions and its paragraph are drawn together, and pushed from the other rows of the batch. A batch is made of
rows that the encoder confuses, so its negatives are hard.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from jobun.index.bank.passages import passage_text
from jobun.japanese.spelling import tidied
from jobun.learning.encoders.descriptions import SENTENCE_ENCODER, VOCABULARY
from jobun.learning.encoders.installing import published_file
from jobun.learning.encoders.runtime import END, START, Tokenizer, unit_rows
from jobun.training.encoders.adapted import Adapted
from jobun.training.encoders.matters import Matter

_ROWS_A_BATCH, _QUESTIONS_A_ROW, _GROUP = 32, 3, 8
_PASSAGE_SHARE, _LONGEST_TEXT = 0.4, 48
_TEMPERATURE, _RATE = 0.05, 1.5e-3
_LEAST_USES = 5

Texts = list[list[int]]


def fine_tune(matters: Sequence[Matter], minutes: float, out: Path, report: Callable[[str], None]) -> None:
    tokenizer = Tokenizer(published_file(SENTENCE_ENCODER, VOCABULARY))

    def tokens(texts: Sequence[str]) -> Texts:
        return [[START, *tokenizer.tokens(tidied(text))[:_LONGEST_TEXT], END] for text in texts]

    matters = [one for one in matters if len(one.questions) >= _QUESTIONS_A_ROW]
    questions = [tokens(one.questions) for one in matters]
    passages = [tokens([passage_text(one.text, caption=one.caption) for one in matter.passages]) for matter in matters]
    uses = Counter(token for texts in (*questions, *passages) for text in texts for token in text)
    model = Adapted(SENTENCE_ENCODER, sorted(token for token, count in uses.items() if count >= _LEAST_USES))
    model.fit(_losses(model, questions, passages, np.array([one.share for one in matters])), _RATE, minutes, report)
    model.save(out)


def _losses(model: Adapted, questions: Sequence[Texts], passages: Sequence[Texts], shares: Any) -> Iterator[Any]:
    random = np.random.default_rng(0)
    # Where each row lay when it was last seen. At first, the mean of its words' vectors stands in.
    centres = unit_rows(np.array([model.words[np.concatenate(texts)].mean(dim=0).numpy() for texts in questions]))
    centres = unit_rows(centres - centres.mean(axis=0))
    for batch in _batches(shares, centres, random):
        drawn = [
            (row, questions[row][one])
            for row in batch
            for one in random.permutation(len(questions[row]))[:_QUESTIONS_A_ROW]
        ]
        drawn += [
            (row, passages[row][random.integers(len(passages[row]))])
            for row in batch
            if passages[row] and random.random() < _PASSAGE_SHARE * len(passages[row])
        ]
        sums = model.pooled([text for _, text in drawn], lambda states, mask: (states * mask[:, :, None]).sum(dim=1))
        vectors = torch.nn.functional.normalize(sums, dim=1)
        owned = np.array([row for row, _ in drawn])[:, None] == batch
        centres[batch] = unit_rows(owned.T @ vectors.detach().numpy())
        yield _loss(vectors, torch.tensor(owned).float())


def _batches(shares: Any, centres: Any, random: np.random.Generator) -> Iterator[Any]:
    """Groups of rows that lay near one another when the pass began. Each pass takes a row once at most."""
    left = np.ones(len(shares), bool)
    while True:
        before = centres.copy()
        while left.sum() >= _ROWS_A_BATCH:
            batch = []
            for _ in range(_ROWS_A_BATCH // _GROUP):
                rows = np.flatnonzero(left)
                batch.append(rows[np.argsort(-before[rows] @ before[random.choice(rows)])[:_GROUP]])
                left[batch[-1]] = False
            yield np.concatenate(batch)
        left = random.random(len(shares)) < shares / shares.max()


def _loss(vectors: Any, owned: Any) -> Any:
    """Each text against the mean of each row's texts, its own left out: the comparison that answering makes."""
    sums = (owned.T @ vectors)[None] - owned[:, :, None] * vectors[:, None]
    likeness = (torch.nn.functional.normalize(sums, dim=2) * vectors[:, None]).sum(dim=2)
    return torch.nn.functional.cross_entropy(likeness / _TEMPERATURE, owned.argmax(dim=1))
