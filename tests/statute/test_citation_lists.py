from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.errors import InputError
from jobun.statute.citation_lists import CitedRange, parse_citations


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("甲法32条から36条まで", "甲法第32条~第36条"),
        ("甲法第三十二条乃至第三十六条", "甲法第32条~第36条"),
        ("甲法３２〜３６条", "甲法第32条~第36条"),
        ("甲法32条-36条", "甲法第32条~第36条"),
        ("甲法32条の2から4まで", "甲法第32条の2~第32条の4"),
        ("甲法709条、710条", "甲法第709条 甲法第710条"),
        ("甲法709・710条", "甲法第709条 甲法第710条"),
        ("甲法709条 710条、", "甲法第709条 甲法第710条"),
        ("甲法32条1項及び2項", "甲法第32条第1項 甲法第32条第2項"),
        ("甲法32条、34条1項・2項", "甲法第32条 甲法第34条第1項 甲法第34条第2項"),
        (
            "甲法2条1号から3号まで及び5号イ、ロ",
            "甲法第2条第1項第1号~第2条第1項第3号 甲法第2条第1項第5号イ 甲法第2条第1項第5号ロ",
        ),
        ("甲法1条並びに乙及び丙に関する法律2条、3条", "甲法第1条 乙及び丙に関する法律第2条 乙及び丙に関する法律第3条"),
        ("甲法附則9条、10条、本則5条", "甲法附則第9条 甲法附則第10条 甲法第5条"),
        ("甲法第1章、第2章第1節及び第2節", "甲法第1章 甲法第2章第1節 甲法第2章第2節"),
        ("甲法第4章、89条", "甲法第4章 甲法第89条"),
        ("甲法20条1項本文及びただし書、同条2項", "甲法第20条第1項 甲法第20条第2項"),
        ("甲法別表第1及び第2", "甲法別表第1 甲法別表第2"),
        ("甲法 12条 4項", "甲法第12条第4項"),
        ("甲法第3章・第2節", "甲法第3章第2節"),
    ],
)
def test_a_list_is_read(typed, expected):
    read = [one.law + one.key + (one.through and f"~{one.through}") for one in parse_citations(typed)]
    assert list(dict.fromkeys(read)) == expected.split()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("甲法32条から", "no end"),
        ("甲法1条から乙法3条まで", "one law"),
        ("甲法1条から2条から3条", "two ends"),
        ("甲法1条、あれ", "'あれ' names no provision"),
        ("甲法" + "、".join(f"{number}条" for number in range(1, 52)), "at most 50"),
        ("甲法1条" + "、" * 500, "at most 500"),
    ],
)
def test_a_bad_list_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_citations(typed)


def test_a_title_that_holds_a_list_is_not_cut():
    title = "甲法第五条及び第六条の額を定める省令"
    assert parse_citations(f"{title}1条、2条", [title]) == [CitedRange(title, "第1条"), CitedRange(title, "第2条")]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 999), st.integers(0, 9)), min_size=1, max_size=6, unique=True),
    st.sampled_from(["、", "及び", "・", ", ", "又は"]),
)
def test_what_is_listed_is_read_back(places, separator):
    keys = [f"第{article}条" + (f"第{paragraph}項" if paragraph else "") for article, paragraph in places]
    typed = "甲法" + separator.join(key.replace("第", "") for key in keys)
    assert parse_citations(typed) == [CitedRange("甲法", key) for key in keys]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*"法12条項号章のイ、・〜- 第", "から", "まで", "及び", "附則", "同条", "別表", "(1)"]))
)
def test_anything_else_is_an_input_error(words):
    with suppress(InputError):
        assert all(one.key for one in parse_citations("".join(words)))
