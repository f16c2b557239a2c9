"""Reranking the best few candidates with a cross-encoder (the `neural` extra)."""

import threading
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from jobun.assistant.question.analysis import Question
from jobun.errors import InputError
from jobun.index.analysis import character_pairs
from jobun.index.model import Entry
from jobun.japanese.sentences import parentheses, without
from jobun.japanese.spelling import modernised
from jobun.learning.vectoriser import Floats

DEFAULT_MODEL = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
RERANKED = 8
WEIGHT = 1.0
"""Of the cross-encoder's standardised score, beside the ranker's own."""
_LONGEST_TOKENS = 160


class Reranker(Protocol):
    def score(self, question: str, passages: list[str]) -> Floats:
        """Higher for a passage that answers the question better."""


class CrossEncoder:
    """Any model for sequence classification that `transformers` can load, by its name on Hugging Face or its folder."""

    def __init__(self, name: str) -> None:
        try:
            import transformers
        except ImportError:
            raise InputError('a reranker needs the neural extra: pip install ".[neural]"') from None
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call,unused-ignore]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call,unused-ignore]
        name = DEFAULT_MODEL if name == "default" else name
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self._model = transformers.AutoModelForSequenceClassification.from_pretrained(name).eval()
        except (OSError, ValueError) as error:
            raise InputError(f"cannot load the reranker {name}: {str(error).splitlines()[0]}") from error
        self._lock = threading.Lock()

    def score(self, question: str, passages: list[str]) -> Floats:
        import torch

        with self._lock, torch.inference_mode():
            batch = self._tokenizer(
                [question] * len(passages),
                passages,
                padding=True,
                truncation=True,
                max_length=_LONGEST_TOKENS,
                return_tensors="pt",
            )
            return np.asarray(self._model(**batch).logits[:, -1].float(), float)


def rescored(reranker: Reranker, question: Question, entries: Sequence[Entry], scores: Floats) -> Floats:
    """The scores with the cross-encoder's opinion added among the best few, which stay ahead of the rest."""
    best = np.argsort(-scores, kind="stable")[:RERANKED]
    opinion = reranker.score(question.text, [as_passage(entries[row], question) for row in best])
    # Standardised, since each model has a scale of its own.
    change = WEIGHT * (opinion - opinion.min()) / (opinion.std() + 1e-6)
    raised = scores.copy()
    raised[best] += change
    return raised


def as_passage(entry: Entry, question: Question) -> str:
    """The caption, the heading most like the question, and the text without its parentheses."""
    pairs = character_pairs(question.text)
    heading = max(entry.headings, key=lambda one: len(character_pairs(one) & pairs), default="")
    text = modernised(entry.provision.text[:1000])
    text = without(text, parentheses(text))
    return "。".join(filter(None, (entry.provision.caption, heading, text)))
