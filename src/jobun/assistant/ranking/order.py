"""The one path from a query to scored candidates. Answering, training and evaluation all take it."""

from dataclasses import dataclass

import numpy as np

from jobun.assistant.question.query import Query
from jobun.assistant.ranking.cross_encoder import Reranker, rescored
from jobun.assistant.ranking.features import Columns, feature_columns
from jobun.assistant.retrieval.pool import Source, gather_pool
from jobun.index.model import Entry
from jobun.learning import Ranker
from jobun.learning.vectoriser import Floats

_CITED_BONUS, _CITING_BONUS = 7.0, 2.0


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


def rank_candidates(candidates: Candidates, ranker: Ranker, reranker: Reranker | None = None) -> Ranking:
    query, entries, columns = candidates.query, candidates.entries, candidates.columns
    scores: Floats = ranker.score_matrix(np.column_stack([columns[name] for name in ranker.names])) + candidates.bonus
    if reranker:
        scores = rescored(reranker, query.question, entries, scores)
    order = np.argsort(-scores, kind="stable")
    ordered = {name: column[order] for name, column in columns.items()}
    return Ranking(query, tuple(entries[row] for row in order), scores[order], ordered)
