"""The references that no longer reach what they meant, in an amended law and in the rules that cite it."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence

from jobun.index.browsing.checking import CitingRules, Fault, Finding
from jobun.index.browsing.drafting.carrying import Carrier
from jobun.index.browsing.drafting.citing_rules import Earlier, RulesReader
from jobun.index.browsing.drafting.counterparts import Counterpart, Counterparts, Run, runs_of
from jobun.index.browsing.drafting.coverage import split_off
from jobun.index.browsing.drafting.following import Follower
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.mending import Mender, Stray
from jobun.index.browsing.drafting.numerals import numerals_of
from jobun.index.browsing.drafting.views import View
from jobun.index.browsing.drafting.wording import Speller
from jobun.resolver.address import LawName
from jobun.resolver.law_names import is_national
from jobun.resolver.lists import Pointer
from jobun.resolver.pointers import Passage, find_passages
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Law, Provision


class Shifts:
    """Without `everything`, passes over amending laws' 附則 as far as they cite the text of their day."""

    def __init__(self, old: Law, new: Law, *, everything: bool = False) -> None:
        self.matching = Matching(old, new)
        self._everything = everything
        self._old, self._old_passages = find_passages(old, self._keys(old))
        self._new, self._new_passages = find_passages(new, self._keys(new))

    def in_law(self) -> list[Finding]:
        counterparts = Counterparts(self.matching, self._old_passages, self._new_passages)
        views = View(self._old), View(self._new)
        Carrier(self.matching, *views).complete(counterparts, self._old_passages, self._new_passages)
        return list(self._find(self._new.law, self._new_passages, views, counterparts.of, counterparts.dropped))

    def in_rules(
        self,
        rules: Law,
        names_it: Callable[[LawName], bool],
        keys: Container[str] | None = None,
        earlier: Earlier | None = None,
    ) -> tuple[list[Finding], CitingRules]:
        """Rules are taken to cite the old text, unless they or an earlier text of theirs show otherwise."""
        _, passages = find_passages(rules, {key for key in self._keys(rules) if keys is None or key in keys})
        views = View(self._old, names_it), View(self._new, names_it)
        basis, counterparts, dropped = RulesReader(self.matching, *views).read(rules, passages, earlier)
        count = sum(any(map(views[0].places, run.pointers)) for passage in passages for run in runs_of(passage))
        return list(self._find(rules, passages, views, counterparts, dropped)), CitingRules(rules.info, count, basis)

    def _keys(self, law: Law) -> set[str]:
        return {provision.key for provision in law.provisions if self._is_live(law, provision)}

    def _is_live(self, law: Law, provision: Provision) -> bool:
        return self._everything or provision.scope in (MAIN, ORIGINAL_SUPPLEMENT) or not is_national(law.info)

    def _find(
        self,
        law: Law,
        passages: Sequence[Passage],
        views: tuple[View, View],
        counterparts: Mapping[Pointer, Counterpart],
        dropped: Container[Pointer],
    ) -> Iterator[Finding]:
        follower = Follower(self.matching, *views, counterparts, dropped)
        speller = Speller(self._new, numerals_of(law))
        title = self._new.law.info.title if views[1].names_it else ""
        for passage in (passage for passage in passages if self._is_live(law, passage.provision)):
            courses = follower.follow(passage)
            name = title and _name_used(passage, views[0], title)
            for run in runs_of(passage) if courses else ():
                if courses.keys().isdisjoint(run.pointers) or self._is_dated(passage, run.span.start):
                    continue
                strays, wording = Mender(self.matching, *views, speller, run, courses, name).mend()
                own = [courses[pointer] for pointer in run.pointers if pointer in courses]
                is_sure = all(course.before.is_sure for course in own if course.is_astray)
                for stray in strays:
                    fault = Fault.SHIFTED if stray.should_be else Fault.DELETED
                    yield _finding(law, run, stray, fault if is_sure else Fault.UNSURE, title, wording)
                for was, now in split_off(run, courses, self.matching, *views):
                    yield _finding(law, run, Stray(was, now, ""), Fault.SPLIT, title, "")

    def _is_dated(self, passage: Passage, start: int) -> bool:
        """改正後の第五条, in a 附則, is the article as that amendment left it."""
        provision = passage.provision
        before = provision.text[max(0, start - 4) : start + 1]
        is_later = provision.scope not in (MAIN, ORIGINAL_SUPPLEMENT)
        return is_later and not self._everything and ("改正後の" in before or "新" in before[-2:])


def _finding(law: Law, run: Run, stray: Stray, fault: Fault, title: str, wording: str) -> Finding:
    was, should_be, reached = (key and title + key for key in (stray.was, stray.should_be, stray.reached))
    target, passage = reached if should_be else was, run.passage
    return Finding(law.info, passage.provision, run.span, fault, target, was, should_be, wording, passage.is_caption)


def _name_used(passage: Passage, view: View, title: str) -> str:
    """法 or 就業規則, without a parenthesis that gives the law's number."""
    text = passage.provision.text
    names = (text[one.start : one.position] for one in passage.pointers if one.law and view.origin(one))
    return next((name for name in names if name and "（" not in name and name[0] != "同"), title)
