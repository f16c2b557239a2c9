"""Finds the references of a law that lead nowhere, for people who draft one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from jobun.index.browsing.linked import Standing, locate
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.resolver.layout import Layout
from jobun.resolver.model import Links, Reference, State, Target
from jobun.resolver.target_spans import has_part
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, LawInfo, Provision


class Fault(StrEnum):
    MISSING = "missing"
    DELETED = "deleted"
    NO_PART = "no_part"  # 前項ただし書, where that paragraph has none
    NO_ITEMS = "no_items"  # 前項各号, likewise
    UNRESOLVED = "unresolved"  # 前項 in a first paragraph, 同条 with no article before it, a 法 never defined
    SHIFTED = "shifted"  # what it meant in the old text now stands elsewhere
    UNSURE = "unsure"  # it has shifted if it cites the old text, but it may have been written for the new
    SPLIT = "split"  # part of the article or 各号 that it cites now stands elsewhere


class Basis(StrEnum):
    """Why the references of some rules were read as they were."""

    ASSUMED = "assumed"  # they are taken to cite the old text
    EARLIER_TEXT = "earlier_text"  # an earlier text of the rules shows which are mended
    SEEMS_MENDED = "seems_mended"  # some cite the new text, so that any may


@dataclass(frozen=True, slots=True)
class Finding:
    law: LawInfo
    """The checked law, or rules that cite it."""
    provision: Provision
    """For a reference in a caption, its text is the caption."""
    position: Span
    fault: Fault
    target: str = ""
    was: str = ""
    """The target's key in the old text. This and the next two come only from checking against one."""
    should_be: str = ""
    """Its key in the new text; empty if it is gone."""
    wording: str = ""
    """What the whole reference should say; empty if nothing is left of it."""
    in_caption: bool = False

    @property
    def words(self) -> str:
        return self.position.of(self.provision.text)


@dataclass(frozen=True, slots=True)
class CitingRules:
    law: LawInfo
    references: int
    """How many of its references to the checked law were looked at."""
    basis: Basis = Basis.ASSUMED


@dataclass(frozen=True, slots=True)
class Check:
    law: LawInfo
    findings: tuple[Finding, ...]
    references: int
    """How many were looked at."""
    unchecked: tuple[str, ...]
    """The cited laws that are not on the shelf."""
    against: LawInfo | None = None
    rules: tuple[CitingRules, ...] = ()
    warnings: tuple[str, ...] = ()
    """Why the result may be incomplete, such as a file that was not read as it seems."""
    in_doubt: bool = False
    """A warning doubts the numbering or the reading, so that no findings is no all-clear."""


def check(
    law: LawInfo, provisions: Iterable[tuple[Provision, Links]], shelf: Shelf | None, *, everything: bool = False
) -> Check:
    """Without `everything`, passes over what is seldom a fault.

    That is amending laws' 附則, which cite the text of their day, and what is unresolved in quotations and tables.
    """
    linked = list(provisions)
    checker = _Checker(law, {provision.key: provision for provision, _ in linked}, shelf)
    findings: list[Finding] = []
    count = 0
    for provision, links in linked:
        if not links.references or not (everything or provision.scope in (MAIN, ORIGINAL_SUPPLEMENT)):
            continue
        layout = Layout(provision.text)
        count += len(links.references)
        for reference in links.references:
            if not reference.targets and (everything or _in_own_sentences(reference, provision, layout)):
                findings.append(Finding(law, provision, reference.position, Fault.UNRESOLVED))
            for target in reference.targets:
                findings += (Finding(law, provision, reference.position, *one) for one in checker.faults(target))
    return Check(law, tuple(findings), count, tuple(sorted(checker.absent)))


def _in_own_sentences(reference: Reference, provision: Provision, layout: Layout) -> bool:
    in_table = bool(provision.tables) and provision.tables[0].span.start <= reference.position.start
    return bool(provision.number) and not in_table and layout.quote_at(reference.position.start) is None


class _Checker:
    def __init__(self, law: LawInfo, provisions: dict[str, Provision], shelf: Shelf | None) -> None:
        self._law, self._provisions, self._shelf = law, provisions, shelf
        self.absent: set[str] = set()

    def faults(self, target: Target) -> Iterator[tuple[Fault, str]]:
        if target.state is State.OUTSIDE:
            yield from self._faults_outside(target)
        elif target.state in (State.MISSING, State.DELETED):
            yield Fault(target.state.value), target.provision
        elif target.state is State.FOUND:
            article, unit, _ = target.provision.partition("項")
            yield from _lacks(self._provisions.get(article + (unit or "第1項")), target)

    def _faults_outside(self, target: Target) -> Iterator[tuple[Fault, str]]:
        if self._shelf is None or self._shelf.law_of(self._law, target) is None:
            self.absent.add(target.law)
            return
        members = locate(self._shelf, self._law, target)
        for located in members:
            # A range may run over deleted articles.
            if located.standing is Standing.MISSING or (located.standing is Standing.DELETED and len(members) == 1):
                yield Fault(located.standing.value), located.citation
            elif located.entries and len(members) == 1:
                yield from _lacks(located.entries[0].provision, target)


def _lacks(provision: Provision | None, target: Target) -> Iterator[tuple[Fault, str]]:
    if provision is None:
        return
    if target.part and not has_part(provision, target):
        yield Fault.NO_PART, target.law + target.provision + target.part
    elif target.every_item and not provision.items and not provision.tables:
        yield Fault.NO_ITEMS, target.law + target.provision
