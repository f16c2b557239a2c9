"""What goes into a library and what comes out, whichever store holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from jobun.resolver.model import Links, Relation, Target
from jobun.statute.model import Division, Law, LawInfo, Provision, Supplement


class Field(StrEnum):
    """The searchable sides of a provision, as a lawyer reads it."""

    OWN = "own"
    REFERRED = "referred"
    CAPTION = "caption"
    HEADING = "heading"
    LAW = "law"


@dataclass(frozen=True, slots=True)
class Document:
    """One provision, analysed."""

    fields: tuple[str, ...]
    """For each `Field` in order, its terms parted by spaces. Searched as they are, and not stored."""
    analysis: str
    """Stored, so that ranking need not analyse the text again."""
    headings: tuple[str, ...]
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
    headings: tuple[str, ...]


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


class Shelf(Protocol):
    """One unchanging view of a library: of each law, the revision in force on one day. Safe to share among threads."""

    @property
    def size(self) -> int:
        """The number of provisions that `frequency` counts among."""

    def laws(self) -> Sequence[LawInfo]: ...

    def named(self, name: str) -> Sequence[LawInfo]:
        """The laws with exactly this id, title, short title or law number."""

    def revisions(self, law: LawInfo) -> Sequence[LawInfo]:
        """Every stored revision of the law, in force or not, oldest first. The methods below take any of them."""

    def divisions(self, law: LawInfo) -> Sequence[Division]: ...

    def supplements(self, law: LawInfo) -> Sequence[Supplement]: ...

    def entries(self, law: LawInfo, key: str = "") -> Sequence[Entry]:
        """The provisions in a division, 附則, article or paragraph; for an item, its paragraph; without a key, all."""

    def fetch(self, ids: Sequence[int]) -> Sequence[Entry]:
        """In the order asked for."""

    def locate(self, source: LawInfo, target: Target) -> Sequence[Entry]:
        """The provisions that a link from `source` reaches; none where they are absent or the law is ambiguous."""

    def backlinks(self, entry: Entry, relations: Sequence[Relation] = (), limit: int = 200) -> Sequence[Backlink]:
        """Links to the paragraph, its items or its article, from any law on the shelf; its own law's come first."""

    def search(self, terms: Sequence[Term], limit: int, laws: Sequence[LawInfo] = ()) -> Sequence[Hit]:
        """The best provisions by weighted BM25, in these laws or in all. Transitional ones score 0.7 times as much."""

    def frequency(self, field: Field, term: str) -> int:
        """How many provisions hold the term in that field."""
