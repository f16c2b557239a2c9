"""Breaks by length of work, and the hours that a timetable comes to."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from jobun.assistant.review.comparing import marked, shortfall, spelt, uncompared, unmarked
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison
from jobun.assistant.review.statutes import Limit, Statutes
from jobun.japanese.figures import Unit
from jobun.japanese.span import Span

_DAY = 24 * 60
_LONGEST_BREAK = 3 * 60
"""Minutes. A longer stretch is work."""
_UP_TO = "#(?:以下|以内|まで|未満|を超えな|に満たな)"
_FROM = "#(?:を?[超越こ]え(?!な)|超|以上)"
_OTHER_HOURS = "深夜|コアタイム|フレキシブル|フレックス|半休|半日|育児|短時間勤務|インターバル"
_LABEL = re.compile("始業|終業|休憩")


class _Step(NamedTuple):
    """Of the statute: work of more than `hours` earns `rest`."""

    hours: Limit
    rest: Limit


class _Tier(NamedTuple):
    above: Mention | None
    up_to: Mention | None
    rest: Mention | None

    @property
    def is_exact(self) -> bool:
        """実働7時間の者: it says nothing of those who work other hours."""
        return bool(self.above and not self.above.says(_FROM))

    def reaches(self, minutes: float) -> bool:
        """Whether all the work that it is for is longer than that."""
        return bool(self.above and (self.above.value > minutes or (self.above.value == minutes and not self.is_exact)))

    def covers(self, minutes: float) -> bool:
        """Whether it holds for work of a little more than that."""
        least, most = self.above.value if self.above else 0, self.up_to.value if self.up_to else math.inf
        return not self.is_exact and least <= minutes < most


@dataclass(slots=True)
class _Shift:
    start: Mention
    end: Mention
    rests: list[tuple[Mention, float]] = field(default_factory=list)


def breaks(article: Sequence[Clause], statutes: Statutes) -> Iterator[Comparison]:
    steps = _steps(statutes)
    tiers = [tier for clause in article for tier in _tiers(clause)]
    if steps:
        yield from _by_tiers(tiers, steps)
    else:
        yield from (uncompared(one.rest, knowledge().matters["break"], statutes) for one in tiers if one.rest)
    for shift in _shifts(article, {one.rest for one in tiers if not one.is_exact}):
        yield from _by_timetable(shift, steps, statutes)


def _steps(statutes: Statutes) -> list[_Step]:
    matter = knowledge().matters["break"]
    statute = statutes.named(matter.law)
    if not statute:
        return []
    found = [one for clause in statute.at(matter.provision) for one in statute.limits(clause)]
    return [
        _Step(hours, rest)
        for (condition, hours), (amount, rest) in pairwise(found)
        if condition.says(_FROM) and amount.says(matter.wording)
    ]


def _tiers(clause: Clause) -> Iterator[_Tier]:
    mentions = [one for one in clause.mentions if one.unit is Unit.DURATION and one.is_about("休憩(?!時間を除)")]
    mentions = [one for one in mentions if not one.is_about("育児時間|妊娠|割増") and one.value < _DAY]
    if len(mentions) == 2 and mentions[0].sentence.overlaps(mentions[1].sentence):
        mentions.sort(key=lambda one: one.value <= _LONGEST_BREAK)  # 45分の休憩を、6時間を超える者に
    above = up_to = None
    for one in mentions:
        if one.value <= _LONGEST_BREAK:
            if (above or up_to) and not one.says("さらに|更に|追加|別に|加え"):
                yield _Tier(above, up_to, one)
            above = up_to = None
        elif one.says(_UP_TO):
            up_to = one
            if re.match("[^@]*(?:なし|与えない|設けない)", one.after):
                yield _Tier(above, up_to, None)
                above = up_to = None
        else:
            above, up_to = one, None


def _by_tiers(tiers: Sequence[_Tier], steps: Sequence[_Step]) -> Iterator[Comparison]:
    """Each tier against the step in which it starts, and then each step against the tier that should start there."""
    matter = knowledge().matters["break"]
    for tier in tiers:
        step = next((one for one in reversed(steps) if tier.reaches(one.hours.figure.value)), None)
        if step and tier.rest and tier.rest.value < step.rest.figure.value:
            yield marked(tier.rest, matter, step.rest, _required(step) + shortfall(tier.rest, step.rest, "less"))
        elif step and tier.rest and tier.above:
            yield from (unmarked(tier.rest, matter, step.rest), unmarked(tier.above, matter, step.hours))
        elif tier.is_exact and tier.above:
            yield unmarked(tier.above, matter, steps[0].hours)
    bounds = sorted((one.above for one in tiers if one.above and not one.is_exact), key=lambda one: one.value)
    for step in steps:
        hours = step.hours.figure.value
        given = [one.rest.value for one in tiers if one.rest and one.covers(hours)]
        later = next((one for one in bounds if one.value > hours), None)
        is_a_step = later and any(one.hours.figure.value == later.value for one in steps)
        if later and not is_a_step and max(given, default=0) < step.rest.figure.value:
            yield marked(later, matter, step.hours, f"{_required(step)}規程では「{later.passage.words}」が境目です。")
        elif later and not given and (none := next((one.up_to for one in tiers if one.covers(hours)), None)):
            yield marked(none, matter, step.hours, f"{_required(step)}規程では「{none.passage.words}」が境目です。")


def _required(step: _Step) -> str:
    return f"法令では、労働時間が「{step.hours.words}」を超えると「{step.rest.words}」の休憩が必要です。"


def _label(mention: Mention) -> str:
    top = mention.clause.shape(mention.cells_above[0].span) if mention.cells_above else ""
    labels = _LABEL.findall(top) or _LABEL.findall(mention.before)
    return str(labels[-1]) if labels else ""


def _shifts(article: Sequence[Clause], in_tiers: set[Mention | None]) -> list[_Shift]:
    mentions = [one for clause in article for one in clause.mentions if not one.is_about(_OTHER_HOURS)]
    clocks = [one for one in mentions if one.unit is Unit.CLOCK and not one.says("#(?:から|より)の?@時")]
    clocks = [one for one in clocks if one.is_about("始業|終業|休憩|(?:勤務|就業|労働)時間")]
    shifts, rests = [], []
    for start, end in zip(clocks[::2], clocks[1::2], strict=False):
        length = (end.value - start.value) % _DAY
        if length <= _LONGEST_BREAK and end.is_about("休憩") and _label(end) not in ("始業", "終業"):
            rests.append((end, length))
        elif length > _LONGEST_BREAK and (_label(start) != _label(end) or not start.cell or not _label(end)):
            shifts.append(_Shift(start, end))
    # A length beside two times of day only repeats them, but 正午から1時間 is a break of its own.
    rests += [
        (one, one.value)
        for one in mentions
        if one.unit is Unit.DURATION and one.value <= _LONGEST_BREAK and one not in in_tiers
        if _label(one) == "休憩" or one.says("#間?[のをは、]?休憩")
        if not rests or one.says("@刻(?:から|より)の?#")
    ]
    order = {one: index for index, one in enumerate(mentions)}
    for rest in rests:
        earlier = [one for one in shifts if order[one.start] < order[rest[0]]]
        # A break stated after all the shifts, and on its own, is everyone's.
        is_common = len(earlier) == len(shifts) and not any(one.rests for one in shifts[:-1])
        for shift in shifts if is_common or not earlier else earlier[-1:]:
            shift.rests.append(rest)
    return [one for one in shifts if one.rests]


def _by_timetable(shift: _Shift, steps: Sequence[_Step], statutes: Statutes) -> Iterator[Comparison]:
    matters = knowledge().matters
    rest = sum(length for _, length in shift.rests)
    work = (shift.end.value - shift.start.value) % _DAY - rest
    comes_to = f"始業・終業・休憩の定めから計算すると、労働時間は{spelt(work)}、休憩は{spelt(rest)}です。"
    earned = [one for one in steps if work > one.hours.figure.value]
    if earned:
        step, last = earned[-1], shift.rests[-1][0]
        is_short = rest < step.rest.figure.value
        found = marked(last, matters["break"], step.rest, comes_to + _required(step))
        yield _with_its_start(found if is_short else unmarked(last, matters["break"], step.rest), last)
    daily = matters["daily-hours"]
    if limit := statutes.limit(daily):
        daily = daily if daily.fits(shift.end.context) else matters["daily-hours-varied"]
        note = f"{comes_to}法令の1日の上限は「{limit.words}」です。"
        yield marked(shift.end, daily, limit, note) if work > limit.figure.value else unmarked(shift.end, daily, limit)
        yield unmarked(shift.start, daily, limit)


def _with_its_start(comparison: Comparison, rest: Mention) -> Comparison:
    """A break from one time to another is shown with both."""
    clocks = [one for one in rest.within(Span(rest.sentence.start, rest.figure.span.start)) if one.unit is Unit.CLOCK]
    if rest.unit is not Unit.CLOCK or not clocks:
        return comparison
    return replace(comparison, rule=rest.clause.passage(Span(clocks[-1].figure.span.start, rest.figure.span.end)))
