"""Lines that look like one thing and are another."""

import pytest

from jobun.statute.sources import Source, read_source


def read(text):
    return read_source(Source("規則.txt", text.replace("|", "\n").encode()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A wrapped citation starts no article, paragraph, chapter or 附則.
        ("第一条　届出は、|第二条|の例による。|第二条　削除", {"第1条第1項": "届出は、第二条の例による。", "第2条第1項": "削除"}),
        ("第一条　定める。|第二十二条の規定は、適用しない。|２　守る。", {"第1条第1項": "定める。第二十二条の規定は、適用しない。", "第1条第2項": "守る。"}),
        ("第一条　次による。|一　法第八条第一項及び|第二項|に定めるもの", {"第1条第1項": "次による。\n一　法第八条第一項及び第二項に定めるもの"}),
        ("第一条　定める。|２　手続法|第一章|（第三条を除く。）及び|附則|第二条による。", {"第1条第1項": "定める。", "第1条第2項": "手続法第一章（第三条を除く。）及び附則第二条による。"}),
        ("第一条　給付は、|一時金とする。|２　額は、|2万円とする。", {"第1条第1項": "給付は、一時金とする。", "第1条第2項": "額は、2万円とする。"}),
        # Numbers on lines of their own, or with no space after them.
        ("第一条||　定める。|２||　次による。|一||　甲", {"第1条第1項": "定める。", "第1条第2項": "次による。\n一　甲"}),
        ("第1条この規則を定める。|2会社は守る。|(1)就業|第 2 条 休む。", {"第1条第1項": "この規則を定める。", "第1条第2項": "会社は守る。\n(1)　就業", "第2条第1項": "休む。"}),
        ("第1条（甲）定める。|第2条（乙）第1条を準用する。", {"第1条第1項": "定める。", "第2条第1項": "第1条を準用する。"}),
        ("第1条　目的|働き方を定める。|第2条　休日|1. 日曜とする。|2. 変えられる。", {"第1条第1項": "働き方を定める。", "第2条第1項": "日曜とする。", "第2条第2項": "変えられる。"}),
        ("第1条：定める。|２、休む。|一部改正〔令和2年条例2号〕|附則（令和7年4月1日改正）|施行する。|以上", {"第1条第1項": "定める。", "第1条第2項": "休む。", "附則第1項": "施行する。"}),
        # ② is a paragraph unless ① opened a list.
        ("第1条　定める。|②　次による。|①　甲|②　乙", {"第1条第1項": "定める。", "第1条第2項": "次による。\n①　甲\n②　乙"}),
        ("第1条　次による。|(1) 第17条 三万円", {"第1条第1項": "次による。\n(1)　第17条 三万円"}),
        ("第一条　率とする。|一　イをロで除した率イ　甲|ロ　乙", {"第1条第1項": "率とする。\n一　イをロで除した率\nイ　甲\nロ　乙"}),
        ("第1条　支払う。|ただし、休日を除く。", {"第1条第1項": "支払う。ただし、休日を除く。"}),
        # Tables and amendments quote numbers.
        ("第一条　次の表による。|第二条　甲　乙|第九条　丙　丁|第二条　定める。", {"第1条第1項": "次の表による。\n第二条　甲　乙\n第九条　丙　丁", "第2条第1項": "定める。"}),
        ("第一条　甲条例の一部を次のように改正する。|第五条の次に次の一条を加える。|第五条の二　置く。|２　除く。|第二条　削除", {"第1条第1項": "甲条例の一部を次のように改正する。\n第五条の次に次の一条を加える。\n第五条の二　置く。\n２　除く。", "第2条第1項": "削除"}),
        # Old laws: katakana, no full stops, no paragraph numbers. Their text is no table of contents.
        ("第一條　會ハ之ヲ置ク|前項ノ會ハ町長之ヲ監督ス|第一條ノ二　削除|附　則|第一条　施行する。", {"第1条第1項": "會ハ之ヲ置ク", "第1条第2項": "前項ノ會ハ町長之ヲ監督ス", "第1条の2第1項": "削除", "附則第1条第1項": "施行する。"}),
        ("架空規則|目次|第1条（目的）……1|第2条（休日）……2|（目的）|第1条　定める。|第2条　休む。", {"第1条第1項": "定める。", "第2条第1項": "休む。"}),
        ("架空令|（令和二年政令第一号）|率は、一とする。|附　則|施行する。", {"第1項": "率は、一とする。", "附則第1項": "施行する。"}),
        ("架空憲章|われらは町を愛する。|第一条　守る。", {"前文": "われらは町を愛する。", "第1条第1項": "守る。"}),
        ("第1条　定める。|附則|1　施行する。|3　廃止する。|様式第1号（第1条関係）|第1条　甲は貸す。", {"第1条第1項": "定める。", "附則第1項": "施行する。", "附則第3項": "廃止する。", "様式第1号": "第1条　甲は貸す。"}),
    ],
)  # fmt: skip
def test_lines_get_their_true_role(text, expected):
    assert {provision.key: provision.text for provision in read(text).law.provisions} == expected


def test_a_table_of_amounts_copied_a_cell_a_line_gets_its_rows_back():
    provision = read("第一条　次の表の下欄の額とする。|月数||金額||一年未満||五万円||一年以上||九万円").law.provisions[
        0
    ]
    rows = [[cell.of(provision.text) for cell in row] for row in provision.tables[0].rows]
    assert rows == [["月数", "金額"], ["一年未満", "五万円"], ["一年以上", "九万円"]]


def test_gaps_repeats_and_a_missing_title_are_reported():
    parsed = read("第1条　甲。|第3条　乙。|第3条　丙。|第4条から第6条まで　削除|第7条　丁。|第11条　戊。")
    assert parsed.warnings == (
        "articles missing from the numbering: 第2条 (before line 2), 第8条 to 第10条 (before line 6)",
        "numbers used twice: 第3条第1項 (line 3)",
        "it gives no title, so the file's name stands in",
    )
    assert (parsed.law.info.title, len(parsed.law.provisions)) == ("規則", 6)


def test_letters_lost_in_saving_are_reported():
    assert read("会則|第1条　\ufffdを払う。").warnings == (
        "some letters were lost when it was saved, first in 第1条第1項 (line 2)",
    )
