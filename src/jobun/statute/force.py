"""Whether and since when a revision is in force: what e-Gov says of that, and our words for it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date

from jobun.statute.dates import today
from jobun.statute.model import LawInfo, Repeal

UNDECIDED = date(2117, 12, 31)
"""The day under which e-Gov files a revision that has no day yet."""

_ENDINGS = {
    "Repeal": ("廃止", "repealed"),
    "Expire": ("失効", "expired"),
    "Suspend": ("停止", "suspended"),
    "LossOfEffectiveness": ("実効性喪失", "spent"),
}
_FACTS = ("updated", "repeal_status", "amendment_scheduled_enforcement_date")
_LONGEST_FACT = 300


def with_egov_facts(info: LawInfo, fields: Mapping[str, object]) -> LawInfo:
    """Fills in what a `revision_info` of e-Gov's API tells, from its JSON or its XML."""
    if not any(name in fields for name in _FACTS):
        return info

    def field(name: str) -> str:
        return " ".join(str(fields.get(name) or "").split())[:_LONGEST_FACT]

    status, remains = field("repeal_status"), field("remain_in_force").lower() == "true"
    is_repealed = status.lower() not in ("", "none", "false")
    return replace(
        info,
        updated=field("updated"),
        latest_day=_date(field("amendment_scheduled_enforcement_date")),
        day_rule=field("amendment_enforcement_comment"),
        repeal=Repeal(status, _date(field("repeal_date")), remains) if is_repealed else None,
    )


def with_facts_of(info: LawInfo, other: LawInfo) -> LawInfo:
    return replace(
        info, updated=other.updated, latest_day=other.latest_day, day_rule=other.day_rule, repeal=other.repeal
    )


def is_provisional(law: LawInfo) -> bool:
    """Whether its day is only the last possible one. So are most coming days in the names of e-Gov's files."""
    if law.revision is None:
        return False
    is_only_named = law.updated is None and bool(law.amendment_id)
    return law.revision in (law.latest_day, UNDECIDED) or (is_only_named and law.revision > today())


def has_ended(law: LawInfo) -> bool:
    """Whether its repeal has taken effect by today."""
    return law.repeal is not None and (law.repeal.day or date.min) <= today()


def written_day(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日"


def day_in_japanese(law: LawInfo, written: Callable[[date], str] = written_day) -> str:
    """2025年4月1日施行, 遅くとも2028年12月23日までに施行 or 施行日未定; empty for an undated text."""
    if law.revision is None or law.revision == UNDECIDED:
        return "施行日未定" if law.revision else ""
    return f"遅くとも{written(law.revision)}までに施行" if is_provisional(law) else f"{written(law.revision)}施行"


def day_in_english(law: LawInfo) -> str:
    """2025-04-01, 2028-12-23 at the latest, day undecided or undated."""
    if law.revision == UNDECIDED:
        return "day undecided"
    return f"{law.revision} at the latest" if is_provisional(law) else str(law.revision or "undated")


def repeal_label(law: LawInfo) -> str:
    """廃止, 失効 or 廃止予定; empty for a law that stands."""
    return _ending(law.repeal)[0] + ("" if has_ended(law) else "予定") if law.repeal else ""


def force_in_japanese(law: LawInfo, written: Callable[[date], str] = written_day) -> str:
    """What follows a law's name in a source line: 2025年4月1日施行, or 2019年4月1日施行・廃止."""
    return "・".join(filter(None, (day_in_japanese(law, written), repeal_label(law))))


def repeal_in_japanese(law: LawInfo) -> str:
    """A warning in whole sentences; empty for a law that stands."""
    if not law.repeal:
        return ""
    when = f"{written_day(law.repeal.day)}に" if law.repeal.day else ""
    ending = f"{law.title}は、{when}{_ending(law.repeal)[0]}"
    if not has_ended(law):
        return f"{ending}となる予定です。"
    if law.repeal.remains_in_force:
        return f"{ending}となった法令です。ただし、経過措置などにより、なお効力を持つ場合があります。"
    return f"{ending}となった法令で、現在の決まりではありません。"


def repeal_in_english(law: LawInfo) -> str:
    """Such as: repealed on 2020-04-01. Empty for a law that stands."""
    if not law.repeal:
        return ""
    when = f" on {law.repeal.day}" if law.repeal.day else ""
    rest = ", though it keeps some effect" if law.repeal.remains_in_force else ""
    return f"{'' if has_ended(law) else 'to be '}{_ending(law.repeal)[1]}{when}{rest}"


def provisional_in_japanese(law: LawInfo) -> str:
    """A warning in whole sentences; empty where the day is fixed."""
    if not law.revision or not is_provisional(law):
        return ""
    rule = f"施行日の定めは「{law.day_rule}」です。" if law.day_rule else ""
    if law.revision == UNDECIDED:
        return f"この版の施行日は、まだ決まっていません。{rule}"
    return f"{written_day(law.revision)}は確定した施行日とは限らず、実際にはこれより早いことがあります。{rule}"


def _ending(repeal: Repeal) -> tuple[str, str]:
    return _ENDINGS.get(repeal.status, _ENDINGS["Repeal"])


def _date(text: str) -> date | None:
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        return None
