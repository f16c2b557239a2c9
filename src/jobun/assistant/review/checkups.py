"""How often time off is due for prenatal check-ups, by week of pregnancy."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jobun.assistant.review.comparing import marked, uncompared, unmarked
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison
from jobun.assistant.review.statutes import Limit, Statutes
from jobun.japanese.figures import Unit

_WEEK = 7
_TERM = 42 * _WEEK


class _Stage(NamedTuple):
    days: range
    bounds: list[Mention]
    interval: Mention


def checkups(article: Sequence[Clause], statutes: Statutes) -> Iterator[Comparison]:
    matter = knowledge().matters["prenatal-checkups"]
    required = [stage for clause in statutes.at(matter.law, matter.provision) for stage in _stages(clause)]
    for stage in (stage for clause in article for stage in _stages(clause)):
        shared = [one for one in required if set(one.days) & set(stage.days)]
        if not shared:
            yield uncompared(stage.interval, matter, statutes)
            continue
        strictest = min(shared, key=lambda one: one.interval.value).interval
        limit = Limit(strictest.figure, (strictest.passage,))
        note = f"この時期には、法令では「{limit.words}」以内ごとに必要となる週があります。"
        if stage.interval.value > strictest.value:
            yield marked(stage.interval, matter, limit, f"{note}規程では「{stage.interval.passage.words}」ごとです。")
        yield from (unmarked(one, matter, limit) for one in (*stage.bounds, stage.interval))


def _stages(clause: Clause) -> Iterator[_Stage]:
    bounds: list[Mention] = []
    for one in (one for one in clause.mentions if one.unit is Unit.WEEKS and one.is_about("保健指導|健康診査|通院")):
        if one.says("#(?:から|まで|以[降後上]|~)") and "妊娠" in one.before:
            bounds.append(one)
        elif bounds:
            first = 0 if bounds[0].says("#まで") else bounds[0].value
            last = bounds[-1].value if bounds[-1].says("#まで|~#") else _TERM
            yield _Stage(range(int(first), int(last) + 1, _WEEK), bounds, one)
            bounds = []
