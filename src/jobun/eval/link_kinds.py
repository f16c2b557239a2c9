"""Scores defined terms, delegation, overrides and references in 附則 on labelled cases.

A case is a surface cue (a term's letters, 政令, かかわらず, 第五条), drawn without the resolver, with the provisions to
which it should lead. A case counts as right only if all that is found there is right.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from jobun.errors import NotFoundError, SourceError
from jobun.japanese.data_files import DEVELOPMENT_SETS
from jobun.japanese.numerals import with_ascii_digits
from jobun.japanese.span import Span
from jobun.resolver.delegation import Citing, fillers
from jobun.resolver.model import Links, Relation, State, Target
from jobun.resolver.pipeline import resolve
from jobun.statute.model import Law, Provision
from jobun.statute.sources import Unreadable, iter_sources, read_source

LABELS = DEVELOPMENT_SETS / "link-kinds.jsonl"

_NAMED_BY_ID = re.compile("([0-9]{3}[A-Z][0-9A-Z]{11})_")
_DELEGATES = "delegates"


@dataclass(frozen=True, slots=True)
class Case:
    kind: str
    law: tuple[str, str]
    """Its id and revision."""
    provision: str
    cue: Span
    targets: frozenset[str]
    delegates: bool = False
    order: tuple[str, str] | None = None
    """The order in which the provisions that fill a delegation were sought."""


@dataclass(slots=True)
class Score:
    kind: str
    cases: int = 0
    wanted: int = 0
    offered: int = 0
    right: int = 0
    misses: list[str] = field(default_factory=list)

    @property
    def precision(self) -> float:
        return self.right / self.offered if self.offered else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.wanted if self.wanted else 0.0

    def count(self, case: Case, wanted: frozenset[str], found: frozenset[str]) -> None:
        self.cases += 1
        self.wanted += bool(wanted)
        self.offered += bool(found)
        self.right += bool(wanted) and found == wanted
        if found != wanted:
            place = f"{case.law[0]} {case.provision} at {case.cue.start}"
            self.misses.append(f"{self.kind}: {place}: wanted {sorted(wanted)}, found {sorted(found)}")


class _Resolved:
    def __init__(self, law: Law) -> None:
        self.law = law

    @cached_property
    def by_key(self) -> dict[str, Citing]:
        pairs = zip(self.law.provisions, resolve(self.law), strict=True)
        return {provision.key: Citing(self.law.info, provision, links) for provision, links in pairs}


def read_cases(path: Path = LABELS) -> list[Case]:
    try:
        rows = [json.loads(line) for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
        cases = [
            Case(
                row["kind"],
                (row["law"], str(row["revision"])),
                row["provision"],
                Span(*map(int, row["cue"])),
                frozenset(row["targets"]),
                row.get(_DELEGATES, False),
                (row["order"], str(row["order_revision"])) if "order" in row else None,
            )
            for row in rows
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise SourceError(f"{path}: not a file of labelled links ({type(error).__name__}: {error})") from error
    if unknown := {case.kind for case in cases} - {*_FINDERS, "delegations"}:
        raise SourceError(f"{path}: no such kind of link: {', '.join(sorted(map(str, unknown)))}")
    return cases


def read_labelled_laws(paths: Iterable[Path], cases: Sequence[Case]) -> Iterator[Law]:
    """Files named after some other law's id are not parsed: the corpus has thousands."""
    wanted = {key[0] for case in cases for key in (case.law, case.order) if key}
    for source in (source for path in paths for source in iter_sources(path)):
        if isinstance(source, Unreadable):
            raise SourceError(str(source))
        named = _NAMED_BY_ID.match(PurePath(source.name).name)
        if not named or named[1] in wanted:
            yield read_source(source).law


def score(cases: Sequence[Case], laws: Iterable[Law]) -> list[Score]:
    """Cases whose revision is not among the laws are left out; `Score.cases` says how many were not."""
    held = {(law.info.law_id, str(law.info.revision)): _Resolved(law) for law in laws}
    scores: dict[str, Score] = {}
    by_kind = defaultdict[str, list[tuple[Case, frozenset[str], frozenset[str]]]](list)
    for case in cases:
        if case.law not in held or (case.order and case.order not in held):
            continue
        citing = held[case.law].by_key.get(case.provision)
        if citing is None:
            raise NotFoundError(f"the labels need {case.provision}, which {held[case.law].law.info.title} lacks")
        if case.kind in _FINDERS:
            by_kind[case.kind].append((case, case.targets, _FINDERS[case.kind](case, citing.provision, citing.links)))
        else:
            found, filled = _delegation(case, citing, held[case.order] if case.order else None)
            by_kind["delegations"].append((case, frozenset([_DELEGATES] * case.delegates), found))
            by_kind["delegations filled"].append((case, case.targets, filled))
    if not by_kind:
        raise NotFoundError("none of the revisions that were labelled is among the laws given")
    for kind, outcomes in by_kind.items():
        for outcome in outcomes:
            scores.setdefault(kind, Score(kind)).count(*outcome)
    return list(scores.values())


def _spelled(targets: Iterable[Target]) -> frozenset[str]:
    """Former texts and an amending law's own articles have no one spelling, and count as no link."""
    spelled = set()
    for target in targets:
        if target.state is not State.FORMER or not target.law:
            amending = target.law_number and target.provision.startswith("附則") and "改正" in target.law
            spelled.add((target.law_number if amending else target.law) + target.provision)
    return frozenset(spelled)


def _term(case: Case, provision: Provision, links: Links) -> frozenset[str]:
    uses = (use for use in links.terms if case.cue in use.spans)
    return frozenset("".join(use.definition.provision.partition("項")[:2]) for use in uses)


def _override(case: Case, provision: Provision, links: Links) -> frozenset[str]:
    text = provision.text
    if case.cue.of(text) == "とあるのは":
        return _spelled(each.target for each in links.rewordings if 0 <= each.new.start - case.cue.end < 8)
    overriding = (each for each in links.references if each.relation is Relation.OVERRIDES)
    nearest = [each for each in overriding if text.find(case.cue.of(text), each.position.end) == case.cue.start]
    return _spelled(target for reference in nearest for target in reference.targets)


def _position(case: Case, provision: Provision, links: Links) -> frozenset[str]:
    """The label is of one member of a list; the list's other targets are not judged."""
    around = [each for each in links.references if each.position.covers(case.cue)]
    if not around:
        return frozenset()
    targets = min(around, key=lambda each: each.position.length).targets
    cue = case.cue.of(provision.text)
    # A law's number lies within the position that it introduces, and is wrong only if it is read as an item.
    if (
        not case.targets
        and cue[0] + cue[-1] == "第号"
        and not any(each.provision.endswith(with_ascii_digits(cue)) for each in targets)
    ):
        return frozenset()
    found = _spelled(targets)
    if case.targets:
        return case.targets if case.targets <= found else found
    return found if all(_spelled([target]) for target in targets) else frozenset()


def _delegation(case: Case, citing: Citing, order: _Resolved | None) -> tuple[frozenset[str], frozenset[str]]:
    text = citing.provision.text
    # In 厚生労働省令・農林水産省令で定める the cue may be either ministry's.
    starting = [each for each in citing.links.delegations if each.span.start < case.cue.end <= each.span.end]
    delegation = next((each for each in starting if case.cue.of(text) in each.instrument), None)
    if delegation is None:
        return frozenset(), frozenset()
    candidates = [each for each in order.by_key.values() if not each.provision.scope] if order else []
    filling = fillers(citing.law, citing.provision, [delegation], candidates)[0]
    return frozenset([_DELEGATES]), frozenset(each.provision.key for each in filling)


_FINDERS: dict[str, Callable[[Case, Provision, Links], frozenset[str]]] = {
    "terms": _term,
    "overrides": _override,
    "supplements": _position,
}
