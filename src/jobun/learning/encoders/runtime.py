"""Runs the installed models in ONNX Runtime. Safe among threads, and across a fork, since it keeps no threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from jobun.errors import JobunError
from jobun.learning.encoders.descriptions import CROSS_ENCODER, SENTENCE_ENCODER, VOCABULARY, WIDTH, are_installed
from jobun.learning.vectoriser import Floats

START, END = 0, 2
_UNKNOWN = 3
LONGEST_SENTENCE = 96
"""Tokens. A token is about one and a half characters of Japanese."""
_LONGEST_QUESTION, _LONGEST_PASSAGE = 56, 96
_MOST_THREADS = 4


class Tokenizer:
    def __init__(self, vocabulary: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._pieces = SentencePieceProcessor(model_proto=vocabulary.read_bytes())

    def tokens(self, text: str) -> list[int]:
        """XLM-RoBERTa numbers its tokens one above SentencePiece, whose 0 is the unknown one."""
        return [token + 1 if token else _UNKNOWN for token in self._pieces.encode(text)]

    def pair(self, question: str, passage: str) -> list[int]:
        """As the cross-encoder reads them. A long story keeps its end, which asks."""
        asked = self.tokens(question)[-_LONGEST_QUESTION:]
        return [START, *asked, END, END, *self.tokens(passage)[:_LONGEST_PASSAGE], END]


class _Transformer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def run(self, tokens: Sequence[int]) -> Floats:
        """One text at a time, so that its result never depends on the texts beside it."""
        session, words, scales, positions = self._loaded
        embedded = words[tokens] * scales[tokens, None] + positions[: len(tokens)]
        result: Floats = session.run(None, {"embedded": embedded[None]})[0][0]
        return result

    @cached_property
    def _loaded(self) -> tuple[Any, Any, Any, Any]:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            session = onnxruntime.InferenceSession(self._folder / "model.onnx", options, ["CPUExecutionProvider"])
            words, scales, positions = (
                np.load(self._folder / f"{name}.npy", mmap_mode="r") for name in ("words", "word-scales", "positions")
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            raise _damaged(self._folder) from error
        return session, words, scales, positions


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self.stamp = folder.name
        self._folder, self._transformer = folder, _Transformer(folder)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        try:
            return Tokenizer(self._folder / VOCABULARY)
        except (OSError, RuntimeError) as error:
            raise _damaged(self._folder) from error

    def encode(self, texts: Sequence[str]) -> Floats:
        """A vector of length 1 for each text."""
        listed = [[START, *self.tokenizer.tokens(text)[:LONGEST_SENTENCE], END] for text in texts]
        vectors = _on_every_core(lambda tokens: self._transformer.run(tokens).mean(axis=0), listed)
        return unit_rows(vectors.reshape(len(texts), WIDTH))


class CrossEncoder:
    def __init__(self, folder: Path, sentences: SentenceEncoder) -> None:
        self._transformer, self._sentences = _Transformer(folder), sentences

    def score(self, question: str, passages: list[str]) -> Floats:
        """Higher for a passage that answers the question better."""
        listed = [self._sentences.tokenizer.pair(question, passage) for passage in passages]
        return _on_every_core(self._transformer.run, listed).ravel()


@dataclass(frozen=True, slots=True)
class Encoders:
    sentences: SentenceEncoder
    pairs: CrossEncoder

    def load(self) -> None:
        self.sentences.encode([""])
        self.pairs.score("", [""])


def installed_encoders() -> Encoders | None:
    """Nothing is loaded until it is used."""
    return encoders_in(SENTENCE_ENCODER.folder, CROSS_ENCODER.folder) if are_installed() else None


def required_encoders() -> Encoders:
    if not (encoders := installed_encoders()):
        raise JobunError("the neural models are not installed; run `jobun models fetch`")
    return encoders


@cache
def encoders_in(sentences: Path, pairs: Path) -> Encoders:
    encoder = SentenceEncoder(sentences)
    return Encoders(encoder, CrossEncoder(pairs, encoder))


def unit_rows(matrix: Floats) -> Floats:
    units: Floats = (matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-9)).astype(np.float32)
    return units


def _on_every_core(run: Callable[[list[int]], Floats], listed: list[list[int]]) -> Floats:
    if len(listed) < 2:
        return np.array([run(tokens) for tokens in listed], np.float32)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return np.array(list(pool.map(run, listed)), np.float32)


def _damaged(folder: Path) -> JobunError:
    return JobunError(f"the model in {folder} is damaged; run `jobun models fetch`, or answer with --light")
