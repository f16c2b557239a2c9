"""Fine-tunes the sentence encoder on the bank. It needs PyTorch; what it writes is a small adapter that does not.

A row's questions and its paragraph are drawn together, and pushed from the other rows of the batch. A batch is made of
rows that the encoder confuses, so its negatives are hard.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from jobun.errors import InputError
from jobun.index.bank import shipped
from jobun.index.bank.fingerprints import Binder
from jobun.index.bank.passages import passage_text
from jobun.japanese.spelling import tidied
from jobun.learning.encoders.conversion import quantise_rows
from jobun.learning.encoders.descriptions import SENTENCE_ENCODER, VOCABULARY, WEIGHTS, WIDTH
from jobun.learning.encoders.installing import published_file
from jobun.learning.encoders.runtime import END, START, Tokenizer, unit_rows
from jobun.statute.identity import lasting_id
from jobun.statute.model import Law

_RANK = 16
_ROWS_A_BATCH, _QUESTIONS_A_ROW, _GROUP = 32, 3, 8
_PASSAGE_SHARE, _LONGEST_TEXT = 0.4, 48
_TEMPERATURE = 0.05
_LAYER_RATE, _TOKEN_RATE = 1.5e-3, 2e-3
_LEAST_USES = 5
_PADDING = 1


@dataclass(frozen=True, slots=True)
class Matter:
    questions: Sequence[str]
    passages: Sequence[str]
    share: float
    """How often it is drawn, beside the others."""


def matters_of(laws: Iterator[Law]) -> list[Matter]:
    """The bank's rows, with the paragraphs of those whose law is given."""
    texts: dict[tuple[str, int], str] = {}
    for law in (one for one in laws if lasting_id(one.info.law_id) in shipped.law_files()):
        law_id, binder = lasting_id(law.info.law_id), Binder(list(law.provisions))
        for number, row in enumerate(shipped.law_rows(law_id)):
            if (place := binder.place_of(row.provision, row.fingerprint)) is not None:
                texts[law_id, number] = passage_text(law.provisions[place].text, law.provisions[place].caption)
    found = [
        Matter(row.questions, [texts[law_id, number]] if (law_id, number) in texts else [], 1 + row.weight / 3)
        for law_id in shipped.law_files()
        for number, row in enumerate(shipped.law_rows(law_id))
    ]
    found += [Matter(one.row.questions, one.examples, 2) for one in shipped.clauses()]
    found += [Matter(row.questions, [], 1) for row in shipped.outside_rows()]
    return [one for one in found if len(one.questions) >= _QUESTIONS_A_ROW]


def fine_tune(matters: Sequence[Matter], minutes: float, out: Path, report: Callable[[str], None]) -> None:
    """The learning rate falls to nothing as the time runs out."""
    try:
        import torch
    except ImportError:
        raise InputError('training the encoder needs the neural extra: pip install ".[neural]"') from None

    tokenizer = Tokenizer(published_file(SENTENCE_ENCODER, VOCABULARY))

    def tokens(texts: Sequence[str]) -> list[list[int]]:
        return [[START, *tokenizer.tokens(tidied(text))[:_LONGEST_TEXT], END] for text in texts]

    questions, passages = [tokens(one.questions) for one in matters], [tokens(one.passages) for one in matters]
    uses = Counter(token for texts in (*questions, *passages) for text in texts for token in text)
    model = _Adapted(sorted(token for token, count in uses.items() if count >= _LEAST_USES))
    random = np.random.default_rng(0)
    # Where each row lay when it was last seen. At first, the mean of its words' vectors stands in.
    centres = unit_rows(np.array([model.words[np.concatenate(texts)].mean(dim=0).numpy() for texts in questions]))
    centres = unit_rows(centres - centres.mean(axis=0))
    seen = centres.copy()
    rates = ((model.layer_parameters, _LAYER_RATE), ([model.token_changes], _TOKEN_RATE))
    optimiser = torch.optim.AdamW([{"params": some, "lr": rate} for some, rate in rates], weight_decay=0.01)
    started, losses = time.monotonic(), []
    for batch in _batches(np.array([one.share for one in matters]), lambda first: centres if first else seen, random):
        if (done := (time.monotonic() - started) / (60 * minutes)) >= 1:
            break
        for group, (_, rate) in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(done / 0.03 + 0.02, 1 - done)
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
        drawn.sort(key=lambda pair: len(pair[1]))
        owners, vectors = np.array([row for row, _ in drawn]), model.encode([text for _, text in drawn])
        loss = _loss(vectors, torch.tensor(owners[:, None] == batch).float())
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.layer_parameters, 1.0)
        optimiser.step()
        seen[batch] = unit_rows((owners[:, None] == batch).T @ vectors.detach().numpy())
        losses.append(loss.item())
        if len(losses) % 50 == 0:
            report(f"{done:.0%} of the time, {len(losses)} batches: loss {np.mean(losses[-50:]):.3f}")
    model.save(out)


def _batches(shares: Any, centres_of: Callable[[bool], Any], random: np.random.Generator) -> Iterator[Any]:
    """Groups of rows that lie near one another. Each pass takes a row once at most."""
    is_first = True
    while True:
        centres = centres_of(is_first).copy()
        left = np.ones(len(shares), bool) if is_first else random.random(len(shares)) < shares / shares.max()
        while left.sum() >= _ROWS_A_BATCH:
            batch = []
            for _ in range(_ROWS_A_BATCH // _GROUP):
                rows = np.flatnonzero(left)
                batch.append(rows[np.argsort(-centres[rows] @ centres[random.choice(rows)])[:_GROUP]])
                left[batch[-1]] = False
            yield np.concatenate(batch)
        is_first = False


def _loss(vectors: Any, owned: Any) -> Any:
    """Each text against the mean of each row's texts, its own left out: the comparison that answering makes."""
    import torch

    sums = (owned.T @ vectors)[None] - owned[:, :, None] * vectors[:, None]
    likeness = (torch.nn.functional.normalize(sums, dim=2) * vectors[:, None]).sum(dim=2)
    return torch.nn.functional.cross_entropy(likeness / _TEMPERATURE, owned.argmax(dim=1))


class _Adapted:
    """The published model, frozen, with a low-rank change to each linear layer and a change to each common token."""

    def __init__(self, tokens: list[int]) -> None:
        import torch
        from safetensors.torch import load_file
        from transformers import BertConfig, BertModel

        torch.manual_seed(0)
        weights = load_file(published_file(SENTENCE_ENCODER, WEIGHTS))
        self.words, self._tokens = weights.pop("embeddings.word_embeddings.weight"), tokens
        shape: dict[str, Any] = {"vocab_size": 2, "hidden_size": WIDTH, "intermediate_size": 4 * WIDTH}
        self._model: Any = BertModel(BertConfig(**shape), add_pooling_layer=False)  # type: ignore[no-untyped-call,unused-ignore]
        self._model.load_state_dict(weights, strict=False)
        self._model.train(False).requires_grad_(False)
        self._slots = torch.zeros(len(self.words), dtype=torch.long)
        self._slots[tokens] = torch.arange(1, len(tokens) + 1)
        self.token_changes = torch.nn.Parameter(torch.zeros(len(tokens) + 1, WIDTH))
        self._changes: dict[str, tuple[Any, Any]] = {}
        for name, layer in self._model.named_modules():
            if isinstance(layer, torch.nn.Linear):
                down = torch.nn.Parameter(torch.randn(_RANK, layer.in_features) / layer.in_features**0.5)
                up = torch.nn.Parameter(torch.zeros(layer.out_features, _RANK))
                layer.register_forward_hook(
                    lambda _, given, result, down=down, up=up: result + given[0] @ down.T @ up.T
                )  # type: ignore[misc,unused-ignore]
                self._changes[name] = (down, up)
        self.layer_parameters = [one for pair in self._changes.values() for one in pair]

    def encode(self, texts: list[list[int]]) -> Any:
        """`texts` are in order of length, and go in a few runs so that little is padding."""
        import torch

        vectors, step = [], -(-len(texts) // 5)
        for start in range(0, len(texts), step):
            run = texts[start : start + step]
            tokens = torch.tensor([text + [_PADDING] * (len(run[-1]) - len(text)) for text in run])
            embedded = self.words[tokens] + torch.nn.functional.embedding(self._slots[tokens], self.token_changes, 0)
            mask = tokens != _PADDING
            states = self._model(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
            vectors.append((states * mask[:, :, None]).sum(dim=1))
        return torch.nn.functional.normalize(torch.cat(vectors), dim=1)

    def save(self, path: Path) -> None:
        # Four bits a number keep the file small.
        changes, scales = quantise_rows(self.token_changes.detach().numpy()[1:], 7)
        layers: dict[str, Any] = {
            f"{name}.{side}": values.detach().numpy().astype(np.float16)
            for name, pair in self._changes.items()
            for side, values in zip(("down", "up"), pair, strict=True)
        }
        np.savez_compressed(path, tokens=np.array(self._tokens), token_changes=changes, token_scales=scales, **layers)
