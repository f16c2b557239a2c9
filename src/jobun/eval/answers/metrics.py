"""Judging answers against labels. The rules are those of docs/evaluation.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from jobun.assistant.answer import Answer, Status
from jobun.assistant.points import Alternative, Citation
from jobun.eval.answers.cases import Case, Label
from jobun.eval.answers.folding import fold, paragraph_of

ANSWER_SLACK = 150
FOCUS_SLACK = 20
_CITATIONS_READ = 6

Figures = dict[str, float | None]


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG_WORDS = "wrong words"
    WRONG_PARAGRAPH = "wrong paragraph"
    NO_ANSWER = "no answer"
    DECLINED = "declined"
    NOT_DECLINED = "not declined"


@dataclass(frozen=True, slots=True)
class Outcome:
    case: Case
    reply: Answer
    rank: int | None
    """Of the first right paragraph, among the points and the alternatives."""
    answer: bool
    """Where the label has no keys, whether the paragraph is right; such questions count in no answer figure."""
    focus: bool
    evidence: tuple[bool, ...]

    @property
    def sure(self) -> bool:
        return self.reply.status is Status.ANSWERED

    @property
    def verdict(self) -> Verdict:
        if not self.case.label.provisions:
            return Verdict.NOT_DECLINED if self.sure else Verdict.DECLINED
        if self.rank == 1:
            return Verdict.RIGHT if self.answer else Verdict.WRONG_WORDS
        return Verdict.WRONG_PARAGRAPH if self.reply.citations else Verdict.NO_ANSWER

    @property
    def missed(self) -> bool:
        return self.verdict not in (Verdict.RIGHT, Verdict.DECLINED)


def judge(case: Case, reply: Answer) -> Outcome:
    """`case` has been through `as_applicable`, or else names its laws by their full titles."""
    label = case.label
    cited = [paragraph_of(one.provision, one.law.title) for one in reply.citations]
    others: list[Citation | Alternative] = [*(point.main for point in reply.points[1:]), *reply.alternatives]
    ranked = cited[:1] + [paragraph_of(one.provision, one.law.title) for one in others]
    right = {paragraph_of(key, case.law) for key in label.provisions}
    rank = next((place for place, key in enumerate(ranked, 1) if key in right), None)
    text = fold(reply.answer)
    holds_keys = all(any(fold(key) in text for key in group) for group in label.keys)
    return Outcome(
        case,
        reply,
        rank,
        answer=rank == 1 and holds_keys and (not label.keys or len(text) <= label.answer_length + ANSWER_SLACK),
        focus=rank == 1 and fold(reply.focus) in text and is_right_focus(reply.focus, label),
        evidence=tuple(paragraph_of(key, case.law) in cited[:_CITATIONS_READ] for key in label.evidence),
    )


def is_right_focus(focus: str, label: Label) -> bool:
    text = fold(focus)
    return len(text) <= label.answer_length + FOCUS_SLACK and any(
        fold(key) in text for some in label.keys for key in some
    )


def figures(outcomes: Sequence[Outcome]) -> Figures:
    """Rates between 0 and 1; None where no question bears on one."""
    answerable = [one for one in outcomes if one.case.label.provisions]
    keyed = [one for one in answerable if one.case.label.keys]
    right_and_sure = rate([one.rank == 1 and one.sure for one in answerable])
    unsure = rate([not one.sure for one in answerable])
    return {
        "paragraph_at_1": rate([one.rank == 1 for one in answerable]),
        "paragraph_at_3": rate([one.rank is not None and one.rank <= 3 for one in answerable]),
        "answer": rate([one.answer for one in keyed]),
        "focus": rate([one.focus for one in keyed]),
        "evidence": rate([found for one in answerable for found in one.evidence]),
        "mrr": rate([1 / one.rank if one.rank else 0 for one in answerable]),
        "c_at_1": None if right_and_sure is None or unsure is None else right_and_sure * (1 + unsure),
        "sure": rate([one.sure for one in answerable]),
        "right_when_sure": rate([one.rank == 1 for one in outcomes if one.sure]),
        "declined": rate([not one.sure for one in outcomes if not one.case.label.provisions]),
    }


def rate(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
