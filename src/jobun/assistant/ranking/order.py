"""The one path from a query to scored candidates. Answering, training and evaluation all take it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from jobun.assistant.question.query import Query
from jobun.assistant.ranking.features import Columns, feature_columns
from jobun.assistant.retrieval.pool import Source, gather_pool
from jobun.index.model import Entry
from jobun.learning import Ranker
from jobun.learning.vectoriser import Floats

_CITED_BONUS, _CITING_BONUS = 7.0, 2.0
_ECHO, _LENGTH = (0.6, 0.85), (22, 35)


@dataclass(frozen=True, slots=True)
class Candidates:
    query: Query
    entries: tuple[Entry, ...]
    columns: Columns
    bonus: Floats
    """For what the question cites. Too few training questions do so for it to be learned."""


@dataclass(frozen=True, slots=True)
class Ranking:
    query: Query
    entries: tuple[Entry, ...]
    """Best first, as are the scores and the rows of the columns."""
    scores: Floats
    columns: Columns


def find_candidates(query: Query) -> Candidates | None:
    """None where nothing in the library matches."""
    if not query.question.keywords or not (pool := gather_pool(query)).candidates:
        return None
    bonus = np.maximum(_CITED_BONUS * pool.scores(Source.CITED), _CITING_BONUS * pool.scores(Source.CITING))
    return Candidates(query, tuple(one.entry for one in pool.candidates), feature_columns(query, pool), bonus)


def rank_candidates(candidates: Candidates, ranker: Ranker) -> Ranking:
    columns = candidates.columns
    scores = candidates.bonus + ranker.score_matrix(np.column_stack([columns[name] for name in ranker.names]))
    return in_order(candidates.query, candidates.entries, scores, columns)


def echoing_share(query: Query, columns: Columns) -> float:
    """How far the question counts as echoing. A short one shares its few words with the statute by chance."""
    return float(np.interp(columns["echo"][0], _ECHO, (0, 1)) * np.interp(len(query.question.text), _LENGTH, (0, 1)))


def only(ranking: Ranking, keep: Callable[[Entry], bool]) -> Ranking:
    rows = [row for row, entry in enumerate(ranking.entries) if keep(entry)]
    columns = {name: column[rows] for name, column in ranking.columns.items()}
    return Ranking(ranking.query, tuple(ranking.entries[row] for row in rows), ranking.scores[rows], columns)


def in_order(query: Query, entries: Sequence[Entry], scores: Floats, columns: Columns) -> Ranking:
    order = np.argsort(-scores, kind="stable")
    ordered = {name: column[order] for name, column in columns.items()}
    return Ranking(query, tuple(entries[row] for row in order), scores[order], ordered)
