"""How near a question is to each row of the bank."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jobun.assistant.ablation import Ablation
from jobun.index.bank.row_index import VIEWS
from jobun.index.bank.shelf_bank import AttachedLaw, Attachment, ShelfBank
from jobun.index.bank.shipped import law_title
from jobun.index.model import Entry
from jobun.learning.encoders.runtime import SentenceEncoder
from jobun.learning.vectoriser import Floats
from jobun.statute.model import LawInfo

# These only choose candidates and each one's best row. The ranker learns its own weights for every view.
_VIEW_WEIGHTS, _ENGLISH_WEIGHTS = np.array([0.5, 0.3, 0.2]), np.array([0.0, 0.8, 0.0])
_MEANING_WEIGHT, _PRIOR_WEIGHT = 0.5, 0.025
_GOOD, _GOOD_BY_MEANING = 0.18, 0.35


@dataclass(frozen=True)
class BankMatch:
    bank: ShelfBank
    laws: tuple[LawInfo, ...]
    """Where to search; everywhere when empty."""
    written: NDArray[np.bool_]
    """For each row, false where an ablation hides it."""
    views: dict[str, Floats]
    likeness: Floats
    """The views together."""
    encoder: SentenceEncoder | None
    vector: Floats | None

    @cached_property
    def scores(self) -> Floats:
        """With how often each matter comes up."""
        return (self.likeness + _PRIOR_WEIGHT * self.bank.weights * (self.likeness > 0)) * self.written

    @cached_property
    def own_rules(self) -> list[LawInfo]:
        return self.bank.own_rules(self.laws)

    @cached_property
    def in_scope(self) -> NDArray[np.bool_]:
        """For each row, whether its law is among those searched."""
        searched = [law is not None and (not self.laws or law in self.laws) for law in self.bank.laws]
        rows: NDArray[np.bool_] = np.array([*searched, False])[self.bank.groups]
        rows[self.bank.shipped.clauses] = bool(self.own_rules)
        return rows & self.written

    def attached(self, law: LawInfo) -> AttachedLaw:
        return self.bank.attached(law, self.encoder if law in self.own_rules else None)

    def entries_of(self, row: int) -> list[Attachment]:
        group = self.bank.groups[row]
        laws = self.own_rules if group < 0 else [self.bank.laws[group]]
        return [one for law in laws if law for one in self.attached(law).by_row.get(row, ())]

    def absent_law(self) -> str | None:
        """The title of the law that the best row is for, where that is a good match and the shelf lacks the law."""
        row = int(self.scores.argmax())
        group, least = self.bank.groups[row], _GOOD_BY_MEANING if self.encoder else _GOOD
        is_absent = group >= 0 and self.bank.laws[group] is None and self.scores[row] >= least
        return law_title(self.bank.shipped.law_ids[group]) if is_absent else None

    def best_row(self, entry: Entry) -> Attachment | None:
        found = [one for one in self.attached(entry.law).by_entry.get(entry.id, ()) if self.in_scope[one.row]]
        return max(found, key=lambda one: self.scores[one.row] * one.strength, default=None)


def match_bank(
    text: str,
    bank: ShelfBank,
    laws: Sequence[LawInfo],
    encoder: SentenceEncoder | None,
    ablation: Ablation,
    *,
    english: bool,
) -> BankMatch:
    lexical = bank.scores(text)
    views = dict(zip(VIEWS, lexical.T, strict=True))
    likeness, vector = lexical @ (_ENGLISH_WEIGHTS if english else _VIEW_WEIGHTS), None
    if encoder:
        vector = encoder.encode([text])[0]
        views["meaning"] = np.maximum(bank.nearness(vector, encoder), 0)
        likeness = (1 - _MEANING_WEIGHT / 2) * likeness + _MEANING_WEIGHT * views["meaning"] ** 2
    written = np.full(len(likeness), ablation.bank)
    written[list(ablation.hidden_rows)] = False
    return BankMatch(bank, tuple(laws), written, views, likeness, encoder, vector)
