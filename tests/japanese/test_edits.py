import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.edits import edits


def changed(before, after):
    return [(gone.of(before), come.of(after)) for gone, come in edits(before, after)]


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("十四日以内に届け出る。", "三十日以内に届け出る。", [("十四日以内", "三十日以内")]),
        ("第十二条第四項の届出", "第十二条の二第四項の届出", [("第十二条", "第十二条の二")]),
        ("港湾局長が定める。", "港湾部長が定める。", [("港湾局長", "港湾部長")]),
        ("氏名を記す。", "氏名及び住所を記す。", [("", "及び住所")]),
        ("町長の許可を要する。", "議会の同意を要する。", [("町長の許可", "議会の同意")]),
        ("", "新しい文。", [("", "新しい文。")]),
        ("同じ文。", "同じ文。", []),
    ],
)
def test_whole_words_are_marked(before, after, wanted):
    assert changed(before, after) == wanted


@pytest.mark.parametrize("end", ["\n", "。", "、"])
def test_a_long_text_is_marked_as_finely_as_a_short_one(end):
    before = "".join(f"灯台{number}番は町長が管理する{end}" for number in range(2000))
    after = before.replace("台7番は町長", "台7番は港長").replace("台1990番は町長", "台1990番は知事")
    assert changed(before, after) == [("町長", "港長"), ("町長", "知事")]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.text("第一二十の条、\n ", max_size=20), st.text("第一二十の条、\n ", max_size=20), st.sampled_from([1, 1, 300])
)
def test_edits_turn_one_text_into_the_other(before, after, times):
    text = before = before * times
    after *= times
    for gone, come in reversed(edits(before, after)):
        text = text[: gone.start] + come.of(after) + text[gone.end :]
    assert text == after
