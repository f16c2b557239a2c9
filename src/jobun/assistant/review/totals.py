"""Figures that count together: notice with pay in its place, hours a day by days a week, and a day's nursing time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jobun.assistant.review.comparing import is_worse, marked, spelt, unmarked
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison
from jobun.assistant.review.statutes import Statutes
from jobun.japanese.figures import Unit
from jobun.japanese.span import Span

_EITHER = re.compile("[るう]か|又は|または|若しくは|もしくは|あるいは|[しわ]ない|せず|できない|代[えわ]")
_WEEKDAYS = "月火水木金土日"
_FROM_DAY_TO_DAY = re.compile(f"([{_WEEKDAYS}])曜日?(?:から|~)([{_WEEKDAYS}])曜日?")
_NO_FIXED_WEEK = re.compile(
    "変形|平均|隔週|交[替代]|シフト|うち|曜日?[はの]|休[日業]|週[^、。@]{0,8}(?:@時|@日以[内下上]|@日まで)"
)


def totals(article: Sequence[Clause], statutes: Statutes) -> Iterator[Comparison]:
    for clause in article:
        yield from _notice(clause, statutes)
        yield from _week(clause, statutes)
        yield from _nursing(clause, statutes)


def _meaning(clause: Clause, key: str) -> list[Mention]:
    return list(filter(knowledge().matters[key].is_meant_by, clause.mentions))


def _notice(clause: Clause, statutes: Statutes) -> Iterator[Comparison]:
    """Each day's pay stands for a day of notice, unless the rules offer one or the other."""
    matter = knowledge().matters["notice"]
    notices, pays, limit = _meaning(clause, "notice"), _meaning(clause, "notice-pay"), statutes.limit(matter)
    for notice, pay in zip(notices, pays, strict=False):
        first, last = sorted((notice.figure.span, pay.figure.span))
        is_both = notice.sentence.overlaps(pay.sentence) and not _EITHER.search(clause.plain, first.end, last.start)
        if not (limit and is_both and is_worse(notice.figure, limit.figure, "less")):
            continue
        total = notice.figure._replace(value=notice.value + pay.value)
        note = f"予告の日数と予告手当の日数を合わせても{total.value:.0f}日で、法令の「{limit.words}」に足りません。"
        is_short = is_worse(total, limit.figure, "less")
        yield marked(pay, matter, limit, note) if is_short else unmarked(pay, matter, limit)
        yield unmarked(notice, matter, limit)


def _week(clause: Clause, statutes: Statutes) -> Iterator[Comparison]:
    matter = knowledge().matters["weekly-hours"]
    daily, limit = _meaning(clause, "daily-hours"), statutes.limit(matter)
    if not limit or len(daily) != 1 or _NO_FIXED_WEEK.search(clause.shape()):
        return
    weeks = [
        (one.figure.span, one.value) for one in clause.mentions if one.unit is Unit.DAYS and one.says("週[にの]?#")
    ]
    weeks = weeks or [
        (Span(*found.span()), (_WEEKDAYS.index(found[2]) - _WEEKDAYS.index(found[1])) % 7 + 1)
        for found in _FROM_DAY_TO_DAY.finditer(clause.plain)
    ]
    if len(weeks) != 1:
        return
    (span, days), hours = weeks[0], daily[0]
    total = hours.value * days
    note = f"1日「{hours.passage.words}」で週{days:g}日働くと{spelt(total)}になり、法令の「{limit.words}」を超えます。"
    found = marked(hours, matter, limit, note) if total > limit.figure.value else unmarked(hours, matter, limit)
    yield replace(found, rule=clause.passage(span))


def _nursing(clause: Clause, statutes: Statutes) -> Iterator[Comparison]:
    matters = knowledge().matters
    matter = matters["nursing-time"]
    each, times = statutes.limit(matter), statutes.limit(matters["nursing-times"])
    for one in _meaning(clause, "nursing-time"):
        if (
            each
            and times
            and one.says("(?:計|合わせて|通算)、?#")
            and one.value < each.figure.value * times.figure.value
        ):
            note = f"規程の「{one.passage.words}」は、法令の「{each.words}」の「{times.words}」分に足りません。"
            yield marked(one, matter, each, note)
