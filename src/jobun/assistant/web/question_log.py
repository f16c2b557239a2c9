"""Questions and whether their answers helped, kept only where the operator asks for it. Nothing says who asked."""

import json
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from jobun.assistant.answer import Answer, Status
from jobun.assistant.web.database import SharedDatabase
from jobun.japanese.spelling import tidied

_DAY_SECONDS = 86_400
_SCHEMA = """
CREATE TABLE IF NOT EXISTS question (
    id TEXT PRIMARY KEY, at REAL NOT NULL, question TEXT NOT NULL, history TEXT NOT NULL, law TEXT NOT NULL,
    status TEXT NOT NULL, helpful INTEGER
);
CREATE INDEX IF NOT EXISTS question_at ON question (at);
CREATE TABLE IF NOT EXISTS shown (id TEXT PRIMARY KEY, provisions TEXT NOT NULL, lead TEXT);
CREATE TRIGGER IF NOT EXISTS shown_expires AFTER DELETE ON question BEGIN DELETE FROM shown WHERE id = old.id; END;
"""
_UNANSWERED = """
SELECT id, min(at), question, history, law, status, count(*), provisions, lead, count(helpful)
FROM question LEFT JOIN shown USING (id)
WHERE helpful = 0 OR (status != ? AND helpful IS NULL)
GROUP BY question, history, law ORDER BY count(*) DESC, min(at)
"""


@dataclass(frozen=True, slots=True)
class Unanswered:
    id: str
    question: str
    history: tuple[str, ...]
    law: str
    status: str
    times: int
    shown: tuple[str, ...] = ()
    """The points or the offers of the first reply, each with its law."""
    lead: str | None = None
    unhelpful: int = 0
    """How many askers rated it so. The others gave no rating."""


class QuestionLog:
    def __init__(self, path: Path, days: int, clock: Callable[[], float] = time.time) -> None:
        self._database = SharedDatabase(path, _SCHEMA, durable=True)
        self._days = days
        self._clock = clock
        self._expire()
        self._database.close()

    def record(self, answer: Answer, history: Sequence[str], law: str) -> str:
        """The id by which the asker alone can rate the answer."""
        self._expire()
        receipt = secrets.token_hex(12)
        earlier = json.dumps([tidied(one) for one in history if answer.reading], ensure_ascii=False)
        row = (receipt, self._clock(), answer.question, earlier, law, answer.status.value)
        shown = [one.law.title + one.provision for one in answer.offers]
        shown += [point.main.law.title + point.main.provision for point in answer.shown_points]
        with self._database.transaction() as connection:
            connection.execute("INSERT INTO question VALUES (?, ?, ?, ?, ?, ?, NULL)", row)
            connection.execute("INSERT INTO shown VALUES (?, ?, ?)", (receipt, json.dumps(shown), answer.lead))
        return receipt

    def rate(self, receipt: str, *, helpful: bool) -> bool:
        """False if there is no such question."""
        with self._database.transaction() as connection:
            return connection.execute("UPDATE question SET helpful = ? WHERE id = ?", (helpful, receipt)).rowcount > 0

    def unanswered(self) -> list[Unanswered]:
        """Those declined, in doubt or marked unhelpful, each once, the most asked first."""
        self._expire()
        with self._database.transaction() as connection:
            rows = connection.execute(_UNANSWERED, (Status.ANSWERED.value,)).fetchall()
        return [
            Unanswered(
                receipt,
                question,
                tuple(json.loads(history)),
                law,
                status,
                times,
                tuple(json.loads(shown or "[]")),
                *rest,
            )
            for receipt, _, question, history, law, status, times, shown, *rest in rows
        ]

    def close(self) -> None:
        self._database.close()

    def _expire(self) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM question WHERE at < ?", (self._clock() - self._days * _DAY_SECONDS,))
