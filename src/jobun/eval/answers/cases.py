"""Labelled questions, and the sets that ship with Jobun."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from jobun.eval.answers.folding import fold
from jobun.index.model import Entry, Shelf
from jobun.japanese.span import Span
from jobun.japanese.wordlists import DATA
from jobun.statute.citation import parse_citation

QUESTIONS = DATA / "questions"


@dataclass(frozen=True, slots=True)
class Label:
    provisions: tuple[str, ...]
    """Every right main paragraph; none where the question should be declined."""
    evidence: tuple[str, ...] = ()
    keys: tuple[tuple[str, ...], ...] = ()
    """A right answer holds one string of each group."""
    answer_length: int = 0
    answer_at: tuple[str, Span] | None = None
    """The provision and span of the shortest right answer."""


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    question: str
    law: str
    label: Label
    history: tuple[str, ...] = ()
    kind: str = ""
    """The set's own class for it."""
    published: tuple[bool, bool] | None = None
    """Whether the thesis's traditional and proposed systems answered it."""
    other_labels: tuple[Label, ...] = ()
    """For other revisions of the law."""


@dataclass(frozen=True, slots=True)
class QuestionSet:
    name: str
    cases: tuple[Case, ...]
    labelled_on: tuple[str, ...] = ()
    credit: str = ""


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(_manifest())


def shipped_set(name: str) -> QuestionSet:
    from jobun.eval.answers.files import read_cases

    about = _manifest()[name]
    return QuestionSet(name, read_cases(QUESTIONS / f"{name}.jsonl"), tuple(about["laws"]), str(about["credit"]))


def entries_of(case: Case, keys: Sequence[str], shelf: Shelf) -> list[Entry]:
    """The stored provisions that some citations of a label name."""
    cited = [parse_citation(key) for key in keys]
    return [entry for one in cited for law in shelf.named(one.law or case.law) for entry in shelf.entries(law, one.key)]


def as_applicable(case: Case, shelf: Shelf) -> Case | None:
    """The case with the label that fits the library's wording; None where the library lacks its provision."""
    if not case.label.provisions:
        return case
    for label in (case.label, *case.other_labels):
        main = entries_of(case, label.provisions, shelf)
        text = fold("".join(entry.provision.text for entry in (*main, *entries_of(case, label.evidence, shelf))))
        holds_keys = all(any(fold(key) in text for key in group) for group in label.keys)
        if main and (holds_keys or not case.other_labels):
            return replace(case, label=label) if label.provisions else None
    return None


@cache
def _manifest() -> dict[str, dict[str, str | list[str]]]:
    return tomllib.loads((QUESTIONS / "sets.toml").read_text("utf-8"))
