import pytest
from resolver.drafting import ACT, ORDER, RULES, linked

from jobun.resolver.delegation import Citing, fillers


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("政令で定める額を支給する", ["政令"]),
        ("その他架空省令の定めるところにより届け出る", ["架空省令"]),
        ("様式は、甲省令・乙省令で定める", ["甲省令・乙省令"]),
        ("政令で、必要な経過措置（罰則を含む。）を定めることができる", ["政令"]),
        ("政令（町にあっては、条例）で定める日", ["政令", "条例"]),
        ("手続は、最高裁判所規則で定める", ["最高裁判所規則"]),
        ("手続ハ命令ヲ以テ之ヲ定ム", ["命令"]),
        ("前条の政令で定める額を超える", []),
        ("就業規則で定める日", []),
        ("この法律に基づく政令に違反した者", []),
        ("前条中「政令で定める額」とあるのは「千円」とする", []),
    ],
)
def test_delegations(text, wanted):
    _, links = linked(f"1 甲。\n2 {text}。")["第2条第1項"]
    assert [each.instrument for each in links.delegations] == wanted


def test_an_order_does_not_delegate_to_its_own_kind():
    _, links = linked("1 その政令で定める額は、架空省令で定める。", ORDER)["第1条第1項"]
    assert [each.instrument for each in links.delegations] == ["架空省令"]


def test_each_delegation_finds_the_provision_that_fills_it():
    act = linked("""
    5.1 政令で定める者には、物品で政令で定めるものを、架空省令で定めるところにより、支給する。
    5.2 次の額を加える。
    - 政令で定める額
    - 政令で定める額
    5.3 必要な事項は、政令で定める。""")
    order = """
    1 法第五条第一項の政令で定める者は、住民とする。
    2 法第五条第一項に規定する政令で定める物品は、毛布とする。
    3 法第五条第二項第二号の政令で定める額は、千円とする。
    4 法第九条において準用する法第五条第一項の政令で定める者は、旅行者とする。
    5 町長は、名簿（法第五条第一項の政令で定める者の名簿をいう。）を作る。"""
    rules = "1 法第五条第一項の規定による支給は、窓口で行う。\n2 町長は、法第五条第一項の者の数を公表する。"
    citing = [
        Citing(law, *each) for law, text in ((ORDER, order), (RULES, rules)) for each in linked(text, law).values()
    ]
    found = [
        [each.law.title[-3:] + each.provision.article for each in fillers(ACT, provision, [delegation], citing)[0]]
        for provision, links in act.values()
        for delegation in links.delegations
    ]
    assert found == [["施行令第1条"], ["施行令第2条"], ["行規則第1条"], [], ["施行令第3条"], []]
