"""Learning the answering models from labelled questions: keyword trust, the passage and focus rankers, confidence."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np

from jobun.assistant import focus
from jobun.assistant.confidence import Calibration, signs
from jobun.assistant.conversation import follow_up
from jobun.assistant.features import Columns, describe
from jobun.assistant.matching import match
from jobun.assistant.passage import Passages
from jobun.assistant.question import Question, checked, read_question
from jobun.assistant.rank import Models, score
from jobun.assistant.retrieve import retrieve
from jobun.assistant.scope import scope_of
from jobun.assistant.weights import Tally, Weights, weigh
from jobun.eval.answers.cases import Case, entries_of
from jobun.eval.answers.metrics import is_right_focus
from jobun.japanese.span import Span
from jobun.ranking import Ranker, Settings, fit_matrix
from jobun.ranking.model import HiddenLayer
from jobun.ranking.vectoriser import Floats

FOLDS = 5
PASSAGE_SETTINGS = Settings(loss="listmle-any", l2=0.012, hidden=8, iterations=80)
FOCUS_SETTINGS = Settings(loss="listmle-any", l2=0.01, hidden=8, iterations=80)
_COMMITTEE = 3
SURE, HOPELESS = 0.75, 0.04
# A question to decline is put to one library and the others to three or four, and few users echo the statute.
_CALIBRATION_SHARES = {"unanswerable": 5.0, "echo": 0.3}


@dataclass(frozen=True, slots=True)
class Lesson:
    """Questions put to one library. `calibrates` is false where the library is not as a user would have it."""

    name: str
    passages: Passages
    cases: Sequence[Case]
    calibrates: bool = True


@dataclass(frozen=True, slots=True)
class Example:
    lesson: Lesson
    case: Case
    question: Question
    weights: Weights
    columns: Columns
    right: Floats

    @property
    def fold(self) -> int:
        return fold_of(self.case)


def fold_of(case: Case) -> int:
    """By article, so that no fold is scored on a paragraph that the others taught."""
    article = case.label.provisions[0].partition("条")[0] if case.label.provisions else case.question
    return crc32(f"{case.law}{article}".encode()) % FOLDS


def train(lessons: Sequence[Lesson], report: Callable[[str], None]) -> Models:
    """The first lesson holds every question, and also teaches keyword trust and the focus."""
    examples, tally = gather(lessons)
    held_out = cross_validate(examples, PASSAGE_SETTINGS)
    for line in summary(examples, held_out):
        report(line)
    first = [one for one in examples if one.lesson is lessons[0]]
    return Models(fit_passages(examples), fit_focus(first, report), calibrate(examples, held_out, report), tally)


def save(models: Models, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    models.passages.save(folder / "passages.json")
    models.focus.save(folder / "focus.json")
    (folder / "confidence.json").write_text(json.dumps(asdict(models.calibration), indent=1) + "\n", "utf-8")
    lines = [f"{term}\t{matched}\t{seen}\n" for term, (matched, seen) in sorted(models.tally.items())]
    (folder / "keyword-tally.tsv").write_text("# term\tmatched\tseen\n" + "".join(lines), "utf-8")


def gather(lessons: Sequence[Lesson]) -> tuple[list[Example], Tally]:
    """Each question is described with the keyword trust of the other folds alone."""
    outcomes = [
        (fold_of(case), *one) for case in lessons[0].cases for one in _keyword_outcomes(case, lessons[0].passages)
    ]
    tallies = [_tally([one[1:] for one in outcomes if one[0] != fold]) for fold in range(FOLDS + 1)]
    found = [_example(lesson, case, tallies[fold_of(case)]) for lesson in lessons for case in lesson.cases]
    return [one for one in found if one], tallies[FOLDS]


def fit_passages(
    examples: Sequence[Example], settings: Settings = PASSAGE_SETTINGS, members: int = _COMMITTEE
) -> Ranker:
    useful = [one for one in examples if one.right.any()]
    names = tuple(useful[0].columns)
    matrix = np.vstack([np.column_stack(list(one.columns.values())).astype(np.float32) for one in useful])
    return _committee(matrix, [one.right for one in useful], names, settings, members)


def cross_validate(examples: Sequence[Example], settings: Settings) -> list[Floats]:
    rankers = [fit_passages([one for one in examples if one.fold != fold], settings, 1) for fold in range(FOLDS)]
    return [score(rankers[one.fold], one.columns) for one in examples]


def summary(examples: Sequence[Example], scores: Sequence[Floats]) -> Iterator[str]:
    ranks: dict[str, list[int]] = {}
    for one, scored in zip(examples, scores, strict=True):
        if one.case.label.provisions:
            places = np.flatnonzero(one.right[np.argsort(-scored)])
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


def calibrate(examples: Sequence[Example], scores: Sequence[Floats], report: Callable[[str], None]) -> Calibration:
    from sklearn.linear_model import LogisticRegression

    kept = [(one, scored) for one, scored in zip(examples, scores, strict=True) if one.lesson.calibrates]
    observed = [signs(one.question, one.weights, one.columns, scored) for one, scored in kept]
    table = np.array([list(row.values()) for row in observed])
    right = np.array([one.right[scored.argmax()] > 0 for one, scored in kept])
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


def _read(case: Case, passages: Passages) -> Question:
    text = checked(case.question)
    follows = follow_up(text, [checked(earlier) for earlier in case.history], passages.shelf)
    return read_question(scope_of(follows.searched if follows else text, passages.shelf).text)


def _keyword_outcomes(case: Case, passages: Passages) -> list[tuple[str, bool]]:
    question = _read(case, passages)
    entries = entries_of(case, (*case.label.provisions[:1], *case.label.evidence), passages.shelf)
    if not entries or not question.keywords:
        return []
    found = match(question, passages.many([entry.id for entry in entries]), passages).strength.max(axis=(0, 1))
    return [(keyword.name, bool(hit)) for keyword, hit in zip(question.keywords, found, strict=True)]


def _tally(outcomes: Sequence[tuple[str, bool]]) -> Tally:
    seen, matched = Counter(term for term, _ in outcomes), Counter(term for term, hit in outcomes if hit)
    return {term: (matched[term], count) for term, count in seen.items() if count > 1}


def _example(lesson: Lesson, case: Case, tally: Tally) -> Example | None:
    passages = lesson.passages
    question = _read(case, passages)
    weights = weigh(question, passages, tally)
    pool = retrieve(question, weights, passages, scope_of(checked(case.question), passages.shelf).laws)
    if not pool.ids:
        return None
    right = {entry.id for entry in entries_of(case, case.label.provisions, passages.shelf)}
    grades = np.array([one in right for one in pool.ids], float)
    return Example(lesson, case, question, weights, describe(question, weights, pool, passages), grades)


def _focus_list(example: Example) -> tuple[Floats, Floats] | None:
    """Grade 2 for a right focus that is mostly the labelled answer, 1 for any other right one."""
    case, label = example.case, example.case.label
    if not label.answer_at or label.answer_at[0] not in label.provisions:
        return None
    provision = entries_of(case, label.answer_at[:1], example.lesson.passages.shelf)[0].provision
    spans, features = focus.candidates(example.question, example.weights, provision)
    grades = [
        is_right_focus(span.of(provision.text), label) * (1 + (_overlap(span, label.answer_at[1]) >= 0.6))
        for span in spans
    ]
    return (features.astype(np.float32), np.array(grades, float)) if spans else None


def _overlap(first: Span, second: Span) -> float:
    return 2 * max(0, min(first.end, second.end) - max(first.start, second.start)) / (first.length + second.length)
