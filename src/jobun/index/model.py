"""What goes into a library and what comes out, whichever store holds it."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from jobun.resolver.model import Links, Relation
from jobun.statute.model import Law, LawInfo, Provision

PER_PAGE = 20
"""Hits of a phrase search, unless another number is asked for."""
ROWS_PER_PAGE = 50
"""Of a lookup."""


class Field(StrEnum):
    """The searchable sides of a provision, as a lawyer reads it."""

    OWN = "own"
    REFERRED = "referred"
    CAPTION = "caption"
    LAW = "law"


@dataclass(frozen=True, slots=True)
class Document:
    """One provision, analysed."""

    fields: tuple[str, ...]
    """For each `Field` in order, its terms parted by spaces. Searched as they are, and not stored."""
    analysis: str
    """Stored, so that ranking need not analyse the text again."""
    transitional: bool
    """In an amending law's 附則, an appendix or deleted: searched with less weight."""


@dataclass(frozen=True, slots=True)
class PreparedLaw:
    """A law ready to be stored. `links` and `documents` run parallel to its provisions."""

    law: Law
    links: tuple[Links, ...]
    documents: tuple[Document, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """A stored provision."""

    id: int
    """Unique in its library and never reused for other text. A law's ids are consecutive, in the order of its text."""
    law: LawInfo
    provision: Provision
    links: Links
    analysis: str


@dataclass(frozen=True, slots=True)
class Backlink:
    """A link, seen from its target."""

    source: int
    law: LawInfo
    provision: str
    """The key of the source."""
    relation: Relation
    target: str
    """The key that the source names: the paragraph, one of its items, or its whole article."""


class Term(NamedTuple):
    field: Field
    text: str
    weight: float = 1.0


class Hit(NamedTuple):
    id: int
    score: float


class Passage(NamedTuple):
    """A provision as phrase search sees it."""

    text: str
    """Folded."""
    supplementary: bool


class Pattern(NamedTuple):
    """What a passage must hold, in folded phrases."""

    groups: tuple[tuple[str, ...], ...]
    """One phrase of each group. There is at least one group."""
    excluded: tuple[str, ...] = ()
    supplementary: bool | None = None
    """Whether it must stand in a 附則 or outside; None for either."""

    def matches(self, passage: Passage) -> bool:
        return (
            self.supplementary in (None, passage.supplementary)
            and all(any(phrase in passage.text for phrase in group) for group in self.groups)
            and not any(phrase in passage.text for phrase in self.excluded)
        )


def idf(frequency: int, size: int) -> float:
    """Of a term in `frequency` of `size` texts. Lucene's form, which unlike Robertson's never falls below zero."""
    return math.log(1 + (size - frequency + 0.5) / (frequency + 0.5))
