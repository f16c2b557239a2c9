"""Labelled questions put to libraries, through the same path that answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from zlib import crc32

import numpy as np

from jobun.assistant.ablation import Ablation
from jobun.assistant.question.keyword_weights import Tally
from jobun.assistant.question.query import Query, build_query
from jobun.assistant.ranking.matching import match
from jobun.assistant.ranking.order import Candidates, find_candidates
from jobun.eval.answers.cases import Case, entries_of
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.learning.encoders.runtime import SentenceEncoder
from jobun.learning.vectoriser import Floats

FOLDS = 3


@dataclass(frozen=True, slots=True)
class Lesson:
    """Questions put to one library."""

    name: str
    shelf: Shelf
    cases: Sequence[Case]
    hides: Literal["nothing", "row", "law"] = "nothing"
    """Each question's own row of the bank, or all of its law's, so that the ranker does not count on the bank."""
    share: float = 1.0
    """How much each question counts in the last blend and the confidence; 0 for not at all."""
    is_real: bool = False
    """True for questions that people asked. No ranker is fitted on them, only the last blend and the confidence."""

    def query(self, case: Case, tally: Tally, encoder: SentenceEncoder | None = None) -> Query:
        ablation = Ablation(hidden_rows=frozenset(self._hidden_rows(case)))
        return build_query(case.question, case.history, None, self.shelf, tally, ablation, encoder)

    def _hidden_rows(self, case: Case) -> Iterator[int]:
        for entry in entries_of(case, case.label.provisions, self.shelf) if self.hides != "nothing" else ():
            attached = self.shelf.bank.attached(entry.law, None)
            yield from (
                attached.by_row if self.hides == "law" else (one.row for one in attached.by_entry.get(entry.id, ()))
            )


@dataclass(frozen=True, slots=True)
class Example:
    lesson: Lesson
    case: Case
    candidates: Candidates
    right_ids: frozenset[int]

    @property
    def fold(self) -> int:
        return fold_of(self.case)

    def grades(self, entries: Sequence[Entry]) -> Floats:
        return np.array([entry.id in self.right_ids for entry in entries], float)


def fold_of(case: Case) -> int:
    return article_hash(case) % FOLDS


def article_hash(case: Case) -> int:
    """Folds go by article, so that none is scored on a paragraph that the others taught."""
    article = case.label.provisions[0].partition("条")[0] if case.label.provisions else case.question
    return crc32(f"{case.law}{article}".encode())


def gather_examples(lessons: Sequence[Lesson], encoder: SentenceEncoder | None) -> tuple[list[Example], Tally]:
    """Each question is described with the keyword trust of the other folds alone."""
    plain = {
        case.question: (case, one)
        for one in lessons[::-1]
        if not one.is_real and one.hides == "nothing"
        for case in one.cases
        if case.label.provisions
    }
    outcomes = [(fold_of(case), *one) for case, lesson in plain.values() for one in _keyword_outcomes(case, lesson)]
    tallies = [_tally([one[1:] for one in outcomes if one[0] != fold]) for fold in range(FOLDS + 1)]
    found = [
        _example(lesson, case, tallies[FOLDS if lesson.is_real else fold_of(case)], encoder)
        for lesson in lessons
        for case in lesson.cases
    ]
    return [one for one in found if one], tallies[FOLDS]


def _keyword_outcomes(case: Case, lesson: Lesson) -> list[tuple[str, bool]]:
    query = lesson.query(case, {})
    entries = entries_of(case, (*case.label.provisions[:1], *case.label.evidence), lesson.shelf)
    if not entries or not query.question.keywords:
        return []
    rows = [found.row if (found := query.match.best_row(entry)) else -1 for entry in entries]
    found_in = match(query, lesson.shelf.analyses(entry.id for entry in entries), rows).strength.max(axis=(0, 1))
    return [(keyword.name, bool(hit)) for keyword, hit in zip(query.question.keywords, found_in, strict=True)]


def _tally(outcomes: Sequence[tuple[str, bool]]) -> Tally:
    seen, matched = Counter(term for term, _ in outcomes), Counter(term for term, hit in outcomes if hit)
    return {term: (matched[term], count) for term, count in seen.items() if count > 1}


def _example(lesson: Lesson, case: Case, tally: Tally, encoder: SentenceEncoder | None) -> Example | None:
    candidates = find_candidates(lesson.query(case, tally, encoder))
    right = frozenset(entry.id for entry in entries_of(case, case.label.provisions, lesson.shelf))
    return Example(lesson, case, candidates, right) if candidates else None
