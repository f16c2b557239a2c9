"""Judging answers against labels. The rules are those of docs/evaluation.md."""

from collections.abc import Sequence
from dataclasses import dataclass

from jobun.assistant.answer import Answer, Status
from jobun.eval.answers.cases import Case, Label
from jobun.eval.answers.folding import fold, paragraph_of

ANSWER_SLACK = 150
FOCUS_SLACK = 20
_CITATIONS_READ = 6


@dataclass(frozen=True, slots=True)
class Outcome:
    case: Case
    reply: Answer
    rank: int | None
    """Of the first right paragraph, among the main provision and the alternatives."""
    answer: bool
    focus: bool
    evidence: tuple[bool, ...]

    @property
    def sure(self) -> bool:
        return self.reply.status is Status.ANSWERED

    @property
    def missed(self) -> bool:
        return not self.answer if self.case.label.provisions else self.sure


def judge(case: Case, reply: Answer) -> Outcome:
    label = case.label
    cited = [paragraph_of(one.provision, one.law.title) for one in reply.citations]
    ranked = cited[:1] + [paragraph_of(one.provision, one.law.title) for one in reply.alternatives]
    law = case.law or (reply.citations[0].law.title if cited else "")
    right = {paragraph_of(key, law) for key in label.provisions}
    rank = next((place for place, key in enumerate(ranked, 1) if key in right), None)
    text = fold(reply.answer)
    holds_keys = all(any(fold(key) in text for key in group) for group in label.keys)
    return Outcome(
        case,
        reply,
        rank,
        answer=rank == 1 and holds_keys and len(text) <= label.answer_length + ANSWER_SLACK,
        focus=rank == 1 and fold(reply.focus) in text and is_right_focus(reply.focus, label),
        evidence=tuple(paragraph_of(key, law) in cited[:_CITATIONS_READ] for key in label.evidence),
    )


def is_right_focus(focus: str, label: Label) -> bool:
    text = fold(focus)
    return len(text) <= label.answer_length + FOCUS_SLACK and any(
        fold(key) in text for some in label.keys for key in some
    )


def figures(outcomes: Sequence[Outcome]) -> dict[str, float | None]:
    """Rates between 0 and 1; None where no question bears on one."""
    answerable = [one for one in outcomes if one.case.label.provisions]
    right_and_sure = _rate([one.rank == 1 and one.sure for one in answerable])
    unsure = _rate([not one.sure for one in answerable])
    return {
        "paragraph_at_1": _rate([one.rank == 1 for one in answerable]),
        "paragraph_at_3": _rate([one.rank is not None and one.rank <= 3 for one in answerable]),
        "answer": _rate([one.answer for one in answerable]),
        "focus": _rate([one.focus for one in answerable]),
        "evidence": _rate([found for one in answerable for found in one.evidence]),
        "mrr": _rate([1 / one.rank if one.rank else 0 for one in answerable]),
        "c_at_1": None if right_and_sure is None or unsure is None else right_and_sure * (1 + unsure),
        "sure": _rate([one.sure for one in answerable]),
        "right_when_sure": _rate([one.rank == 1 for one in outcomes if one.sure]),
        "declined": _rate([not one.sure for one in outcomes if not one.case.label.provisions]),
    }


def _rate(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
