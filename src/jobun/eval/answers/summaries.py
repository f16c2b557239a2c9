"""Trials as tables of text, which the terminal and the HTML report both show, and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jobun.eval.answers.cases import Case, Published
from jobun.eval.answers.metrics import Figures, Outcome, Verdict
from jobun.eval.answers.trials import Trial
from jobun.statute.model import LawInfo

LEGEND = "o right; w right paragraph, wrong words; 2 to 5 the rank of the right paragraph; x wrong; ? not sure"
_HEADINGS = {
    "paragraph_at_1": "para@1",
    "paragraph_at_3": "para@3",
    "answer": "answer",
    "focus": "focus",
    "evidence": "evidence",
    "mrr": "MRR",
    "c_at_1": "c@1",
    "sure": "sure",
    "right_when_sure": "right if sure",
    "declined": "declined",
}


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def figure_tables(trial: Trial) -> list[Table]:
    """For all questions, then for each class."""
    if not trial.cases:
        return []
    kinds = trial.classes if len({case.kind for case in trial.cases}) > 1 else []
    return [_figure_table(trial, kind) for kind in (None, *kinds)]


def question_table(trial: Trial) -> Table:
    published = list(trial.published())
    rows = tuple(
        (
            case.id,
            case.kind,
            *(_mark(outcome) for outcome in outcomes.values()),
            *(_published_mark(one) for one in case.published if one.system in published),
        )
        for case, outcomes in trial.by_question()
    )
    return Table("By question", ("id", "class", *trial.outcomes, *map(_as_published, published)), rows)


def law_name(law: LawInfo) -> str:
    return f"{law.title} ({law.revision or 'undated'})"


def library_name(laws: Sequence[LawInfo], most: int = 12) -> str:
    return ", ".join(map(law_name, laws[:most])) + (f" and {len(laws) - most:,} more" if len(laws) > most else "")


def to_json(trials: Sequence[Trial], laws: Sequence[LawInfo]) -> dict[str, Any]:
    library = [
        {"law": law.title, "law_id": law.law_id, "revision": law.revision and law.revision.isoformat()} for law in laws
    ]
    return {"library": library, "sample": any(law.sample for law in laws), "sets": list(map(_trial_json, trials))}


def outcome_json(outcome: Outcome) -> dict[str, Any]:
    label = outcome.case.label
    return {
        "verdict": outcome.verdict.value,
        "rank": outcome.rank,
        "answer_is_right": outcome.answer if label.keys else None,
        "focus_is_right": outcome.focus if label.keys else None,
    }


def _figure_table(trial: Trial, kind: str | None) -> Table:
    cases = trial.of_class(kind)
    rows = trial.figures(kind) | {_as_published(name): found for name, found in trial.published(kind).items()}
    shown = [name for name in _HEADINGS if any(found.get(name) is not None for found in rows.values())]
    answerable, keyed = sum(bool(case.label.provisions) for case in cases), sum(bool(c.label.keys) for c in cases)
    totals = {"paragraph_at_1": answerable, "answer": keyed}
    counts = f"{len(cases)}" + (f", of which {len(cases) - answerable} to decline" if answerable < len(cases) else "")
    return Table(
        f"{'All questions' if kind is None else f'Class {kind}'} ({counts})",
        ("system", *(_HEADINGS[name] for name in shown)),
        tuple((system, *(_cell(found.get(n), totals.get(n)) for n in shown)) for system, found in rows.items()),
    )


def _cell(value: float | None, total: int | None) -> str:
    if value is None:
        return ""
    return f"{value:.3f} ({round(value * total)})" if total else f"{value:.3f}"


def _as_published(system: str) -> str:
    return f"{system}, published"


def _mark(outcome: Outcome) -> str:
    if not outcome.case.label.provisions:
        return "x" if outcome.missed else "o"
    marks = {Verdict.RIGHT: "o", Verdict.WRONG_WORDS: "w"}
    return marks.get(outcome.verdict, str(outcome.rank or "x")) + ("" if outcome.sure else "?")


def _published_mark(published: Published) -> str:
    return "o" if published.answer else "w" if published.paragraph else "x"


def _trial_json(trial: Trial) -> dict[str, Any]:
    questions = trial.questions
    return {
        "name": questions.name,
        "wording": questions.wording or None,
        "labelled_on": list(questions.labelled_on),
        "credit": questions.credit or None,
        **_figures_json(trial, None),
        "by_class": {kind: _figures_json(trial, kind) for kind in trial.classes},
        "by_question": [_question_json(case, outcomes) for case, outcomes in trial.by_question()],
        "not_applicable": [{"id": one.case.id, "reason": one.reason} for one in trial.inapplicable],
    }


def _figures_json(trial: Trial, kind: str | None) -> dict[str, Any]:
    return {
        "cases": len(trial.of_class(kind)),
        "systems": {system: rounded(found) for system, found in trial.figures(kind).items()},
        "published": {system: rounded(found) for system, found in trial.published(kind).items()},
    }


def rounded(found: Figures) -> Figures:
    return {name: None if value is None else round(value, 3) for name, value in found.items()}


def _question_json(case: Case, outcomes: dict[str, Outcome]) -> dict[str, Any]:
    return {
        "id": case.id,
        "question": case.question,
        "class": case.kind or None,
        "law": case.law or None,
        "provisions": list(case.label.provisions),
        "published": {one.system: {"paragraph": one.paragraph, "answer": one.answer} for one in case.published},
        "systems": {system: outcome_json(one) | reply_json(one) for system, one in outcomes.items()},
    }


def reply_json(outcome: Outcome) -> dict[str, Any]:
    reply = outcome.reply
    return {
        "status": reply.status.value,
        "confidence": round(reply.confidence, 3),
        "cited": next((one.law.title + one.provision for one in reply.citations), None),
        "answer": reply.answer,
        "focus": reply.focus,
    }
