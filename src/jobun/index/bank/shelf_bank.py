"""The bank as one shelf sees it: the rows that ship, then the user's, each attached to its entries."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from jobun.index.bank.attaching import by_fingerprint, by_kind_of_clause
from jobun.index.bank.cache_files import Arrays, cached_arrays
from jobun.index.bank.row_index import RowIndex
from jobun.index.bank.rows import BankRow, parse_rows
from jobun.index.bank.shipped_index import row_vectors, shipped_index
from jobun.index.model import Entry
from jobun.index.storage.reader import SnapshotReader
from jobun.index.storage.store import PLACE_BITS, Volume
from jobun.learning.encoders.runtime import SentenceEncoder
from jobun.learning.vectoriser import Floats
from jobun.statute.identity import is_egov_id, lasting_id
from jobun.statute.model import LawInfo

MOST_OWN_PROVISIONS = 5_000
"""Of own rules that one question is compared with by meaning. Past that, the question must name its law."""
_LAWS_KEPT = 1000


class Attachment(NamedTuple):
    row: int
    entry: int
    strength: float
    """1 for a row that was written for the entry; up to 1 for a kind of clause."""


class AttachedLaw:
    def __init__(self, volume: Volume, found: Sequence[Arrays]) -> None:
        self.first_entry = volume.number << PLACE_BITS
        self.vectors: Floats | None = next((one["vectors"] for one in found if "vectors" in one), None)
        self.by_row: dict[int, list[Attachment]] = defaultdict(list)
        self.by_entry: dict[int, list[Attachment]] = defaultdict(list)
        for arrays in found:
            columns = (arrays["rows"], arrays["places"] + self.first_entry, arrays["strengths"])
            for one in map(Attachment, *(column.tolist() for column in columns)):
                self.by_row[one.row].append(one)
                self.by_entry[one.entry].append(one)


class ShelfBank:
    def __init__(self, reader: SnapshotReader, volumes: Sequence[Volume], headings: Callable[[], Mapping[str, str]]):
        self._reader, self._volumes, self._headings = reader, volumes, headings
        self.shipped = shipped_index()
        self.attached = lru_cache(_LAWS_KEPT)(self._attach)
        self._users_vectors = lru_cache(2)(self._encode_users_rows)

    def row(self, number: int) -> BankRow:
        shipped = self.shipped.rows
        return shipped.row(number) if number < len(shipped) else self._users.row(number - len(shipped))

    def rows_of(self, entry: Entry) -> list[BankRow]:
        """Those that were written for it, the user's first. Kinds of clause are only guesses, and are left out."""
        attached = self.attached(entry.law, None).by_entry.get(entry.id, ())
        return [self.row(one.row) for one in attached if one.row not in self.shipped.clauses]

    def questions_of(self, entry: Entry) -> tuple[str, ...]:
        return tuple(dict.fromkeys(question for row in self.rows_of(entry) for question in row.questions))

    def heading_of(self, entry: Entry) -> str:
        return next(iter(self.questions_of(entry)), "")

    def scores(self, question: str) -> Floats:
        """For every row, a column for each of `VIEWS`."""
        return np.vstack([index.scores(question) for index in self._indexes])

    def nearness(self, vector: Floats, encoder: SentenceEncoder) -> Floats:
        """For every row, the cosine of its questions' mean with this vector."""
        shipped = self.shipped.vectors(encoder)[: len(self.shipped.rows)]
        return np.concatenate([shipped @ vector, self._users_vectors(encoder) @ vector])

    def rows_with(self, term: str) -> np.typing.NDArray[np.int32]:
        own, users = self.shipped.rows, self._users
        return np.concatenate([own.words.rows_with(term), users.words.rows_with(term) + len(own)])

    @cached_property
    def weights(self) -> Floats:
        return np.concatenate([index.weights for index in self._indexes]).astype(float)

    @cached_property
    def sizes(self) -> Floats:
        return np.concatenate([index.sizes for index in self._indexes]).astype(float)

    @cached_property
    def laws(self) -> list[LawInfo | None]:
        """For each group of rows, its law; None where the shelf lacks it. The shipped groups come first."""
        held = {lasting_id(volume.info.law_id): volume.info for volume in self._volumes}
        return [*map(held.get, self.shipped.law_ids), *self._users_rows]

    @cached_property
    def groups(self) -> np.typing.NDArray[np.intp]:
        """For every row, its place in `laws`; -1 for kinds of clause and for matters outside the law."""
        lawless = np.full(len(self.shipped.rows) - len(self.shipped.law_of_row), -1)
        users = np.repeat(np.arange(len(self._users_rows)), [len(rows) for rows in self._users_rows.values()])
        return np.concatenate([self.shipped.law_of_row, lawless, users + len(self.shipped.law_ids)])

    def own_rules(self, among: Sequence[LawInfo] = ()) -> list[LawInfo]:
        """The laws that are not national, of these or of all; none where they are too many."""
        volumes = [self._reader.volume(law) for law in among if not is_egov_id(law.law_id)] if among else self._own
        return [one.info for one in volumes] if sum(one.size for one in volumes) <= MOST_OWN_PROVISIONS else []

    def prepare(self, encoder: SentenceEncoder | None) -> None:
        """Does now what the first questions would wait for."""
        for law in (*filter(None, self.laws), *self.own_rules()):
            self.attached(law, None)
        if encoder:
            self.shipped.vectors(encoder)
            self._users_vectors(encoder)
            for law in self.own_rules():
                self.attached(law, encoder)

    @cached_property
    def _own(self) -> list[Volume]:
        return [volume for volume in self._volumes if not is_egov_id(volume.info.law_id)]

    @property
    def _indexes(self) -> list[RowIndex]:
        return [self.shipped.rows, self._users]

    @cached_property
    def _users_rows(self) -> dict[LawInfo, list[BankRow]]:
        files = self._headings()
        return {one.info: parse_rows(files[one.info.law_id]) for one in self._volumes if one.info.law_id in files}

    @cached_property
    def _users(self) -> RowIndex:
        return RowIndex.build([row for rows in self._users_rows.values() for row in rows], like=self.shipped.rows)

    def _encode_users_rows(self, encoder: SentenceEncoder) -> Floats:
        rows = [row for rows in self._users_rows.values() for row in rows]
        name = f"{encoder.stamp}/headings-{hashlib.sha256(self._users.checksums.tobytes()).hexdigest()[:24]}"
        return cached_arrays(name, lambda: {"vectors": row_vectors(rows, encoder)})["vectors"]

    def _attach(self, law: LawInfo, encoder: SentenceEncoder | None) -> AttachedLaw:
        """`encoder` matters for own rules alone; give None for a national law."""
        volume, index = self._reader.volume(law), self.shipped
        name = f"{index.stamp}/{encoder.stamp if encoder else 'light'}/{volume.digest}"
        found, first = [], len(index.rows)
        for other, rows in self._users_rows.items():
            if other.law_id == law.law_id:
                found.append(by_fingerprint(self._reader.law(volume).provisions, rows, first))
            first += len(rows)
        if written := index.laws.get(lasting_id(law.law_id)):
            found.append(
                cached_arrays(
                    name,
                    lambda: by_fingerprint(
                        self._reader.law(volume).provisions, [*map(self.row, written)], written.start
                    ),
                )
            )
        elif self.own_rules([law]):
            found.append(
                cached_arrays(name, lambda: by_kind_of_clause(self._reader.law(volume).provisions, index, encoder))
            )
        return AttachedLaw(volume, found)
