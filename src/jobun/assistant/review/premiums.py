"""Premium rates, in prose, tables and formulas: which kind of work a rate is for, and from how many hours."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jobun.assistant.review.comparing import compared, is_worse, marked, uncompared, unmarked
from jobun.assistant.review.matters import Matter, knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison, Outcome
from jobun.assistant.review.statutes import Limit, Statutes
from jobun.japanese.figures import Unit
from jobun.japanese.span import Span

_PAY = (
    "割増|割り増|(?:時間外|残業|深夜|休日|所定外|超過|法定外)[^、。\n]{0,8}(?:手当|賃金)"
    "|(?:時給|単価|賃金)[のに×]#(?:を|の額を)?(?:増|加算|上乗せ|加え|乗じ|支)"
)
_OTHER_PAY = "固定残業|定額残業|みなし残業|代替休暇|換算率|休業手当|減給|出勤率|平均賃金|#を超える部分"
_KINDS = re.compile(
    "(?P<unregulated>法定内|法内|法定外の?休日|(?:法定休日以外|その他|それ以外)の休日|法定(?:労働)?時間(?:以内|内|を超えない|に達するまで))"
    "|(?P<night>深夜|@刻[^、。]{0,4}@刻)|(?P<holiday>(?<!所定)休日)"
    "|(?P<overtime>時間外|法定外|残業|法定(?:労働)?時間を超|@時を?超)"
    "|(?P<beyond_agreed>所定休日|所定[内外]|所定(?:労働|勤務)?時間内|超過|所定(?:労働|勤務)?時間を超)"
)
_HOURS = re.compile("@刻[^、。]{0,4}@刻")
_DAY = 24 * 60
_LEFT_OUT = re.compile(r"\([^()]*(?:除く|含まない)[^()]*\)")
_TOGETHER = re.compile("[に]及[ぶんび]|かつ|重な|重複|\\+|わた[るっ]")
_ON_TOP = "加算|上乗せ|さらに|更に|別途|加えて"
_ABOVE = "#\\)?(?:を?[超越こ]え(?!な)|超|以上|を上回)"
_UP_TO = "#(?:以下|以内|まで|未満|を超えな)"
_THRESHOLD = f"{_ABOVE}|{_UP_TO}|[×-]#"
_NOT_MONTHLY = "(?:@[日週年]|[週年]間?)(?:の|に|で|あたり|当たり|について|につき)?[^、。@月]{0,12}#"


def premiums(article: Sequence[Clause], statutes: Statutes) -> Iterator[Comparison]:
    mentions = [one for clause in article for one in clause.mentions if one.is_about(_PAY)]
    mentions = [one for one in mentions if not one.says(_OTHER_PAY)]
    rates = {one: _kinds(one, statutes) for one in mentions if one.unit is Unit.RATE}
    for rate, kinds in rates.items():
        if kinds:
            yield _rate(rate, rates, statutes)
        if not rate.is_about("深夜"):
            why = "深夜に当たらない時間帯と読めるため、比べていません。"
            clocks = _by_day(rate, rate.sentence, statutes)
            yield from (uncompared(one, knowledge().matters["night"], statutes, why) for one in clocks)
    yield from _thresholds([one for one in mentions if _is_threshold(one)], statutes)


def _is_threshold(mention: Mention) -> bool:
    return mention.unit is Unit.DURATION and mention.says(_THRESHOLD) and not mention.says(_NOT_MONTHLY)


def _thresholds(hours: Sequence[Mention], statutes: Statutes) -> Iterator[Comparison]:
    matter = knowledge().matters["long-overtime-from"]
    limit = statutes.limit(matter)
    # Rules that raise the rate where the statute does may raise it again further up.
    has_the_step = limit and any(one.value == limit.figure.value and one.says(_ABOVE) for one in hours)
    for one in hours:
        is_further = limit and has_the_step and one.value > limit.figure.value and not one.says("[×-]#")
        if not is_further and not one.is_about("固定|定額|みなし|相当"):
            yield compared(one, matter, statutes)


def _scopes(rate: Mention) -> list[Span]:
    """The words that may say what a rate is for, the nearest first."""
    own, sentence = rate.figure.span, rate.sentence
    earlier = [one.figure.span.end for one in rate.within(Span(sentence.start, own.start)) if one.unit is Unit.RATE]
    term = re.compile("×[^+、。]*").match(rate.clause.plain.replace(" ", "×"), own.end, sentence.end)
    return [
        *([Span(*term.span())] if term else []),
        Span(max(earlier, default=sentence.start), own.start),
        *(one.span for one in reversed(rate.cells_above) if not _has_rate(rate, one.span)),
        *rate.headings,
    ]


def _has_rate(rate: Mention, span: Span) -> bool:
    return any(one.unit is Unit.RATE for one in rate.within(span)) or bool(rate.cells_left and _names_kind(rate))


def _names_kind(rate: Mention) -> bool:
    return any(_KINDS.search(rate.clause.shape(one.span)) for one in rate.cells_left)


def _by_day(rate: Mention, scope: Span, statutes: Statutes) -> list[Mention]:
    """Its times of day, if they bound hours that all lie outside the statute's night."""
    clocks = [one for one in rate.within(scope) if one.unit is Unit.CLOCK]
    dusk, dawn = (statutes.limit(knowledge().matters[key]) for key in ("night-from", "night-until"))
    if not (dusk and dawn and len(clocks) == 2):
        return []
    start, end, night = (
        (one.value - dawn.figure.value) % _DAY for one in (clocks[0].figure, clocks[1].figure, dusk.figure)
    )
    return clocks if start < end <= night else []


def _kinds(rate: Mention, statutes: Statutes) -> list[str]:
    """Several only where they fall together, as when overtime runs into the night."""
    scopes = [
        _HOURS.sub("", rate.clause.shape(one)) if _by_day(rate, one, statutes) else rate.clause.shape(one)
        for one in _scopes(rate)
    ]
    for words in [*scopes, rate.clause.caption]:
        words = _LEFT_OUT.sub("", words).replace("所定労働時間×", "")
        named = [(str(found.lastgroup), found.start()) for found in _KINDS.finditer(words)]
        if not named:
            continue
        last_words = [kind for kind, start in named if start > words.rfind("、", 0, named[-1][1])]
        kinds = list(dict.fromkeys(last_words))
        if "unregulated" in kinds or kinds == ["beyond_agreed"]:
            return ["unregulated"]
        kinds = [kind for kind in kinds if kind != "beyond_agreed"]
        if "night" in kinds and len(kinds) > 1 and _TOGETHER.search(words) and "及び" not in words:
            return ["night"] if rate.says(_ON_TOP) else ["holiday" if "holiday" in kinds else "overtime", "night"]
        return kinds[-1:]
    return []


def _is_long_overtime(rate: Mention, statutes: Statutes) -> bool:
    """By the nearest words that bound the hours. In a formula, × 60H is up to them and - 60H beyond."""
    limit = statutes.limit(knowledge().matters["long-overtime-from"])
    for scope in _scopes(rate):
        if hours := [one for one in rate.within(scope) if _is_threshold(one)]:
            return bool(limit and hours[-1].says(f"{_ABOVE}|-#") and hours[-1].value >= limit.figure.value)
    return False


def _premium(rate: Mention) -> float:
    return round(rate.value - 1 if rate.value >= 1 else rate.value, 6)


def _rate(rate: Mention, rates: dict[Mention, list[str]], statutes: Statutes) -> Comparison:
    matters, kinds = knowledge().matters, rates[rate]
    if kinds == ["unregulated"]:
        why = "法定の時間外・休日労働に当たらない労働の率と読めるため、比べていません。"
        return uncompared(rate, matters["overtime"], statutes, why)
    if kinds[0] == "overtime" and _is_long_overtime(rate, statutes):
        kinds = ["long-overtime", *kinds[1:]]
    premium = rate.figure._replace(value=_premium(rate))
    # The order sets these two rates. Without it, the Act still gives the least that the order may set.
    lacks_order = kinds[0] in ("overtime", "holiday") and not statutes.limit(matters[kinds[0]])
    matter = matters[kinds[0]]
    limits = [statutes.limit(matters["least-premium" if lacks_order else kinds[0]])]
    limits += [statutes.limit(matters[kind]) for kind in kinds[1:]]
    parts = [one for one in limits if one]
    if len(parts) < len(limits):
        return uncompared(rate, matters["least-premium"], statutes)
    total = Limit(
        parts[0].figure._replace(value=sum(one.figure.value for one in parts)),
        tuple(passage for one in parts for passage in one.passages),
    )
    if is_worse(premium, total.figure, "less"):
        stated = f"「{rate.passage.words}」" + f"（割増分は{premium.value:.0%}）" * (rate.value >= 1)
        required = "と".join(f"「{one.words}」" for one in parts) + "の合計" * (len(parts) > 1)
        note = f"規程の{stated}は、法令の{required}より低くなっています。"
        return marked(rate, matter, total, note + (_only_a_floor(parts[0], matter) if lacks_order else ""))
    if lacks_order and kinds[0] == "holiday":
        found = replace(uncompared(rate, matter, statutes), statute=total.passages)
        if _is_paid_as_overtime(rate, rates, total, statutes):
            note = f"休日労働の「{rate.passage.words}」は、時間外労働の率を上回っていません。"
            return replace(found, outcome=Outcome.DOUBTFUL, note=note + _only_a_floor(parts[0], matter))
        return found
    return unmarked(rate, matter, total)


def _is_paid_as_overtime(rate: Mention, rates: dict[Mention, list[str]], floor: Limit, statutes: Statutes) -> bool:
    """Beside a higher rate for holidays, it is taken to be for those that the statute does not require."""
    overtime = [one for one in rates if rates[one] == ["overtime"] and not _is_long_overtime(one, statutes)]
    usual = max(min(map(_premium, overtime), default=0), round(floor.figure.value, 6))
    alike = [rate] if rate.says("法定休日[^#]*#") else [one for one in rates if rates[one] == rates[rate]]
    return max(map(_premium, alike)) <= usual


def _only_a_floor(floor: Limit, matter: Matter) -> str:
    return (
        f"「{floor.words}」は法律が定める下限にすぎず、{matter.name}は政令が定めています。"
        f"{knowledge().title(matter.law)}を照合先に加えてご確認ください。"
    )
