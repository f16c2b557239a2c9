"""`jobun check`: a text alone, or against the one that it amends and with the rules that cite it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from jobun.errors import InputError
from jobun.index.browsing.changes import stored_law
from jobun.index.browsing.checking import Check, CitingRules, Fault, Finding, check
from jobun.index.browsing.drafting.citing_rules import Earlier
from jobun.index.browsing.drafting.shifts import Shifts
from jobun.index.browsing.drafting.texts import Given, Text, text_of
from jobun.index.browsing.drafting.tree import Kind
from jobun.index.shelf import Shelf
from jobun.resolver.address import THIS_LAW, LawName
from jobun.resolver.pipeline import resolve
from jobun.statute.model import LawInfo
from jobun.statute.plausibility import doubts
from jobun.statute.readers.reading import Reading
from jobun.statute.sources import NO_TITLE


def check_draft(
    new: Given,
    shelf: Shelf | None,
    *,
    against: Given | None = None,
    rules: Sequence[Given] = (),
    everything: bool = False,
) -> Check:
    """The rules that are looked at are those given, and every law on the shelf that cites a provision that moves."""
    if rules and against is None:
        raise InputError("rules are checked for what an amendment shifts, so give the old text to check against too")
    draft = text_of(new, shelf)
    law = draft.law
    links = [entry.links for entry in shelf.entries(law.info)] if shelf and draft.is_stored else resolve(law)
    alone = check(law.info, zip(law.provisions, links, strict=True), shelf, everything=everything)
    if against is None:
        return _warned(alone, _warnings(draft))
    old, given = text_of(against, shelf), [text_of(one, shelf) for one in rules]
    shifts = Shifts(old.law, law, everything=everything)
    order = {provision.key: place for place, provision in enumerate(law.provisions)}
    shifted = shifts.in_law()
    findings = shifted + _unexplained(alone.findings, shifted)
    findings.sort(key=lambda finding: (order[finding.provision.key], finding.position.start))
    looked_at = []
    for found, citing in _in_rules(shifts, given, shelf):
        findings += found
        looked_at.append(citing)
    warnings = [warning for text in (draft, old, *given) for warning in _warnings(text)]
    warnings += shifts.matching.doubts()
    warnings += [
        f"{one.law.title} cites no provision of {old.law.info.title} by that title"
        for one in looked_at[: len(given)]
        if not one.references
    ]
    return _warned(replace(alone, findings=tuple(findings), against=old.law.info, rules=tuple(looked_at)), warnings)


def _warnings(text: Text) -> Sequence[str]:
    """A law that was added in spite of its numbering is as doubtful as its file."""
    if text.is_stored:
        return [f"{text.law.info.title}: {doubt}" for doubt in doubts(Reading(text.law))]
    return text.warnings


def _warned(result: Check, warnings: Sequence[str]) -> Check:
    return replace(result, warnings=tuple(warnings), in_doubt=not all(one.endswith(NO_TITLE) for one in warnings))


def _unexplained(faults: Sequence[Finding], shifted: Sequence[Finding]) -> list[Finding]:
    """A reference that leads nowhere because it has shifted is told once, with its cure."""
    told: dict[tuple[str, int], set[str]] = defaultdict(set)
    for finding in shifted:
        told[finding.provision.key, finding.position.start] |= {finding.target, finding.was}
    return [
        fault
        for fault in faults
        if not (targets := told.get((fault.provision.key, fault.position.start)))
        or (fault.fault in (Fault.MISSING, Fault.DELETED) and fault.target not in targets)
    ]


def _in_rules(
    shifts: Shifts, given: Sequence[Text], shelf: Shelf | None
) -> Iterator[tuple[list[Finding], CitingRules]]:
    texts = (shifts.matching.old.law.info, shifts.matching.new.law.info)
    stored = [law for text in texts for law in shelf.named(text.law_id)] if shelf else []
    names_it = _namer([*texts, *stored])
    for text in given:
        earlier = _earlier(shelf, text.law.info, texts[0], is_stored=text.is_stored) if shelf else None
        yield shifts.in_rules(text.law, _by_ending(names_it, texts[0], given), earlier=earlier)
    if shelf is None:
        return
    # A file stands in for the library's copy of the same rules.
    passed = {law.law_id for law in (*texts, *(text.law.info for text in given))}
    names = {name for law in (*texts, *stored) for name in (law.title, law.number, *law.short_titles) if name}
    for law in shelf.laws_citing(names, _moved_keys(shifts)):
        if law.law_id not in passed:
            keys = {
                entry.provision.key
                for entry in shelf.entries(law)
                for reference in entry.links.references
                if any(names_it(LawName(target.law, target.law_number)) for target in reference.targets)
            }
            earlier = _earlier(shelf, law, texts[0], is_stored=True)
            found, citing = shifts.in_rules(stored_law(shelf, law), names_it, keys, earlier)
            if citing.references:
                yield found, citing


def _earlier(shelf: Shelf, rules: LawInfo, old: LawInfo, *, is_stored: bool) -> Earlier | None:
    """Of a file, the library's copy. Of stored rules, the revision that was in force with the old text."""
    if not is_stored:
        copies = shelf.named(rules.law_id)
        return Earlier(stored_law(shelf, copies[0]), cites_old_text=True) if copies else None
    held = list(shelf.revisions(rules))
    before = held[: held.index(rules)]
    if not before or (old.revision and rules.revision and rules.revision <= old.revision):
        return None
    then = [one for one in before if old.revision and one.revision and one.revision <= old.revision]
    return Earlier(stored_law(shelf, (then or before)[-1]), cites_old_text=bool(then))


def _namer(laws: Sequence[LawInfo]) -> Callable[[LawName], bool]:
    """A number tells a law from its namesake; but each town has a 条例第1号, so there the title counts too."""
    titles = {title for law in laws for title in (law.title, *law.short_titles)}
    numbers = {law.number for law in laws if law.number}
    national = {law.number for law in laws if law.number and law.law_id[:3].isdigit()}

    @cache
    def names_it(name: LawName) -> bool:
        is_titled = name.title in titles and (not (name.number and numbers) or name.number in numbers)
        return not name.former and (is_titled or name.number in national)

    return names_it


def _by_ending(names_it: Callable[[LawName], bool], law: LawInfo, given: Sequence[Text]) -> Callable[[LawName], bool]:
    """Rules that the user names as citing 株式会社甲就業規則 mean it by 就業規則."""
    others = {text.law.info.title for text in given}

    def names_it_too(name: LawName) -> bool:
        is_short = not (law.number or name.number or name.former or name is THIS_LAW) and len(name.title) > 2
        return names_it(name) or (is_short and name.title not in others and law.title.endswith(name.title))

    return names_it_too


def _moved_keys(shifts: Shifts) -> set[str]:
    matching = shifts.matching
    return {
        node.key
        for node in matching.old.root.walk()
        if node.address and node.kind > Kind.SCOPE and getattr(matching.moved(node.address), "key", "") != node.key
    }
