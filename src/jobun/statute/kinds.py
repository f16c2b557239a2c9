"""What kind of law a law is."""

import re
from enum import StrEnum

from jobun.errors import InputError
from jobun.statute.identity import is_egov_id
from jobun.statute.model import LawInfo


class LawKind(StrEnum):
    """In the order in which search lists them."""

    OWN = "own"
    ORDINANCE = "ordinance"
    CONSTITUTION = "constitution"
    ACT = "act"
    CABINET_ORDER = "cabinet-order"
    IMPERIAL_ORDER = "imperial-order"
    MINISTERIAL_ORDER = "ministerial-order"
    RULE = "rule"


KIND_LABELS = {
    LawKind.OWN: "内部規程",
    LawKind.ORDINANCE: "条例",
    LawKind.CONSTITUTION: "憲法",
    LawKind.ACT: "法律",
    LawKind.CABINET_ORDER: "政令",
    LawKind.IMPERIAL_ORDER: "勅令",
    LawKind.MINISTERIAL_ORDER: "府省令",
    LawKind.RULE: "規則",
}
_NAMES = {name: kind for kind, label in KIND_LABELS.items() for name in (kind.value, label)}
_NAMES |= dict.fromkeys(("省令", "府令"), LawKind.MINISTERIAL_ORDER)
_BY_NUMBER = (
    (re.compile("憲法$"), LawKind.CONSTITUTION),
    (re.compile("年法律第"), LawKind.ACT),
    (re.compile("年政令第"), LawKind.CABINET_ORDER),
    (re.compile("勅令|太政官"), LawKind.IMPERIAL_ORDER),
    (re.compile("条例"), LawKind.ORDINANCE),
    (re.compile("(?:[省府庁閣院]|官房|本部)令"), LawKind.MINISTERIAL_ORDER),
)
_BY_TITLE = (
    (re.compile("条例(?:施行(?:規則|細則))?$"), LawKind.ORDINANCE),
    (re.compile("^日本国憲法$"), LawKind.CONSTITUTION),
    (re.compile("(?<![方手用])法$|法律$"), LawKind.ACT),
    (re.compile("法律?施行令$|政令$"), LawKind.CABINET_ORDER),
    (re.compile("法律?施行規則$|[省府]令$"), LawKind.MINISTERIAL_ORDER),
)
_LOCAL_RULE = re.compile("[都道府県市区町村](?:.*委員会)?規則第")


def kind_of(law: LawInfo) -> LawKind:
    """By its number; that of a file without a telling one, by its title."""
    if kind := next((kind for pattern, kind in _BY_NUMBER if pattern.search(law.number)), None):
        return kind
    if is_egov_id(law.law_id) and law.number:
        return LawKind.RULE
    other = LawKind.ORDINANCE if _LOCAL_RULE.search(law.number) else LawKind.OWN
    return next((kind for pattern, kind in _BY_TITLE if pattern.search(law.title)), other)


def kind_named(name: str) -> LawKind:
    """By its value or its Japanese label."""
    if kind := _NAMES.get(name.strip().lower().replace("_", "-")):
        return kind
    known = ", ".join(f"{kind} ({label})" for kind, label in KIND_LABELS.items())
    raise InputError(f"{name[:40]!r} is no kind of law; the kinds are {known}")
