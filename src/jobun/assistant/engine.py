"""question → retrieval → ranking → extraction → Answer."""

from collections.abc import Sequence

import numpy as np

from jobun.assistant.ablation import NO_ABLATION, Ablation
from jobun.assistant.answer import Alternative, Answer, Explanation, Scored, Status
from jobun.assistant.extraction import cautions
from jobun.assistant.extraction.point import extract_point
from jobun.assistant.models import Models, shipped_models
from jobun.assistant.question.query import Query, build_query
from jobun.assistant.ranking.confidence import confidence_features
from jobun.assistant.ranking.cross_encoder import Reranker
from jobun.assistant.ranking.order import Ranking, find_candidates, rank_candidates
from jobun.index.model import Entry
from jobun.index.shelf import Shelf

_ALTERNATIVES = 4
_EXPLAINED = 10
_SHOWN_FEATURES = ("search", "all.own", "asked.own", "given.only_referred", "all.with_pair", "heading.best")


class Engine:
    """Answers from one shelf. Safe to share among threads."""

    def __init__(
        self,
        shelf: Shelf,
        models: Models | None = None,
        reranker: Reranker | None = None,
        ablation: Ablation = NO_ABLATION,
    ) -> None:
        self._shelf, self._reranker, self._ablation = shelf, reranker, ablation
        self._models = models or shipped_models()

    def ask(self, typed: str, history: Sequence[str] = (), law: str | None = None, *, explain: bool = False) -> Answer:
        query = build_query(typed, history, law, self._shelf, self._models.tally, self._ablation)
        ranking = self._rank(query)
        confidence = self._confidence(ranking) if ranking else 0.0
        status = self._models.calibration.status(confidence) if ranking else Status.NO_ANSWER
        best = ranking.entries[: 1 + _ALTERNATIVES] if ranking and status is not Status.NO_ANSWER else ()
        return Answer.of_points(
            query.typed,
            status,
            [extract_point(query, main, self._models.focus) for main in best[:1]],
            confidence=confidence,
            before=cautions.about_scope(query.scope),
            after=cautions.about_silence(query, status, best[0] if best else None),
            alternatives=[_alternative(entry) for entry in best[1:]],
            reading=query.reading,
            sample=any(law.sample for law in self._shelf.laws()[:1]),
            explanation=_explanation(ranking) if ranking and explain else None,
        )

    def _rank(self, query: Query) -> Ranking | None:
        if query.scope.absent and query.scope.only_cites:
            return None
        if query.is_lookup:
            return Ranking(query, query.scope.cited, np.zeros(len(query.scope.cited)), {})
        candidates = find_candidates(query)
        return rank_candidates(candidates, self._models.paragraphs, self._reranker) if candidates else None

    def _confidence(self, ranking: Ranking) -> float:
        calibration = self._models.calibration
        if ranking.query.is_lookup:
            # Looked up, not guessed: only which law was meant can be in doubt.
            return 1 / len({entry.law for entry in ranking.entries})
        found = calibration.confidence(confidence_features(ranking))
        return min(found, calibration.sure / 2) if ranking.query.scope.absent else found


def _alternative(entry: Entry) -> Alternative:
    return Alternative(entry.law, entry.provision.key, entry.provision.caption, next(iter(entry.headings), ""))


def _explanation(ranking: Ranking) -> Explanation:
    question = ranking.query.question
    shown = [name for name in _SHOWN_FEATURES if name in ranking.columns]
    return Explanation(
        tuple((role.value, span.of(question.text)) for role, span in question.parts),
        question.slot.name,
        tuple((keyword.term, tuple(dict(keyword.synonyms))) for keyword in question.keywords),
        tuple(
            Scored(
                entry.law,
                entry.provision.key,
                float(ranking.scores[row]),
                tuple((name, round(float(ranking.columns[name][row]), 3)) for name in shown),
            )
            for row, entry in enumerate(ranking.entries[:_EXPLAINED])
        ),
    )
