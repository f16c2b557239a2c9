import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.numerals import to_kanji
from jobun.japanese.periods import days_named, periods
from jobun.japanese.quantities import quantities, ranges


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("3年半", [("months", 42)]),
        ("一年六箇月", [("months", 18)]),
        ("30万5千円", [("yen", 305_000)]),
        ("一七〇、〇〇〇円", [("yen", 170_000)]),
        ("第十二級", [("grade", 12)]),
        ("第三条の2024年", []),
    ],
)
def test_quantities(text, wanted):
    assert [one[1:] for one in quantities(text)] == wanted


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.integers(1, 900), st.integers(1, 900), st.integers(1, 999))
def test_a_range_holds_its_lower_bound_and_not_its_upper(least, width, asked):
    (bounds,) = ranges(f"{to_kanji(least)}月以上{to_kanji(least + width)}月未満")
    assert bounds.holds(quantities(f"{asked}か月")[0]) == (least <= asked < least + width)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("〇一十千万09.、年月日半分の円級第令和元度以上未満からまで", max_size=20))
def test_any_text_gives_finite_values_within_it(text):
    for one in (*quantities(text), *days_named(text)):
        assert math.isfinite(one.value)
        assert 0 <= one.span.start < one.span.end <= len(text)
    assert all(one.least >= 0 for one in (*ranges(text), *periods(text)))


@pytest.mark.parametrize(
    ("born", "holds"), [("昭和38年5月", [True, True]), ("1964年4月2日", [False, False]), ("昭和39年", [True, False])]
)
def test_a_period_holds_a_date(born, holds):
    (period,) = periods("昭和三十七年四月二日から昭和三十九年四月一日までの間に生まれた者")
    assert [period.holds(one) for one in days_named(born)] == holds
