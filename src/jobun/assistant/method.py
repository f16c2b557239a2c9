"""Which aids an engine uses. Training and ablations switch them off one at a time."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Method:
    headings: float = 1.0
    """The share of paragraphs that keep their headings."""
    paraphrases: bool = True
    """Everyday words and synonyms."""
    references: bool = True
    """Referents' words in the search, pairing, and the features of linked paragraphs."""


FULL = Method()
