"""Finds the words that reach a place, as near as may be to those that the drafter wrote."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from jobun.index.browsing.drafting.numerals import Numerals
from jobun.japanese.numerals import NUMBER
from jobun.resolver.address import Address, Level
from jobun.resolver.outline import Outline, unit_of
from jobun.resolver.positions import EACH, Form, Step, Way, find_positions
from jobun.resolver.steps import walk

COUNTING = (Way.BEFORE, Way.ALL_BEFORE, Way.NEXT)

_TAIL = re.compile(
    "(?:の表.*?|(?<!前)各[項号])?(?:本文|ただし書き?|但し?書|[前中後]段|各号列記以外の部分|柱書き?|括弧書き?)?$"
)
_NUMBER = re.compile(NUMBER)
_NUMBERS_ALONE = re.compile("[#.]+[条項号節]?")


def first_step(form: Form) -> Step | None:
    return next(filter(None, (*form.divisions, form.appendix, form.article, form.paragraph, form.item)), None)


def way_of(form: Form) -> Way:
    step = first_step(form)
    return step.way if step else Way.NUMBER


def subjects(form: Form, places: Sequence[Address]) -> list[Address]:
    """What the words name. Of 第五条各号 that is the paragraph, whichever items it has."""
    if form.paragraph and form.paragraph.way is Way.EACH:
        return list(dict.fromkeys(Address(place.law, place.scope, place.article) for place in places))
    if form.item and form.item.way in EACH and not form.table:
        paragraphs = (place._replace(paragraph=0 if place.appendix else place.paragraph or 1) for place in places)
        return list(dict.fromkeys(place._replace(item="", subitems=()) for place in paragraphs))
    return list(places)


def reaches(form: Form, places: Sequence[Address], wanted: Sequence[Address]) -> bool:
    """前各号 takes in whatever is put before it."""
    reached, keys = ({(place.law, place.key) for place in side} for side in (subjects(form, places), wanted))
    return keys <= reached if way_of(form) is Way.ALL_BEFORE else keys == reached


@dataclass(frozen=True, slots=True)
class Speller:
    """Each wording that it gives has been read back, as the resolver would read it in the new text."""

    outline: Outline
    numerals: Numerals

    def spell(self, wanted: Sequence[Address], like: str, form: Form, start: Address, inherited: Address) -> str:
        """One position in place of `like`, or nothing if no one position reaches all that is wanted.

        前条 and 同条 are read from `start`, and a bare 第二項 from `inherited`.
        """
        tail = found[0] if (found := _TAIL.search(like)) else ""
        for words in self._candidates(wanted, like, form, has_items="各号" in tail):
            position = next(find_positions(f"、{words}{tail}の規定"), None)
            if position is None:
                continue
            origin = start if position.form.relative else inherited
            if not position.form.relative and position.form.top is Level.ARTICLE:
                origin = Address(scope=wanted[0].scope)
            elif position.form.divisions and not position.form.relative:
                origin = Address(division=inherited.division)
            if reaches(position.form, walk(self.outline, origin, position.form), wanted):
                return self._styled(words, like.removesuffix(tail)) + tail
        return ""

    def within(self, wanted: Sequence[Address], like: str, here: Address) -> str:
        """One position without its article, for paragraphs of the article that `here` is in; or nothing."""
        tail = found[0] if (found := _TAIL.search(like)) else ""
        own, *below = [words for _, words in _steps(wanted[0])[1:]] or [""]
        for first in [f"前{len(wanted)}項"] if len(wanted) > 1 else ["前項", "次項", own]:
            words = first + "".join(below)
            position = next(find_positions(f"、{words}{tail}の規定"), None)
            if position and reaches(position.form, walk(self.outline, here, position.form), wanted):
                return self.numerals.spelled(words) + tail
        return ""

    def bare(self, place: Address, before: Address) -> str:
        """Its last step alone, if it follows one of its siblings in a list."""
        *above, (_, own) = _steps(place)
        return self.numerals.spelled(own) if above and above == _steps(before)[:-1] else ""

    def _candidates(self, wanted: Sequence[Address], like: str, form: Form, *, has_items: bool) -> Iterator[str]:
        """From the level at which the drafter began, upwards."""
        steps = _steps(wanted[0])
        is_alone = wanted[0].article and len(self.outline.paragraphs(wanted[0])) == 1
        if is_alone and not form.paragraph and (wanted[0].item or has_items):  # 第五条第二号
            steps = [step for step in steps if step[0] is not Level.PARAGRAPH]
        if not steps:
            return
        within = sum(level <= form.top for level, _ in steps)
        said = len(form.divisions) or (len(form.subitems) if form.top is Level.SUBITEM else 0)
        for top in range(max(0, len(steps) - said if said else within - 1), -1, -1):
            level, own = steps[top]
            below = "".join(words for _, words in steps[top + 1 :])
            unit = unit_of(own) or next((char for char in own if char in "条項号"), "")
            if way_of(form) in COUNTING and unit:
                counted = [f"前{len(wanted)}"] if len(wanted) > 1 else ["前", "次"]
                yield from (f"{word}{unit}{below}" for word in counted)
            elif form.relative and level is form.top and unit:
                yield f"{'この' if like.startswith('この') else like[0]}{unit}{below}"
            in_supplement = wanted[0].scope and not top and (form.supplement or not self.outline.numbers_on)
            yield ("附則" if in_supplement else "") + own + below

    def _styled(self, words: str, like: str) -> str:
        """Where only numbers change, all else stays as typed: 第 2 条, 32条, 2.1."""
        numbers, shape = _NUMBER.findall(words), _shape(like)
        if len(numbers) == shape.count("#") and (shape == _shape(words) or _NUMBERS_ALONE.fullmatch(shape)):
            left = iter(numbers)
            if all(map(str.isdecimal, numbers)) and (shape == _shape(words) or not words.startswith(("前", "附"))):
                return _NUMBER.sub(lambda old: self.numerals.number(int(next(left)), old[0]), like)
        return self.numerals.spelled(words)


def _steps(place: Address) -> list[tuple[Level, str]]:
    if place.key == place.division:
        return [(Level.DIVISION, f"第{step}") for step in place.division.split("第")[1:]]
    steps = [
        (Level.ARTICLE, place.appendix or place.article),
        (Level.PARAGRAPH, f"第{place.paragraph}項" * bool(place.paragraph)),
    ]
    steps += [(Level.ITEM, place.item), *((Level.SUBITEM, label) for label in place.subitems)]
    return [step for step in steps if step[1]]


def _shape(words: str) -> str:
    return re.sub(r"[第\s]", "", _NUMBER.sub("#", unicodedata.normalize("NFKC", words))).replace("ノ", "の")


def listed(members: Sequence[str], conjunction: str) -> str:
    """甲、乙及び丙."""
    return conjunction.join(filter(None, ("、".join(members[:-1]), *members[-1:])))
