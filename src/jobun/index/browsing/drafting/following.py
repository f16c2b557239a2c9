"""Follows each position of a passage from what it meant in the old text to what it must say in the new."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from jobun.index.browsing.drafting.counterparts import Counterpart
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.views import View
from jobun.index.browsing.drafting.wording import COUNTING, reaches, subjects, way_of
from jobun.resolver.address import NOWHERE, Address, Level
from jobun.resolver.lists import Pointer
from jobun.resolver.pointers import Passage
from jobun.resolver.positions import EACH, Way
from jobun.resolver.steps import walk


@dataclass(frozen=True, slots=True)
class Course:
    """One position, followed."""

    old: list[Address]
    now: list[Address]
    """What its words reach in the new text."""
    wanted: list[Address]
    """Where that which it named is now; without what is gone."""
    start: Address
    """What it is read from, once the positions before it are mended."""
    before: Counterpart
    needs_words: bool
    is_astray: bool
    """True too for a 同条 that is mended with the position before it."""
    home: Address | None
    """Where it stands, if it cited another article and now stands in one article with its target."""

    @property
    def is_untouched(self) -> bool:
        return self.before.is_untouched


class Follower:
    def __init__(
        self,
        matching: Matching,
        old: View,
        new: View,
        counterparts: Mapping[Pointer, Counterpart],
        dropped: Container[Pointer],
    ) -> None:
        self._matching, self._old, self._new = matching, old, new
        self._counterparts, self._dropped = counterparts, dropped
        self._courses: dict[Pointer, Course | None] = {}
        """By the old position. None where the drafter pointed it elsewhere."""

    def follow(self, passage: Passage) -> dict[Pointer, Course]:
        """Leaves out what is newly written, what the drafter pointed elsewhere, and what leads to other laws."""
        courses: dict[Pointer, Course] = {}
        after_stray = False
        for pointer in passage.pointers:
            if (before := self._counterparts.get(pointer)) and self._old.places(before.pointer):
                course = self._courses[before.pointer] = self._course(passage, pointer, before, after_stray)
                if course:
                    courses[pointer] = course
                    after_stray |= course.is_astray
        return courses

    def _course(self, passage: Passage, pointer: Pointer, before: Counterpart, after_stray: bool) -> Course | None:
        form, old, now = pointer.form, self._old.places(before.pointer), self._new.places(pointer)
        named = subjects(before.pointer.form, old)
        heirs = [self._matching.heirs(place) for place in named]
        wanted = [heir for its in heirs for heir in its]
        if home := self._joined_home(passage, pointer, before, wanted):
            wanted = [part for place, its in zip(named, heirs, strict=True) for part in self._beside(home, place, its)]
        start = self._start(passage, pointer, before)
        if start is None or way_of(form) in EACH or (not now and self._is_led_away(pointer, before)):
            return None
        is_whole = all(heirs) or way_of(form) is Way.ALL_BEFORE
        is_reached = is_whole and reaches(form, now, wanted)
        if not before.is_untouched and not is_reached and not _is_half_mended(named, subjects(form, now), wanted):
            return None
        if not form.relative and form.top is Level.ARTICLE:
            start = Address(scope=old[0].scope if not wanted else wanted[0].scope)
        reads_right = is_whole and reaches(form, walk(self._new.outline, start, form), wanted)
        # Words that reach their target need others only if mending those before them would turn them away.
        needs_words = not reads_right and not (is_reached and not (after_stray and before.is_untouched))
        is_astray = needs_words or (after_stray and not is_reached)
        return Course(old, now, wanted, start, before, needs_words, is_astray, home)

    def _joined_home(
        self, passage: Passage, pointer: Pointer, before: Counterpart, wanted: list[Address]
    ) -> Address | None:
        if self._new.names_it or pointer.quote or passage.is_caption or not passage.provision.article:
            return None
        was_outside = all(
            _article(one) != before.passage.provision.article_key for one in self._old.places(before.pointer)
        )
        is_inside = any(_article(place) == passage.provision.article_key for place in wanted)
        return self._new.here(passage, pointer) if was_outside and is_inside else None

    def _beside(self, home: Address, place: Address, heirs: list[Address]) -> list[Address]:
        """An article that has taken in the words that cite it is, to them, the paragraphs that it had."""
        if [heir.key for heir in heirs] != [_article(home)]:
            return heirs
        return [now for _, now in self._matching.paragraphs_of(place) if now] or heirs

    def _is_led_away(self, pointer: Pointer, before: Counterpart) -> bool:
        """The drafter has put another law's name before it, or before its list."""
        if not pointer.places or way_of(pointer.form) is Way.SAME:
            return False
        first = pointer
        while first.previous and first.law is None:
            first = first.previous
        return not (before.is_untouched and (its := self._counterparts.get(first)) and its.is_untouched)

    def _start(self, passage: Passage, pointer: Pointer, before: Counterpart) -> Address | None:
        """None where it goes on from words that the drafter has changed."""
        stands_alone = before.is_carried and self._new.starts_here(passage, pointer)
        if stands_alone or self._old.starts_here(before.passage, before.pointer):
            return self._new.here(passage, pointer)
        if (earlier := before.passage.follows.get(before.pointer)) is None:
            return self._moved_origin(before.pointer)
        if way_of(earlier.form) in EACH:  # 次の各号（第三号を除く。）
            return self._new.origin(pointer)
        course = self._courses.get(earlier)
        if earlier in self._dropped or (course is None and earlier in self._courses):
            return None
        nearest = passage.follows.get(pointer)
        its = self._counterparts.get(nearest) if nearest else None
        is_captured = way_of(pointer.form) is Way.SAME and not (its and its.pointer is earlier)
        if course and (course.is_astray or not is_captured):
            return course.wanted[-1] if course.wanted else self._after_gone(pointer, before.pointer, course)
        # Another position now stands between 同条 and the one that it went on from, or that one is gone.
        other = self._courses.get(its.pointer) if its else None
        return other.wanted[-1] if other and other.wanted else self._new.origin(pointer) or NOWHERE

    def _after_gone(self, pointer: Pointer, old: Pointer, gone: Course) -> Address | None:
        """A list drops the member that is gone. Elsewhere the drafter must reword it, and 同項 is left to that."""
        if pointer.previous:
            return NOWHERE if pointer.form.relative or gone.before.pointer.form.relative else gone.start
        return self._matching.moved(self._old.places(old)[0]) or NOWHERE

    def _moved_origin(self, pointer: Pointer) -> Address | None:
        """In a 読替え, it is the place of the quoted words in the provision that is reworded."""
        origin = self._old.origin(pointer)
        moved = origin and self._matching.moved(origin)
        if origin and moved is None and way_of(pointer.form) not in COUNTING:
            return origin
        division = origin and self._matching.moved(Address(division=origin.division))
        return moved and moved._replace(division=division.division if division else "")


def _article(place: Address) -> str:
    return place.scope + place.article


def _is_half_mended(old: list[Address], now: list[Address], wanted: list[Address]) -> bool:
    """第五条第二項 was made 第六条第二項, though the paragraph has moved too."""
    if not len(old) == len(now) == len(wanted) == 1 or old == now:
        return False
    return all(level in choices for level, *choices in zip(now[0], old[0], wanted[0], strict=True))
