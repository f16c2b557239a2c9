"""Days off in a period, as a share of it: 2週間に1日, 4週を通じて3日, 月3日."""

from collections.abc import Iterator, Sequence

from jobun.assistant.review.comparing import marked, uncompared, unmarked
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison
from jobun.assistant.review.statutes import Statutes
from jobun.japanese.figures import MONTH, PERIODS, YEAR, Unit

_GIVEN = "休日(?:日数)?(?:は|を)[^。]*#|#(?:以上)?の休日|週休#|年間休日[^。]{0,3}#"
_PERIOD = "#間?(?:を通じて?|に|につき|について|で|あたり|当たり|ごとに)?、?(?:少なくとも|最低)?@[日回]"
_OTHER = "#[^、。]{0,3}(?:前|以内|まで|を上限)|休日(?:労働|出勤|勤務)|休暇|代休|希望|＿"
_NAMED_PERIODS = {"週休#|週に?#": 7.0, "(?<!@)月[にで間]?#": MONTH, "(?<!@)年間?(?:休日[^。]{0,3})?#": YEAR}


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
            note = f"規程の休日は、法令の「{within.words}」に「{least.words}」という割合より少なくなっています。"
            yield marked(count, matter, least, note)
        else:
            yield unmarked(count, matter, least)


def _period(count: Mention) -> float:
    """In days; 0 where it names none."""
    earlier = [one for one in count.within(count.sentence) if one.figure.span.end <= count.figure.span.start]
    if earlier and earlier[-1].unit in PERIODS and earlier[-1].says(_PERIOD) and earlier[-1].value > count.value:
        return earlier[-1].value
    return next((days for pattern, days in _NAMED_PERIODS.items() if count.says(pattern)), 0)
