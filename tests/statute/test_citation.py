from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.errors import InputError
from jobun.japanese.span import Span
from jobun.statute.citation import Citation, display, find_citations, parse_citation
from jobun.statute.dates import parse_date
from jobun.statute.links import egov_url
from jobun.statute.model import LawInfo, Provision


@pytest.mark.parametrize(
    ("typed", "law", "key"),
    [
        ("国民年金法12条4項", "国民年金法", "第12条第4項"),
        ("国民年金法　第十二条　第四項", "国民年金法", "第12条第4項"),
        ("国民年金法の12条の4項", "国民年金法", "第12条第4項"),
        ("「国民年金法」十二条", "国民年金法", "第12条"),
        ("第８条", "", "第8条"),
        ("92条の4第2項", "", "第92条の4第2項"),
        ("92条の4 2項", "", "第92条の4第2項"),
        ("92条-4", "", "第92条の4"),
        ("第三条ノ二", "", "第3条の2"),
        ("7条1項2号イ", "", "第7条第1項第2号イ"),
        ("7条1項3号の2イ（１）", "", "第7条第1項第3号の2イ(1)"),
        ("8条2号", "", "第8条第1項第2号"),
        ("26条ただし書", "", "第26条"),
        ("第3章第2節第26条", "", "第26条"),
        ("附則9条の2の5", "", "附則第9条の2の5"),
        ("国民年金法付則第3項", "国民年金法", "附則第3項"),
        ("国民年金法附則", "国民年金法", "附則"),
        ("平成16年法律第104号附則第19条", "", "平成16年法律第104号附則第19条"),
        ("国民年金法平成十六年法律百四号附則19条1項", "国民年金法", "平成16年法律第104号附則第19条第1項"),
        ("国民年金法附則（平成16年6月11日法律第104号）第19条", "国民年金法", "平成16年法律第104号附則第19条"),
        ("令和1年政令第5号(2)附則第1項", "", "令和元年政令第5号(2)附則第1項"),
        ("昭和34年法律第141号第12条", "昭和34年法律第141号", "第12条"),
        ("334AC0000000141 12条", "334AC0000000141", "第12条"),
        ("別表第1", "", "別表第1"),
        ("施行令別表", "施行令", "別表"),
        ("附則別表一の二", "", "附則別表第1の2"),
        ("別紙様式第一号", "", "別紙様式第1号"),
        ("別記第一号様式", "", "別記第1号"),
        ("施行規則第二号様式", "施行規則", "第2号様式"),
        ("様式第三号", "", "様式第3号"),
        ("日本国憲法前文", "日本国憲法", "前文"),
        ("第3章第2節", "", "第3章第2節"),
        ("民法3編2章の2", "民法", "第3編第2章の2"),
        ("元号法2項", "元号法", "第2項"),
        ("第5条第2項〔2〕第1号", "", "第5条第2項〔2〕第1号"),
        ("架空法第五条の率を定める政令第1条", "架空法第五条の率を定める政令", "第1条"),
    ],
)
def test_a_citation_in_any_spelling_gives_its_key(typed, law, key):
    assert parse_citation(typed) == Citation(law, key)


@pytest.mark.parametrize("typed", ["", "国民年金法", "3号被保険者", "12条とは", "1条" * 400])
def test_what_is_no_citation_is_refused(typed):
    with pytest.raises(InputError, match="names no provision"):
        parse_citation(typed)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("国民年金法12条4項の報告とは？", [("12条4項", "国民年金法", "第12条第4項")]),
        ("第７条と附則5条1項の違いは", [("第７条", "", "第7条"), ("附則5条1項", "", "附則第5条第1項")]),
        ("第7条の3号被保険者とは", [("第7条", "", "第7条")]),
        ("第12条の14日以内とは", [("第12条", "", "第12条")]),
        ("第二条の一部", [("第二条", "", "第2条")]),
        ("民法九十条は", [("九十条", "民法", "第90条")]),
        ("別表第一の等級", [("別表第一", "", "別表第1")]),
        ("3号被保険者の届出は", []),
        ("三条市に住む第1号被保険者", []),
        ("2条件と5項目、届出の様式、附則の意味", []),
    ],
)
def test_citations_are_found_in_a_question(question, expected):
    assert [(span.of(question), found.law, found.key) for span, found in find_citations(question)] == expected


def test_a_displayed_key_reads_back():
    key = "平成16年法律第104号附則第19条第1項"
    assert display(key) == "附則（平成16年法律第104号）第19条第1項"
    assert parse_citation(display(key)).key == key
    assert display("第12条第4項") == "第12条第4項"


@pytest.mark.parametrize(
    "typed",
    ["2025-04-01", "2025/4/1", "20250401", "２０２５年４月１日", "令和7年4月1日", "令和七年四月一日", "R7.4.1", "r07/04/01", "Ｒ７．４．１", "令7・4・1", "㋿7年4月1日", "平成37年4月1日", " 2025年 4月 1日（火） "],
)  # fmt: skip
def test_a_date_in_any_spelling(typed):
    assert parse_date(typed) == date(2025, 4, 1)


def test_the_first_year_of_an_era():
    assert parse_date("令和元年5月1日") == date(2019, 5, 1)


@pytest.mark.parametrize("typed", ["", "2025", "2025-04", "01/02/2024", "7.4.1", "R0.4.1", "2025-02-30", "昨日"])
def test_an_unclear_date_is_refused(typed):
    with pytest.raises(InputError):
        parse_date(typed)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("第条項号の附則別表章節イ(1)09十千〇年月日令和R.- 法", max_size=30))
def test_typed_text_never_crashes_and_keys_are_stable(text):
    with suppress(InputError):
        key = parse_citation(text).key
        assert parse_citation(key) == Citation("", key)
    with suppress(InputError):
        assert parse_date(text).year >= 1868
    assert all(span.of(text) for span, _ in find_citations(text))


def test_links_carry_the_revision_and_the_whole_path():
    info = LawInfo("334AC0000000141", "法", revision=date(2025, 12, 1), amendment_id="507AC0000000074")
    page = "https://laws.e-gov.go.jp/law/334AC0000000141/20251201_507AC0000000074"
    main = Provision("第30条の4第1項", "", "第30条の4", 1, "", Span(0, 0), division="第2章第3節")
    assert egov_url(info, main) == f"{page}#Mp-Ch_2-Se_3-At_30_4-Pr_1"
    assert egov_url(info, main, "第2号イ") == f"{page}#Mp-Ch_2-Se_3-At_30_4-Pr_1-It_2"
    assert egov_url(info, Provision("附則第1項", "附則", "", 1, "", Span(0, 0))) == page
    assert egov_url(LawInfo("334AC0000000141", "法")) == "https://laws.e-gov.go.jp/law/334AC0000000141"
    assert egov_url(LawInfo("X0123456789ABCD", "就業規則"), main) is None
