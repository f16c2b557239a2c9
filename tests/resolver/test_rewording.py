import pytest
from resolver.drafting import linked

from jobun.resolver.model import Target
from jobun.resolver.rewording import reworded, rewordings_of
from jobun.resolver.target_spans import has_part, span_of_target

FIRST = "1 町長は、町長の職員に第五条及び第五条の二の届出をさせる。ただし、町長は、免除できる。\n"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "前条中「町長」とあるのは、「組合」とする。",
            "[組合]は、[組合]の職員に第五条及び第五条の二の届出をさせる。ただし、[組合]は、免除できる。",
        ),
        (
            "前条ただし書中「町長」とあるのは「組合」とする。",
            "町長は、町長の職員に第五条及び第五条の二の届出をさせる。ただし、[組合]は、免除できる。",
        ),
        (
            "前条本文中「町長」とあるのは「職員」と、「町長の職員」とあるのは「町長」とする。",
            "[職員]は、[町長]に第五条及び第五条の二の届出をさせる。ただし、町長は、免除できる。",
        ),
        (
            "前条中「職員」とあり、及び「届出」とあるのは「甲（以下「乙」という。）」とする。",
            "町長は、町長の[甲（以下「乙」という。）]に第五条及び第五条の二の[甲（以下「乙」という。）]をさせる。ただし、町長は、免除できる。",
        ),
        (
            "前条の規定を準用する。この場合において、「第五条」とあるのは「第六条」と読み替える。",
            "町長は、町長の職員に[第六条]及び第五条の二の届出をさせる。ただし、町長は、免除できる。",
        ),
        (
            "次の表のとおり読み替える。\n| 読み替える規定 | 読み替えられる字句 | 読み替える字句\n| 前条 | 届出 | 報告\n| | 免除 | 猶予",
            "町長は、町長の職員に第五条及び第五条の二の[報告]をさせる。ただし、町長は、[猶予]できる。",
        ),
        ("前条中「村長」とあるのは「組合」とする。", ""),
        ("架空税法第一条中「町長」とあるのは「組合」とする。", ""),
    ],
)
def test_a_provision_as_reworded(text, wanted):
    (provision, _), (source, links) = linked(f"{FIRST}2 {text}").values()
    pieces = reworded(provision, source, rewordings_of(provision, links.rewordings))
    assert "".join(f"[{piece.text}]" if piece.derived else piece.text for piece in pieces) == wanted
    assert all(piece.text == piece.span.of((source if piece.derived else provision).text) for piece in pieces)


@pytest.mark.parametrize(
    ("key", "part", "wanted"),
    [
        ("第1条", "本文", "支給する（甲。乙。）。この場合、通知する。"),
        ("第1条第1項", "前段", "支給する（甲。乙。）。"),
        ("第1条第1項", "後段", "この場合、通知する。"),
        ("第1条第1項", "ただし書", "ただし、次を除く。"),
        ("第1条第1項", "各号列記以外の部分", "支給する（甲。乙。）。この場合、通知する。ただし、次を除く。"),
        ("第1条第1項第1号", "", "一　丙\nイ　丁"),
        ("第1条第1項第1号イ", "", "イ　丁"),
        ("第1条第1項第2号", "ただし書", "但し、己を除く。"),
        ("第1条第1項第1号", "ただし書", "一　丙\nイ　丁"),
    ],
)
def test_the_words_that_a_target_names(key, part, wanted):
    source = "1 支給する（甲。乙。）。この場合、通知する。ただし、次を除く。\n- 丙\n-- イ 丁\n- 戊。但し、己を除く。"
    provision, _ = linked(source)["第1条第1項"]
    target = Target(key, part=part)
    assert span_of_target(provision, target).of(provision.text) == wanted
    assert has_part(provision, target) == ((key, part) != ("第1条第1項第1号", "ただし書"))
