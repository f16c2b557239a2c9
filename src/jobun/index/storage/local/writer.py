"""Writes both stores so that they agree whenever the process dies.

New documents are committed to Tantivy first, where no reader sees them, for readers search only the volumes that
SQLite lists. SQLite's commit then switches over. Old documents are deleted only after it.
"""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec import msgpack

from jobun.index.model import Passage
from jobun.index.storage.local.indexes import VolumeWriter
from jobun.index.storage.local.phrases import PhraseWriter
from jobun.index.storage.local.search import IndexWriter
from jobun.index.storage.store import GRACE_SECONDS, PLACE_BITS, UNINDEXED, PackedLaw, Volume

ROW_BITS = PLACE_BITS + 8
"""A chunk's or outlink's row id is its volume's number, then this many bits."""


class LocalWriter:
    def __init__(self, database: sqlite3.Connection, folder: Path, phrases: Path, *, index_lost: bool) -> None:
        self._database, self._phrase_folder = database, phrases
        self._phrases: PhraseWriter | None = None
        if index_lost:
            # Recorded first, so that a half-rebuilt index is never taken for a whole one.
            database.execute("BEGIN IMMEDIATE")
            if database.execute("UPDATE volume SET stamp = ?", (UNINDEXED,)).rowcount:
                database.execute("UPDATE library SET generation = generation + 1")
            database.execute("COMMIT")
        self._index = IndexWriter(folder, afresh=index_lost)
        # What a killed writer left: documents that SQLite never listed, or that it has stopped listing.
        self._index.delete_after(database.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])
        self._index.delete(self._retired(before=float("inf")))
        database.execute("BEGIN IMMEDIATE")

    def put(self, law: PackedLaw) -> Volume:
        info, size, phrases = law.info, len(law.documents), self._opened_phrases()
        self._database.execute(
            "INSERT INTO volume (law_id, revision, info, size, digest, stamp) VALUES (?, ?, ?, ?, ?, ?)",
            (info.law_id, str(info.revision or ""), msgpack.encode(info), size, law.digest, law.stamp),
        )
        (number,) = self._database.execute("SELECT last_insert_rowid()").fetchone()
        first = number << ROW_BITS
        self._database.executemany("INSERT INTO part VALUES (?, ?)", enumerate(law.chunks, first))
        self._database.executemany(
            "INSERT INTO outlink VALUES (?, ?, ?, ?, ?)", ((row, *link) for row, link in enumerate(law.outlinks, first))
        )
        self._index.add(number, law)
        volume = Volume(number, info, size, law.digest, law.stamp)
        phrases.add(volume, law.passages)
        return volume

    def index_phrases(self, volume: Volume, passages: Sequence[Passage]) -> None:
        self._opened_phrases().add(volume, passages)

    def retire(self, volume: Volume) -> None:
        self._opened_phrases()
        self._database.execute("UPDATE volume SET retired = 0 WHERE number = ?", (volume.number,))

    def set_headings(self, law_id: str, text: str) -> None:
        self._database.execute("DELETE FROM headings WHERE law_id = ?", (law_id,))
        if text:
            self._database.execute("INSERT INTO headings VALUES (?, ?)", (law_id, text))

    def commit(self) -> None:
        for index in self._indexes:
            index.commit()
        just_retired = self._retired(before=1)
        self._database.execute("UPDATE volume SET retired = ? WHERE retired = 0", (time.time(),))
        self._sweep()
        self._database.execute("UPDATE library SET generation = generation + 1")
        self._database.execute("COMMIT")
        for index in self._indexes if just_retired else ():
            index.delete(just_retired)
            index.commit()
        self._database.execute("BEGIN IMMEDIATE")

    def close(self) -> None:
        with ExitStack() as stack:
            for index in self._indexes:
                stack.callback(index.close)

    @property
    def _indexes(self) -> list[VolumeWriter]:
        return [self._index, self._phrases] if self._phrases else [self._index]

    def _opened_phrases(self) -> PhraseWriter:
        """Its checksums take a while, and a change of headings has no need of it."""
        if not self._phrases:
            listed = self._database.execute("SELECT number, digest FROM volume WHERE retired IS NULL")
            self._phrases = PhraseWriter(self._phrase_folder, dict(listed))
        return self._phrases

    def _retired(self, before: float) -> list[int]:
        return [row[0] for row in self._database.execute("SELECT number FROM volume WHERE retired < ?", (before,))]

    def _sweep(self) -> None:
        for number in self._retired(before=time.time() - GRACE_SECONDS):
            rows = (number << ROW_BITS, (number + 1) << ROW_BITS)
            self._database.execute("DELETE FROM part WHERE id >= ? AND id < ?", rows)
            self._database.execute("DELETE FROM outlink WHERE id >= ? AND id < ?", rows)
            self._database.execute("DELETE FROM volume WHERE number = ?", (number,))
