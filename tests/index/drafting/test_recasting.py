"""Amendments that do more than renumber: sentences made into items, articles split and merged, rules mended."""

from dataclasses import replace
from datetime import date

import pytest
from resolver.drafting import ACT, ORDER, draft

from jobun.index.browsing.drafting.draft_check import check_draft
from jobun.index.browsing.drafting.shifts import Shifts
from jobun.index.library import Library

A, B, C, NEW = "灯台は、日没に点灯する。", "港長は、記録を保存する。", "手当は、毎月支給する。", "観測所を岬に置く。"
BEFORE, AFTER = f"1 {A}\n2 {B}\n3 {C}\n", f"1 {NEW}\n2 {A}\n3 {B}\n4 {C}\n"
FINED = "次の各号のいずれかに該当する者は、過料に処する。"


def found(old, new):
    findings = Shifts(draft(old), draft(new)).in_law()
    return list(dict.fromkeys((one.fault.value, one.words, one.wording) for one in findings))


def in_items(*numbers):
    return FINED + "".join(f"\n- 第{number}条の規定に違反した者" for number in numbers) + "\n- 偽りの申請をした者"


def in_sentence(*numbers):
    return "又は".join(f"第{number}条" for number in numbers) + "の規定に違反した者は、過料に処する。"


@pytest.mark.parametrize(("old", "new"), [(in_sentence, in_items), (in_items, in_sentence)])
@pytest.mark.parametrize(
    ("was", "stands", "lost"),
    [("一", "一", [1]), ("一", "二", []), ("一二", "一二", [1, 2]), ("一二", "二三", []), ("一三", "二三", [3])],
)
def test_a_reference_is_followed_into_items_and_out_of_them(old, new, was, stands, lost):
    findings = Shifts(draft(f"{BEFORE}4 {old(*was)}"), draft(f"{AFTER}5 {new(*stands)}")).in_law()
    assert [(one.fault, one.was, one.should_be) for one in findings] == [
        ("shifted", f"第{number}条", f"第{number + 1}条") for number in lost
    ]


def test_a_sentence_is_followed_into_another_provision():
    carried, stays = "第二条の記録は、求めに応じて閲覧させる。", "浮標は、毎年点検し、傷んだものを取り替える。"
    old = f"{BEFORE}4 {stays}{carried}\n5 細目は、規則で定める。"
    new = f"{AFTER}5 {stays}\n6 細目は、規則で定める。\n7 窓口は、本庁と各支所に置く。この場合において、{carried}"
    assert found(old, new) == [("shifted", "第二条", "第三条")]


def test_a_reference_among_other_words_may_have_shifted():
    old = f"{BEFORE}4 写しは、無料で交付する。ただし、第二条に係るものは、有料とする。"
    new = f"{AFTER}5 写しは、無料で交付する。ただし、次のものを除く。\n- 図面\n- 港長が第二条により作る帳簿"
    assert found(old, new) == [("unsure", "第二条", "第三条")]


def test_a_new_paragraph_that_opens_like_one_that_is_gone_is_newly_written():
    old = f"1.1 {A}\n1.2 前項の規定にかかわらず、濃霧の日は昼も続ける。\n2 {C}"
    assert found(old, f"1 {A}\n2.1 {C}\n2.2 前項の規定にかかわらず、休職者には半額を払う。") == []


def test_a_split_article_stays_where_it_opens_and_its_other_part_is_told():
    bulk = "次の船は、入港させない。\n- 検疫を終えていない船\n- 危険物を届け出ずに積んだ船\n- 灯火を備えていない船"
    citing = "第一条の事務は、支所で行う。"
    findings = Shifts(draft(f"1.1 {A}\n1.2 {bulk}\n2 {C}\n3 {citing}"), draft(f"1 {A}\n2 {bulk}\n3 {C}\n4 {citing}"))
    assert [(one.fault, one.was, one.should_be, one.wording) for one in findings.in_law()] == [
        ("split", "第1条第2項", "第2条第1項", "")
    ]
    both = citing.replace("第一条", "第一条及び第二条")
    assert found(f"1.1 {A}\n1.2 {bulk}\n2 {C}\n3 {citing}", f"1 {A}\n2 {bulk}\n3 {C}\n4 {both}") == []


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("前条", "前二項"),
        ("第一条", "前二項"),
        ("前条第一項", "第一項"),
        ("前条第二項", "前項"),
    ],
)
def test_an_article_merged_into_the_one_that_it_cites_cites_paragraphs(words, wanted):
    start, citing = f"1.1 {A}\n1.2 {B}\n", f"{words}の事務は、支所で行う。"
    assert found(f"{start}2 {citing}", f"{start}1.3 {citing}") == [("shifted", words, wanted)]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("第一条から第三条まで", "第一条及び第二条"),
        ("第一条及び第二条", "第一条"),
        ("第二条", "第一条第二項及び第三項"),
        ("第二条又は第三条", ""),
    ],
)
def test_a_merged_article_is_named_once(words, wanted):
    citing = f"{words}の事務は、支所で行う。"
    old, new = f"1 {A}\n2.1 {B}\n2.2 {NEW}\n3 {C}\n4 {citing}", f"1.1 {A}\n1.2 {B}\n1.3 {NEW}\n2 {C}\n3 {citing}"
    assert found(old, new) == [("shifted", words, wanted)]


def test_an_excluded_item_is_no_target_of_the_items_that_exclude_it():
    items, citing = "次の物を貸与する。\n- 双眼鏡\n- 雨具\n- 長靴", "第一条各号（第三号を除く。）の物は、返す。"
    findings = Shifts(draft(f"1 {items}\n2 {citing}"), draft(f"1 {NEW}\n2 {items}\n3 {citing}")).in_law()
    assert [one.was for one in findings if "各号" in one.words] == ["第1条第1項第1号", "第1条第1項第2号"]


@pytest.mark.parametrize(
    "source",
    [
        "1 次の物を貸与する。\n{}\n2 前条各号（第三号を除く。）の物は、返す。",
        "1 次の各号（第三号を除く。）の物は、返す。\n{}",
        "1 次の物を貸与する。\n{}\n- 前各号（第三号を除く。）の付属品",
    ],
)
def test_an_excluded_item_shifts_by_itself(source):
    old, new = (source.format(f"- 双眼鏡\n{more}- 雨具\n- 長靴") for more in ("", "- 無線機\n"))
    assert found(old, new) == [("shifted", "第三号", "第四号")]


def test_an_item_that_leaves_the_cited_items_is_told():
    source = "1 次の物を貸与する。\n- 双眼鏡\n{}2 次の物を支給する。\n- 手袋\n{}3 第一条各号の物は、返す。"
    moved = "- 携帯用の無線機\n"
    findings = Shifts(draft(source.format(moved, "")), draft(source.format("", moved))).in_law()
    assert [(one.fault, one.was, one.should_be) for one in findings] == [
        ("split", "第1条第1項第2号", "第2条第1項第2号")
    ]


def order(first, second, more=""):
    return draft(f"1 法第{first}条の灯台は、白く塗る。\n2 法第{second}条の記録は、帳簿とする。\n{more}", ORDER)


def test_rules_that_cite_what_only_the_new_text_has_may_be_mended():
    rules = order("二", "三", "3 法第四条の手当は、千円とする。")
    findings, citing = Shifts(draft(BEFORE), draft(AFTER)).in_rules(rules, lambda name: name.title == ACT.title)
    assert (citing.basis, [one.fault for one in findings]) == ("seems_mended", ["unsure"] * 2)


@pytest.mark.parametrize(
    ("years", "basis", "faults"),
    [
        ((2019, 2021), "earlier_text", [("shifted", "法第二条", "第2条第1項")]),
        ((2018, 2019), "assumed", [("shifted", "法第二条", "第1条第1項"), ("shifted", "法第二条", "第2条第1項")]),
    ],
)
def test_an_earlier_revision_of_the_rules_shows_what_was_mended_since_the_old_text(tmp_path, years, basis, faults):
    def dated(law, year):
        return replace(law, info=replace(law.info, revision=date(year, 4, 1)))

    old, new = dated(draft(BEFORE), 2020), dated(draft(AFTER), 2021)
    with Library.open(tmp_path / "library", create=True) as library:
        for law in (old, new, dated(order("一", "二"), years[0]), dated(order("二", "二"), years[1])):
            library.put(law)
        shelf = library.shelf(None)
        before, after = shelf.revisions(old.info)
        result = check_draft(after, shelf, against=before)
    assert [one.basis for one in result.rules] == [basis]
    assert [(one.fault, one.words, one.provision.key) for one in result.findings] == faults
