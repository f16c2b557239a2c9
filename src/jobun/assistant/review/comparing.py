"""One figure of the rules against one of the statute, and the matters that need no more than that."""

import re
from collections.abc import Iterator

from jobun.assistant.review.matters import Matter, knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison, Outcome
from jobun.assistant.review.statutes import Limit, Statutes
from jobun.japanese.figures import MONTH, PERIODS, Figure, Unit, difference
from jobun.japanese.span import Span

_DAY, _NOON = 24 * 60, 12 * 60
_UP_TO = re.compile("以内|以下|まで|を(?:限度|上限|超え(?:ない|ては))")
_WORSE = {"later": "遅く", "earlier": "早く"}
_LESS_AND_MORE = dict.fromkeys((*PERIODS, Unit.DURATION), ("短く", "長く")) | {
    Unit.DAYS: ("少なく", "多く"),
    Unit.RATE: ("低く", "高く"),
    Unit.AGE: ("低く", "高く"),
}


def compared(mention: Mention, matter: Matter, statutes: Statutes) -> Comparison:
    limit = statutes.limit(matter)
    if not limit:
        return uncompared(mention, matter, statutes)
    is_at_the_bar = limit.excludes_itself and matter.worse == "more" and _UP_TO.match(mention.after)
    if is_at_the_bar and not difference(mention.figure, limit.figure):
        return marked(mention, matter, limit, f"法令では「{limit.words}」ちょうどは認められていません。")
    figure = mention.figure
    if figure.unit is Unit.TIMES and limit.figure.unit is Unit.MONTHS:  # 年6回 is six months of the year
        figure = figure._replace(unit=Unit.MONTHS, value=figure.value * MONTH)
    if is_worse(figure, limit.figure, matter.worse):
        return marked(mention, matter, limit, shortfall(mention, limit, matter.worse))
    return unmarked(mention, matter, limit)


def marked(mention: Mention, matter: Matter, limit: Limit, note: str) -> Comparison:
    excuse = next((one for one in knowledge().excuses if one.holds(mention, matter)), None)
    if excuse and excuse.settles:
        return Comparison(Outcome.UNCOMPARED, matter.name, mention.passage, limit.passages, excuse.note)
    outcome = Outcome.DOUBTFUL if matter.doubtful or excuse else Outcome.SHORT
    return Comparison(outcome, matter.name, mention.passage, limit.passages, note + (excuse or matter).note)


def unmarked(mention: Mention, matter: Matter, limit: Limit) -> Comparison:
    return Comparison(Outcome.UNMARKED, matter.name, mention.passage, limit.passages, "")


def uncompared(mention: Mention, matter: Matter, statutes: Statutes, why: str = "") -> Comparison:
    return Comparison(Outcome.UNCOMPARED, matter.name, mention.passage, (), why or statutes.why_not(matter))


def is_worse(rule: Figure, statute: Figure, worse: str) -> bool:
    if worse in _WORSE:
        # Times of day are compared within one night, in which 0時 is after 22時.
        gap = (rule.value - statute.value + _NOON) % _DAY - _NOON
        return gap > 0 if worse == "later" else gap < 0
    return difference(rule, statute) == (1 if worse == "more" else -1)


def shortfall(mention: Mention, limit: Limit, worse: str) -> str:
    how = _WORSE.get(worse) or _LESS_AND_MORE.get(limit.figure.unit, ("少なく", "多く"))[worse == "more"]
    return f"規程の「{mention.passage.words}」は、法令の「{limit.words}」より{how}なっています。"


def by_matter(mention: Mention, statutes: Statutes) -> Comparison | None:
    """By the first matter that it speaks of and that the given laws have a figure for."""
    meant = [one for one in knowledge().matters.values() if one.is_meant_by(mention)]
    matter = next((one for one in meant if statutes.limit(one)), meant[0] if meant else None)
    return compared(mention, matter, statutes) if matter else None


def denials(clause: Clause, statutes: Statutes) -> Iterator[Comparison]:
    """Words that give nothing where the statute gives a right: 繰り越すことはできない."""
    for matter in (one for one in knowledge().matters.values() if one.worse == "any"):
        for found in re.finditer(matter.says, clause.plain):
            passage = clause.passage(Span(*found.span()))
            context = f"{clause.caption}\n{clause.shape(passage.span)}"
            if not matter.fits(context):
                continue
            if not matter.wording:
                for provision in statutes.at(matter.law, matter.provision)[:1]:
                    note = f"規程の「{passage.words}」という定めが、法令の趣旨に合うかご確認ください。"
                    yield Comparison(Outcome.DOUBTFUL, matter.name, passage, (provision.passage(),), note)
            elif limit := statutes.limit(matter):
                note = f"規程は「{passage.words}」としていますが、法令には「{limit.words}」の定めがあります。"
                yield Comparison(Outcome.SHORT, matter.name, passage, limit.passages, note)


def spelt(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return f"{hours}時間" * bool(hours) + f"{rest}分" * bool(rest or not hours)
