"""The bank's own index. It is built once for each release of the rows, and belongs to no library."""

import logging
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

import numpy as np

from jobun.index.bank import shipped
from jobun.index.bank.cache_files import Arrays, cached_arrays
from jobun.index.bank.row_index import RowIndex, checksum_of, normalised
from jobun.index.bank.rows import BankRow
from jobun.index.bank.text_index import TextIndex, character_runs
from jobun.japanese.data_files import MODELS
from jobun.japanese.spelling import tidied
from jobun.learning.encoders.descriptions import WIDTH
from jobun.learning.encoders.runtime import SentenceEncoder, unit_rows
from jobun.learning.vectoriser import Floats

INDEX_VERSION = 1
"""Raise it whenever the same rows would be indexed or attached otherwise."""
VECTORS_FILE = MODELS / "bank-vectors.npz"
CLAUSE_RUNS = (1, 2)

log = logging.getLogger(__name__)


class ShippedIndex:
    """The rows of the laws, then of the kinds of clause, then of the matters outside the law."""

    def __init__(self) -> None:
        self.stamp = f"bank-{INDEX_VERSION}-{version('sudachidict-core')}-{shipped.bank_checksum()}"
        arrays = cached_arrays(f"{self.stamp}/index", _build)
        self.rows, self.clause_texts = RowIndex(arrays), TextIndex.from_arrays("clause_texts", arrays)
        *ends, clauses_end, outside_end = arrays["ends"].tolist()
        self.law_ids = list(shipped.law_files())
        self.laws = {law_id: range(*span) for law_id, *span in zip(self.law_ids, [0, *ends], ends, strict=False)}
        self.law_of_row = np.repeat(np.arange(len(ends)), np.diff([0, *ends]))
        self.clauses, self.outside = range(ends[-1], clauses_end), range(clauses_end, outside_end)
        self._vectors: dict[str, Floats] = {}

    def vectors(self, encoder: SentenceEncoder) -> Floats:
        """One for each row, then one for the wordings of each kind of clause. What does not ship is worked out."""
        if encoder.stamp not in self._vectors:
            name = f"{self.stamp}/vectors-{encoder.stamp}"
            self._vectors[encoder.stamp] = cached_arrays(name, lambda: {"vectors": self._encode(encoder)})["vectors"]
        return self._vectors[encoder.stamp]

    def save_vectors(self, encoder: SentenceEncoder, path: Path) -> None:
        vectors = self.vectors(encoder)
        whole = np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 31).astype(np.int8)
        checksums = np.array([checksum_of(row) for row in self._encoded_rows], np.uint32)
        np.savez_compressed(path, vectors=whole, checksums=checksums, encoder=np.array(encoder.stamp))

    @cached_property
    def _encoded_rows(self) -> list[BankRow]:
        wordings = [BankRow("", tuple(clause.examples)) for clause in shipped.clauses()]
        return [*map(self.rows.row, range(len(self.rows))), *wordings]

    def _encode(self, encoder: SentenceEncoder) -> Floats:
        known: dict[int, Floats] = {}
        if VECTORS_FILE.exists():
            with np.load(VECTORS_FILE) as kept:
                if kept["encoder"] == encoder.stamp:
                    known = dict(zip(kept["checksums"].tolist(), unit_rows(kept["vectors"].astype("f")), strict=True))
        missing = [row for row in self._encoded_rows if checksum_of(row) not in known]
        known |= zip(map(checksum_of, missing), row_vectors(missing, encoder), strict=True)
        return np.array([known[checksum_of(row)] for row in self._encoded_rows])


@cache
def shipped_index() -> ShippedIndex:
    return ShippedIndex()


def row_vectors(rows: Sequence[BankRow], encoder: SentenceEncoder) -> Floats:
    """The mean of each row's questions."""
    if not rows:
        return np.zeros((0, WIDTH), np.float32)
    vectors = encoder.encode([tidied(question) for row in rows for question in row.questions])
    return unit_rows(np.add.reduceat(vectors, np.cumsum([0, *(len(row.questions) for row in rows[:-1])])))


def _build() -> Arrays:
    log.warning("Indexing the bank of everyday questions. This is done once, and takes some 20 seconds.")
    clauses = shipped.clauses()
    groups = [*map(shipped.law_rows, shipped.law_files()), [one.row for one in clauses], shipped.outside_rows()]
    wordings = [normalised(" ".join((*one.captions, *one.captions, *one.wordings))) for one in clauses]
    return {
        **RowIndex.build([row for group in groups for row in group]).arrays,
        **TextIndex.build(*character_runs(wordings, CLAUSE_RUNS), len(clauses)).to_arrays("clause_texts"),
        "ends": np.cumsum(list(map(len, groups))),
    }
