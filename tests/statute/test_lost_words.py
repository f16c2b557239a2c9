"""Layouts that lose, join or move words without a trace, unless they are read for what they are or warned of."""

import pytest
from statute.office import paragraph, pdf_pages, run, word_file

from jobun.errors import SourceError
from jobun.statute.sources import Source, read_source

HEAD = [("H", 60, 780, "架空会規約"), ("H", 60, 760, "第1条　次の表による。")]
FOOT = [("H", 60, 600, "第2条　休む。")]


def read(content, name="rules.txt"):
    return read_source(Source(name, content if isinstance(content, bytes) else content.encode()))


def lines(text):
    return read("架空会規約\n" + text.replace("|", "\n"))


def page(body, sheet=""):
    return read(f"<html><style>{sheet}</style><h1>架空会規約</h1>{body}<p>第2条　休む。</p>", "rules.html")


def first(parsed):
    return parsed.law.provisions[0].text.replace("\n", "|")


def cells(parsed):
    provision = parsed.law.provisions[0]
    return [[provision.text[cell.start : cell.end] for cell in row] for row in provision.tables[0].rows]


def ruled(xs, ys, sides=True):
    level = [f"{xs[0]} {y} m {xs[-1]} {y} l S\n" for y in ys]
    return "".join(level + [f"{x} {ys[0]} m {x} {ys[-1]} l S\n" for x in (xs if sides else xs[1:-1])])


def letters(words, size, matrix):
    return f"BT /H {size} Tf {matrix} Tm <{words.encode('utf-16-be').hex()}> Tj ET\n"


@pytest.mark.parametrize("sides", [True, False])
@pytest.mark.parametrize("ys", [(740, 720, 700, 680), (740, 720, 680)], ids=["each row", "only the header"])
def test_rules_part_the_cells_of_a_pdf(ys, sides):
    table = [["区分", "昼", "夜"], ["甲種", "３０", "１２"], ["乙種", "２０", "９０"]]
    placed = [("H", 61 + 22 * x, 726 - 20 * y, table[y][x]) for x in range(3) for y in range(3)]
    parsed = read(pdf_pages([HEAD + placed + FOOT], ruled((60, 82, 104, 126), ys, sides)))
    assert (cells(parsed), parsed.warnings) == (table, ())


def test_a_ruled_cell_may_wrap_or_be_empty():
    placed = [(62, 728, "会員とそ"), (62, 716, "の家族"), (152, 722, "百円"), (62, 696, "他"), (107, 696, "千円")]
    parsed = read(
        pdf_pages([HEAD + [("H", *one) for one in placed] + FOOT], ruled((60, 105, 150, 195), (740, 712, 690)))
    )
    assert cells(parsed) == [["会員とその家族", "", "百円"], ["他", "千円", ""]]


def test_a_ruled_table_on_a_page_written_downwards():
    text = [("V", 540, 760, "架空会規約"), ("V", 520, 760, "第一条　次の表による。")]
    placed = [("V", 490, 758, "甲種"), ("V", 490, 736, "百円"), ("V", 470, 758, "乙種"), ("V", 470, 736, "千円")]
    parsed = read(pdf_pages([text + placed], ruled((460, 480, 500), (760, 737, 714))))
    assert cells(parsed) == [["甲種", "百円"], ["乙種", "千円"]]


def test_wide_rows_without_rules_stay_apart():
    placed = [
        ("H", 60 + 200 * x, 730 - 16 * y, word)
        for y, row in enumerate(("甲３４", "乙５６"))
        for x, word in enumerate(row)
    ]
    assert cells(read(pdf_pages([HEAD + placed + FOOT]))) == [["甲", "３", "４"], ["乙", "５", "６"]]


@pytest.mark.parametrize(
    ("words", "rise", "expected"), [("5", 4, "10⁵"), ("-3", 4, "10⁻³"), ("2", -2, "10₂"), ("5", 0, "105")]
)
def test_small_letters_off_the_line_of_a_pdf(words, rise, expected):
    drawing = letters("架空会規約", 10, "1 0 0 1 60 780") + letters("第1条　上限は、10", 10, "1 0 0 1 60 760")
    drawing += letters(words, 8.3, f"1 0 0 1 160 {760 + rise}")
    assert first(read(pdf_pages([FOOT], drawing))) == f"上限は、{expected}"


@pytest.mark.parametrize(("size", "matrix"), [(20, ".8 .6 -.8 .6 200 300"), (80, "1 0 0 1 50 730")])
def test_a_watermark_is_left_out_and_named(size, matrix):
    parsed = read(pdf_pages([HEAD + FOOT], letters("社外秘", size, matrix)))
    assert (first(parsed), parsed.warnings) == ("次の表による。", ("watermarks left out: 「社外秘」 (page 1)",))


@pytest.mark.parametrize(("below", "warned"), [((105, "２０"), True), ((60, "２０日までに届け出ること"), False)])
def test_a_fraction_in_a_pdf_is_warned_of_and_an_underline_is_not(below, warned):
    placed = [("H", 100, 730, "基本給"), ("H", below[0], 716, below[1])]
    parsed = read(pdf_pages([HEAD + placed + FOOT], "100 727 m 130 727 l S\n"))
    assert parsed.warnings == ("fractions, whose bars are lost: page 1",) * warned


@pytest.mark.parametrize(
    ("position", "size", "expected"), [(8, 12, "10⁵"), (-4, 12, "10₅"), (2, 21, "105"), (0, 12, "105")]
)
def test_small_raised_text_in_word(position, size, expected):
    moved = f'<w:r><w:rPr><w:position w:val="{position}"/><w:sz w:val="{size}"/></w:rPr><w:t>5</w:t></w:r>'
    body = paragraph("架空会規約") + f"<w:p>{run('第1条　上限は10')}{moved}{run('とする。')}</w:p>"
    assert first(read(word_file(body))) == f"上限は{expected}とする。"


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (".old{display:none}", "3"),
        ("p > span[class] b{text-decoration:line-through}", "3"),
        ("@media screen{#a{visibility:hidden}}", "3"),
        ("p:unknown{display:none} b{DISPLAY:NONE}", "3"),
        ("#a{display:inline} .old{display:none}", "23"),
        ("#a{display:inline} .old{display:none!important}", "3"),
        ("@media print{.old{display:none}} .old::after{display:none} /* b{display:none} */", "23"),
    ],
)
def test_a_style_sheet_hides_and_strikes(sheet, expected):
    parsed = page('<p>第1条　任期は<span id="a" class="old"><b>2</b></span>3年とする。</p>', sheet)
    assert first(parsed) == f"任期は{expected}年とする。"


def test_a_style_sheet_nested_without_end_is_refused():
    with pytest.raises(SourceError, match="nested too deeply"):
        page("<p>第1条　置く。</p>", "p{display:" + "(" * 3000 + "}")


@pytest.mark.parametrize(
    ("markup", "expected", "warning"),
    [
        ("<aside><p>ただし、冬は閉じる。</p></aside>", "置く。ただし、冬は閉じる。", ""),
        ("<aside>冬は閉じる。</aside>", "置く。", "hidden or set-aside words left out: 「冬は閉じる。」 (line 2)"),
        (
            '<p class="d-none">冬は閉じる。</p>',
            "置く。",
            "hidden or set-aside words left out: 「冬は閉じる。」 (line 2)",
        ),
        (
            '<div class="side">冬は閉じる。</div>',
            "置く。",
            "hidden or set-aside words left out: 「冬は閉じる。」 (line 2)",
        ),
        ('<aside><a href="/">一覧へ</a></aside>', "置く。", ""),
    ],
)
def test_words_beside_an_article_are_read_or_named(markup, expected, warning):
    parsed = page(f"<p>第1条　置く。</p>\n{markup}")
    assert (first(parsed), "".join(parsed.warnings)) == (expected, warning)


def test_a_folded_article_is_read():
    parsed = page("<section><h2>第1条（設置）</h2><div>会を置く。</div></section>", "h2+div{display:none}")
    assert first(parsed) == "会を置く。"
    assert parsed.warnings == ("hidden words read, since a click seems to show them: 「会を置く。」 (line 1)",)


@pytest.mark.parametrize(
    ("markup", "expected", "warnings"),
    [
        ('<span class="frac"><span>30</span><br><span>100</span></span>', "(30/100)", 0),
        ('<span><span class="top">30</span><span>100</span></span>', "(30/100)", 0),
        ("<span>30<br>100</span>", "30|100", 1),
    ],
)
def test_a_stacked_fraction_on_a_page(markup, expected, warnings):
    parsed = page(f"<p>第1条　率は、{markup}とする。</p>", ".top{display:block;border-bottom:1px solid}")
    assert (first(parsed), len(parsed.warnings)) == (f"率は、{expected}とする。", warnings)


def test_a_rowspan_of_zero_reaches_the_end_of_its_group():
    rows = "<tbody><tr><td rowspan=0>甲<td>百円<tr><td>千円</tbody><tbody><tr><td>乙<td>万円</tbody>"
    table = page(f"<p>第1条　次の表による。</p><table>{rows}</table>").law.provisions[0].tables[0]
    assert [[place.column for place in row] for row in table.places] == [[0, 1], [1], [0, 1]]


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("額は、単価*日数*2とする。", "額は、単価*日数*2とする。", ""),
        ("会費は*必ず*払う。", "会費は必ず払う。", ""),
        ("次による。\n\n|区分|額|\n|-|-|\n|甲|百円|税込|", "次による。|区分　額　|甲　百円　税込", ""),
        ("払う[^a]。\n\n[^a]: 学生を除く。", "払う。", "footnotes left out: 「学生を除く。」 (line 4)"),
        (
            "払う。\n\n[注]: 学生を除く。",
            "払う。",
            "words that Markdown does not show: 「[注]: 学生を除く。」 (line 4)",
        ),
        ("[細則](./細則.md)による。", "細則による。", ""),
    ],
)
def test_markdown_keeps_its_characters_or_names_them(text, expected, warning):
    parsed = read(f"# 架空会規約\n第1条　{text}\n\n第2条　休む。", "rules.md")
    assert (first(parsed), "".join(parsed.warnings)) == (expected, warning)


@pytest.mark.parametrize(
    "note", ["（正会員に限る）", "(学生を除く)", "（2031年3月31日廃止）", "（学生には適用しない）", "■送料は本人負担"]
)
def test_a_qualifier_stays_with_the_article_above(note):
    parsed = lines(f"第1条　払う。|{note}|第2条　休む。")
    assert (first(parsed), parsed.law.provisions[1].caption, parsed.warnings) == (f"払う。|{note}", "", ())


@pytest.mark.parametrize(("caption", "warnings"), [("令和7年4月の会費の改定", 1), ("税込", 1), ("入会又は退会", 0)])
def test_a_lone_caption_that_may_be_a_qualifier_is_warned_of(caption, warnings):
    parsed = lines(f"第1条　払う。|（{caption}）|第2条　休む。|第3条　働く。")
    assert (parsed.law.provisions[1].caption, len(parsed.warnings)) == (caption, warnings)


@pytest.mark.parametrize(
    ("items", "is_the_items", "warnings"),
    [
        ("(1) 甲|(2) 乙|ただし、丙を除く。", False, 0),
        ("(1) 甲とする。|(2) 乙とする。|ただし、丙を除く。", False, 1),
        ("(1) 甲|(2) 乙|　　ただし、丙を除く。", True, 0),
        ("(1) 甲|ただし、丙を除く。|(2) 乙", True, 0),
    ],
)
def test_whose_proviso_follows_an_item(items, is_the_items, warnings):
    parsed = lines(f"第1条　次による。|{items}|第2条　休む。")
    provision = parsed.law.provisions[0]
    assert "\nただし" in provision.text
    assert any("ただし" in provision.text[item.span.start : item.span.end] for item in provision.items) == is_the_items
    assert len(parsed.warnings) == warnings


@pytest.mark.parametrize(
    "words", ["2 キロメートル未満は除く。", "2　か月を限度とする。", "2 年を上限とする。", "甲|5|乙|2|丙|3"]
)
def test_a_leading_figure_stays_in_the_text(words):
    assert first(lines(f"第1条　次による。|{words}|第2条　休む。")).endswith(words)


def test_a_figure_that_may_number_a_paragraph_is_warned_of():
    assert "may be a quantity: 「2 名で行う。」 (line 3)" in lines("第1条　点検する。|2 名で行う。").warnings[0]


@pytest.mark.parametrize(
    ("tail", "named"),
    [
        ("改訂履歴|令和5年4月1日　会費を百円とする。", "「改訂履歴」 (line 5 to line 6)"),
        ("【改正履歴】|1. 会費を改めた。", "「【改正履歴】」 (line 5 to line 6)"),
        ("以上|架空会　会長　甲野一郎", "「架空会 会長 甲野一郎」 (line 6)"),
        ("令和7年4月1日|株式会社架空|代表取締役　甲野一郎", "「令和7年4月1日」 (line 5 to line 7)"),
    ],
)
def test_a_history_or_a_signature_is_left_out_and_named(tail, named):
    parsed = lines(f"第1条　払う。|附則|直ちに施行する。|{tail}")
    assert [one.text for one in parsed.law.provisions] == ["払う。", "直ちに施行する。"]
    assert parsed.warnings == (f"words left out: {named}",)


def test_a_lone_page_number_is_named():
    assert lines("第1条　率は次による。|1/2|第2条　休む。").warnings == ("left out as a page number: 「1/2」 (line 3)",)
