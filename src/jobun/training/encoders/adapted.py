"""A published model, frozen, with the few weights of ours that training may change."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import BertConfig, BertModel

from jobun.learning.encoders.conversion import WORD_VECTORS, quantise_rows
from jobun.learning.encoders.descriptions import WEIGHTS, WIDTH, Description
from jobun.learning.encoders.installing import published_file

_RANK = 16
_PADDING, _RUNS = 1, 5
_TOKEN_RATE, _WARM_UP = 2e-3, 0.03
_BATCHES_A_REPORT = 50


class Adapted:
    """A low-rank change to each linear layer from `first_layer` on, and a change to the vector of each of `tokens`."""

    def __init__(self, model: Description, tokens: Sequence[int] = (), first_layer: int = 0) -> None:
        torch.manual_seed(0)
        published = load_file(published_file(model, WEIGHTS))
        self.weights = {name.removeprefix(model.prefix): values for name, values in published.items()}
        self.words, self._tokens = self.weights.pop(WORD_VECTORS), list(tokens)
        self._model = _transformer(model, self.weights)
        self._slots = torch.zeros(len(self.words), dtype=torch.long)
        self._slots[self._tokens] = torch.arange(1, len(tokens) + 1)
        self._token_changes = torch.zeros(len(tokens) + 1, WIDTH, requires_grad=bool(tokens))
        self._changes = {
            name: _add_change(layer)
            for name, layer in self._model.named_modules()
            if isinstance(layer, torch.nn.Linear) and int(name.split(".")[2]) >= first_layer
        }

    def pooled(self, texts: Sequence[list[int]], pool: Callable[[Any, Any], Any]) -> Any:
        """`pool` of each text's states and mask. Texts of like length go together, so that little is padding."""
        order = np.argsort(list(map(len, texts)), kind="stable")
        results = []
        for run in np.array_split(order, min(_RUNS, len(order))):
            tokens = torch.tensor([texts[one] + [_PADDING] * (len(texts[run[-1]]) - len(texts[one])) for one in run])
            embedded = self.words[tokens] + torch.nn.functional.embedding(self._slots[tokens], self._token_changes, 0)
            mask = tokens != _PADDING
            results.append(pool(self._model(inputs_embeds=embedded, attention_mask=mask).last_hidden_state, mask))
        return torch.cat(results)[np.argsort(order)]

    def fit(self, losses: Iterator[Any], rate: float, minutes: float, report: Callable[[str], None]) -> None:
        """One step for each loss. The learning rate falls to nothing as the time runs out."""
        layers = [one for pair in self._changes.values() for one in pair]
        rates = ((layers, rate), ([self._token_changes], _TOKEN_RATE))
        optimiser = torch.optim.AdamW([{"params": some} for some, _ in rates], weight_decay=0.01)
        started, seen = time.monotonic(), []
        while (done := (time.monotonic() - started) / (60 * minutes)) < 1:
            for group, (_, full) in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = full * min(done / _WARM_UP + 0.02, 1 - done)
            optimiser.zero_grad()
            (loss := next(losses)).backward()
            torch.nn.utils.clip_grad_norm_(layers, 1.0)
            optimiser.step()
            seen.append(loss.item())
            if len(seen) % _BATCHES_A_REPORT == 0:
                report(f"{done:.0%} of the time, {len(seen)} batches: loss {np.mean(seen[-_BATCHES_A_REPORT:]):.3f}")

    def save(self, path: Path) -> None:
        # Four bits a number keep the file small.
        changes, scales = quantise_rows(self._token_changes.detach().numpy()[1:], 7)
        layers: dict[str, Any] = {
            f"{name}.{side}": values.detach().numpy().astype(np.float16)
            for name, pair in self._changes.items()
            for side, values in zip(("down", "up"), pair, strict=True)
        }
        tokens = np.array(self._tokens, int)
        np.savez_compressed(path, tokens=tokens, token_changes=changes, token_scales=scales, **layers)


def _transformer(model: Description, weights: dict[str, Any]) -> Any:
    """Both models are BERT, but for where their positions start."""
    positions, types = (f"embeddings.{name}_embeddings.weight" for name in ("position", "token_type"))
    own = weights | {positions: weights[positions][model.first_position :]}
    shape: dict[str, Any] = {
        **{"vocab_size": 2, "hidden_size": WIDTH, "intermediate_size": 4 * WIDTH, "layer_norm_eps": model.epsilon},
        **{"max_position_embeddings": len(own[positions]), "type_vocab_size": len(own[types])},
    }
    transformer: Any = BertModel(BertConfig(**shape), add_pooling_layer=False)  # type: ignore[no-untyped-call,unused-ignore]
    transformer.load_state_dict(own, strict=False)
    return transformer.train(False).requires_grad_(False)


def _add_change(layer: Any) -> tuple[Any, Any]:
    down = torch.nn.Parameter(torch.randn(_RANK, layer.in_features) / layer.in_features**0.5)
    up = torch.nn.Parameter(torch.zeros(layer.out_features, _RANK))
    layer.register_forward_hook(lambda _, given, result: result + given[0] @ down.T @ up.T)
    return down, up
