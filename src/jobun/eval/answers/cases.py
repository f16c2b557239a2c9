"""Labelled questions, and whether a label fits the wording in a library."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from jobun.errors import InputError
from jobun.eval.answers.folding import fold
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.statute.citation import parse_citation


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
    holds: tuple[tuple[str, str], ...] = ()
    """Provisions, each with words that stand in it in the revisions that this label is for."""


@dataclass(frozen=True, slots=True)
class Published:
    """How one of the thesis's two systems did on a question, by the thesis's own account."""

    system: str
    paragraph: bool | None
    answer: bool


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    question: str
    law: str
    label: Label
    history: tuple[str, ...] = ()
    kind: str = ""
    """The set's own class for it."""
    published: tuple[Published, ...] = ()
    other_labels: tuple[Label, ...] = ()
    """For other revisions of the law."""


@dataclass(frozen=True, slots=True)
class Inapplicable:
    """A question that cannot be judged on this library. It counts in no figure."""

    case: Case
    reason: str


@dataclass(frozen=True, slots=True)
class QuestionSet:
    name: str
    cases: tuple[Case, ...]
    labelled_on: tuple[str, ...] = ()
    credit: str = ""
    wording: str = ""
    """The file that the questions' words came from, where they are not the set's own."""


def entries_of(case: Case, keys: Sequence[str], shelf: Shelf) -> list[Entry]:
    """The stored provisions that some citations of a label name."""
    cited = [parse_citation(key) for key in keys]
    return [entry for one in cited for law in shelf.named(one.law or case.law) for entry in shelf.entries(law, one.key)]


def as_applicable(case: Case, shelf: Shelf) -> Case | Inapplicable:
    """The case with the first label that fits the library's wording, and each law under its full title."""
    law = case.law or _only_law(case, shelf)
    if law and not shelf.named(law):
        return Inapplicable(case, f"the library does not hold {law}")
    named = replace(case, law=shelf.named(law)[0].title if law else "")
    if not case.label.provisions:
        return named
    for label in (case.label, *case.other_labels):
        if not label.provisions:
            return Inapplicable(case, "this revision no longer has the rule that it asks about")
        if not _misfit(named, label, shelf):
            main = [_spelt(entry, named) for entry in entries_of(named, label.provisions, shelf)]
            evidence = [_spelt(one, named) for key in label.evidence for one in entries_of(named, [key], shelf)[:1]]
            return replace(named, label=replace(label, provisions=tuple(main), evidence=tuple(evidence)))
    return Inapplicable(case, _misfit(named, case.label, shelf))


def _only_law(case: Case, shelf: Shelf) -> str:
    if not case.label.provisions:
        return ""
    if len(shelf.laws()) != 1:
        raise InputError(f"question {case.id} names no law, and the library holds several; add a `law` (法令) column")
    return shelf.laws()[0].title


def _misfit(case: Case, label: Label, shelf: Shelf) -> str:
    """Why the label is not for this library's wording; empty if it is."""
    main = [entry for entry in entries_of(case, label.provisions, shelf) if not entry.provision.deleted]
    if not main:
        return f"the library does not hold {_shown(label.provisions[0], case)}"
    for key, words in label.holds:
        if fold(words) not in _wording(entries_of(case, [key], shelf)):
            return f"{_shown(key, case)} does not say 「{words}」"
    targets = [(entry.law, target) for entry in main for one in entry.links.references for target in one.targets]
    referred = [other for law, target in targets for other in shelf.locate(law, target)]
    text = _wording([*main, *entries_of(case, label.evidence, shelf), *referred])
    absent = [group[0] for group in label.keys if not any(fold(key) in text for key in group)]
    return f"the key 「{absent[0]}」 is not in {_shown(label.provisions[0], case)} or its evidence" if absent else ""


def _wording(entries: Sequence[Entry]) -> str:
    return fold("".join(entry.provision.text for entry in entries))


def _spelt(entry: Entry, case: Case) -> str:
    return entry.provision.key if entry.law.title == case.law else entry.law.title + entry.provision.key


def _shown(key: str, case: Case) -> str:
    return key if parse_citation(key).law else case.law + key
