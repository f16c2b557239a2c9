"""Writes both stores so that they agree whenever the process dies.

New documents are committed to Tantivy first, where no reader sees them, for readers search only the volumes that
SQLite lists. SQLite's commit then switches over. Old documents are deleted only after it.
"""

import sqlite3
import time
from pathlib import Path

from msgspec import msgpack

from jobun.index.storage.local.search import IndexWriter
from jobun.index.storage.store import GRACE_SECONDS, PLACE_BITS, UNINDEXED, PackedLaw, Volume

ROW_BITS = PLACE_BITS + 8
"""A chunk's or outlink's row id is its volume's number, then this many bits."""


class LocalWriter:
    def __init__(self, database: sqlite3.Connection, folder: Path, *, index_lost: bool) -> None:
        self._database = database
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
        info, size = law.info, len(law.documents)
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
        return Volume(number, info, size, law.digest, law.stamp)

    def retire(self, volume: Volume) -> None:
        self._database.execute("UPDATE volume SET retired = 0 WHERE number = ?", (volume.number,))

    def set_headings(self, law_id: str, text: str) -> None:
        self._database.execute("DELETE FROM headings WHERE law_id = ?", (law_id,))
        if text:
            self._database.execute("INSERT INTO headings VALUES (?, ?)", (law_id, text))

    def commit(self) -> None:
        self._index.commit()
        just_retired = self._retired(before=1)
        self._database.execute("UPDATE volume SET retired = ? WHERE retired = 0", (time.time(),))
        self._sweep()
        self._database.execute("UPDATE library SET generation = generation + 1")
        self._database.execute("COMMIT")
        if just_retired:
            self._index.delete(just_retired)
            self._index.commit()
        self._database.execute("BEGIN IMMEDIATE")

    def close(self) -> None:
        self._index.close()

    def _retired(self, before: float) -> list[int]:
        return [row[0] for row in self._database.execute("SELECT number FROM volume WHERE retired < ?", (before,))]

    def _sweep(self) -> None:
        for number in self._retired(before=time.time() - GRACE_SECONDS):
            rows = (number << ROW_BITS, (number + 1) << ROW_BITS)
            self._database.execute("DELETE FROM part WHERE id >= ? AND id < ?", rows)
            self._database.execute("DELETE FROM outlink WHERE id >= ? AND id < ?", rows)
            self._database.execute("DELETE FROM volume WHERE number = ?", (number,))
