"""Putting question sets to systems."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from jobun.errors import InputError, NotFoundError, SourceError
from jobun.eval.answers.cases import Case, Inapplicable, QuestionSet, as_applicable
from jobun.eval.answers.files import read_cases, with_wording
from jobun.eval.answers.metrics import Figures, Outcome, figures, judge, rate
from jobun.eval.answers.shipped import shipped_names, shipped_set
from jobun.eval.answers.systems import Systems
from jobun.index.building.report import Progress
from jobun.index.shelf import Shelf

DEFAULT_SET = "thesis51"


@dataclass(frozen=True, slots=True)
class Trial:
    """One set in one wording, as each system answered it."""

    questions: QuestionSet
    cases: tuple[Case, ...]
    """Those that apply to the library, each with the label that does."""
    inapplicable: tuple[Inapplicable, ...]
    outcomes: Mapping[str, Sequence[Outcome]]
    """By system, in the order of `cases`."""

    @property
    def title(self) -> str:
        wording = self.questions.wording
        return f"{self.questions.name}, as worded in {wording}" if wording else self.questions.name

    @property
    def classes(self) -> list[str]:
        return sorted({case.kind for case in self.cases} - {""})

    def of_class(self, kind: str | None) -> list[Case]:
        return [case for case in self.cases if kind in (None, case.kind)]

    def figures(self, kind: str | None = None) -> dict[str, Figures]:
        """By system, for one class or for all."""
        return {
            system: figures([one for one in outcomes if kind in (None, one.case.kind)])
            for system, outcomes in self.outcomes.items()
        }

    def published(self, kind: str | None = None) -> dict[str, Figures]:
        """The thesis's own outcomes on the same questions; nothing unless each of them has one."""
        cases = self.of_class(kind)
        reported = [one for case in cases for one in case.published]
        by_system = {one.system: [other for other in reported if other.system == one.system] for one in reported}
        return {
            system: {
                "paragraph_at_1": rate([one.paragraph for one in found if one.paragraph is not None]),
                "answer": rate([one.answer for one in found]),
            }
            for system, found in by_system.items()
            if len(found) == len(cases)
        }

    def by_question(self) -> list[tuple[Case, dict[str, Outcome]]]:
        return [
            (case, {system: outcomes[row] for system, outcomes in self.outcomes.items()})
            for row, case in enumerate(self.cases)
        ]


def question_sets(sources: Sequence[str], wording: Path | None = None) -> list[QuestionSet]:
    """Each source is a shipped set's name or a file. A wording makes a second set, to be reported apart."""
    sets = [_question_set(source) for source in dict.fromkeys(sources or [DEFAULT_SET])]
    if wording and len(sets) > 1:
        raise InputError("--wording is for one set at a time")
    return [*sets, with_wording(sets[0], wording)] if wording else sets


def run(
    sets: Sequence[QuestionSet], shelf: Shelf, systems: Systems, names: Sequence[str], progress: Progress | None = None
) -> list[Trial]:
    fitted = [[as_applicable(case, shelf) for case in questions.cases] for questions in sets]
    cases = [tuple(one for one in some if isinstance(one, Case)) for some in fitted]
    left_out = [tuple(one for one in some if isinstance(one, Inapplicable)) for some in fitted]
    if not any(cases):
        first = left_out[0][0]
        raise NotFoundError(
            f"no question of {sets[0].name} applies to this library ({first.case.id}: {first.reason});"
            " add the laws that it asks about with `jobun add`"
        )
    built = {name: systems.named(name) for name in names}
    outcomes: list[dict[str, list[Outcome]]] = [{name: [] for name in names} for _ in sets]
    work = [
        (name, case, found[name])
        for some, found in zip(cases, outcomes, strict=True)
        for name in names
        for case in some
    ]
    for done, (name, case, found) in enumerate(work, 1):
        found.append(judge(case, built[name].ask(case.question, case.history)))
        if progress:
            progress(done, len(work), name)
    return [Trial(*parts) for parts in zip(sets, cases, left_out, outcomes, strict=True)]


def _question_set(source: str) -> QuestionSet:
    if source in shipped_names():
        return shipped_set(source)
    path = Path(source)
    if not path.exists():
        raise SourceError(f"{source} is neither a file nor one of the sets {', '.join(shipped_names())}")
    cases = read_cases(path)
    return QuestionSet(path.name, cases, tuple(dict.fromkeys(case.law for case in cases if case.law)))
