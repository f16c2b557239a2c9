"""Answers from tables with merged cells, and from provisions with pictures."""

import pytest
from invented import ACT, act_with_appendix, appendix, cell, table_xml

import jobun
from jobun.assistant.extraction.graded import grading_of
from jobun.japanese.span import Span

FEES = [
    [cell("区分", colspan=2), "手当"],
    [cell("離島", rowspan=2), "昼間", "三千円"],
    ["夜間", "五千円"],
    [cell("岬", rowspan=2), "昼間", cell("千円", rowspan=2)],
    ["夜間"],
]


def ask(tmp_path, xml, question):
    (tmp_path / "law.xml").write_text(act_with_appendix(xml), "utf-8")
    with jobun.open(tmp_path / "library", create=True) as assistant:
        assistant.add(tmp_path / "law.xml")
        return assistant.ask(question, provision=f"{ACT}別表")


@pytest.mark.parametrize(
    ("rows", "grades"),
    [
        (FEES, ["離島 昼間: 三千円", "離島 夜間: 五千円", "岬 昼間: 千円", "岬 夜間: 千円"]),
        (
            [
                [cell("区分", rowspan=2), cell("額", colspan=2)],
                ["昼", "夜"],
                ["島", "百円", "千円"],
                ["岬", "十円", "五円"],
            ],
            ["島 百円: 千円", "岬 十円: 五円"],
        ),
        (
            [["勤続", "一年", "二年", "三年"], ["日数", cell("十日", colspan=2), "二十日"]],
            ["勤続 一年: 日数 十日", "勤続 二年: 日数 十日", "勤続 三年: 日数 二十日"],
        ),
    ],
)
def test_a_merged_cell_counts_in_each_grade(rows, grades):
    provision = appendix(table_xml(rows))

    def words(spans):
        return " ".join(span.of(provision.text) for span in spans)

    assert [f"{words(one.case)}: {words(one.value)}" for one in grading_of(provision, Span(0, 1)).grades] == grades


def test_a_quoted_row_comes_with_its_merged_cell(tmp_path):
    long = "であつて、点灯の作業に著しい支障があると港長が認める状態が一年以上続くもの" * 3
    rows = [[cell("一級", rowspan=3), "一", f"目の障害{long}"], ["二", f"足の障害{long}"], ["三", "耳が聞こえないもの"]]
    answer = ask(tmp_path, table_xml([*rows, ["二級", "一", f"指の障害{long}"]]), "耳が聞こえないと対象になりますか")
    assert answer.answer.lstrip("…").startswith("一級") and "耳が聞こえないもの" in answer.answer
    assert "〔一級〕　三　耳が" in answer.citations[0].plain_quote


def test_a_merged_cell_selects_all_its_rows(tmp_path):
    answer = ask(tmp_path, table_xml(FEES), "離島の手当はいくらですか")
    assert (answer.lead, answer.answer.lstrip("…")) == (None, "離島　昼間　三千円 夜間　五千円")


def test_a_row_is_answered_with_the_rank_that_it_stands_under(tmp_path):
    rows = [
        [cell("障害の程度", colspan=2), "障害の状態"],
        [cell("一級", rowspan=2), "一", "両眼が見えないもの"],
        ["二", "聴力を失つたもの"],
        [cell("二級", rowspan=2), "一", "片眼が見えないもの"],
        ["二", "親指を欠くもの"],
    ]
    answer = ask(tmp_path, table_xml(rows), "聴力を失ったら何級ですか")
    assert (answer.focus, answer.answer.lstrip("…")) == ("一級", "一級…二　聴力を失つたもの")


@pytest.mark.parametrize(
    ("question", "words"), [("届書の様式は", "法令の文言ではありません"), ("Which form?", "not law")]
)
def test_a_mark_is_explained_and_never_leads(tmp_path, question, words):
    answer = ask(tmp_path, '<StyleStruct><Style><Fig src="1.pdf"/></Style></StyleStruct>', question)
    (caution,) = (one for one in answer.to_json()["cautions"] if one["kind"] == "omitted")
    assert (answer.lead, "［様式は省略］" in answer.answer, words in caution["message"]) == (None, True, True)
    assert caution["url"].startswith("https://laws.e-gov.go.jp/law/")
