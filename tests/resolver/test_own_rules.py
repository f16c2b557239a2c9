"""References as companies, schools and societies write them."""

import pytest
from resolver.drafting import ACT, linked, targets

from jobun.statute.model import LawInfo

RULES = LawInfo("X1", "架空就業規則")
BEFORE = """
# 第1章
# 第1節
1.1 次の場合に払う。
- 結婚
- 出生
- 入学
1.2 届け出る。
# 第2節
2 守る。
# 第2章
3.1 休む。
3.2 働く。
"""
ITEMS = "第1条第1項第1号,第1条第1項第2号,第1条第1項第3号"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("第 1 条 第 1 項 および 第　2　項による。", "第1条第1項,第1条第2項"),
        ("前 条、上記第1条第1、2項による。", "第2条 第1条第1項,第1条第2項"),
        ("第1条第1項第1～3号による。", ITEMS),
        ("第1条第1項のうち2号に該当する者。", "第1条第1項 第1条第1項第2号"),
        ("令2（ワ）第1号、令和2年〔ネ〕第2号及びISO第1号による。", ""),
        ("別表1により、別表一の項を見る。", "別表第1[missing] 別表[missing]"),
        ("労働基準法 第2条、前 2 項による。", "労働基準法第2条,第3条第1項,第3条第2項"),
        ("前ニ項及び第ニ条による。", "第3条第1項,第3条第2項,第2条"),
        ("第1条第1項第1号から第3号の者とする。", ITEMS),
        ("第1条第1項第1号ないし同第3号の者とする。", ITEMS),
        ("民法第5条ないし同第7条による。", "民法第5条～第7条"),
        ("民法第5条により、同第2条による。", "民法第5条 民法第2条"),
        ("第一項から第二項の額を控除する。", "第3条第1項 第3条第2項"),
        ("第1条の金は、第2号の場合は倍とする。", "第1条 第1条第1項第2号"),
        ("第九条第一項及び第二項による。", "第9条第1項[missing],第9条第2項[missing]"),
        ("第九条（第二項を除く。）による。", "第9条[missing] 第9条第2項[missing]"),
        ("令和二年（受）第一号、第二号及び令和3年ワ第3号の判決による。", ""),
        ("平成30（受）第2号、議案第3号と、第1条　第2項による。", "第1条第2項"),
        ("第十十条、第二三十条による。", "?"),
        ("なお、１条１項３号の者とする。", "第1条第1項第3号"),
        ("ただし、２項の規定による。全3条と2項目とする。", "第3条第2項"),
        ("賃金規程8章及び架空就業規則1章2節による。", "賃金規程第8章,第1章第2節"),
        ("第一章（第一条及び第二節を除く。）による。", "第1章 第1条,第1章第2節"),
        ("第一条第一項第一号から第三号までの場合は、当該各号による。", f"{ITEMS} {ITEMS}"),
        ("別に定める賃金規程及び「旅費の支給に関する規程」を守る。", "賃金規程 旅費の支給に関する規程"),
        ("育児・介護休業規程の定めによる。", "育児・介護休業規程"),
        ("この規則に定めるほか、別に定める規程、諸規程による。", ""),
        ("別に定める賃金規程第2条による。", "賃金規程第2条"),
    ],
)
def test_references_as_people_write_them(words, expected):
    assert targets(f"{BEFORE}3.3 {words}", "第3条第3項", RULES) == expected


def test_an_act_does_not_link_a_bare_title():
    assert targets("1 就業規則で定める。", "第1条第1項", ACT) == ""


@pytest.mark.parametrize("words", ["に係わらず", "に係らず", "にも関らず", "にかわらず"])
def test_any_spelling_of_notwithstanding_overrides(words):
    _, links = linked(f"1.1 払う。\n1.2 前項の規定{words}、払わない。", RULES)["第1条第2項"]
    assert [reference.relation for reference in links.references] == ["overrides"]


@pytest.mark.parametrize(
    ("title", "words", "expected"),
    [
        ("架空学則", "第1条の規定にかかわらず、三十人とする。", "第1条"),
        ("架空学則", "第1条の定員は、当分の間、三十人とする。", "第1条"),
        ("架空学則", "第1条の規定は、四月から施行する。", "令和4年規則第2号第1条[former]"),
        ("架空町条例", "第1条の規定にかかわらず、三十人とする。", "第1条"),
        ("架空町条例", "第1条の規定は、四月から適用する。", "令和4年規則第2号第1条[former]"),
    ],
)
def test_a_later_supplement_cites_the_main_provisions(title, words, expected):
    source = f"1 四十人とする。\n# 附則 令和4年規則第2号\n.1 {words}"
    assert targets(source, "令和4年規則第2号附則第1項", LawInfo("X1", title)) == expected
