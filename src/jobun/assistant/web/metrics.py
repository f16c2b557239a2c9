"""Prometheus metrics that add up over all workers.

The client library's own multi-process mode is global, and must be set before it is imported; a factory can't rely on
that. So the counts are kept in a shared file, and the library only prints them.
"""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from jobun.assistant.answer import Status
from jobun.assistant.web.database import SharedDatabase

_BOUNDS = ("0.005", "0.01", "0.025", "0.05", "0.1", "0.25", "0.5", "1.0", "2.5", "5.0", "+Inf")
_SCHEMA = """
CREATE TABLE IF NOT EXISTS tally (
    name TEXT, subject TEXT, detail TEXT, value REAL NOT NULL, PRIMARY KEY (name, subject, detail)
) WITHOUT ROWID;
"""
_ADD = """
INSERT INTO tally VALUES (?, ?, ?, ?)
ON CONFLICT (name, subject, detail) DO UPDATE SET value = value + excluded.value
"""

log = logging.getLogger(__name__)


class Metrics:
    def __init__(self, folder: Path) -> None:
        self._database = SharedDatabase(folder / "metrics.sqlite", _SCHEMA, durable=False)

    def count_request(self, route: str, code: int, seconds: float) -> None:
        bound = next(bound for bound in _BOUNDS if seconds <= float(bound))
        self._add(("requests", route, str(code), 1), ("bucket", route, bound, 1), ("seconds", route, "", seconds))

    def count_answer(self, status: Status) -> None:
        self._add(("answers", status.value, "", 1))

    def exposition(self) -> bytes:
        with self._database.transaction() as connection:
            rows = connection.execute("SELECT * FROM tally").fetchall()
        registry = CollectorRegistry()
        registry.register(_Tally(rows))
        return generate_latest(registry)

    def close(self) -> None:
        self._database.close()

    def _add(self, *rows: tuple[str, str, str, float]) -> None:
        try:
            with self._database.transaction() as connection:
                connection.executemany(_ADD, rows)
        except sqlite3.Error as error:
            log.warning("A request went uncounted: %s", error)


class _Tally(Collector):
    def __init__(self, rows: list[tuple[str, str, str, float]]) -> None:
        self._values: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)
        for name, subject, detail, value in rows:
            self._values[name][subject, detail] = value

    def collect(self) -> Iterator[Metric]:
        requests = CounterMetricFamily("jobun_requests", "HTTP requests.", labels=["route", "code"])
        for labels, count in self._values["requests"].items():
            requests.add_metric(labels, count)
        answers = CounterMetricFamily("jobun_answers", "Questions from the page and the API.", labels=["status"])
        for status in Status:
            answers.add_metric([status.value], self._values["answers"].get((status.value, ""), 0))
        yield from (requests, answers, self._durations())

    def _durations(self) -> Metric:
        durations = HistogramMetricFamily("jobun_request_duration_seconds", "Time to respond.", labels=["route"])
        for (route, _), seconds in self._values["seconds"].items():
            buckets, total = [], 0.0
            for bound in _BOUNDS:
                total += self._values["bucket"].get((route, bound), 0)
                buckets.append((bound, total))
            durations.add_metric([route], buckets, seconds)
        return durations
