"""Days of annual leave by length of service and days worked a week, in tables of any layout and in prose."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jobun.assistant.review.comparing import marked, uncompared, unmarked
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison
from jobun.assistant.review.statutes import Limit, Statutes
from jobun.japanese.figures import MONTH, YEAR, Unit
from jobun.japanese.span import Span

LEAVE = "年次有給|年休|年次休暇|^有給休暇"
_SERVICE = (
    "(?:勤続|勤務|入社|雇入|雇い入|採用)[^、。]{0,12}#(?!ごと|毎|以内)"
    "|#間?(?:以上)?[をの]?(?:継続|勤続|勤務|経過)|^[^、。]{0,3}#"
)
_NOT_GRANTED = (
    "#(?:以[上下内]|未満|前|について|分?まで|を(?:限度|上限|超)|単位|を単位|の(?:者|従業員|所定)|勤務)"
    "|のうち、?#|(?:週|日数)[^、。@]{0,8}#"
)
_WEEKLY = "週[^、。@]{0,12}(?:@日[^、。@]{1,3})?#|@週[^、。@]{0,12}#"
_FEW_DAYS = "パート|短時間|比例|日数が少な"


class _Grant(NamedTuple):
    months: int
    service: Mention
    days: Mention
    total: float
    weekly: Mention | None


class _Step(NamedTuple):
    """Of the statute."""

    months: int
    service: Limit
    days: Limit


def annual_leave(article: Sequence[Clause], statutes: Statutes) -> Iterator[Comparison]:
    mentions = [one for clause in article for one in clause.mentions if one.is_about(LEAVE)]
    if not mentions:
        return
    full, matters = _full_steps(statutes), knowledge().matters
    schedules: dict[tuple[Clause, float], list[_Grant]] = {}
    for grant in filter(None, map(_grant, mentions)):
        schedules.setdefault((grant.days.clause, grant.weekly.value if grant.weekly else 0), []).append(grant)
    for grants in schedules.values():
        steps = _steps_for(grants[0], full, statutes)
        if steps:
            yield from _compared(sorted(_with_increments(grants, mentions, steps), key=lambda one: one.months), steps)
        else:
            matter = matters["leave-pro-rata" if full else "leave-days"]
            yield from (uncompared(one, matter, statutes) for grant in grants for one in (grant.service, grant.days))
    if full:
        yield from _ceilings(mentions, full[-1].days, statutes)


def _months(mention: Mention) -> int:
    return round(mention.value / MONTH)


def _grant(days: Mention) -> _Grant | None:
    if days.unit is not Unit.DAYS:
        return None
    service = _service_in_table(days) if days.cell else _service_in_prose(days)
    return _Grant(_months(service), service, days, days.value + _given_before(days), _weekly(days)) if service else None


def _given_before(days: Mention) -> float:
    """The first part of a grant in two: 入社日に5日、6か月後に残りの5日."""
    earlier = [
        one for one in days.within(Span(0, days.figure.span.start)) if one.unit is Unit.DAYS and not one.is_basis
    ]
    if days.cell or not earlier:
        return 0
    is_the_rest = days.says("(?:残りの?|残る|残余の|さらに|更に|追加で)、?#")
    follows_hiring = earlier[-1].says("(?:入社|採用|雇入れ?)の?[日時]に、?#") and _is_first_year(days)
    return earlier[-1].value if is_the_rest or follows_hiring else 0


def _is_first_year(days: Mention) -> bool:
    service = _service_in_prose(days)
    return bool(service and service.value < YEAR)


def _service_in_table(days: Mention) -> Mention | None:
    if not days.cell or len(list(days.within(days.cell[0].span))) > 1:
        return None
    for cell in (*reversed(days.cells_above), *days.cells_left):
        first = next(days.within(cell.span), None)
        if first and first.unit in (Unit.MONTHS, Unit.YEARS) and not re.search("日数|目", days.clause.shape(cell.span)):
            return first
    return None


def _service_in_prose(days: Mention) -> Mention | None:
    if days.says(f"{_NOT_GRANTED}|ごとに、?#") or not days.is_about("与え|付与|日数|とする"):
        return None
    earlier = [one for one in days.within(days.sentence) if one.figure.span.end <= days.figure.span.start]
    periods = [one for one in earlier if one.unit in (Unit.MONTHS, Unit.YEARS) and not one.says("@[月年]以上#|#目")]
    return periods[-1] if periods and periods[-1].says(_SERVICE) and periods[-1].passage.words[0] != "毎" else None


def _weekly(days: Mention) -> Mention | None:
    """How many days a week those work whom a figure is for."""
    cells = [cell.span for cell in (*days.cells_left, *days.cells_above)]
    for span in (*cells, *([] if days.cell else [days.sentence]), *days.headings):
        for one in days.within(span):
            is_in_days_a_week = one.unit is Unit.DAYS and one.value <= 7 and one is not days
            if is_in_days_a_week and not (one.cell and _service_in_table(one)) and (one.cell or one.says(_WEEKLY)):
                return one
    return None


def _with_increments(grants: list[_Grant], mentions: Sequence[Mention], steps: Sequence[_Step]) -> list[_Grant]:
    """以後1年ごとに1日を加える."""
    added = next((one for one in mentions if one.unit is Unit.DAYS and one.says("@年(?:ごと|毎|につき)に?、?#")), None)
    if not added or len(grants) > 1 or added.clause is not grants[0].days.clause:
        return grants
    first = grants[0]
    years = range(1, (steps[-1].months - first.months) // 12 + 1)
    return [first] + [
        first._replace(months=first.months + 12 * year, days=added, total=first.total + year * added.value)
        for year in years
    ]


def _full_steps(statutes: Statutes) -> list[_Step]:
    """The Act gives the first grant in words, and then a table of days to add for each year after it."""
    matters = knowledge().matters
    service, days = statutes.limit(matters["leave-service"]), statutes.limit(matters["leave-days"])
    if not (service and days):
        return []
    steps = [_Step(round(service.figure.value / MONTH), service, days)]
    for clause in statutes.at(matters["leave-added"].law, matters["leave-added"].provision):
        for grant in filter(None, (_grant(one) for one in clause.mentions if one.cell)):
            total = Limit(
                days.figure._replace(value=days.figure.value + grant.total), (grant.days.passage, *days.passages)
            )
            steps.append(_Step(steps[0].months + grant.months, _as_limit(grant.service), total))
    return steps


def _steps_for(grant: _Grant, full: list[_Step], statutes: Statutes) -> list[_Step]:
    """None where they are those of the order, and it was not given."""
    if not grant.weekly:
        return [] if grant.days.is_about(f"(?:{_FEW_DAYS})(?![^。]*除)|(?:@時|日数)[^、。]*未満") else full
    matter = knowledge().matters["leave-pro-rata"]
    cells = [one for clause in statutes.at(matter.law, matter.provision) for one in clause.mentions if one.cell]
    table = [one for one in map(_grant, cells) if one and one.weekly]
    steps = [
        _Step(one.months, _as_limit(one.service), _as_limit(one.days))
        for one in table
        if one.weekly and one.weekly.value == grant.weekly.value
    ]
    return steps or (full if table or grant.weekly.says("#以上") else [])


def _as_limit(mention: Mention) -> Limit:
    return Limit(mention.figure, (mention.passage,))


def _compared(grants: Sequence[_Grant], steps: Sequence[_Step]) -> Iterator[Comparison]:
    """At each of the statute's steps, what the rules give by then. A table speaks for longer service too."""
    matter = knowledge().matters["leave-days"]
    for step in (
        steps if len(grants) > 1 else [one for one in steps if one.months <= grants[0].months][-1:] or steps[:1]
    ):
        held = next((one for one in reversed(grants) if one.months <= step.months), None)
        later = next((one for one in grants if one.months > step.months), None)
        required = _required(step, grants[0].weekly)
        if held and held.total >= step.days.figure.value:
            yield from (unmarked(held.days, matter, step.days), unmarked(held.service, matter, step.service))
        elif held and (held.months == step.months or not later):
            yield marked(held.days, matter, step.days, f"{required}規程では{held.total:g}日です。")
        elif later and (held or step is steps[0] or len(grants) > 1):
            limit = Limit(step.service.figure, tuple(dict.fromkeys(step.service.passages + step.days.passages)))
            yield marked(later.service, matter, limit, f"{required}規程では「{later.service.passage.words}」からです。")
        elif later and later.total < step.days.figure.value:
            yield marked(later.days, matter, step.days, f"{required}規程では{later.total:g}日です。")


def _required(step: _Step, weekly: Mention | None) -> str:
    years, months = divmod(step.months, round(YEAR / MONTH))
    service = f"{years}年" * bool(years) + f"{months}か月" * bool(months)
    who = f"週{weekly.passage.words}勤務の人は" if weekly else ""
    return f"法令では、{who}勤続{service}で{_sum(step.days)}です。"


def _sum(days: Limit) -> str:
    added, *base = days.passages
    return f"「{base[0].words}」に「{added.words}」を加えた{days.figure.value:g}日" if base else f"「{added.words}」"


def _ceilings(mentions: Sequence[Mention], most: Limit, statutes: Statutes) -> Iterator[Comparison]:
    """A cap on a year's grant, or on all that may be held, which is a grant for each year before it lapses."""
    matters = knowledge().matters
    lapse = statutes.limit(matters["leave-lapse"])
    capped = "(?:最大|最高|上限|限度)[^、。]{0,6}、?#|#(?:分|間)?(?:を(?:限度|上限)|まで)"
    for one in (one for one in mentions if one.unit is Unit.DAYS and not one.cell and one.says(capped)):
        if one.says("買|時間単位|時間を単位|@時単位|積立|積み立|半日|計画|連続|失効|前借|振り?替"):
            continue
        if lapse and one.says("保有|保持|繰り?越[^、。]*(?:含|合)"):
            held = most.figure.value * lapse.figure.value / YEAR
            limit = Limit(most.figure._replace(value=held), most.passages + lapse.passages)
            required = f"法令では、1年に最大で{_sum(most)}が付与され、「{lapse.words}」は時効になりません。"
        elif one.says("繰り?越|加え|加算|付与|与え"):
            limit, required = most, f"法令では、1年に最大で{_sum(most)}が付与されます。"
        else:
            continue
        matter = matters["leave-ceiling"]
        note = f"{required}規程の上限は「{one.passage.words}」です。"
        yield marked(one, matter, limit, note) if one.value < limit.figure.value else unmarked(one, matter, limit)
