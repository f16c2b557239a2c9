"""Every figure of a rule, on scales that compare: 二割五分, 25% and 0.25 are one rate, and 午後十時 is 22:00."""

import math
import re
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from jobun.japanese.numerals import to_int
from jobun.japanese.periods import days_named
from jobun.japanese.quantities import quantities
from jobun.japanese.span import Span


class Unit(StrEnum):
    """Each value is one character, so that a pattern can name a unit."""

    DAYS = "日"
    WEEKS = "週"
    MONTHS = "月"
    YEARS = "年"
    AGE = "歳"
    DURATION = "時"
    CLOCK = "刻"
    RATE = "率"
    TIMES = "回"
    PEOPLE = "人"
    YEN = "円"
    OTHER = "他"


class Figure(NamedTuple):
    span: Span
    unit: Unit
    value: float
    """Periods and ages in days, durations and times of day in minutes, rates as a share of 1."""


YEAR = 365.25
MONTH = YEAR / 12
PERIODS = frozenset({Unit.DAYS, Unit.WEEKS, Unit.MONTHS, Unit.YEARS})

_BY_MONTHS = {Unit.MONTHS, Unit.YEARS, Unit.AGE}
_MONTHS_VARY = 0.015
"""So 30日 is a month and 180日 six, while 3か月 is less than 93日."""
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOSE_SPACE = re.compile(r"(?<=[0-9]) (?![0-9])|(?<=[^\x00-\x7f]) (?=[0-9])")
_D = "0-9〇一二三四五六七八九十百千"
_N = f"[{_D}]{{1,8}}"
_START = f"(?<![{_D}万第.])"
_LEADER = re.compile(f"(?<![{_D}])・")
"""A dot that leads up to a figure is no decimal point."""
_DECIMAL = r"[0-9]{1,4}(?:\.[0-9]{1,4})?"
_EVERY = {"週": (Unit.WEEKS, 7.0), "月": (Unit.MONTHS, MONTH), "年": (Unit.YEARS, YEAR)}
_MEASURES = {
    "days": (Unit.DAYS, 1.0),
    "months": (Unit.MONTHS, MONTH),
    "age": (Unit.AGE, YEAR),
    "minutes": (Unit.DURATION, 1.0),
    "yen": (Unit.YEN, 1.0),
    "people": (Unit.PEOPLE, 1.0),
    "per cent": (Unit.RATE, 0.01),
}


def _int(numeral: str | None) -> int:
    return to_int(numeral) if numeral else 0


def _clock(found: re.Match[str]) -> tuple[Unit, float]:
    hours = _int(found["hours"]) + 12 * (found["half"] == "午後")
    return Unit.CLOCK, hours * 60 + (30 if found[0].endswith("半") else _int(found["minutes"]))


def _school_year_end(age: int) -> tuple[Unit, float]:
    """Most children are nearly a year older when the school year in which they reach an age ends."""
    return Unit.AGE, age * YEAR + 11 * MONTH


# In order: what an earlier form takes, a later one cannot. A form without a value only hides words that are no figure.
_FORMS: list[tuple[str, Callable[[re.Match[str]], tuple[Unit, float]] | None]] = [
    (f"(?<![{_D}])十分(?=[なでだ]|に[^つ]|[注留配確理説考])", None),
    (
        f"{_START}({_N})[歳才](?:に達し?[すた]る?日?(?:以後|後)の?最初の(?:{_N})月(?:{_N})日|[^、。]{{0,10}}年度末)",
        lambda found: _school_year_end(to_int(found[1])),
    ),
    (f"(?:{_START}{_N}月|(?<=[毎隔翌当前同]月))の?{_N}日(?![間以分])", None),
    (f"小学校?の?第?({_N})(?:学年|年生?)(?:を?修了)?", lambda found: _school_year_end(6 + to_int(found[1]))),
    ("小学校(?:に|の|へ)?(?:就学|入学)(?:の始期)?|未就学", lambda _: _school_year_end(6)),
    (
        f"{_START}({_N})[歳才]({_N})[かヶケカヵ箇]?月",
        lambda found: (Unit.AGE, to_int(found[1]) * YEAR + to_int(found[2]) * MONTH),
    ),
    (f"(?P<half>午[前後])?{_START}(?P<hours>[0-9]{{1,2}}):(?P<minutes>[0-9]{{2}})", _clock),
    (
        f"(?P<half>午[前後])?{_START}(?!(?<![前後])一時)(?P<hours>{_N})時(?![間期点季])(?:(?P<minutes>{_N})分|半)?",
        _clock,
    ),
    ("正午", lambda _: (Unit.CLOCK, 12 * 60)),
    (
        f"{_START}({_N})割(?:({_N})分(?:({_N})厘)?)?",
        lambda found: (Unit.RATE, to_int(found[1]) / 10 + _int(found[2]) / 100 + _int(found[3]) / 1000),
    ),
    (
        f"{_START}({_N})分の({_N})(?![{_D}割%])(?:[.・]({_N}))?",
        lambda found: (Unit.RATE, float(f"{to_int(found[2])}.{_int(found[3])}") / (to_int(found[1]) or 1)),
    ),
    (
        f"{_START}(?<!/)([0-9]{{1,3}})/([1-9][0-9]{{0,3}})(?![0-9/])",
        lambda found: (Unit.RATE, int(found[1]) / int(found[2])),
    ),
    ("半額|半分", lambda _: (Unit.RATE, 0.5)),
    ("半月", lambda _: (Unit.MONTHS, MONTH / 2)),
    ("(?<=分の)全額", lambda _: (Unit.RATE, 1)),
    ("半日", lambda _: (Unit.DAYS, 0.5)),
    (f"{_START}({_DECIMAL})倍", lambda found: (Unit.RATE, float(found[1]))),
    (
        rf"{_START}([01]\.[0-9]{{1,3}})(?![0-9.年月日週時かヶケカヵ箇%人万円割a-zA-Zキメ])",
        lambda found: (Unit.RATE, float(found[1])),
    ),
    (f"{_START}({_DECIMAL})[Hh](?![a-zA-Z])", lambda found: (Unit.DURATION, float(found[1]) * 60)),
    (f"{_START}({_N})週間?", lambda found: (Unit.WEEKS, to_int(found[1]) * 7)),
    (f"{_START}({_N})回", lambda found: (Unit.TIMES, to_int(found[1]))),
    (
        "([毎隔])([週月年])",
        lambda found: (_EVERY[found[2]][0], _EVERY[found[2]][1] * (2 if found[1] == "隔" else 1)),
    ),
    # `quantities` takes these for the number of an article or of a part: 1日の5割, 1年の6か月.
    (f"{_START}({_N})日(?=の[{_D}＿])", lambda found: (Unit.DAYS, to_int(found[1]))),
]
_READERS = [(re.compile(pattern), read) for pattern, read in _FORMS]


def narrowed(text: str) -> str:
    """With ASCII letters, digits and signs, character for character. The space that parts cells stays."""
    return text.translate(_NARROW)


def figures(text: str) -> list[Figure]:
    """In order and apart. Dates are none."""
    plain = narrowed(text)
    loose = {found.start() for found in _LOOSE_SPACE.finditer(plain)}
    places = [index for index in range(len(plain)) if index not in loose]
    return [
        one._replace(span=Span(places[one.span.start], places[one.span.end - 1] + 1))
        for one in sorted(_figures("".join(plain[index] for index in places)))
    ]


def difference(one: Figure, other: Figure) -> int:
    """-1, 0 or 1, as `one` is less than, as much as, or more than `other`."""
    mixed = (one.unit in _BY_MONTHS) != (other.unit in _BY_MONTHS)
    if math.isclose(one.value, other.value, rel_tol=_MONTHS_VARY if mixed else 1e-6):
        return 0
    return 1 if one.value > other.value else -1


def are_comparable(one: Figure, other: Figure) -> bool:
    return {one.unit, other.unit} <= PERIODS or one.unit is other.unit is not Unit.OTHER


def _figures(text: str) -> list[Figure]:
    found, rest = [], list(text)
    for date in days_named(text):
        rest[date.span.start : date.span.end] = "＿" * date.span.length
    for pattern, read in _READERS:
        for one in pattern.finditer("".join(rest)):
            rest[one.start() : one.end()] = "＿" * len(one[0])
            if read:
                found.append(Figure(Span(*one.span()), *read(one)))
    for span, measure, value in quantities(_LEADER.sub("＿", "".join(rest))):
        unit, size = _MEASURES.get(measure, (Unit.OTHER, 1.0))
        is_years = unit is Unit.MONTHS and "年" in span.of(text)
        found.append(Figure(span, Unit.YEARS if is_years else unit, value * size))
    return found
