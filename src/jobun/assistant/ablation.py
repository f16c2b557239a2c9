"""Which aids answering uses. Training and evaluation switch them off one at a time."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Ablation:
    bank: bool = True
    hidden_rows: frozenset[int] = frozenset()
    """Rows of the bank that are treated as never written."""
    paraphrases: bool = True
    """Everyday words and synonyms."""
    references: bool = True
    """Referents' words in the search, pairing, and the features of linked paragraphs."""


NO_ABLATION = Ablation()
