"""Labelled questions put to libraries, through the same path that answers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from jobun.assistant.ablation import NO_ABLATION, Ablation
from jobun.assistant.question.keyword_weights import Tally
from jobun.assistant.question.query import Query, build_query
from jobun.assistant.ranking.matching import match
from jobun.assistant.ranking.order import Candidates, find_candidates
from jobun.eval.answers.cases import Case, entries_of
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.learning.vectoriser import Floats

FOLDS = 5


@dataclass(frozen=True, slots=True)
class Lesson:
    """Questions put to one library. `calibrates` is false where the library is not as a user would have it."""

    name: str
    shelf: Shelf
    cases: Sequence[Case]
    ablation: Ablation = NO_ABLATION
    calibrates: bool = True

    def query(self, case: Case, tally: Tally) -> Query:
        return build_query(case.question, case.history, None, self.shelf, tally, self.ablation)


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
    """By article, so that no fold is scored on a paragraph that the others taught."""
    article = case.label.provisions[0].partition("条")[0] if case.label.provisions else case.question
    return crc32(f"{case.law}{article}".encode()) % FOLDS


def gather_examples(lessons: Sequence[Lesson]) -> tuple[list[Example], Tally]:
    """Each question is described with the keyword trust of the other folds alone."""
    outcomes = [(fold_of(case), *one) for case in lessons[0].cases for one in _keyword_outcomes(case, lessons[0])]
    tallies = [_tally([one[1:] for one in outcomes if one[0] != fold]) for fold in range(FOLDS + 1)]
    found = [_example(lesson, case, tallies[fold_of(case)]) for lesson in lessons for case in lesson.cases]
    return [one for one in found if one], tallies[FOLDS]


def _keyword_outcomes(case: Case, lesson: Lesson) -> list[tuple[str, bool]]:
    query = lesson.query(case, {})
    entries = entries_of(case, (*case.label.provisions[:1], *case.label.evidence), lesson.shelf)
    if not entries or not query.question.keywords:
        return []
    found = match(query, lesson.shelf.analyses(entry.id for entry in entries)).strength.max(axis=(0, 1))
    return [(keyword.name, bool(hit)) for keyword, hit in zip(query.question.keywords, found, strict=True)]


def _tally(outcomes: Sequence[tuple[str, bool]]) -> Tally:
    seen, matched = Counter(term for term, _ in outcomes), Counter(term for term, hit in outcomes if hit)
    return {term: (matched[term], count) for term, count in seen.items() if count > 1}


def _example(lesson: Lesson, case: Case, tally: Tally) -> Example | None:
    candidates = find_candidates(lesson.query(case, tally))
    right = frozenset(entry.id for entry in entries_of(case, case.label.provisions, lesson.shelf))
    return Example(lesson, case, candidates, right) if candidates else None
