from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.figures import difference, figures
from jobun.japanese.numerals import to_kanji


@pytest.mark.parametrize(
    "spellings",
    [
        "二割五分|25%|２５パーセント|0.25|百分の二十五|4分の1|25/100|25 %",
        "午後十時|22時|２２：００|22時00分|午後10:00",
        "一時間三十分|90分|1.5時間|1時間半|1.5H",
        "二週間|14日|2週|十四労働日|隔週",
        "一年六箇月|18か月|1.5年|1年半",
        "一箇月|30日|毎月",
        "一歳六か月|1歳半",
        "小学校第三学年修了|九歳に達する日以後の最初の三月三十一日",
        "45,000円|四万五千円|・・・ 45,000円",
    ],
)
def test_spellings_of_one_figure_are_equal(spellings):
    (first,), *others = map(figures, spellings.split("|"))
    assert [difference(first, one) for (one,) in others] == [0] * len(others)


def test_three_months_are_less_than_93_days():
    assert difference(*figures("3か月と93日")) == -1


@pytest.mark.parametrize("text", ["2024年4月1日", "第3条第2項", "十分に注意する", "一時帰休", "翌月10日"])
def test_what_is_no_figure(text):
    assert figures(text) == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(1, 999), st.sampled_from(["日", "週間", "時間", "回", "歳", "箇月"]))
def test_kanji_and_digits_agree(number, unit):
    one, other = figures(f"{number}{unit}又は{to_kanji(number)}{unit}")
    assert one[1:] == other[1:]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("019十百〇三万.・:/,% 分の割時間半午後週年月日歳回毎H", max_size=14))
def test_any_text_gives_figures_in_order_and_apart(text):
    spans = [one.span for one in figures(text)]
    assert all(0 <= one.start < one.end <= len(text) for one in spans)
    assert all(one.end <= other.start for one, other in pairwise(spans))
