"""Dates as people type them, Western or by era."""

import re
import unicodedata
from datetime import date, datetime, timedelta, timezone

from jobun.errors import InputError
from jobun.japanese.numerals import to_int
from jobun.japanese.periods import ERAS

_ERA_NAMES = {name: era for era, initial in zip(ERAS, "MTSHR", strict=True) for name in (era, era[0], initial)}
_N = "[〇一二三四五六七八九十千百0-9]"
_SEPARATOR = "[-./・ー‐−―]"
_DATE = re.compile(
    f"(?:西暦)?(?P<era>{'|'.join(_ERA_NAMES)})?\\.?(?P<year>元|{_N}{{1,7}})(?:年|{_SEPARATOR})"
    f"(?P<month>{_N}{{1,2}})(?:月|{_SEPARATOR})(?P<day>{_N}{{1,3}})日?"
    r"(?:\([月火水木金土日]\))?(?:現在|時点|施行)?"
)
_COMPACT = re.compile("(?P<era>)(?P<year>[0-9]{4})(?P<month>[0-9]{2})(?P<day>[0-9]{2})")
_FIRST_YEAR = ERAS["明治"] + 1
_JAPAN = timezone(timedelta(hours=9))


def today() -> date:
    """Laws come into force at midnight in Japan, wherever the server stands."""
    return datetime.now(_JAPAN).date()


def parse_date(text: str) -> date:
    """2025-04-01, 2025/4/1, 20250401, ２０２５年４月１日, 令和7年4月1日 or R7.4.1. Raises InputError.

    An era may run past its end, as it does in statutes: 平成32年 is 2020.
    """
    plain = re.sub(r"\s", "", unicodedata.normalize("NFKC", text[:100])).upper()
    found = _COMPACT.fullmatch(plain) or _DATE.fullmatch(plain)
    shown = " ".join(text.split())[:40]
    if found:
        year = 1 if found["year"] == "元" else to_int(found["year"])
        if found["era"]:
            year = year + ERAS[_ERA_NAMES[found["era"]]] if 0 < year < 100 else 0
        if year >= _FIRST_YEAR:
            try:
                return date(year, to_int(found["month"]), to_int(found["day"]))
            except ValueError:
                raise InputError(f"'{shown}' is not a day of the calendar") from None
    raise InputError(f"'{shown}' is not a whole date; write the year first, as in 2025-04-01, 令和7年4月1日 or R7.4.1")
