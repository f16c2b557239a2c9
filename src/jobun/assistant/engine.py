"""question → retrieve → pair → rank → extract → Answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from jobun.assistant import cautions
from jobun.assistant.answer import Alternative, Answer, Explanation, Scored, Status
from jobun.assistant.confidence import signs
from jobun.assistant.conversation import LONGEST_HISTORY, follow_up
from jobun.assistant.extract import extract
from jobun.assistant.features import Columns, describe
from jobun.assistant.passage import Passages
from jobun.assistant.question import Question, checked, read_question
from jobun.assistant.rank import Models, Reranker, score, shipped_models
from jobun.assistant.retrieve import Pool, retrieve
from jobun.assistant.scope import Scope, law_named, scope_of
from jobun.assistant.weights import Weights, weigh
from jobun.errors import InputError
from jobun.index.model import Entry
from jobun.index.shelf import DatedShelf
from jobun.japanese.spelling import tidied
from jobun.ranking.vectoriser import Floats

_ALTERNATIVES = 4
_EXPLAINED = 10
_SHOWN_FEATURES = ("search", "all.own", "asked.own", "given.only_referred", "all.with_pair", "heading.best")
_CITED_BONUS, _CITING_BONUS = 7.0, 2.0


@dataclass(frozen=True, slots=True)
class Ranking:
    question: Question
    weights: Weights
    entries: tuple[Entry, ...]
    """Best first, as are the scores and the rows of the columns."""
    scores: Floats
    columns: Columns


class Engine:
    """Answers from one shelf. Safe to share among threads."""

    def __init__(self, passages: Passages, models: Models | None = None, reranker: Reranker | None = None) -> None:
        self.passages = passages
        self.models = models or shipped_models()
        self.reranker = reranker

    @property
    def shelf(self) -> DatedShelf:
        return self.passages.shelf

    def ask(self, typed: str, history: Sequence[str] = (), law: str | None = None, *, explain: bool = False) -> Answer:
        text = checked(typed)
        chosen = law_named(self.shelf, law) if law else ()
        follows = follow_up(text, _checked_history(history), self.shelf)
        scope = scope_of(follows.searched if follows else text, self.shelf, chosen)
        laws = self.shelf.laws()
        blank = Answer(
            text, Status.NO_ANSWER, reading=follows.shown if follows else None, sample=bool(laws) and laws[0].sample
        )
        missing = (cautions.absent(scope.absent),) if scope.absent else ()
        if missing and scope.only_cites:
            return replace(blank, cautions=missing)
        ranking = self.rank(scope)
        if ranking is None:
            return replace(blank, cautions=(*missing, cautions.silence(None)))
        confidence = self._confidence(ranking, scope)
        status = self.models.calibration.status(confidence)
        blank = replace(blank, confidence=confidence, explanation=_explanation(ranking) if explain else None)
        if status is Status.NO_ANSWER:
            return replace(blank, cautions=(*missing, cautions.silence(None)))
        main, *others = ranking.entries[: 1 + _ALTERNATIVES]
        answer = replace(blank, status=status, alternatives=tuple(map(_alternative, others)))
        answer = extract(answer, main, ranking.question, ranking.weights, self.passages, self.models.focus, scope)
        doubtful = status is Status.UNSURE or ranking.question.slot.name == "yes_no"
        return replace(answer, cautions=missing + answer.cautions + (cautions.silence(main),) * doubtful)

    def rank(self, scope: Scope) -> Ranking | None:
        """None where nothing in the library matches."""
        question = read_question(scope.text, paraphrased=self.passages.method.paraphrases)
        weights = weigh(question, self.passages, self.models.tally)
        if scope.cited and (scope.only_cites or not question.keywords):
            return Ranking(question, weights, scope.cited, np.zeros(len(scope.cited)), {})
        if not question.keywords:
            return None
        cited = [entry.id for entry in scope.cited]
        citing = [other for one in cited[:4] for other in self.passages.citing(one)]
        pool = _widened(retrieve(question, weights, self.passages, scope.laws), [*cited, *citing])
        if not pool.ids:
            return None
        columns = describe(question, weights, pool, self.passages)
        scores = score(self.models.passages, columns)
        scores += [_CITED_BONUS if one in cited else _CITING_BONUS * (one in citing) for one in pool.ids]
        entries = [passage.entry for passage in self.passages.many(pool.ids)]
        if self.reranker:
            from jobun.assistant.neural import rescored

            scores = rescored(self.reranker, question, entries, scores)
        order = np.argsort(-scores, kind="stable")
        ordered = {name: column[order] for name, column in columns.items()}
        return Ranking(question, weights, tuple(entries[row] for row in order), scores[order], ordered)

    def _confidence(self, ranking: Ranking, scope: Scope) -> float:
        calibration = self.models.calibration
        if not ranking.columns:
            # Looked up, not guessed: only which law was meant can be in doubt.
            return 1 / len({entry.law for entry in ranking.entries})
        found = calibration.confidence(signs(ranking.question, ranking.weights, ranking.columns, ranking.scores))
        return min(found, calibration.sure / 2) if scope.absent else found


def _checked_history(history: Sequence[str]) -> list[str]:
    if not isinstance(history, list | tuple) or not all(isinstance(earlier, str) for earlier in history):
        raise InputError("history must be a list of earlier questions")
    if len(history) > LONGEST_HISTORY:
        raise InputError(f"the history is too long: {len(history)} questions, and the limit is {LONGEST_HISTORY}")
    return [checked(earlier) for earlier in history if tidied(earlier)]


def _widened(pool: Pool, ids: Sequence[int]) -> Pool:
    added = [one for one in dict.fromkeys(ids) if one not in pool.ids]
    return Pool((*pool.ids, *added), (*pool.scores, *[0.0] * len(added)))


def _alternative(entry: Entry) -> Alternative:
    return Alternative(entry.law, entry.provision.key, entry.provision.caption, next(iter(entry.headings), ""))


def _explanation(ranking: Ranking) -> Explanation:
    question = ranking.question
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
