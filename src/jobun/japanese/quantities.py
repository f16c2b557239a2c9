"""Quantities as people type them (3年半, 50万) and the ranges that statutes set (三六月以上一八〇月未満)."""

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from jobun.japanese.numerals import to_int
from jobun.japanese.span import Span

_UNITS = {
    "年": ("months", 12),
    **dict.fromkeys(("月", "箇月", "か月", "ヶ月", "ケ月", "カ月", "ヵ月"), ("months", 1)),
    "週間": ("days", 7),
    **dict.fromkeys(("日", "労働日"), ("days", 1)),
    "時間": ("minutes", 60),
    "分": ("minutes", 1),
    **dict.fromkeys(("歳", "才"), ("age", 1)),
    "円": ("yen", 1),
    **dict.fromkeys(("人", "名"), ("people", 1)),
    "級": ("grade", 1),
    **dict.fromkeys(("キロメートル", "キロ", "km"), ("metres", 1000)),
    "メートル": ("metres", 1),
    **dict.fromkeys(("平方メートル", "平米", "m2"), ("area", 1)),
    **dict.fromkeys(("パーセント", "%"), ("per cent", 1)),
    "割": ("per cent", 10),
}
_D = "〇一二三四五六七八九0-9０-９"
_NUMBER = f"[{_D}十百千](?:[{_D}十百千万億]|[、，,](?=[{_D}]{{3}})){{0,20}}"
_QUANTITY = re.compile(
    f"(?:(?<!第)|(?={_NUMBER}級))(?<![同唯{_D}十百千万・.])(?<!令和|平成|昭和|分の)(?:半年|(?P<number>{_NUMBER})(?:[・.．](?P<decimals>[{_D}]{{1,4}}))?"
    f"(?:(?P<unit>{'|'.join(sorted(_UNITS, key=len, reverse=True))}|％)(?!の[{_D}十百千]|生)(?P<half>半)?|(?<=[万億])))"
)
_FROM = re.compile("間?(?:以上|以後|から|に達し|を経過)")
_ABOVE = re.compile("間?を?(?:超え|越え|こえ|超|上回)")
_UP_TO = re.compile("間?(?:以下|以内|まで|を(?:超|こ)えな)")
_BELOW = re.compile("間?(?:未満|に満たな|に達しな|を経過しな|を下回)")
_A_HAIR = 1e-6


class Quantity(NamedTuple):
    span: Span
    measure: str
    """Years are counted in months, and weeks in days."""
    value: float


class Range(NamedTuple):
    measure: str
    least: float
    most: float

    def holds(self, quantity: Quantity) -> bool:
        return quantity.measure == self.measure and self.least <= quantity.value <= self.most


def quantities(text: str) -> list[Quantity]:
    """一年六箇月 is one quantity. A year of the calendar is none."""
    found: list[Quantity] = []
    for one in _each_quantity(text):
        if found and (found[-1].span.end, found[-1].measure) == (one.span.start, one.measure):
            before = found.pop()
            one = Quantity(Span(before.span.start, one.span.end), one.measure, before.value + one.value)
        found.append(one)
    return found


def ranges(text: str) -> list[Range]:
    """An upper bound closes the lower one before it. A quantity that bounds nothing gives no range."""
    found: list[Range] = []
    for span, measure, value in quantities(text):
        is_below = _BELOW.match(text, span.end)
        if is_below or _UP_TO.match(text, span.end):
            is_open = found and found[-1].measure == measure and found[-1].most == math.inf and found[-1].least < value
            found.append(Range(measure, found.pop().least if is_open else 0, value - _A_HAIR * bool(is_below)))
        elif (is_above := _ABOVE.match(text, span.end)) or _FROM.match(text, span.end):
            found.append(Range(measure, value + _A_HAIR * bool(is_above), math.inf))
    return found


def just_inside(quantity: Quantity, text: str) -> Quantity:
    """八時間を超えて is a little more than eight hours, and 三年未満 a little less than three years."""
    is_above = _ABOVE.match(text, quantity.span.end) and not _UP_TO.match(text, quantity.span.end)
    step = bool(is_above) - bool(_BELOW.match(text, quantity.span.end))
    return quantity._replace(value=quantity.value + 2 * _A_HAIR * step)


def _each_quantity(text: str) -> Iterator[Quantity]:
    for found in _QUANTITY.finditer(text):
        if not found["number"]:
            yield Quantity(Span(*found.span()), "months", 6)
            continue
        measure, size = _UNITS[unicodedata.normalize("NFKC", found["unit"] or "円")]
        decimals = "".join(str(to_int(digit)) for digit in found["decimals"] or "0")
        value = float(f"{to_int(re.sub('[、，,]', '', found['number']))}.{decimals}") + 0.5 * bool(found["half"])
        if not (found["unit"] == "年" and value > 1000):
            yield Quantity(Span(*found.span()), measure, value * size)
