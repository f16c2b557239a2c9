"""From a query to its best provisions, and how sure we are of the first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from jobun.assistant.ablation import Ablation
from jobun.assistant.models import Models
from jobun.assistant.question.query import Query, build_query
from jobun.assistant.ranking.blend import blended, finalists
from jobun.assistant.ranking.confidence import confidence_features
from jobun.assistant.ranking.order import Ranking, find_candidates, only, rank_candidates
from jobun.assistant.ranking.reranker import Reranker
from jobun.assistant.retrieval.definitions import defining
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.learning.encoders.runtime import Encoders
from jobun.statute.model import LawInfo

_MOST_AMONG = 12
_LOST, _ALL_BUT_LOOKED_UP = 0.5, 0.92
# An own rule goes first unless the statute is much the likelier answer.
_OWN_RULE_FROM, _OWN_RULE_SHARE = 0.12, 0.35


@dataclass(frozen=True, slots=True)
class Finding:
    ranking: Ranking
    """Of the finalists."""
    entries: tuple[Entry, ...]
    """The finalists, and the candidates behind them."""
    confidence: float
    statute: "Finding | None" = None
    """Where the best is a user's own rule: what national law has on the question."""

    @property
    def query(self) -> Query:
        return self.ranking.query

    @property
    def best(self) -> Entry:
        return self.entries[0]


@dataclass(frozen=True, slots=True)
class Finder:
    shelf: Shelf
    models: Models
    ablation: Ablation
    encoders: Encoders | None
    reranker: Reranker | None

    def query(self, typed: str, history: Sequence[str] = (), law: str | Sequence[str] | None = None) -> Query:
        encoder = self.encoders.sentences if self.encoders else None
        return build_query(typed, history, law, self.shelf, self.models.tally, self.ablation, encoder)

    def find(self, query: Query) -> Finding | None:
        if query.is_lookup:
            # Looked up, not guessed: only which law was meant can be in doubt.
            return taken_as_given(query, query.scope.cited, 1 / len({entry.law for entry in query.scope.cited}))
        if query.scope.absent and query.scope.only_cites:
            return None
        found = self._own_rules_first(query)
        if found and (definers := defining(query, found.entries, is_lost=found.confidence < _LOST)):
            return self._definition(found, definers)
        return found

    def _definition(self, found: Finding, definers: Sequence[Entry]) -> Finding:
        """One law's only definition is all but looked up. Among several laws', the search says which is meant."""
        chosen = self.choose(found.query, definers) or found
        is_plain = len({one.law for one in definers}) == 1 and (len(definers) == 1 or chosen.best.id == definers[0].id)
        confidence = max(
            _ALL_BUT_LOOKED_UP * is_plain, found.confidence if chosen.best.law == found.best.law else _LOST
        )
        entries = {one.id: one for one in (*chosen.entries, *found.entries)}
        return replace(
            found,
            entries=tuple(entries.values()),
            confidence=found.confidence if found.query.scope.absent else confidence,
        )

    def _own_rules_first(self, query: Query) -> Finding | None:
        own = query.match.own_rules
        if not own or len(own) == len(query.scope.laws or self.shelf.laws()) or query.scope.cited:
            return self._ranked(query)
        theirs = self._ranked(_within(query, own))
        national = self._ranked(query, lambda entry: entry.law not in own)
        if not (theirs and national):
            return theirs or national
        if theirs.confidence >= max(_OWN_RULE_FROM, _OWN_RULE_SHARE * national.confidence):
            return replace(theirs, statute=national)
        return max(national, theirs, key=lambda one: one.confidence)

    def choose(self, query: Query, among: Sequence[Entry]) -> Finding | None:
        """The best of these provisions, whether or not a search would find them."""
        ids = {entry.id for entry in among[:_MOST_AMONG]}
        if len(ids) < 2:
            return taken_as_given(query, among, 1.0) if ids else None
        cited = replace(query, scope=replace(query.scope, cited=tuple(among[:_MOST_AMONG])))
        found = self._ranked(cited, lambda entry: entry.id in ids)
        return found and replace(found, ranking=replace(found.ranking, query=query))

    def _ranked(self, query: Query, keep: Callable[[Entry], bool] | None = None) -> Finding | None:
        if not (candidates := find_candidates(query)):
            return None
        ranking = rank_candidates(candidates, self.models.paragraphs)
        if keep and not (ranking := only(ranking, keep)).entries:
            return None
        few = blended(
            finalists(ranking, self.encoders.pairs if self.encoders else None), self.models.blend, self.reranker
        )
        calibration = self.models.calibration
        confidence = calibration.probability(confidence_features(few))
        if {entry.id for entry in query.scope.cited} == {few.entries[0].id}:
            confidence = max(confidence, _ALL_BUT_LOOKED_UP)
        entries = (*few.entries, *ranking.entries[len(few.entries) :])
        return Finding(few, entries, min(confidence, calibration.sure / 2) if query.scope.absent else confidence)


def taken_as_given(query: Query, entries: Sequence[Entry], confidence: float) -> Finding:
    return Finding(Ranking(query, tuple(entries), np.zeros(len(entries)), {}), tuple(entries), confidence)


def _within(query: Query, laws: Sequence[LawInfo]) -> Query:
    return replace(query, scope=replace(query.scope, laws=tuple(laws)), match=replace(query.match, laws=tuple(laws)))
