"""Days and periods of the calendar, as quantities: an asker's 昭和38年5月, a table's 平成十七年度 or …から…まで."""

import math
import re
from datetime import date

from jobun.japanese.numerals import to_int
from jobun.japanese.quantities import Quantity, Range
from jobun.japanese.span import Span

ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
CALENDAR = "calendar"
_N = "[〇一二三四五六七八九十0-9０-９]"
_DATE = re.compile(
    f"(?:(?P<era>{'|'.join(ERAS)})(?P<year>元|{_N}{{1,3}})|(?P<western>(?:19|20)[0-9]{{2}}))年(?!法律|政令)"
    f"(?:(?P<fiscal>度)|(?P<month>{_N}{{1,2}})月(?:(?P<day>{_N}{{1,3}})日)?)?"
)


def days_named(text: str) -> list[Quantity]:
    """The first and the last day of each date, since a year or a month alone may lie across two rows."""
    return [Quantity(Span(*one.span()), CALENDAR, value) for one in _DATE.finditer(text) for value in _ends(one)]


def periods(text: str) -> list[Range]:
    found: list[Range] = []
    for one in _DATE.finditer(text):
        (first, last), after = _ends(one), text[one.end() : one.end() + 2]
        if after in ("まで", "以前"):
            found.append(Range(CALENDAR, found.pop().least if found and found[-1].most == math.inf else 0, last))
        else:
            found.append(Range(CALENDAR, first, math.inf if after in ("から", "以後", "以降") else last))
    return found


def day_as_quantity(day: date) -> Quantity:
    return Quantity(Span(0, 0), CALENDAR, _ordered(day.year, day.month, day.day))


def _ends(found: re.Match[str]) -> tuple[int, int]:
    year = int(found["western"] or ERAS[found["era"]] + (1 if found["year"] == "元" else to_int(found["year"])))
    if found["fiscal"]:
        return _ordered(year, 4, 1), _ordered(year + 1, 3, 31)
    month, day = (to_int(found[part]) if found[part] else 0 for part in ("month", "day"))
    return _ordered(year, month or 1, day or 1), _ordered(year, month or 12, day or 31)


def _ordered(year: int, month: int, day: int) -> int:
    return year * 10_000 + month * 100 + day
