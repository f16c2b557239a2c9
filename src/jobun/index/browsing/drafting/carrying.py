"""Finds the references that left their sentence: for 各号, from 各号, or for another provision."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from jobun.index.browsing.drafting.counterparts import Counterpart, Counterparts, Run, by_holder
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.tree import Kind, Node, Tree, without_positions
from jobun.index.browsing.drafting.views import View
from jobun.index.browsing.drafting.wording import subjects, way_of
from jobun.resolver.lists import Pointer
from jobun.resolver.pointers import Passage
from jobun.resolver.positions import EACH

_SENTENCE_END = re.compile("[。\n]")
_LOOKED_AT = 80
_TELLING = 8
"""Characters around a reference. Fewer are as likely a stock phrase."""
_MOST_OF_IT = 0.7


@dataclass(frozen=True, slots=True, eq=False)
class _Spot:
    """A position with the words of its sentence."""

    run: Run
    pointer: Pointer
    paragraph: Node
    before: str
    """Backwards from the reference."""
    after: str
    reached: tuple[str, ...]

    @property
    def words(self) -> str:
        return self.run.words_of(self.pointer)

    @property
    def article(self) -> Node:
        parent = self.paragraph.parent
        return parent if parent and parent.kind is Kind.ARTICLE else self.paragraph

    def shared(self, other: "_Spot") -> int:
        sides = ([self.before, other.before], [self.after, other.after])
        return sum(len(commonprefix(side)) for side in sides)  # noqa: RUF071 (these are words, not paths)


@dataclass(frozen=True, slots=True)
class _Option:
    old: _Spot
    new: _Spot
    weight: int
    is_stale: bool
    is_sure: bool


class Carrier:
    """Adds to the counterparts of an amended law those that the matching of its provisions does not give."""

    def __init__(self, matching: Matching, old: View, new: View) -> None:
        self._matching, self._old, self._new = matching, old, new

    def complete(self, counterparts: Counterparts, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        settled = {
            one
            for pointer, its in counterparts.of.items()
            if its.is_untouched or _reached(self._new, pointer) == self._wanted(its.pointer)
            for one in (pointer, its.pointer)
        }
        ours = _spots(self._matching.old, self._old, old, settled)
        theirs = _spots(self._matching.new, self._new, new, settled)
        # What seems to be pointed elsewhere stays so, unless the words around another are liker.
        pairs = [(ours.get(its.pointer), theirs.get(pointer)) for pointer, its in counterparts.of.items()]
        to_beat = {spot: one.shared(other) for one, other in pairs if one and other for spot in (one, other)}
        options = [
            option
            for option in self._options([*ours.values()], [*theirs.values()])
            if option.old.shared(option.new) > max(to_beat.get(option.old, -1), to_beat.get(option.new, -1))
        ]
        # Where the words do not tell, 第三条 is the old 第三条 or the old 第二条 mended: whichever explains more.
        readings = (_chosen(options, stale_first=stale_first) for stale_first in (True, False))
        chosen = max(readings, key=lambda reading: sum(option.weight for option in reading))
        taken = {option.old.pointer for option in chosen}
        counterparts.of = {pointer: its for pointer, its in counterparts.of.items() if its.pointer not in taken}
        counterparts.dropped -= taken
        for one in chosen:
            counterparts.of[one.new.pointer] = Counterpart(
                one.old.run.passage, one.old.pointer, one.is_stale, is_carried=True, is_sure=one.is_sure
            )

    def _wanted(self, pointer: Pointer) -> tuple[str, ...]:
        named = subjects(pointer.form, self._old.places(pointer))
        return tuple(heir.key for place in named for heir in self._matching.heirs(place))

    def _options(self, ours: Sequence[_Spot], theirs: Sequence[_Spot]) -> Iterator[_Option]:
        held: dict[Hashable, list[_Spot]] = defaultdict(list)
        for spot in theirs:
            for name in (spot.words, spot.reached):
                for clue in _clues(spot, spot.paragraph, spot.article):
                    held[name, clue].append(spot)
        became = self._matching.became
        for old in ours:
            wanted = self._wanted(old.pointer)
            clues = _clues(old, became.get(old.paragraph), became.get(old.article))
            found = (
                new for name in (old.words, old.reached, wanted) for clue in clues for new in held.get((name, clue), ())
            )
            yield from filter(None, (self._option(old, new, wanted) for new in dict.fromkeys(found)))

    def _option(self, old: _Spot, new: _Spot, wanted: tuple[str, ...]) -> _Option | None:
        became, is_relative = self._matching.became, new.pointer.form.relative
        is_stale = old.words == new.words or (old.reached == new.reached and not is_relative)
        if became.get(old.paragraph.scope) is not new.paragraph.scope or not (is_stale or new.reached == wanted):
            return None
        is_home = became.get(old.paragraph) is new.paragraph
        is_near = is_home or became.get(old.article) is new.article
        shared = old.shared(new)
        is_whole = shared >= _MOST_OF_IT * min(len(spot.before + spot.after) for spot in (old, new))
        is_sure = (is_whole or shared >= _TELLING) if is_home else (is_whole and shared >= _TELLING)
        # Any new paragraph may open with 前項の規定により.
        if is_relative and not is_home and not (is_sure and wanted):
            return None
        return _Option(old, new, 1 + shared + _TELLING * (is_home + is_near), is_stale, is_sure)


def _reached(view: View, pointer: Pointer) -> tuple[str, ...]:
    return tuple(place.key for place in subjects(pointer.form, view.places(pointer)))


def _spots(tree: Tree, view: View, passages: Sequence[Passage], settled: set[Pointer]) -> dict[Pointer, _Spot]:
    spots = {}
    unsettled = [one for one in passages if not one.is_caption and not settled.issuperset(one.pointers)]
    for (node, _), runs in by_holder(tree, unsettled).items():
        for run in runs:
            text, (start, end) = run.passage.provision.text, run.span
            before = _SENTENCE_END.split(text[max(node.span.start, start - _LOOKED_AT) : start])[-1]
            after = _SENTENCE_END.split(text[end : end + _LOOKED_AT])[0]
            around = without_positions(before)[::-1], without_positions(after)
            for pointer in run.pointers:
                if pointer not in settled and way_of(pointer.form) not in EACH:
                    paragraph = tree.provisions[run.passage.index]
                    spots[pointer] = _Spot(run, pointer, paragraph, *around, _reached(view, pointer))
    return {pointer: spot for pointer, spot in spots.items() if spot.reached or not pointer.places}


def _clues(spot: _Spot, *homes: Node | None) -> list[Hashable]:
    """Two spots are compared only if they have one of these in common."""
    half = _TELLING // 2
    around = [(spot.before[:count], spot.after[: _TELLING - count]) for count in (0, half, _TELLING)]
    return [*filter(None, homes), *(words for words in around if len("".join(words)) == _TELLING)]


def _chosen(options: Sequence[_Option], *, stale_first: bool) -> list[_Option]:
    chosen: list[_Option] = []
    taken: set[_Spot] = set()
    for option in sorted(options, key=lambda one: (-one.weight, one.is_stale != stale_first)):
        if taken.isdisjoint((option.old, option.new)):
            chosen.append(option)
            taken |= {option.old, option.new}
    return chosen
