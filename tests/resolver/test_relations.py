import pytest
from resolver.drafting import ORDER, linked


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("第一条の規定による届出をする", "cites"),
        ("第一条の規定は、前条の場合について準用する", "applies cites"),
        ("第一条の規定は甲について、前条の規定は乙について、それぞれ準用する", "applies applies"),
        ("甲には、第一条の規定を準用する", "applies"),
        ("第一条（第二項を除く。）及び前条の規定は、甲に準用する", "applies cites applies"),
        ("第一条の規定は、前条において準用する場合には、適用しない", "cites cites"),
        ("第一条の規定は、適用しない。前条の規定は、甲に準用する", "cites applies"),
        ("第一条の規定にかかわらず、前条による", "overrides cites"),
        ("第一条の規定及び前条の規定にかかわらず、支給する", "overrides overrides"),
        ("第一条及び改正前の第二条の規定にかかわらず、支給する", "overrides overrides"),
        ("第一条又は前条の規定により難いときは、これらの規定にかかわらず、町長が定める", "overrides"),
        ("第一条の届出をしたにもかかわらず、支給しない", "cites"),
        ("第一条の規定の適用については、同条中「甲」とあるのは「前条の乙」とする", "cites rewords cites"),
        ("第一条及び前条の規定の適用については、これらの規定中「甲」とあるのは「乙」とする", "rewords"),
        ("第一条ノ規定ニ拘ラズ之ヲ支給ス", "overrides"),
        ("法第五条に規定する政令で定める額は、千円とする", "fills"),
        ("法第五条の架空省令で定める額を超えるときは、届け出る", "cites"),
    ],
)
def test_relation(text, wanted):
    _, links = linked(f"1.1 甲。\n1.2 甲。\n2 甲。\n3 {text}。", ORDER)["第3条第1項"]
    assert " ".join(reference.relation for reference in links.references) == wanted
