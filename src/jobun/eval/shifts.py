"""Scores the search for shifted references on random amendments. The truth never passes through the matcher."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, product

from jobun.eval.amendments import LEVELS, Manuscript, Mark, Unit
from jobun.index.browsing.checking import Finding
from jobun.index.browsing.drafting.shifts import Shifts
from jobun.japanese.span import Span
from jobun.resolver.pipeline import resolve
from jobun.statute.model import Law

ACTIONS = ("insert", "delete", "move")
_OPEN = ("各号", "各項", "各条", "から", "乃至")

_Place = tuple[str, int]


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def share(self, part: str, whole: str) -> float:
        return self.counts[part] / max(1, self.counts[whole])

    def count(self, whole: str, part: str, holds: bool, case: str) -> None:
        self.counts.update({whole: 1, part: holds})
        if not holds:
            self.faults.append(f"not {part}: {case}")


def score_amendments(laws: Sequence[Law], trials: int, seed: int) -> Score:
    """Each kind of edit in turn. Half the moves also reword the text, and a third of all are partly mended."""
    score, chance = Score(), random.Random(seed)
    olds = [Manuscript(law).build() for law in laws]
    links = [resolve(old) for old in olds]
    score.counts["unchanged"] = sum(len(Shifts(law, law).in_law()) for law in laws)
    for _, (level, action) in zip(range(20 * trials), cycle(product(LEVELS, ACTIONS)), strict=False):
        index = chance.randrange(len(laws))
        manuscript = Manuscript(laws[index])
        manuscript.mark(manuscript.build(), links[index])
        old_keys = {unit: unit.key for unit in manuscript.units()}
        if not manuscript.amend(level, action, chance, reword=chance.random() < 0.5):
            continue
        if chance.random() < 1 / 3:
            manuscript.build()
            manuscript.mend(old_keys, chance)
        score.counts["trials"] += 1
        _score_one(score, olds[index], manuscript, old_keys, f"{score.counts['trials']} {action} {level}")
        if score.counts["trials"] == trials:
            break
    return score


def _score_one(score: Score, old: Law, manuscript: Manuscript, old_keys: dict[Unit, str], name: str) -> None:
    new = manuscript.build()
    broken = {place: (unit, mark) for place, unit, mark in _broken(manuscript, new, old_keys)}
    found: dict[_Place, list[Finding]] = defaultdict(list)
    for finding in Shifts(old, new).in_law():
        found[finding.provision.key, finding.position.start].append(finding)
    for place, (unit, mark) in broken.items():
        case = f"{name} {old.info.law_id} {unit.key} {mark.span.of(unit.text)} {[one.key for one in mark.targets[:4]]}"
        score.count("broken", "found", any(_is_right(one, mark, old_keys) for one in found.get(place, ())), case)
    for place, findings in found.items():
        for one in findings:
            case = f"{name} {old.info.law_id} {place[0]} {one.words} {one.was} -> {one.should_be} {one.wording}"
            score.count("findings", "right", place in broken and _is_right(one, broken[place][1], old_keys), case)
    _score_wordings(score, manuscript, found, old_keys, name)


def _score_wordings(
    score: Score, manuscript: Manuscript, found: dict[_Place, list[Finding]], old_keys: dict[Unit, str], name: str
) -> None:
    """Puts every wording in, and reads the law again."""
    worded = {}
    for unit in manuscript.units():
        given = [(mark, found.get((unit.paragraph, unit.offset + mark.span.start))) for mark in unit.marks]
        for mark, findings in given:
            if findings and findings[0].wording:
                unit.replace(Span(*mark.span), findings[0].wording)
                worded[mark] = f"{name} {unit.key} {findings[0].words} -> {findings[0].wording}"
                mark.targets = [target for target in mark.targets if target.key]
    still = {mark for _, _, mark in _broken(manuscript, manuscript.build(), old_keys)} if worded else set()
    for mark, case in worded.items():
        score.count("worded", "mended", mark not in still, case)


def _broken(manuscript: Manuscript, new: Law, old_keys: dict[Unit, str]) -> Iterator[tuple[_Place, Unit, Mark]]:
    """The old references that, read in the new text, do not reach what they did."""
    reached = {
        (provision.key, reference.position.start): {one.provision for one in reference.targets if not one.law}
        for provision, links in zip(new.provisions, resolve(new), strict=True)
        for reference in links.references
    }
    standing = {unit.key for unit in old_keys}
    for unit in manuscript.units():
        for mark in unit.marks:
            place, words = (unit.paragraph, unit.offset + mark.span.start), mark.span.of(unit.text)
            if not mark.targets:  # it was given a wording, though all that it named is gone
                yield place, unit, mark
                continue
            wanted, now = {target.key for target in mark.targets}, reached.get(place, set())
            if words.startswith(("次の各号", "当該各号", "各号", "左の各号")):
                continue  # they have no number, and mean whichever items there are
            # A range or 各号 may gain members, and lose those that are not its ends.
            is_open = any(word in words for word in _OPEN)
            ends_stay = "各" in words or (mark.targets[0].key and mark.targets[-1].key)
            holds = (
                wanted - {""} <= now and len(wanted) > ("" in wanted) and (ends_stay if is_open else "" not in wanted)
            )
            ends = (mark.targets[0], mark.targets[-1])
            may_gain = is_open and ("各" in words or all(old_keys[end] == end.key for end in ends))
            if not holds or (not may_gain and (now & standing) - wanted):
                yield place, unit, mark


def _is_right(finding: Finding, mark: Mark, old_keys: dict[Unit, str]) -> bool:
    return any((old_keys[target], target.key) == (finding.was, finding.should_be) for target in mark.targets)
