"""A cross-encoder of the user's choice, run by PyTorch (the `neural` extra)."""

import threading
from typing import Protocol

import numpy as np

from jobun.errors import InputError
from jobun.learning.encoders.descriptions import CROSS_ENCODER, are_installed
from jobun.learning.vectoriser import Floats

DEFAULT_MODEL = CROSS_ENCODER.repository
_LONGEST_TOKENS = 160


class Reranker(Protocol):
    def score(self, question: str, passages: list[str]) -> Floats:
        """Higher for a passage that answers the question better."""


class TorchReranker:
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


def named_reranker(name: str | None, *, light: bool) -> Reranker | None:
    """None for `default` where the installed models are used, since that is their cross-encoder already."""
    is_built_in = name in ("default", DEFAULT_MODEL) and not light and are_installed()
    return TorchReranker(name) if name and not is_built_in else None
