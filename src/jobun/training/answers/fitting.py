"""Learning the answering models from labelled questions: keyword trust, the paragraph and focus rankers, confidence."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from jobun.assistant.extraction import focus
from jobun.assistant.models import Models
from jobun.assistant.ranking.confidence import Calibration, confidence_features
from jobun.assistant.ranking.order import Ranking, rank_candidates
from jobun.eval.answers.cases import entries_of
from jobun.eval.answers.metrics import is_right_focus
from jobun.japanese.span import Span
from jobun.learning import Ranker, Settings, fit_matrix
from jobun.learning.model import HiddenLayer
from jobun.learning.vectoriser import Floats
from jobun.training.answers.examples import FOLDS, Example, Lesson, gather_examples

PARAGRAPH_SETTINGS = Settings(loss="listmle-any", l2=0.012, hidden=8, iterations=80)
FOCUS_SETTINGS = Settings(loss="listmle-any", l2=0.01, hidden=8, iterations=80)
_COMMITTEE = 3
SURE, HOPELESS = 0.75, 0.04
# A question to decline is put to one library and the others to three or four, and few users echo the statute.
_CALIBRATION_SHARES = {"unanswerable": 5.0, "echo": 0.3}


def train(lessons: Sequence[Lesson], report: Callable[[str], None]) -> Models:
    """The first lesson holds every question, and also teaches keyword trust and the focus."""
    examples, tally = gather_examples(lessons)
    held_out = cross_validate(examples, PARAGRAPH_SETTINGS)
    for line in summary(examples, held_out):
        report(line)
    first = [one for one in examples if one.lesson is lessons[0]]
    return Models(fit_paragraphs(examples), fit_focus(first, report), calibrate(examples, held_out, report), tally)


def save(models: Models, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    models.paragraphs.save(folder / "paragraphs.json")
    models.focus.save(folder / "focus.json")
    (folder / "confidence.json").write_text(json.dumps(asdict(models.calibration), indent=1) + "\n", "utf-8")
    lines = [f"{term}\t{matched}\t{seen}\n" for term, (matched, seen) in sorted(models.tally.items())]
    (folder / "keyword-tally.tsv").write_text("# term\tmatched\tseen\n" + "".join(lines), "utf-8")


def fit_paragraphs(
    examples: Sequence[Example], settings: Settings = PARAGRAPH_SETTINGS, members: int = _COMMITTEE
) -> Ranker:
    useful = [one for one in examples if one.grades(one.candidates.entries).any()]
    names = tuple(useful[0].candidates.columns)
    matrix = np.vstack([np.column_stack(list(one.candidates.columns.values())).astype(np.float32) for one in useful])
    return _committee(matrix, [one.grades(one.candidates.entries) for one in useful], names, settings, members)


def cross_validate(examples: Sequence[Example], settings: Settings) -> list[Ranking]:
    rankers = [fit_paragraphs([one for one in examples if one.fold != fold], settings, 1) for fold in range(FOLDS)]
    return [rank_candidates(one.candidates, rankers[one.fold]) for one in examples]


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
    return fitted(FOLDS, _COMMITTEE)


def calibrate(examples: Sequence[Example], rankings: Sequence[Ranking], report: Callable[[str], None]) -> Calibration:
    from sklearn.linear_model import LogisticRegression

    kept = [(one, ranking) for one, ranking in zip(examples, rankings, strict=True) if one.lesson.calibrates]
    observed = [confidence_features(ranking) for _, ranking in kept]
    table = np.array([list(row.values()) for row in observed])
    right = np.array([ranking.entries[0].id in one.right_ids for one, ranking in kept])
    shares = np.array([_CALIBRATION_SHARES.get(one.case.kind, 1.0) for one, _ in kept])
    model = LogisticRegression(C=3, max_iter=2000).fit(table, right, sample_weight=shares)
    chance = model.predict_proba(table)[:, 1]
    for low in np.arange(0, 1, 0.2):
        if (band := (chance >= low) & (chance < low + 0.2)).any():
            share = np.average(right[band], weights=shares[band])
            report(f"confidence {low:.1f} to {low + 0.2:.1f}: {band.sum()} questions, {share:.3f} right")
    weights = {name: round(float(weight), 4) for name, weight in zip(observed[0], model.coef_[0], strict=True)}
    return Calibration(weights, round(float(model.intercept_[0]), 4), SURE, HOPELESS)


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
