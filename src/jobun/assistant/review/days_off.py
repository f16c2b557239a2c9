"""Days off in a period, as a share of it: 2週間に1日, 4週を通じて3日, 月3日, 隔週の日曜日."""

import re
from collections.abc import Iterator, Sequence

from jobun.assistant.review.comparing import marked, uncompared, unmarked
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison, Outcome
from jobun.assistant.review.statutes import Limit, Statutes
from jobun.japanese.figures import MONTH, PERIODS, YEAR, Unit
from jobun.japanese.span import Span

_GIVEN = "休日(?:日数)?(?:は|を)[^。]*#|#(?:以上)?の休日|週休#|年間休日[^。]{0,3}#"
_PERIOD = "#間?(?:を通じて?|に|につき|について|で|あたり|当たり|ごとに)?、?(?:少なくとも|最低)?@[日回]"
_OTHER = "#[^、。]{0,3}(?:前|以内|まで|を上限)|休日(?:労働|出勤|勤務)|休暇|代休|希望|＿"
_NAMED_PERIODS = {"週休#|週に?#": 7.0, "(?<!@)月[にで間]?#": MONTH, "(?<!@)年間?(?:休日[^。]{0,3})?#": YEAR}
_SOME_WEEKS = re.compile(
    "(?<!法定外)(?<!所定)休日は、?(?:毎月の?)?(?P<days>(?:隔週|(?P<weeks>第[1-5一二三四五、・と及び第]+))の?.曜日?)"
)
_OTHER_DAYS = re.compile("曜|指定|定める|シフト|勤務表|カレンダー|週休|[日回](?:以上)?の休日")


def days_off(article: Sequence[Clause], statutes: Statutes) -> Iterator[Comparison]:
    matters = knowledge().matters
    matter = matters["rest-days"]
    least, within = statutes.limit(matter), statutes.limit(matters["rest-days-period"])
    for count in (one for clause in article for one in clause.mentions if one.unit in (Unit.DAYS, Unit.TIMES)):
        period = count.says(_GIVEN) and not count.says(_OTHER) and _period(count)
        if not period:
            continue
        if not (least and within):
            yield uncompared(count, matter, statutes)
            continue
        # A month or a year counts by its whole weeks.
        days = period // 7 * 7 if period > within.figure.value else period
        if count.value / days < least.figure.value / within.figure.value:
            yield marked(count, matter, least, _too_few(least, within))
        else:
            yield unmarked(count, matter, least)
    if least and within:
        yield from _in_some_weeks(article, least, within)


def _in_some_weeks(article: Sequence[Clause], least: Limit, within: Limit) -> Iterator[Comparison]:
    """One weekday of every other week, or of certain weeks of the month, where the article gives no other."""
    if _OTHER_DAYS.search(_SOME_WEEKS.sub("", "".join(one.plain for one in article), count=1)):
        return
    for clause, found in ((one, found) for one in article for found in _SOME_WEEKS.finditer(one.plain)):
        in_four_weeks = len(re.findall("[1-5一二三四五]", found["weeks"])) if found["weeks"] else 2
        if in_four_weeks / 28 < least.figure.value / within.figure.value:
            name, passage = knowledge().matters["rest-days"].name, clause.passage(Span(*found.span("days")))
            yield Comparison(Outcome.SHORT, name, passage, least.passages, _too_few(least, within))


def _too_few(least: Limit, within: Limit) -> str:
    return f"規程の休日は、法令の「{within.words}」に「{least.words}」という割合より少なくなっています。"


def _period(count: Mention) -> float:
    """In days; 0 where it names none."""
    earlier = [one for one in count.within(count.sentence) if one.figure.span.end <= count.figure.span.start]
    if earlier and earlier[-1].unit in PERIODS and earlier[-1].says(_PERIOD) and earlier[-1].value > count.value:
        return earlier[-1].value
    return next((days for pattern, days in _NAMED_PERIODS.items() if count.says(pattern)), 0)
