"""What a back end must do. It keeps opaque chunks, finds links by name and searches; all else is common code."""

from collections.abc import Collection, Mapping, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from jobun.errors import LibraryError
from jobun.index.model import Field, Hit, Passage, Pattern, Term
from jobun.statute.model import LawInfo

PLACE_BITS = 20
"""An entry's id is its volume's number, then this many bits for its place in the text."""
TRANSITIONAL_WEIGHT = 0.7
END = "＄"
"""Closes a passage in a phrase index, so that its last character starts a pair too. Folded text never holds it."""
GRACE_SECONDS = 120
"""How long the chunks of a retired volume stay readable at least, for answers that are under way."""
UNINDEXED = ""
"""The stamp of a volume that the search index has lost."""


@dataclass(frozen=True, slots=True)
class Volume:
    """One stored revision of a law. It never changes: new text or a new analysis makes a new volume."""

    number: int
    """From 1, never reused."""
    info: LawInfo
    size: int
    """The number of provisions."""
    digest: str
    stamp: str


class Outlink(NamedTuple):
    """A volume's links of one relation to one article of another law."""

    law: str
    anchor: str
    relation: str
    body: bytes


@dataclass(frozen=True, slots=True)
class PackedLaw:
    """A volume as a store receives it."""

    info: LawInfo
    digest: str
    stamp: str
    chunks: Sequence[bytes]
    outlinks: Sequence[Outlink]
    documents: Sequence[tuple[Sequence[str], bool]]
    """For each provision, its terms for each `Field`, and whether it is transitional."""
    passages: Sequence[Passage]


class Searcher(Protocol):
    """Search among a fixed set of volumes."""

    def search(self, terms: Sequence[Term], limit: int, volumes: Collection[int] = ()) -> list[Hit]:
        """Best first, the lower id first among equals. `volumes`, if given, stands in for the fixed set."""

    def frequency(self, field: Field, term: str) -> int: ...

    def expect(self, fields: Sequence[Field], terms: Collection[str]) -> None:
        """These frequencies are about to be asked for; a distant store fetches them at once."""


class PhrasesLostError(LibraryError):
    """A phrase index has lost volumes since it was asked what it lacks. It now counts them as lacking."""


class PhraseIndex(Protocol):
    """It holds each volume whole or not at all. It only saves time: what it lacks is found in the stored text."""

    @property
    def is_kept(self) -> bool:
        """False for a library that only releases without phrase search have written."""

    def lacking(self) -> Set[int]:
        """Of the snapshot's volumes. What the methods below say of those, or of any others, means nothing."""

    def counts(self, pattern: Pattern, volumes: Collection[int]) -> Mapping[int, int]:
        """How many provisions match, by volume: in at least these, leaving out those with none."""

    def ids(self, pattern: Pattern, volumes: Collection[int], count: int) -> list[int]:
        """The entries that match in these volumes, which `counts` has counted, in any order."""


class Snapshot(Protocol):
    """A store as one commit left it. Safe across threads and forks."""

    @property
    def version(self) -> str: ...

    @property
    def volumes(self) -> Sequence[Volume]: ...

    def chunks(self, wanted: Sequence[tuple[int, int]]) -> list[bytes]:
        """By volume number and index in `PackedLaw.chunks`, in the order asked for."""

    def outlinks(
        self, laws: Collection[str], anchors: Collection[str], relations: Collection[str]
    ) -> list[tuple[int, bytes]]:
        """The volume number and body of each match. Volumes that are not in the snapshot may be among them."""

    def searcher(self, volumes: Sequence[Volume]) -> Searcher: ...

    @property
    def phrases(self) -> PhraseIndex:
        """Opened on first use, so that answering never pays for it."""


class Writer(Protocol):
    """The only writer of a store. Readers see all that a commit holds or none of it; what is left is discarded."""

    def put(self, law: PackedLaw) -> Volume: ...

    def index_phrases(self, volume: Volume, passages: Sequence[Passage]) -> None:
        """For a stored volume that the phrase index lacks. `put` does it for a new one."""

    def retire(self, volume: Volume) -> None: ...

    def set_headings(self, law_id: str, text: str) -> None:
        """An empty text removes them."""

    def commit(self) -> None: ...


class Store(Protocol):
    """Every failure is a `LibraryError`."""

    @property
    def location(self) -> str:
        """For messages: without any password."""

    def version(self) -> str:
        """Changes with every commit; empty before the first. Asked on every request, so it must be cheap."""

    def snapshot(self) -> Snapshot:
        """The latest; without volumes before the first commit."""

    def headings(self) -> Mapping[str, str]:
        """The user's heading files, by law id."""

    def writer(self, wait: float) -> AbstractContextManager[Writer]:
        """Waits so many seconds for another writer to finish. Without a commit, a new store is not left behind."""

    def close(self) -> None: ...
