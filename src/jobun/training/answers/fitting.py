"""Learning the answering models from labelled questions: keyword trust, the paragraph and focus rankers, confidence."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from jobun.assistant.extraction import focus
from jobun.assistant.models import Models
from jobun.assistant.ranking.blend import finalists
from jobun.assistant.ranking.order import Ranking, rank_candidates
from jobun.eval.answers.cases import entries_of
from jobun.eval.answers.metrics import is_right_focus
from jobun.japanese.span import Span
from jobun.learning import Ranker, Settings, fit_matrix
from jobun.learning.encoders.runtime import Encoders
from jobun.learning.model import HiddenLayer
from jobun.learning.vectoriser import Floats
from jobun.training.answers.askers_case import CASE_LESSON, fit_cases
from jobun.training.answers.examples import FOLDS, Example, Lesson, gather_examples
from jobun.training.answers.last_blend import Final, fit_last_blend

PARAGRAPH_SETTINGS = Settings(loss="listmle-any", l2=0.006, hidden=16, epochs=6)
FOCUS_SETTINGS = Settings(loss="listmle-any", l2=0.01, hidden=8, iterations=80)
_PARAGRAPH_COMMITTEE, _FOCUS_COMMITTEE = 6, 3


def train(lessons: Sequence[Lesson], encoders: Encoders | None, report: Callable[[str], None]) -> Models:
    """Without `encoders`, the models for answering light."""
    examples, tally = gather_examples(lessons, encoders.sentences if encoders else None)
    written = [one for one in examples if not one.lesson.is_real]
    paragraphs = fit_paragraphs(written)
    folds = [fit_paragraphs([one for one in written if one.fold != fold]) for fold in range(FOLDS)]
    rankings = [
        rank_candidates(one.candidates, paragraphs if one.lesson.is_real else folds[one.fold]) for one in examples
    ]
    for line in summary(examples, rankings):
        report(line)
    finals = [
        Final(one, finalists(ranking, encoders.pairs if encoders else None))
        for one, ranking in zip(examples, rankings, strict=True)
        if one.lesson.share
    ]
    blend, calibration = fit_last_blend(finals, report)
    focused = [one for one in written if one.lesson.name == lessons[0].name]
    cases = fit_cases([one for one in written if one.lesson.name == CASE_LESSON], encoders, report)
    return Models(paragraphs, blend, fit_focus(focused, report), calibration, tally, cases)


def save(models: Models, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    models.paragraphs.save(folder / "paragraphs.json")
    models.blend.save(folder / "blend.json")
    models.focus.save(folder / "focus.json")
    for name, values in (("confidence", asdict(models.calibration)), ("cases", asdict(models.cases))):
        (folder / f"{name}.json").write_text(json.dumps(values, indent=1) + "\n", "utf-8")
    lines = [f"{term}\t{matched}\t{seen}\n" for term, (matched, seen) in sorted(models.tally.items())]
    (folder / "keyword-tally.tsv").write_text("# term\tmatched\tseen\n" + "".join(lines), "utf-8")


def fit_paragraphs(examples: Sequence[Example]) -> Ranker:
    useful = [one for one in examples if one.grades(one.candidates.entries).any()]
    names = list(useful[0].candidates.columns)
    matrix = np.vstack(
        [np.column_stack([one.candidates.columns[name] for name in names]).astype(np.float32) for one in useful]
    )
    grades = [one.grades(one.candidates.entries) for one in useful]
    return _committee(matrix, grades, names, PARAGRAPH_SETTINGS, _PARAGRAPH_COMMITTEE)


def summary(examples: Sequence[Example], rankings: Sequence[Ranking]) -> Iterator[str]:
    ranks: dict[str, list[int]] = {}
    for one, ranking in zip(examples, rankings, strict=True):
        if one.case.label.provisions:
            places = np.flatnonzero(one.grades(ranking.entries))
            ranks.setdefault(f"{one.lesson.name}, {one.case.kind}", []).append(places[0] + 1 if len(places) else 999)
    for name, found in ranks.items():
        at = [f"{np.mean(np.array(found) <= most):.3f}" for most in (1, 3, 998)]
        yield f"{name}: {len(found)} questions, cross-validated: at 1 {at[0]}, at 3 {at[1]}, retrieved {at[2]}"


def fit_focus(
    examples: Sequence[Example], report: Callable[[str], None], settings: Settings = FOCUS_SETTINGS
) -> Ranker:
    lists = [(one.fold, *found) for one in examples if (found := _focus_list(one))]

    def fitted(leaving: int, members: int) -> Ranker:
        kept = [one for one in lists if one[0] != leaving and one[2].any()]
        return _committee(np.vstack([one[1] for one in kept]), [one[2] for one in kept], focus.NAMES, settings, members)

    rankers = [fitted(fold, 1) for fold in range(FOLDS)]
    right = [grades[rankers[fold].score_matrix(matrix).argmax()] > 0 for fold, matrix, grades in lists]
    report(f"focus, given the right paragraph: {len(right)} questions, cross-validated: {np.mean(right):.3f}")
    return fitted(FOLDS, _FOCUS_COMMITTEE)


def _committee(
    matrix: Floats, grades: Sequence[Floats], names: Sequence[str], settings: Settings, members: int
) -> Ranker:
    """The mean of rankers from different starts, which is itself one ranker with a wider hidden layer."""
    flat, sizes = np.concatenate(grades), [len(one) for one in grades]
    rankers = [fit_matrix(matrix, flat, sizes, names, replace(settings, seed=seed)) for seed in range(members)]
    layers = [ranker.hidden for ranker in rankers if ranker.hidden]
    hidden = None
    if layers:
        inner, bias = np.hstack([one.weights for one in layers]), np.hstack([one.bias for one in layers])
        hidden = HiddenLayer(inner, bias, np.hstack([one.output for one in layers]) / members)
    return Ranker(tuple(names), np.mean([ranker.weights for ranker in rankers], axis=0), hidden)


def _focus_list(example: Example) -> tuple[Floats, Floats] | None:
    """Grade 2 for a right focus that is mostly the labelled answer, 1 for any other right one."""
    case, label, query = example.case, example.case.label, example.candidates.query
    if not label.answer_at or label.answer_at[0] not in label.provisions:
        return None
    provision = entries_of(case, label.answer_at[:1], example.lesson.shelf)[0].provision
    spans, features = focus.candidates(query.question, query.weights, provision)
    grades = [
        is_right_focus(span.of(provision.text), label) * (1 + (_overlap(span, label.answer_at[1]) >= 0.6))
        for span in spans
    ]
    return (features.astype(np.float32), np.array(grades, float)) if spans else None


def _overlap(first: Span, second: Span) -> float:
    return 2 * max(0, min(first.end, second.end) - max(first.start, second.start)) / (first.length + second.length)
