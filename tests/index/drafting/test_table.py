import io

import docx
import pytest
from invented import act_with_appendix, cell, table_xml
from lxml import html

from jobun.index.browsing.drafting.comparing import compare_texts
from jobun.statute.sources import Source

OLD = """架空町公園条例
第一章　総則
（目的）
第一条　公園の管理について定める。
（許可）
第二条　売店を出す者は、七日前までに申請する。
２　町長は、条件を付することができる。
３　許可は、書面でする。
４　次の行為は、禁止する。
一　竹木の伐採
二　鳥獣の捕獲
三　たき火
四　車両の乗入れ
（報告）
第三条　管理者は、利用の状況を報告する。
（委任）
第四条　細目は、規則で定める。
"""
NEW = (
    OLD.replace("総則", "通則")
    .replace("（許可）", "（出店の許可）")
    .replace("七日前", "十四日前")
    .replace("四　車両", "四　<b>花火</b>&\n五　車両")
    .replace("（報告）\n第三条　管理者は、利用の状況を報告する。\n", "")
    .replace("第四条", "第三条")
)
ROWS = [
    ("第一章　[通則]", "第一章　[総則]"),
    ("第一条　（略）", "第一条　（略）"),
    ("（[出店の]許可）", "（許可）"),
    ("第二条　売店を出す者は、[十四日前]までに申請する。", "第二条　売店を出す者は、[七日前]までに申請する。"),
    ("２・３　（略）", "２・３　（略）"),
    ("４　次の行為は、禁止する。", "４　次の行為は、禁止する。"),
    ("一～三　（略）", "一～三　（略）"),
    ("[四　<b>花火</b>&]", "（新設）"),
    ("[五]　（略）", "[四]　（略）"),
    ("（削る）", "[（報告）]"),
    ("", "[第三条　管理者は、利用の状況を報告する。]"),
    ("[第三条]　（略）", "[第四条]　（略）"),
]


def compared(old, new, name="条例.txt"):
    return compare_texts(Source(name, old.encode()), Source(name, new.encode()), None)


def in_page(comparison):
    page = html.fromstring(comparison.to_html().replace("<u>", "[").replace("</u>", "]").replace("][", ""))
    return page, [tuple(side.text_content().strip("\n") for side in row) for row in page.xpath("body/table/tbody/tr")]


def marked(side):
    runs = (run for paragraph in side.paragraphs for run in paragraph.runs)
    return "".join(f"[{run.text}]" if run.underline else run.text for run in runs).replace("][", "")


def test_the_page_sets_what_corresponds_level_and_underlines_what_changes():
    page, rows = in_page(compared(OLD, NEW))
    assert rows == ROWS
    assert page.xpath("//th/text()") == ["改正後", "改正前"]


def test_the_word_file_has_the_same_rows_on_a4_under_a_repeating_header():
    document = docx.Document(io.BytesIO(compared(OLD, NEW).to_docx()))
    header, *rows = document.tables[0].rows
    assert [tuple(map(marked, row.cells)) for row in (header, *rows)] == [("改正後", "改正前"), *ROWS]
    assert header._tr.xpath("w:trPr/w:tblHeader")
    assert [paragraph.text for paragraph in document.paragraphs[:3:2]] == [
        "架空町公園条例　新旧対照表",
        "（傍線部分は改正部分）",
    ]
    assert (round(document.sections[0].page_width.mm), round(document.sections[0].page_height.mm)) == (297, 210)


def test_captions_titles_and_moves_are_changes():
    only_caption = compared(OLD, OLD.replace("（許可）", "（出店）")).changes
    assert [(change.key, change.is_recaptioned) for change in only_caption] == [("第2条第1項", True)]
    assert [(change.kind, change.key) for change in compared(OLD, NEW).changes] == [
        ("changed", "第1章"),
        ("changed", "第2条第1項"),
        ("changed", "第2条第4項"),
        ("removed", "第3条第1項"),
        ("moved", "第4条第1項"),
    ]


def test_a_table_stays_a_table_with_its_merged_cells():
    def fees(price):
        rows = [
            ["区分", "単位", "金額"],
            ["売店", "一日", "千円"],
            [cell("広場", rowspan=2), "一時間", price],
            ["一日", "三千円"],
        ]
        return act_with_appendix(table_xml(rows))

    comparison = compared(fees("五百円"), fees("七百円"), "act.xml")
    tables = [
        side.tables[0]
        for row in docx.Document(io.BytesIO(comparison.to_docx())).tables[0].rows
        for side in row.cells[:1]
        if side.tables
    ]
    assert [[marked(one) for one in row.cells] for table in tables for row in table.rows] == [
        ["区分", "単位", "金額"],
        ["（略）"],
        ["広場", "一時間", "[七百円]"],
        ["広場", "一日", "三千円"],
    ]
    assert in_page(comparison)[0].xpath("//td[@rowspan=2]/text()") == ["広場", "広場"]


@pytest.mark.parametrize("new", [OLD, OLD.replace("\n", "\r\n")])
def test_nothing_changed_is_said_so(new):
    assert in_page(compared(OLD, new))[1] == [("（改正なし）", "")]


def test_another_law_is_doubted():
    other = "灯台規程\n第一条　灯台は、日没に点灯する。\n第二条　港長が記録を保存する。\n"
    assert "are they the same law?" in compared(OLD, other).warnings[-1]


def test_a_changed_title_is_a_change_but_a_file_name_is_no_title():
    renamed = compared(OLD, OLD.replace("公園条例", "緑地条例"))
    assert [(one.key, one.before.text, one.after.text) for one in renamed.changes] == [
        ("題名", "架空町公園条例", "架空町緑地条例")
    ]
    body = "第一条　公園を置く。\n".encode()
    untitled = compare_texts(Source("現行.txt", body), Source("案.txt", body), None)
    assert (untitled.changes, in_page(untitled)[1]) == ((), [("（改正なし）", "")])


@pytest.mark.parametrize("price", ["三千円", "四千円"])
def test_merged_cells_that_one_reader_lost_are_no_change(price):
    def fees(place, price):
        rows = [["区分", "単位", "金額"], [place, "一時間", "五百円"], ["半日", "二千円"], ["一日", price]]
        return act_with_appendix(table_xml(rows))

    comparison = compared(fees("広場", "三千円"), fees(cell("広場", rowspan=3), price), "act.xml")
    underlined = html.fromstring(comparison.to_html()).xpath("//u/text()")
    assert (len(comparison.changes), underlined) == ((1, ["四千円", "三千円"]) if price == "四千円" else (0, []))


def test_an_article_that_only_kept_its_number_goes_in_both_the_table_and_the_changes():
    comparison = compared(OLD + "第五条　削除\n", OLD)
    assert [(one.kind, one.key) for one in comparison.changes] == [("removed", "第5条第1項")]
    assert in_page(comparison)[1][-1] == ("（削る）", "[第五条　削除]")


def test_a_paragraph_rewritten_in_place_has_not_moved_to_its_like_in_a_new_article():
    like = "{}の使用料は、使用をやめた日の属する月の翌月から、その面積に応じて改定する。"
    old = f"公園条例\n（売店）\n第一条　売店は、町長が貸し付ける。\n２　{like.format('売店')}\n"
    new = old.replace(like.format("売店"), "次条第二項の規定を準用する。")
    new += f"（広場）\n第二条　広場の占用には、許可を要する。\n２　{like.format('広場')}\n"
    assert [(one.kind, one.after.key) for one in compared(old, new).changes] == [
        ("changed", "第1条第2項"),
        ("added", "第2条第1項"),
        ("added", "第2条第2項"),
    ]
