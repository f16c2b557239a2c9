"""Judges one whole reference from the courses of its positions, and words it anew."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from jobun.index.browsing.drafting.counterparts import Run
from jobun.index.browsing.drafting.coverage import left_out
from jobun.index.browsing.drafting.following import Course
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.views import View
from jobun.index.browsing.drafting.wording import COUNTING, Speller, listed, subjects, way_of
from jobun.resolver.address import Address, Level
from jobun.resolver.lists import Pointer
from jobun.resolver.model import State
from jobun.resolver.positions import Way
from jobun.resolver.steps import members

_ALTERNATIVES = re.compile("又は|若しくは|のいずれか")
_UNTIL = re.compile(" ?(?:まで|迄)$")


@dataclass(frozen=True, slots=True)
class Stray:
    """One target that a reference has lost."""

    was: str
    should_be: str
    """Empty if it is gone."""
    reached: str
    """What the words reach in its place, where that is one provision."""


@dataclass(frozen=True, slots=True)
class Mender:
    matching: Matching
    old: View
    new: View
    speller: Speller
    run: Run
    courses: Mapping[Pointer, Course]
    law_name: str = ""
    """What rules call the amended law."""

    def mend(self) -> tuple[list[Stray], str]:
        """The lost targets, and the words that the reference needs: none if nothing is left of it."""
        text, strays = self.run.passage.provision.text, []
        groups, wordings = self.run.groups, []
        for group in groups:
            lost, words = self._mend_range(*group) if len(group) == 2 else self._mend_position(group[0])
            strays += lost
            wordings.append(text[group[0].position : group[-1].end] if words is None else words)
        excluded = left_out(self.run, self.courses, self.old)
        strays = [stray for stray in strays if stray.was not in excluded]
        if self._is_only_reordered():
            return [], ""
        # A member that only needs more words, since the one before it changes, has not itself shifted.
        lost = [stray for stray in strays if not stray.was == stray.should_be == stray.reached]
        return list(dict.fromkeys(lost or strays)), self._whole(groups, wordings)

    def _whole(self, groups: Sequence[Sequence[Pointer]], wordings: Sequence[str]) -> str:
        """Without a member that was merged into another. Nothing, if one that stays has no words that fit a list."""
        courses = [[self.courses[one] for one in group if one in self.courses] for group in groups]
        wanted = [self.new.spanned([course.wanted for course in its]) for its in courses]
        keys = {place.key for places in wanted for place in places}
        kept = []
        for its, places, words in zip(courses, wanted, wordings, strict=True):
            is_merged = any(course.needs_words for course in its) and all(_is_covered(one, keys) for one in places)
            is_scattered = len(groups) > 1 and any(len(one.wanted) > len(one.old) for one in its)
            if places and not is_merged and (is_scattered or not words):
                return ""
            kept.append("" if places and is_merged else words)
        return self._joined(groups, kept)

    def _is_only_reordered(self) -> bool:
        """第四号又は第五号 holds where those two change places."""
        groups, courses = self.run.groups, [self.courses.get(pointer) for pointer in self.run.pointers]
        if len(courses) < 2 or not all(one and one.is_untouched for one in courses):
            return False
        old = [self.old.spanned([self.courses[one].old for one in group]) for group in groups]
        moves = [(place, self.matching.moved(place)) for places in old for place in places]
        reached = {place.key for group in groups for place in self._reached(group)}
        is_same = {moved and moved.key for _, moved in moves} == reached == {place.key for place, _ in moves}
        return is_same and any(moved and moved.key != place.key for place, moved in moves)

    def _mend_position(self, pointer: Pointer) -> tuple[list[Stray], str | None]:
        course = self.courses.get(pointer)
        if course is None or not course.is_astray or self._is_made_up_for(course):
            return [], None
        now = [place.key for place in course.now]
        counts = way_of(pointer.form) in COUNTING
        is_open = course.wanted and (
            way_of(pointer.form) is Way.ALL_BEFORE or subjects(pointer.form, course.old) != course.old
        )
        strays = []
        for place in course.old:
            moved = self.matching.moved(place)
            reached = now[0] if len(now) == len(course.old) == 1 else "" if counts or not now else place.key
            if not moved and (heirs := self.matching.heirs(place)):
                strays += [Stray(place.key, heir.key, reached) for heir in heirs]
            elif (moved or not is_open) and not (moved and counts and len(course.old) > 1 and moved.key in now):
                strays.append(Stray(place.key, moved.key if moved else "", reached))
        return strays, self._spelled(pointer, course, course.wanted) if course.needs_words else None

    def _is_made_up_for(self, course: Course) -> bool:
        """The drafter has reworded the list, and another of its members reaches the target."""
        is_untouched = all(one in self.courses and self.courses[one].is_untouched for one in self.run.pointers)
        if is_untouched and not course.before.shortened:
            return False
        # 第三号及び第四号 became 第三号, when the third item went.
        listed_before = (place for one in course.before.shortened for place in self.old.places(one))
        wanted = course.wanted or [moved for place in listed_before if (moved := self.matching.moved(place))]
        reached = {place.key for group in self.run.groups for place in self._reached(group)}
        return bool(wanted) and all(place.key in reached for place in wanted)

    def _reached(self, group: Sequence[Pointer]) -> list[Address]:
        return self.new.spanned([self.new.places(pointer) for pointer in group])

    def _mend_range(self, first: Pointer, last: Pointer) -> tuple[list[Stray], str | None]:
        text = self.run.passage.provision.text
        (opening, head), (closing, tail) = self._mend_position(first), self._mend_position(last)
        ends = [text[first.position : first.end] if head is None else head, text[first.end : last.position]]
        in_place = "".join(ends) + (text[last.position : last.end] if tail is None else tail)
        one, other = self.courses.get(first), self.courses.get(last)
        if not (one and other) or not (opening or closing or (one.is_untouched and other.is_untouched)):
            return opening + closing, in_place
        old = members(self.old.outline, one.old[-1], other.old[0]) or []
        moves = [(place, moved) for place in old for moved in self.matching.heirs(place)]
        reached = {place.key for place in self._reached((first, last))}
        is_stale = bool(opening or closing) and one.is_untouched and other.is_untouched
        inner = [
            Stray(place.key, moved.key, place.key)
            for place, moved in moves
            if place not in (old[0], old[-1]) and (place.key != moved.key and (is_stale or moved.key not in reached))
        ]
        if not (strays := opening + inner + closing):
            return [], None
        runs = self._runs([moved for _, moved in moves], bridges=True)
        is_intact = len(runs) == 1 and [runs[0][0], runs[0][-1]] == one.wanted[-1:] + other.wanted[:1]
        is_mixed = (first.form.bottom, len(one.old)) != (last.form.bottom, len(other.old))
        if (is_intact and (len(runs[0]) > 2 or len(old) == 2)) or ((is_mixed or not old) and "" not in (head, tail)):
            return strays, in_place
        words = self._listed(first, one, runs) if text[first.end] not in "（(" else ""
        return ([], None) if words == text[first.position : last.end] and one.old == one.now else (strays, words)

    def _spelled(self, pointer: Pointer, course: Course, wanted: Sequence[Address]) -> str:
        if not wanted:
            return ""
        typed = self.run.passage.provision.text[pointer.position : pointer.end]
        until = found[0] if (found := _UNTIL.search(typed)) else ""
        if course.home and not until:
            if self._is_recalled(pointer):
                if pointer.form.bottom is Level.ARTICLE:
                    return ""
            elif not pointer.previous and (words := self.speller.within(wanted, typed, course.home)):
                return words
        words = self._position(pointer, course, wanted, self._inherited(pointer, course))
        return words + until if words else self._listed(pointer, course, self._runs(wanted, bridges=False))

    def _is_recalled(self, pointer: Pointer) -> bool:
        """A later 同条 needs it to name an article."""
        later = (one for one, earlier in self.run.passage.follows.items() if earlier is pointer)
        return any(one.form.relative and one.form.top is Level.ARTICLE for one in later)

    def _listed(self, pointer: Pointer, course: Course, runs: Sequence[Sequence[Address]]) -> str:
        parts: list[str] = []
        inherited = self._inherited(pointer, course)
        for run in runs:
            ends: list[str] = []
            for place in (run[0], run[-1]) if len(run) > 2 else run:
                goes_on = (parts or ends) and (
                    pointer.form.top < pointer.form.bottom or (pointer.form.top is Level.ARTICLE and place.paragraph)
                )
                bare = self.speller.bare(place, inherited) if goes_on else ""
                ends.append(bare or self._position(pointer, course, [place], inherited))
                inherited = place
            if "" in ends:
                return ""
            parts += [f"{ends[0]}から{ends[1]}まで"] if len(run) > 2 else ends
        text = self.run.passage.provision.text
        return listed(
            parts, "又は" if _ALTERNATIVES.search(text, self.run.span.start, self.run.span.end + 5) else "及び"
        )

    def _position(self, pointer: Pointer, course: Course, wanted: Sequence[Address], inherited: Address) -> str:
        like = _UNTIL.sub("", self.run.passage.provision.text[pointer.position : pointer.end])
        words = self.speller.spell(wanted, like, pointer.form, course.start, inherited)
        names_no_law = pointer.law is None and pointer is self.run.pointers[0] and not pointer.quote
        names_article = words.startswith(("第", "附則")) and "条" in words
        was_bare = pointer.form.relative or pointer.form.top > Level.ARTICLE
        return self.law_name + words if names_no_law and names_article and was_bare else words

    def _inherited(self, pointer: Pointer, course: Course) -> Address:
        """A bare 第二項 in place of 前項 or 同項 would take its article from its list, or else from here."""
        if not pointer.form.relative:
            return course.start
        if pointer.previous and pointer.previous.form.bottom > Level.ARTICLE:
            before = self.courses.get(pointer.previous)
            return ((before.wanted if before else None) or pointer.previous.places or [Address()])[-1]
        if way_of(pointer.form) in COUNTING:
            return course.start
        return Address() if self.law_name or pointer.quote else self.new.here(self.run.passage, pointer)

    def _runs(self, places: Sequence[Address], *, bridges: bool) -> list[list[Address]]:
        """Neighbours together, in the order of the new text. A range `bridges` what was put in among its members."""
        nodes = self.matching.new.by_key
        runs: list[list[Address]] = []
        keys = {place.key for place in places}
        apart = [place for place in places if not _is_covered(place, keys)]
        for place in sorted(apart, key=lambda one: nodes[one.key].order if one.key in nodes else 0):
            before = runs[-1][-1] if runs else None
            is_sibling = before and before.key in nodes and place.key in nodes
            between = None
            if before and is_sibling and nodes[before.key].parent is nodes[place.key].parent:
                between = members(self.new.outline, before, place)
            if between and all(self._is_filler(one, bridges=bridges) for one in between[1:-1]):
                runs[-1] += between[1:]
            else:
                runs.append([place])
        return runs

    def _is_filler(self, place: Address, *, bridges: bool) -> bool:
        is_new = self.matching.new.by_key.get(place.key) not in self.matching.was
        return (bridges and is_new) or self.new.outline.state(place) is State.DELETED

    def _joined(self, groups: Sequence[Sequence[Pointer]], wordings: Sequence[str]) -> str:
        """A member that is gone hands on its law's name, and the last one its 及び."""
        kept = list(self._kept(groups, wordings))
        return "".join(joiner + words for joiner, words in [("", first) for _, first in kept[:1]] + kept[1:])

    def _kept(self, groups: Sequence[Sequence[Pointer]], wordings: Sequence[str]) -> Iterator[tuple[str, str]]:
        text = self.run.passage.provision.text
        joiners = [text[(group[0].previous or group[0]).end : group[0].start] for group in groups]
        last = max((index for index, words in enumerate(wordings) if words), default=0)
        law = ""
        for index, (group, words) in enumerate(zip(groups, wordings, strict=True)):
            law = text[group[0].start : group[0].position] or law
            if words:
                yield joiners[-1] if index == last and joiners[index] in "、，" else joiners[index], law + words
                law = ""


def _is_covered(place: Address, keys: Container[str]) -> bool:
    """Its whole article is named too."""
    return bool(place.article and place.paragraph) and place.scope + place.article in keys
